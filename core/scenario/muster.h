#pragma once

#include "core/scenario/part_compiler.h"

namespace sandtable {

/// Private to scenario/: gives each unit its kit, adds the units that may be summoned, and refuses whatever they could
/// meet in play that cannot work. `countering` is the trait that the rule of counter-attacks stands for.
void muster(const Encounter& encounter, std::optional<TraitId> countering, Arsenal& arsenal, PartCompiler& parts);

} // namespace sandtable
