#pragma once

#include "core/lab/design/breeding.h"
#include "core/lab/studies/assessment.h"

namespace sandtable {

/// Lets another thread follow a search, and cut it short.
struct DesignWatch {
    std::atomic<std::size_t> drafts = 0;
    /// Not yet confirmed.
    std::atomic<std::size_t> answers = 0;
    /// Once it is set, the search confirms what it has and ends.
    std::atomic<bool> hasEnough = false;
};

struct DesignGoal {
    /// Unless a goal gives its own, the budget is this many of the study's batches.
    static constexpr std::uint64_t usualBatches = 50;

    Freedoms freedoms = {};
    std::vector<Criterion> criteria = {};
    /// In battles, confirmations included; a practice counts as one batch. 0 for the usual.
    std::uint64_t budget = 0;
    std::size_t answers = 3;
    Breeder breeder = breed;
    std::shared_ptr<DesignWatch> watch = std::make_shared<DesignWatch>();
};

/// An encounter, as it was measured on the fresh seed.
struct DesignAnswer {
    ScenarioPtr scenario;
    Assessment assessment;
    /// The batch of the first criterion's player, and the scenario as that played it.
    Tally tally;
    ScenarioPtr played;
    DraftSize size = {};
    bool meetsTheBrief = false;
    /// Every interval is inside its range, and not only the figure.
    bool isSure = false;
};

/// Why a search ended.
SANDTABLE_ENUM(DesignEnd, MetAlready, Settled, NothingLeftToTry, BudgetSpent, CutShort)

struct Design {
    std::vector<Criterion> criteria;
    DesignEnd end = DesignEnd::Settled;
    DesignAnswer before;
    /// Those that meet the brief, smallest first. Failing any, the one that came nearest; failing that too, as when
    /// every draft stalls, none.
    std::vector<DesignAnswer> answers = {};
    /// For confirmations alone.
    std::uint64_t freshSeed = 0;
    std::uint64_t budget = 0;
    std::uint64_t battles = 0;
    std::uint64_t practices = 0;
    std::size_t draftsPlayed = 0;
    std::size_t draftsStalled = 0;

    bool isReached() const { return !answers.empty() && answers.front().meetsTheBrief; }
};

/// The study's runs are those of a confirmation, and the search's shorter batches are in proportion.
Result<Design> design(const Scenario& scenario, const DesignGoal& goal, const Study& study);

} // namespace sandtable
