#pragma once

#include "core/rules/circumstances.h"
#include "core/rules/command.h"

// What units pay with. A turn's move and its action are two resources among the rest.
namespace sandtable {

/// What it has to give orders with: outside its turn, what it will have once that begins.
int stockInTurn(const World& world, UnitId unit, ResourceId resource);

/// The first of the costs that the unit could not pay in its turn; null if it could pay all.
inline const Cost* unpayableAmong(const World& world, UnitId unit, const Costs& costs)
{
    const bool isRefilled = world.unit(unit).isRefilled;
    for (const Cost& cost : costs)
        if ((isRefilled ? world.resources(unit)[indexOf(cost.resource)] : stockInTurn(world, unit, cost.resource))
            < cost.amount)
            return &cost;
    return nullptr;
}

inline std::optional<Refusal> checkCosts(const World& world, UnitId unit, const Costs& costs)
{
    const Cost* lacking = unpayableAmong(world, unit, costs);
    if (lacking == nullptr)
        return std::nullopt;
    if (lacking->resource >= ResourceId::FirstOwn || stockInTurn(world, unit, lacking->resource) > 0)
        return Refusal::CannotPay;
    return lacking->resource == ResourceId::Move ? Refusal::AlreadyMoved : Refusal::AlreadyActed;
}

/// Whether the unit could, in its turn, pay `first` that many times and then `second`.
bool canPayBoth(const World& world, UnitId unit, const Costs& first, const Costs& second, int times = 1);
/// From what it has now. Only resources from `least` on count, so that an effect's action needs no move or action.
bool canPayNow(const World& world, UnitId unit, const Costs& costs, ResourceId least = {});

/// Holds the stock between 0 and its maximum, and reports any change.
void changeStock(World& world, UnitId unit, ResourceId resource, std::int64_t change, Events& events);

inline void pay(World& world, UnitId unit, const Costs& costs, Events& events, ResourceId least = {})
{
    for (const Cost& cost : costs) {
        int& stock = world.stock(unit, cost.resource);
        if (cost.resource >= ResourceId::FirstOwn)
            changeStock(world, unit, cost.resource, cost.takesAll ? -stock : -cost.amount, events);
        else if (cost.resource >= least)
            stock = cost.takesAll ? 0 : stock - cost.amount;
    }
}

inline int refilledStock(const World& world, UnitId unit, ResourceId resource)
{
    const int refill = world.arsenal()[resource].refill;
    const int most = maximumOf(world, unit, resource);
    return refill < 0 ? most : std::min(most, world.resources(unit)[indexOf(resource)] + refill);
}

/// Those of its resources that come back in that period.
inline void refill(World& world, UnitId unit, Period period)
{
    if (!world.arsenal().hasMechanics) [[likely]] {
        world.stock(unit, ResourceId::Move) = world.stock(unit, ResourceId::Action) = 1;
        return;
    }
    for (std::size_t place = 0; const ResourceSpec& spec : world.arsenal().resources)
        if (const auto resource = static_cast<ResourceId>(place++); spec.per == period)
            world.stock(unit, resource) = refilledStock(world, unit, resource);
}

} // namespace sandtable
