#pragma once

#include "core/battle/battle.h"

#include <functional>
#include <string>

// Properties over random boards. rapidcheck draws every choice, so it can shrink a failure to a small board.
namespace sandtable::test {

/// Tries the property on a fixed series of cases. Set RC_PARAMS, as in "seed=7 max_success=9999", to try others.
bool alwaysHolds(const std::function<void()>& property);
/// Fails the property in progress unless the rule held.
void require(bool held, const char* rule);

/// From `least` to `most`, both included.
int pick(int least, int most);
/// A small, crowded board with two or three sides, many ties and some units already knocked out.
ScenarioPtr pickScenario();
/// The same under either clock, with doors, sometimes an exit, and units that are calm, patrol or stay in their rooms.
ScenarioPtr pickGuardedScenario(ClockKind clock);
/// Any order or tester's command, legal or not.
Command pickCommand(const Battle& battle);

} // namespace sandtable::test
