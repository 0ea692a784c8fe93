#pragma once

#include "core/battle/battle.h"
#include "core/players/decision.h"

#include <string>

// An explanation in words. The battle must be as it was when the explanation was made.
namespace sandtable {

/// "Orc moves to 4,2 and attacks Ada".
std::string headline(const World& world, const Explanation& explanation);

/// Why a behaviour was chosen, passed over or never tried.
std::string reasonFor(const World& world, const Explanation& explanation, const Trial& trial);

/// "Ada", or "4,2 to Ada" when the unit would move first.
std::string candidateName(const World& world, const Explanation& explanation, const Candidate& candidate);
/// "1 step, 85% to hit, 14 health".
std::string candidateFigures(const World& world, const Trial& trial, const Candidate& candidate);
/// "chosen", or the criterion that the candidate lost on.
std::string candidateStanding(const Trial& trial, const Candidate& candidate);
/// What separated the best candidate from the next; empty without two.
std::string tieBreak(const World& world, const Trial& trial);

/// Why the unit did not go to a tile or, if another unit is on it, did not go for that one.
std::string whyNot(const Battle& battle, const Explanation& explanation, Tile tile);

} // namespace sandtable
