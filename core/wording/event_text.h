#pragma once

#include "core/rules/event.h"
#include "core/scenario/scenario.h"

#include <string>

namespace sandtable {

/// "85%" or "86.25%".
std::string toText(Chance chance);

/// One line for the log. Rolls are shown against their chance.
std::string describe(const Scenario& scenario, const Happening& happening);
std::string describe(const Scenario& scenario, const Outcome& outcome);

/// Whether a log leaves the event out, because the next line says the same or it is one step of a real-time walk.
bool goesWithoutSaying(const Scenario& scenario, const Happening& happening);

} // namespace sandtable
