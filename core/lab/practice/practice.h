#pragma once

#include "core/lab/practice/ideas.h"
#include "core/lab/practice/labour.h"

namespace sandtable {

enum class Session : std::uint8_t { Full, Short };

/// Whether the side has a plan to learn: it has a practised unit or, for the party, an expert.
bool practises(const Scenario& scenario, SideId side);
/// Betters the side's part of the plan, on seeds that no batch uses, and knowing nothing of face-down opponents.
/// Empty if it is stopped.
std::optional<GamePlan> practise(const Scenario& scenario, SideId side, GamePlan start, Session session,
                                 const Labour& labour);

} // namespace sandtable
