#include "core/rules/perception/observation.h"

namespace sandtable {

bool Observation::hides(const Happening& happening) const
{
    bool isSecret = false;
    const auto look = [&]<typename Member>(const std::string& /*name*/, [[maybe_unused]] const Member& member) {
        if constexpr (std::is_same_v<Member, UnitId>)
            isSecret = isSecret || hides(member);
    };
    std::visit([&](const auto& what) { forEachMember(what, look); }, happening);
    return isSecret;
}

State Observation::state() const
{
    State seen = m_world.state();
    seen.orderSeed = 0;
    seen.forcedRolls.clear();
    // A story that has begun cannot go on without its seed.
    if (std::ranges::all_of(seen.units, [](const UnitState& unit) { return unit.story == nullptr; }))
        seen.storySeed = 1;
    for (const UnitId id : m_world.scenario().unitIds()) {
        UnitState& unit = seen.units[indexOf(id)];
        unit.dice = unit.wits = {};
        unit.wounds = hides(id) ? 0 : unit.wounds;
    }
    return seen;
}

} // namespace sandtable
