#pragma once

#include "core/content/specs.h"
#include "core/content/value.h"
#include "core/grid/tile_map.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sandtable {

inline constexpr std::string_view partySide = "party";
inline constexpr std::string_view foesSide = "foes";

/// A key that this version does not know, kept so that a save does not lose it.
struct UnknownKey {
    /// The nested object that holds it, such as `stats`; empty at the owner's own level.
    std::string parent;
    std::string key;
    std::string json;
    /// What to tell the author; empty for a key that is not worth a warning.
    std::string warning = {};

    bool operator==(const UnknownKey&) const = default;
};

/// What the author wrote for one owner of fields: the encounter, a unit type or a unit.
struct Settings {
    FieldValues values;
    std::vector<UnknownKey> unknownKeys;

    bool operator==(const Settings&) const = default;
};

struct UnitEntry {
    std::string id;
    /// Empty for none.
    std::string type;
    Settings settings;

    bool operator==(const UnitEntry&) const = default;
};

/// What the author edits. It may be unfinished or hold values out of range; `validate` finds those.
struct Encounter {
    Settings settings;
    TileMap map;
    std::map<std::string, Settings, std::less<>> unitTypes;
    std::vector<UnitEntry> units;

    bool operator==(const Encounter&) const = default;
};

/// Null when the unit has no type, or names one that does not exist.
const Settings* typeOf(const Encounter& encounter, const UnitEntry& unit);
std::optional<std::size_t> findUnit(const Encounter& encounter, std::string_view id);

/// Of every unit type and every unit.
std::vector<Settings*> allUnitSettings(Encounter& encounter);

/// The unit's own value for a field, else its type's; null when neither has one.
const Value* writtenValue(const Encounter& encounter, const UnitEntry& unit, std::string_view key);

/// A unit of that side with nothing else set.
UnitSpec defaultUnit(std::string_view side);
/// Whether the party's default for a unit field is not the other sides'.
bool dependsOnSide(std::string_view key);

/// Defaults, then the type, then the unit's overrides. A value out of range is passed over.
UnitSpec resolve(const Encounter& encounter, const UnitEntry& unit);
EncounterSpec resolve(const Encounter& encounter);

} // namespace sandtable
