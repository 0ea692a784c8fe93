#pragma once

#include "core/lab/verify/bias.h"
#include "core/lab/verify/reenactment.h"

// One line of a log, against the ways that the rules let it go.
namespace sandtable {

/// `hasRiders` says that the strike would have done more, had its target not fallen.
bool agrees(const LoggedStrike& line, const StrikeWay& way, bool hasRiders);
/// Where no way agrees: the first thing that the line says and the rules rule out.
std::string disagreementOf(const LoggedStrike& line, const StrikeWays& ways, bool hasRiders);

enum class Tested : std::uint8_t { Hits, Criticals, Damage };

struct LoggedDraw {
    Tested figure;
    Distribution chances;
    int seen;
};

/// What luck the line shows, each given all that came before it.
std::vector<LoggedDraw> drawsIn(const LoggedStrike& line, const StrikeWays& ways);

inline bool isWholeAttack(const LoggedStrike& line)
{
    return !line.hits && !line.damage;
}

} // namespace sandtable
