#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace sandtable {

using Scalar = std::variant<double, bool, std::string>;
using NamedValues = std::map<std::string, Scalar, std::less<>>;

/// `true`, `false` and numbers are those; anything else is text, without its quotes if it has them.
Scalar parseScalar(std::string_view text);

/// `badge = true; name = "Sam"`.
std::string toText(const NamedValues& values);
std::optional<NamedValues> parseNamedValues(std::string_view text);

} // namespace sandtable
