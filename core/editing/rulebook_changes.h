#pragma once

#include "core/model/owner.h"

// What a change to a rulebook means for others who hold it.
namespace sandtable {

/// Makes in `onto` the changes that lead from `before` to `after`, field by field. A field that is no longer as
/// it was in `before` is somebody else's, and is left alone.
void carryChanges(const Rulebook& before, const Rulebook& after, Rulebook& onto);

struct Renaming {
    /// A type or an entry of the rulebook, under its old name.
    Owner from;
    std::string to;
};

/// Empty unless one type or entry has gone, and one just like it has come under another name.
std::optional<Renaming> renamingBetween(const Rulebook& before, const Rulebook& after);
/// For an encounter whose rulebook has the new name already. Whatever else has the old name follows it.
void followRenaming(Encounter& encounter, const Renaming& renaming);

/// The units of that type, and whatever names it, such as an ability that summons one.
std::vector<Owner> usesOfType(const Encounter& encounter, const std::string& type);

} // namespace sandtable
