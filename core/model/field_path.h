#pragma once

#include "core/base/diagnostic.h"
#include "core/model/owner.h"
#include "core/model/parts.h"

namespace sandtable {

struct FieldPath {
    Owner owner;
    /// What follows the owner. It need not be a known field.
    std::string key;
};

/// `rules.sight`, `unitTypes.ogre.stats.health`, `units[2].stats.health` or `terrain.mud.moveCost`. What is written in
/// the rulebook begins with `rulebook.`.
std::string pathTo(const Owner& owner, std::string_view key);

/// Reads what pathTo writes, and also `units.ID.KEY`. A type or an entry is found in the rulebook without the prefix.
Result<FieldPath> parsePath(const Encounter& encounter, std::string_view path);

/// Makes `whole` a copy of the field that the path leads into, and finds the path's end within that.
Result<InnerValue> findValue(const Encounter& encounter, const FieldPath& path, Value& whole);

/// Gives the field a value as it is typed. A refusal changes nothing.
Result<void> setAt(Encounter& encounter, const FieldPath& path, std::string_view text);
/// Carries out `PATH=VALUE`. A refusal changes nothing.
Result<void> applyOverride(Encounter& encounter, std::string_view assignment);

} // namespace sandtable
