#pragma once

#include "core/model/encounter.h"

namespace sandtable {

/// Puts the encounter's rulebook back as `shared` has it, and gives the encounter its own copy of each rule, type and
/// entry that differed. So it plays the same, and no other encounter is touched. What was taken out comes back.
void keepRulebookChangesLocal(Encounter& encounter, const Rulebook& shared);

} // namespace sandtable
