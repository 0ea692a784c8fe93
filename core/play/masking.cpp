#include "core/play/masking.h"

namespace sandtable {
namespace {

// Of a table with a row for each unit.
template <typename Value>
void copyRow(const std::vector<Value>& from, std::vector<Value>& to, UnitId unit, std::size_t units)
{
    const std::size_t width = from.size() / units;
    std::ranges::copy(std::span(from).subspan(indexOf(unit) * width, width),
                      std::span(to).subspan(indexOf(unit) * width).begin());
}

} // namespace

std::vector<UnitId> hiddenFrom(const World& world, SideId viewer)
{
    const Observation seen(world, viewer);
    std::vector<UnitId> hidden;
    std::ranges::copy_if(world.scenario().reserves(), std::back_inserter(hidden),
                         [&](UnitId unit) { return seen.hides(unit); });
    return hidden;
}

State maskedState(const World& world, SideId viewer, const World& fresh)
{
    State state = Observation(world, viewer).state();
    state.charges.resize(fresh.scenario().chargeCount());
    for (const UnitId id : hiddenFrom(world, viewer)) {
        UnitState& unit = state.units[indexOf(id)];
        const UnitState& mask = fresh.unit(id);
        std::tie(unit.initiative, unit.mind, unit.facing) = std::tie(mask.initiative, mask.mind, mask.facing);
        copyRow(fresh.state().resources, state.resources, id, state.units.size());
        copyRow(fresh.state().rolledStats, state.rolledStats, id, state.units.size());
        std::erase_if(state.afflictions, [&](const Affliction& borne) { return borne.unit == id; });
    }
    return state;
}

} // namespace sandtable
