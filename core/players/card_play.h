#pragma once

#include "core/players/behaviors.h"

// The two behaviours for face-down units. Of other sides' cards they read only where they lie.

namespace sandtable {

std::optional<Decision> knockEarly(const Situation& now, Trial* trial);
std::optional<Decision> flipReserve(const Situation& now, Trial* trial);

} // namespace sandtable
