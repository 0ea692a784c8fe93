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

/// Equal keys keep their order. With libstdc++ 12, std::stable_sort calls what clang reports as deprecated.
template <typename Item, typename KeyOf>
void sortStably(std::vector<Item>& items, KeyOf keyOf)
{
    std::vector<std::pair<std::remove_cvref_t<std::invoke_result_t<KeyOf, const Item&>>, std::size_t>> order;
    order.reserve(items.size());
    for (const Item& item : items)
        order.emplace_back(std::invoke(keyOf, item), order.size());
    std::ranges::sort(order);
    items = collected(order, [&](const auto& entry) { return std::move(items[entry.second]); });
}

inline bool isAmong(const std::vector<std::string>& names, const std::string& name)
{
    return std::ranges::find(names, name) != names.end();
}

} // namespace sandtable
