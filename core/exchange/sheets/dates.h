#pragma once

#include <optional>
#include <string>
#include <string_view>

// A spreadsheet turns a typed `2-7` or `1.5` into a date, and saves that.
namespace sandtable {

/// What to tell the user, if the cell is a date.
std::optional<std::string> complaintOfDate(std::string_view cell);

} // namespace sandtable
