#pragma once

#include <cstdint>

namespace sandtable {

/// A proportion with its 95% interval, all from 0 to 1.
struct Rate {
    double rate = 0;
    double low = 0;
    double high = 1;
};

/// The Wilson score interval, which stays honest at 0% and 100%.
Rate wilsonRate(std::uint64_t successes, std::uint64_t trials);

} // namespace sandtable
