#pragma once

#include "core/players/behaviors.h"

// The classic behaviours, on a board where position counts.
namespace sandtable {

/// Whether it is one that walks up to its opponents, and could still move and then attack.
bool mayShiftFirst(const Situation& now);
/// Strikes the nearest that it could from where it is, after going to any tile that the forecasts like better.
std::optional<Decision> attackByForecast(const Situation& now, Trial* trial);
/// Every tile that it could strike from is as near as it needs to be, and the forecasts choose among those.
std::optional<Decision> approachByForecast(const Situation& now, Trial* trial);

} // namespace sandtable
