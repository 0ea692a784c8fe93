#pragma once

#include "core/grid/tile_map.h"
#include "core/model/specs.h"
#include "core/model/value.h"

#include <array>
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

using Entries = std::map<std::string, Settings, std::less<>>;

/// The lists of named entries, besides unit types.
enum class Catalog : std::uint8_t {
    Terrain,
    Zones,
    Objectives,
    Waves,
    KnownAttacks,
    Abilities,
    Statuses,
    Traits,
    Resources
};
inline constexpr std::size_t catalogCount = 9;
using Catalogs = std::array<Entries, catalogCount>;

/// What many encounters share. An encounter overrides its rules one by one, and replaces a type or an entry whole.
struct Rulebook {
    Settings settings;
    Entries unitTypes;
    Catalogs catalogs;

    bool operator==(const Rulebook&) const = default;
};

/// What the author edits. It may be unfinished or hold values out of range; `validate` finds those.
struct Encounter {
    Settings settings;
    TileMap map;
    Entries unitTypes;
    std::vector<UnitEntry> units;
    Catalogs catalogs = {};
    /// The contents of the file that the `rulebook` field names, once it has been read.
    std::optional<Rulebook> rulebook = {};

    bool operator==(const Encounter&) const = default;
};

/// Null when the unit has no type, or names one that does not exist.
const Settings* typeOf(const Encounter& encounter, const UnitEntry& unit);
std::optional<std::size_t> findUnit(const Encounter& encounter, std::string_view id);

/// Of every unit and unit type that is written in the encounter itself.
std::vector<Settings*> allUnitSettings(Encounter& encounter);

/// The unit's own value for a field, else its type's; null when neither has one.
const Value* writtenValue(const Encounter& encounter, const UnitEntry& unit, std::string_view key);

/// The user's own stats with their defaults: the rulebook's, and the encounter's over those.
ExtraStats extraStatsOf(const Encounter& encounter);

/// A unit of that side with nothing else set.
UnitSpec defaultUnit(std::string_view side);
/// Whether the party's default for a unit field is not the other sides'.
bool dependsOnSide(std::string_view key);

/// Defaults, then the type, then the unit's overrides. A value out of range is passed over.
UnitSpec resolve(const Encounter& encounter, const UnitEntry& unit);
EncounterSpec resolve(const Encounter& encounter);

} // namespace sandtable
