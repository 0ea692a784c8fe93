#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

namespace sandtable {

/// What a function or a member gives for each item, in their order.
template <typename Items, typename Part>
auto collected(const Items& items, Part part)
{
    std::vector<std::remove_cvref_t<decltype(std::invoke(part, *items.begin()))>> parts;
    parts.reserve(items.size());
    for (const auto& item : items)
        parts.push_back(std::invoke(part, item));
    return parts;
}

inline bool isAmong(const std::vector<std::string>& names, const std::string& name)
{
    return std::ranges::find(names, name) != names.end();
}

} // namespace sandtable
