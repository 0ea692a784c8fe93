#pragma once

#include "core/base/ids.h"
#include "core/grid/grid.h"
#include "core/players/plan.h"
#include "core/rules/command.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace sandtable {

constexpr bool isCardPlay(Behavior behavior)
{
    return behavior == Behavior::KnockEarly || behavior == Behavior::FlipReserve;
}

/// A move, an attack or another order, or a move and then one of those. With none of them, the turn ends.
/// Its alignment lets it be copied in whole blocks, which a batch does several times a turn.
struct alignas(16) Decision final {
    Behavior behavior = Behavior::DefaultBehavior;
    std::optional<Cell> moveTo;
    std::optional<UnitId> target;
    std::optional<Command> order = {};
    /// For the target; empty for the first that can strike it.
    std::optional<WeaponId> weapon = {};

    bool operator==(const Decision&) const = default;
};

/// A figure that candidates are compared by. Advantage is the mean damage that it would deal from a tile, less what
/// that opponent would deal it there.
enum class Merit : std::uint8_t { WalkDistance, HitChance, HealthLeft, ReachOrder, ScanOrder, Advantage };

constexpr bool higherIsBetter(Merit criterion)
{
    return criterion == Merit::HitChance || criterion == Merit::Advantage;
}

inline constexpr std::size_t maxCriteria = 4;

struct Candidate {
    /// Where the unit would stand.
    Cell cell{};
    /// Whom it would strike or close on; on an errand, the unit itself.
    UnitId opponent{};
    /// One for each of the trial's criteria.
    std::array<double, maxCriteria> figures{};
};

enum class Verdict : std::uint8_t {
    Chosen,
    AlreadyActed,
    AlreadyMoved,
    NoCandidate,
    NotTried,
    /// It had its part in the score of the plan that was chosen.
    Weighed
};

/// How a unit weighed a knock, from what it can see.
struct KnockReckoning {
    int ownScore = 0;
    int lowestOther = 0;
    bool hasHurtRival = false;
    /// Whether it would win were the final turn to change nothing.
    bool leads = false;
    /// The opponents that could strike in their last turns, and how many of those are face down.
    int threats = 0;
    int hiddenThreats = 0;
    /// In points of score.
    double expectedRise = 0;
    /// From 0 to 1.
    double chanceToWin = 0;
    double chanceNeeded = 1;

    bool operator==(const KnockReckoning&) const = default;
};

enum class ReserveNeed : std::uint8_t { None, KeepsLastCard, Outnumbered, Weakened, ActionToSpare, Planned };

/// What one behaviour made of the situation.
struct Trial {
    Behavior behavior = Behavior::DefaultBehavior;
    Verdict verdict = Verdict::NotTried;
    /// Most important first.
    std::vector<Merit> criteria;
    /// Best first.
    std::vector<Candidate> candidates;
    std::optional<KnockReckoning> reckoning = {};
    ReserveNeed need = ReserveNeed::None;
    int priority = 0;
    /// For a behaviour that is weighed: the best plan at its priority, and its part of that score.
    std::optional<Plan> plan = {};
    double points = 0;

    /// The index of the first criterion on which a candidate differs from the best; empty for the best itself.
    std::optional<std::size_t> lostOn(const Candidate& candidate) const
    {
        for (std::size_t i = 0; i < criteria.size(); ++i)
            if (candidate.figures[i] != candidates.front().figures[i])
                return i;
        return std::nullopt;
    }
};

/// The AI's real reasons, written down while it decides.
struct Explanation {
    UnitId unit{};
    Decision decision;
    /// In order of priority.
    std::vector<Trial> trials;
    /// Those of the last priority that was weighed, best first; empty if a behaviour then answered by itself.
    std::vector<Plan> plans = {};

    /// Every profile ends in a behaviour that always answers, so there is one.
    const Trial& chosenTrial() const { return *std::ranges::find(trials, Verdict::Chosen, &Trial::verdict); }
};

} // namespace sandtable
