#include "core/lab/causes/suspect.h"

#include "core/lab/findings/troops.h"

#include <set>

namespace sandtable {

bool fightAlike(const Scenario& scenario, UnitId one, UnitId other)
{
    const auto partsOf = [&](UnitId id) {
        const ScenarioUnit& unit = scenario.unit(id);
        return std::tie(unit.side, unit.spec.flatStats, unit.spec.weapon, unit.spec.weapons, unit.abilities,
                        unit.traits, unit.spec.isProp);
    };
    return partsOf(one) == partsOf(other);
}

std::string namesOf(const Scenario& scenario, std::span<const UnitId> units)
{
    const Troops troops(scenario);
    std::vector<std::string> names;
    std::set<std::uint32_t> named;
    for (const UnitId unit : units) {
        const std::uint32_t troop = troops.placeOf(numberOf(unit));
        if (!std::ranges::includes(units, troops[troop].units))
            names.push_back(scenario.label(unit));
        else if (named.insert(troop).second)
            names.push_back(troops[troop].name);
    }
    return someOf(names, 2);
}

void setOnUnits(Encounter& encounter, std::span<const UnitId> units, std::string_view key, std::string_view text)
{
    const Value value = parseValue(*fieldOf(encounter, Owner::ofUnit(0), key), text).value();
    for (const UnitId unit : units)
        if (indexOf(unit) < encounter.units.size())
            encounter.units[indexOf(unit)].settings.values.insert_or_assign(std::string(key), value);
}

} // namespace sandtable
