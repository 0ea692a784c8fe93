#pragma once

#include "core/base/dice.h"
#include "core/lab/design/design_space.h"

namespace sandtable {

/// A draft that has been played.
struct Ancestor {
    Draft draft;
    /// By criterion: how far above its range, or below it. They are on one scale, on which all the odds span 1.
    std::vector<double> offsets;
};

/// What a search has learnt so far.
struct Stock {
    /// The encounter as it is.
    Ancestor origin;
    /// The most promising first. Empty at the start.
    std::vector<Ancestor> best = {};
    /// Smallest first.
    std::vector<Draft> answers = {};
    /// Generations without progress.
    std::size_t lull = 0;
};

/// Gives one more draft to try. It need not be new, or valid.
using Breeder = std::function<Draft(const DesignSpace&, const Stock&, Dice&)>;

/// Small changes to the encounter and to the best so far; mixes of two; answers made simpler; and, in a lull, bold
/// ones.
Draft breed(const DesignSpace& space, const Stock& stock, Dice& dice);

} // namespace sandtable
