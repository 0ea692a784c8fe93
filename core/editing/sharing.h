#pragma once

#include "core/model/owner.h"

namespace sandtable {

/// Moves one of the encounter's types or entries into its rulebook, with whatever it names that the rulebook lacks, so
/// that it works in every other encounter too. Returns those others.
std::vector<Owner> shareWithWhatItNames(Encounter& encounter, const Owner& owner);

} // namespace sandtable
