#pragma once

#include "core/base/diagnostic.h"
#include "core/content/encounter.h"

#include <string>
#include <string_view>

namespace sandtable {

/// The encounter itself, one unit type or one unit: whatever has fields.
struct Owner {
    enum class Kind : std::uint8_t { Encounter, UnitType, Unit };

    Kind kind = Kind::Encounter;
    std::string typeName;
    std::size_t unitIndex = 0;

    static Owner ofType(std::string name) { return {Kind::UnitType, std::move(name), 0}; }
    static Owner ofUnit(std::size_t index) { return {Kind::Unit, {}, index}; }
    bool operator==(const Owner&) const = default;
};

struct FieldPath {
    Owner owner;
    /// What follows the owner. It need not be a known field.
    std::string key;
};

/// `rules.sight`, `unitTypes.ogre.stats.health` or `units[2].stats.health`.
std::string pathTo(const Owner& owner, std::string_view key);
/// Reads what pathTo writes, and also `units.ID.KEY`.
Result<FieldPath> parsePath(const Encounter& encounter, std::string_view path);

const Settings& settingsOf(const Encounter& encounter, const Owner& owner);
Settings& settingsOf(Encounter& encounter, const Owner& owner);

/// Carries out `PATH=VALUE`. A refusal changes nothing.
Result<void> applyOverride(Encounter& encounter, std::string_view assignment);

} // namespace sandtable
