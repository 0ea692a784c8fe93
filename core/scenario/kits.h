#pragma once

#include "core/scenario/part_compiler.h"

namespace sandtable {

/// Private to scenario/: resolves a unit, with its traits, weapons, abilities and stats. `index` is empty for one that
/// is not in the file.
Recruit recruit(const Encounter& encounter, const UnitEntry& entry, std::optional<std::size_t> index, Arsenal& arsenal,
                PartCompiler& parts);

} // namespace sandtable
