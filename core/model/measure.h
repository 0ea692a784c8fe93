#pragma once

#include "core/base/described.h"

namespace sandtable {

/// What a study can judge battles by. Each is a mean, and the party's: Length and Rounds are over decided battles.
SANDTABLE_ENUM(Measure, Wins, Flawless, Fallen, HealthLeft, Length, Rounds, Draws)
inline constexpr std::size_t measureCount = 7;

/// Whether it runs from 0 to 1, and is shown as a percentage.
constexpr bool isShare(Measure measure)
{
    return measure != Measure::Fallen && measure != Measure::Length && measure != Measure::Rounds;
}

} // namespace sandtable
