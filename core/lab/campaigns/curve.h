#pragma once

#include "core/lab/batches/batch.h"

// How one player fares over a whole campaign.
namespace sandtable {

/// How the party came to a stage. Both are sums over the runs that reached it.
struct Arrivals {
    std::uint64_t fallen = 0;
    /// With Aftermath::wholeHealth for each run that brought all of it.
    std::uint64_t health = 0;

    bool operator==(const Arrivals&) const = default;
};

struct StageFigures {
    /// As it was played.
    ScenarioPtr scenario;
    /// Each stage has luck of its own.
    std::uint64_t seed = 1;
    /// Of the runs that reached it.
    Tally tally = {};
    Arrivals arrivals = {};
    /// Of as many battles as the campaign had runs, each with nothing carried into it.
    Tally fresh = {};

    std::uint64_t wins() const { return tally.wins[indexOf(scenario->party())]; }
    /// These three are empty if no run reached it.
    std::optional<Rate> odds() const;
    std::optional<double> meanFallenOnArrival() const;
    /// From 0 to 1.
    std::optional<double> meanHealthOnArrival() const;
    Rate freshOdds() const { return fresh.winRate(scenario->party()); }
};

struct Curve {
    /// Empty for what the files say.
    std::optional<AiProfile> player;
    std::uint64_t runs = 0;
    /// Never empty.
    std::vector<StageFigures> stages = {};

    /// Of winning every stage.
    Rate finishRate() const { return wilsonRate(stages.back().wins(), runs); }
};

/// A stage that is much harder than its neighbour.
struct Spike {
    std::size_t stage = 0;
    /// The stage before or, for the first, the one after.
    std::size_t neighbour = 0;
    /// The neighbour's odds less its own.
    Rate drop;
};

/// In odds, from 0 to 1.
inline constexpr double spikeDrop = 0.15;

/// The stages whose drop has its whole 95% interval above `spikeDrop`, so that luck seldom makes one.
std::vector<Spike> spikesOf(const Curve& curve);

} // namespace sandtable
