#pragma once

#include "core/base/dice.h"
#include "core/base/dice_term.h"

#include <span>

namespace sandtable {

/// Walks through every way in which some draws can fall. The code that draws is run once for each way.
class Ways {
public:
    /// Which of these comes up in the present way. Those with no chance never do.
    std::size_t choose(std::span<const double> chances);
    /// Of the present way, from 0 to 1, once all its draws are made.
    double chance() const;
    /// Goes on to the next way; false after the last.
    bool advance();

private:
    struct Fork {
        std::vector<std::pair<std::size_t, double>> options;
        std::size_t taken = 0;
    };

    std::vector<Fork> m_forks;
    std::size_t m_forksPassed = 0;
};

/// Two rolls of 0 to 99 whose mean, rounded down, is below the chance: their sum is below twice its ceiling.
Chance chanceWithTwoRolls(Chance shown);

/// Where the rules draw their luck. It samples from the dice or, given ways to walk, leaves the dice alone.
class Luck {
public:
    Luck(Dice& dice, Ways* ways)
        : m_dice(dice)
        , m_ways(ways)
    {
    }

    /// In walking ways, the lowest roll stands for all that pass and the highest for all that fail.
    Roll rollAgainst(Chance chance) { return m_ways == nullptr ? m_dice.roll() : passOrFail(chance); }
    /// The mean of two whole rolls, rounded down.
    Roll rollTwiceAgainst(Chance chance);
    bool passes(Chance chance) { return rollAgainst(chance).passes(chance); }
    int totalOf(DiceTerm term);
    /// One roll, scaled to lie from 0 to one less than the bound.
    int scaledBelow(int bound);

private:
    Roll passOrFail(Chance chance);

    Dice& m_dice;
    Ways* m_ways;
};

} // namespace sandtable
