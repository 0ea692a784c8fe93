#include "core/editing/presets.h"

#include "core/editing/field_edits.h"
#include "core/model/fields.h"

#include <set>

namespace sandtable {
namespace {

UnitSpec foeAt(Difficulty difficulty)
{
    UnitSpec foe;
    if (difficulty == Difficulty::Normal)
        return foe;
    const bool isEasy = difficulty == Difficulty::Easy;
    foe.pace.windUpMs = isEasy ? 800 : 300;
    foe.pace.cooldownMs = isEasy ? 2500 : 1500;
    foe.pace.tilesPerSecond = isEasy ? 3.25 : 4.25;
    return foe;
}

} // namespace

void applyPreset(Encounter& encounter, Difficulty difficulty)
{
    std::set<std::string> partyTypes;
    std::vector<std::size_t> foes;
    for (std::size_t index = 0; index < encounter.units.size(); ++index) {
        if (resolve(encounter, encounter.units[index]).side == partySide)
            partyTypes.insert(encounter.units[index].type);
        else
            foes.push_back(index);
    }
    for (const std::string key : {"windUpMs", "cooldownMs", "tilesPerSecond"}) {
        const Value value = findField(unitFields(), key)->get(foeAt(difficulty));
        for (const std::size_t index : foes) {
            UnitEntry& unit = encounter.units[index];
            const bool goesOnType = typeOf(encounter, unit) != nullptr && !partyTypes.contains(unit.type);
            const Owner owner = goesOnType ? Owner::ofType(unit.type) : Owner::ofUnit(index);
            unit.settings.values.erase(key);
            settingsOf(encounter, owner).values.erase(key);
            if (shownValue(encounter, Owner::ofUnit(index), key) != value)
                settingsOf(encounter, owner).values.emplace(key, value);
        }
    }
}

} // namespace sandtable
