#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sandtable {

/// Spaces and line breaks are passed over. Empty if there is any other stray character.
std::optional<std::string> fromBase64(std::string_view text);

} // namespace sandtable
