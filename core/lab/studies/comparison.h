#pragma once

#include "core/lab/studies/quirk.h"
#include "core/lab/studies/scorecard.h"
#include "core/lab/studies/variation.h"

namespace sandtable {

/// Two encounters, played on the same seeds.
struct Comparison {
    /// The party's win rate in each.
    Rate first;
    Rate second;
    /// The second's less the first's, from -1 to 1.
    Rate difference;
    std::uint64_t runs = 0;
    /// Battles that the party won in only one of them.
    std::uint64_t wonOnlyInFirst = 0;
    std::uint64_t wonOnlyInSecond = 0;
    /// The first in which the measure differs.
    std::optional<std::uint64_t> firstChangedRun;
    /// The second's outcomes.
    Tally tally;
    Lineup firstLineup;
    std::optional<Quirk> quirk;
    /// The two as they were played, with their plans.
    std::array<ScenarioPtr, 2> played = {};

    /// The study's.
    Measure measure = Measure::Wins;
    /// By that measure: the mean in each, and the second's less the first's. Each is empty where no battle has it.
    std::array<std::optional<Rate>, 2> means = {};
    std::optional<Rate> change = {};

    /// False when chance alone could explain the change in the measure.
    bool isDetectable() const { return change && (change->low > 0 || change->high < 0); }
    /// In each of the two, every battle was the same one.
    bool isOfTwoBattles() const { return first.isOfOneBattle && second.isOfOneBattle; }
};

/// Of two batches of one study.
Comparison comparisonOf(const Scorecard& first, const Scorecard& second);
/// Where both practise, their plans are evened out first.
Result<Comparison> compare(const Scenario& first, const Scenario& second, const Study& study);

/// Where one battle of each first goes differently.
struct Divergence {
    std::uint64_t run = 0;
    /// How many events they share.
    std::size_t sharedEvents = 0;
    /// In each, the step after which the event comes, and the event in words.
    std::array<std::size_t, 2> steps{};
    std::array<std::string, 2> events;
};

/// Of scenarios that are ready. Empty when the two battles are the same to the end. It throws any AgentFault.
std::optional<Divergence> findDivergence(const ScenarioPtr& first, const ScenarioPtr& second, BattleSeed seed,
                                         std::span<const AgentSeat> agents = {});

struct Influence {
    std::string path;
    double current = 0;
    double lower = 0;
    double higher = 0;
    /// From the lower value to the higher.
    Comparison comparison;
    /// What was played at the higher value, where that follows from the plan for the present one. Otherwise null.
    ScenarioPtr played = {};
};

/// Turns each number a tenth down and a tenth up, a whole one by at least 1. Those that matter most come first.
Result<std::vector<Influence>> rankInfluences(const Scenario& scenario, std::span<const std::string> paths,
                                              const Study& study);

struct SkillLevel {
    AiProfile profile = AiProfile::Classic;
    Tally tally;
};

/// The party played by each rung of the ladder, but by expert only if that is the study's player. An idle unit stays
/// idle.
Result<std::vector<SkillLevel>> measureDifficulty(const Scenario& scenario, const Study& study);

} // namespace sandtable
