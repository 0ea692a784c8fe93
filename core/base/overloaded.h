#pragma once

namespace sandtable {

/// One visitor for std::visit, made of several lambdas.
template <typename... Lambdas>
struct Overloaded : Lambdas... {
    using Lambdas::operator()...;
};

template <typename... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

} // namespace sandtable
