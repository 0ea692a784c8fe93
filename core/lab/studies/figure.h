#pragma once

#include "core/lab/batches/batch.h"

#include <variant>

namespace sandtable {

// A count that a batch keeps. The battles behind one are those that add to it.

struct OutcomeCount {
    /// Empty for draws.
    std::optional<SideId> winner;
};

struct LengthCount {
    bool isOfWins = true;
    std::size_t shortest = 0;
    std::size_t longest = 0;
};

struct UnitCount {
    UnitId unit{};
    UnitFigure figure = UnitFigure::Damage;
};

struct BehaviorCount {
    SideId side{};
    Behavior behavior = Behavior::DefaultBehavior;
};

struct HeatCount {
    Heat kind = Heat::Falls;
    Cell cell{};
    /// Empty for all.
    std::optional<SideId> side = {};
};

/// Others are the party's losses and draws.
enum class Among : std::uint8_t { All, Wins, Others };

/// Among all battles it counts the times that any of the facts came about, and otherwise the battles.
struct FactCount {
    std::vector<Fact> facts;
    Among among = Among::All;
};

using Figure = std::variant<OutcomeCount, LengthCount, UnitCount, BehaviorCount, HeatCount, FactCount>;

/// All but an outcome need the tally's details.
std::uint64_t countOf(const Tally& tally, const Figure& figure);

struct FoundRun {
    RunResult result;
    /// What this battle adds to the figure.
    std::uint64_t count = 0;
    /// Where it first does; 0 for a figure that is of the whole battle.
    std::size_t step = 0;
};

/// Plays the batch again until it has found this many of the battles behind the figure, first run first.
std::vector<FoundRun> findRuns(const Scenario& scenario, const BatchOptions& options, const Figure& figure,
                               std::size_t most, const std::stop_token& stop = {});

} // namespace sandtable
