#include "core/rules/resources.h"

namespace sandtable {

int stockInTurn(const World& world, UnitId unit, ResourceId resource)
{
    const bool willRefill =
        !world.unit(unit).isRefilled && !world.scenario().isRealTime() && world.arsenal()[resource].per == Period::Turn;
    return willRefill ? refilledStock(world, unit, resource) : world.resources(unit)[indexOf(resource)];
}

bool canPayBoth(const World& world, UnitId unit, const Costs& first, const Costs& second, int times)
{
    const auto leftOf = [&](ResourceId resource) {
        const auto cost = std::ranges::find(first, resource, &Cost::resource);
        const int stock = stockInTurn(world, unit, resource);
        if (cost == first.end() || times == 0)
            return stock;
        return cost->takesAll ? (stock > 0 ? 1 - times : -1) : stock - times * cost->amount;
    };
    return std::ranges::all_of(first, [&](const Cost& cost) { return leftOf(cost.resource) >= 0; })
        && std::ranges::all_of(second, [&](const Cost& cost) { return leftOf(cost.resource) >= cost.amount; });
}

bool canPayNow(const World& world, UnitId unit, const Costs& costs, ResourceId least)
{
    return std::ranges::all_of(costs, [&](const Cost& cost) {
        return cost.resource < least || world.resources(unit)[indexOf(cost.resource)] >= cost.amount;
    });
}

void changeStock(World& world, UnitId unit, ResourceId resource, std::int64_t change, Events& events)
{
    int& stock = world.stock(unit, resource);
    // A stock that is over a maximum that has fallen is not cut by a gain.
    const int most = change > 0 ? std::max(stock, maximumOf(world, unit, resource)) : stock;
    const int before = std::exchange(stock, static_cast<int>(std::clamp<std::int64_t>(stock + change, 0, most)));
    if (stock != before)
        world.report(events, ResourceChanged{unit, world.arsenal()[resource].name, before, stock});
}

} // namespace sandtable
