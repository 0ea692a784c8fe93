#pragma once

#include "core/lab/practice/labour.h"
#include "core/play/timeline.h"

namespace sandtable {

/// The party's chance to win, from 0 to 1, were the AI to play on from that step.
struct ChancePoint {
    std::size_t step = 0;
    double chance = 0;
};

/// Where the party's chances moved most.
struct Swing {
    enum class Cause : std::uint8_t { Luck, Choice };

    /// It lies between these two.
    std::size_t step = 0;
    std::size_t endStep = 0;
    /// From -1 to 1.
    double change = 0;
    Cause cause = Cause::Luck;
    /// What happened, as in "Grum hits Maud for 36".
    std::string text;
};

/// A person's choice that had a better one.
struct Misstep {
    /// Just before it.
    std::size_t step = 0;
    UnitId unit{};
    /// Both in words.
    std::string played;
    std::string better;
    /// Those of the unit's own side, from 0 to 1, before any dice were rolled.
    double playedChance = 0;
    double betterChance = 0;
};

struct Review {
    /// In order, from the first step to the last.
    std::vector<ChancePoint> curve;
    /// The largest first; at most five of each.
    std::vector<Swing> swings;
    std::vector<Misstep> missteps;
    /// Behind each point of the curve.
    int playouts = 0;
};

/// Where a battle turned, which need not be over. It sees face-down units. It takes a second or two, and with traits
/// up to a minute. It fails only if it is stopped.
Result<Review> review(const Timeline& timeline, const Labour& labour = {});

} // namespace sandtable
