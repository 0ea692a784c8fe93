#pragma once

#include "widgets/models/studies/odds.h"

// The players and their figures, in words.
namespace sandtable {

/// "A fair player at first sight".
QString whoIs(AiProfile player);
/// "(66.0–67.9)", or that every battle is the same one.
QString spreadText(const Odds::Figures& figures);
/// How many of the party fall in a battle, on average.
QString fallenText(const Odds::Figures& figures);
/// The share of the party's health that is left at the end, on average.
QString healthLeftText(const Odds::Figures& figures);
/// A share that is done, as "40%".
QString progressText(double share);

} // namespace sandtable
