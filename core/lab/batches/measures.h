#pragma once

#include "core/base/ids.h"
#include "core/lab/batches/statistics.h"
#include "core/model/measure.h"
#include "core/scenario/scenario.h"

#include <optional>

namespace sandtable {

class World;
struct Tally;

/// What one battle adds to each measure, as a whole number. A draw has no length.
using Scores = std::array<std::optional<std::uint32_t>, measureCount>;

/// Of a battle that is over. `party` is those whose price is counted.
Scores scoresOf(const World& end, std::span<const UnitId> party);
/// What a score is divided by to give the measure.
double scaleOf(const Scenario& scenario, Measure measure);

/// Its mean over the battles, with the 95% interval. Empty if no battle has it.
std::optional<Rate> estimateOf(const Scenario& scenario, const Tally& tally, Measure measure);

} // namespace sandtable
