#pragma once

#include <string>

namespace sandtable {

/// Raises only a to z, so that the result never depends on the locale.
inline std::string capitalised(std::string text)
{
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z')
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    return text;
}

} // namespace sandtable
