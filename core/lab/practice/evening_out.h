#pragma once

#include "core/lab/practice/labour.h"
#include "core/scenario/scenario.h"

namespace sandtable {

/// Places in a list of encounters, each a step from the last: the two of a comparison, or a row of a sweep.
using VariantLine = std::vector<std::size_t>;

/// For encounters that have practised, and whose odds are to be set side by side. Neighbours practise further and learn
/// from each other, whichever is ahead, until their odds agree or have stayed apart through a few fresh starts. So a
/// gap comes of the encounters, and not of what practice happened to find. It fails only if it is stopped.
Result<std::vector<ScenarioPtr>> evenedOut(std::vector<ScenarioPtr> variants, std::span<const VariantLine> lines,
                                           const Labour& labour);
Result<std::array<ScenarioPtr, 2>> evenedOut(const std::array<ScenarioPtr, 2>& pair, const Labour& labour);

} // namespace sandtable
