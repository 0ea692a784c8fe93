#pragma once

#include "core/lab/practice/crew.h"
#include "core/lab/practice/ideas.h"

namespace sandtable {

/// No batch uses it.
inline constexpr std::uint64_t trainingSeed = 0x9AC7'15E0'5EED'0001U;

struct Contender {
    GamePlan plan;
    /// Summed over its battles.
    double merit = 0;
    std::size_t battles = 0;
    /// Of equals, the older is better.
    std::size_t number = 0;
    int departures = departuresIn(plan);
};

using Contenders = std::vector<Contender>;

/// Plays one side's plans on training seeds, and keeps count of the budget. Plans that are compared meet the same luck.
class Tryouts {
public:
    /// It sets the budget, that share of a whole one, by playing `plain`. The runs go round `guesses`, which differ
    /// only in who is face down, and must outlive it.
    Tryouts(std::span<const ScenarioPtr> guesses, SideId side, const GamePlan& plain, double share,
            const Labour& labour);

    /// About how many the budget pays for.
    std::size_t battles() const { return m_battles; }
    /// Of a usual battle, in a post's measure of time.
    int length() const { return m_length; }
    bool hasSpent(double share) const;
    /// Until then, luck is even.
    void useRealDice() { m_fortune = Fortune::Dice; }
    /// False if it was stopped.
    bool close();

    /// Unless the field has that plan already.
    void admit(Contenders& field, GamePlan plan);
    /// The first of that many battles that no plan has played.
    std::uint64_t freshRuns(std::size_t count) { return std::exchange(m_nextRun, m_nextRun + count); }
    /// By plan, and then by run.
    std::vector<Reckoning> play(std::span<const GamePlan* const> plans, std::size_t runs, std::uint64_t firstRun);
    /// By which plans are ranked.
    double worthOf(const Reckoning& result) const;
    /// Each plays that many more battles, and the best comes first.
    void rank(std::span<Contender> field, std::size_t runs);
    /// Successive halving, down to that many. Gives the battles for a next round, which stop doubling at `mostRuns`.
    std::size_t winnow(Contenders& field, std::size_t left, std::size_t mostRuns);
    /// On fresh battles alone, with that many in each round.
    GamePlan playOff(Contenders field, std::size_t battles);
    /// Plays a fresh battle, and shows it before each step, for as long as `goesOn` holds.
    void watch(const GamePlan& plan, const std::function<bool(const Battle&, Ai&)>& goesOn);

private:
    std::int64_t effortOfApproach(const GamePlan& plain);
    void report(std::int64_t spent);

    const Scenario& m_scenario;
    SideId m_side;
    Progress* m_progress;
    std::size_t m_guessCount;
    Crew m_crew;
    Fortune m_fortune = Fortune::Even;
    /// In steps of the play loop: for all of practice, and for one battle.
    std::int64_t m_budget = 1;
    std::int64_t m_longest = 0;
    std::size_t m_battles = 0;
    /// Those that the progress has been told of.
    std::size_t m_reported = 0;
    int m_length = 1;
    std::uint64_t m_nextRun = 0;
    std::size_t m_entered = 0;
};

} // namespace sandtable
