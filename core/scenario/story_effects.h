#pragma once

#include "core/scenario/scenario.h"

// Which stories the effects of a scenario may enter, and what is found there.

namespace sandtable {

/// By unit. It errs on the side of too many, since a status or an aura may come to anybody.
std::vector<std::vector<Entrance>> listEntrances(const Scenario& scenario);

/// Shows `visit` the unit's places that an AI battle can reach with no effect, under each story seed: the start, which
/// is null, and every exchange of the hero's list.
void forEachListedPlace(const ScenarioUnit& teller, const std::function<void(const Exchange*, int storySeed)>& visit);

/// Plays all that effects can lead to from those places. It can take seconds, unless that has been done before.
void playEntrancesAhead(const Scenario& scenario, const std::stop_token& stop);

/// Errors and warnings, from what has been played ahead.
Diagnostics checkStoryEffects(const Scenario& scenario);

} // namespace sandtable
