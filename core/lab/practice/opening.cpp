#include "core/lab/practice/opening.h"

#include "core/base/lists.h"

namespace sandtable {
namespace {

struct OwnTurn {
    UnitId unit{};
    /// From 0.
    std::size_t number = 0;

    bool operator==(const OwnTurn&) const = default;
};

std::optional<OwnTurn> turnAtHand(const Battle& battle)
{
    const std::optional<UnitId> unit = battle.activeUnit();
    if (!unit)
        return std::nullopt;
    return OwnTurn{*unit, static_cast<std::size_t>(battle.world().unit(*unit).turnsEnded)};
}

// In the order of play. Long before the first blow a tile hardly matters, and soon after it the dice have moved
// everyone.
std::vector<OwnTurn> turnsWorthTrying(const GamePlan& plan, std::span<const UnitId> units, Tryouts& tryouts)
{
    constexpr std::size_t turnsEach = 4;
    constexpr std::size_t turnsBeforeBlood = 3;
    std::vector<std::size_t> firsts(plan.size());
    std::vector<OwnTurn> turns;
    tryouts.watch(plan, [&](const Battle& battle, Ai& /*ai*/) {
        const std::optional<OwnTurn> turn = turnAtHand(battle);
        if (!turn || turn->number >= openingLength || std::ranges::count(units, turn->unit) == 0
            || std::ranges::count(turns, *turn) > 0)
            return true;
        turns.push_back(*turn);
        if (battle.state().lastHarmTurn == 0)
            firsts[indexOf(turn->unit)] = std::max(turn->number + 1, turnsBeforeBlood) - turnsBeforeBlood;
        return true;
    });
    std::erase_if(turns, [&](const OwnTurn& turn) {
        const std::size_t first = firsts[indexOf(turn.unit)];
        return turn.number < first || turn.number >= first + turnsEach;
    });
    return turns;
}

// The few that the unit rates best, and some of the rest.
std::vector<Cell> cellsToTry(const GamePlan& plan, OwnTurn turn, Ideas& ideas, Tryouts& tryouts)
{
    constexpr std::size_t bestRated = 4;
    constexpr std::size_t most = 12;
    std::vector<Cell> cells;
    tryouts.watch(plan, [&](const Battle& battle, Ai& ai) {
        if (turnAtHand(battle) != turn)
            return true;
        const Explanation reasons = ai.explain(battle, turn.unit);
        if (reasons.decision.order && std::holds_alternative<Activate>(*reasons.decision.order))
            return true;
        for (const Plan& one : reasons.plans)
            if (std::ranges::count(cells, one.cell) == 0)
                cells.push_back(one.cell);
        return false;
    });
    for (std::size_t place = bestRated; place < std::min(most, cells.size()); ++place)
        std::swap(cells[place], cells[place + static_cast<std::size_t>(ideas.below(cells.size() - place))]);
    cells.resize(std::min(most, cells.size()));
    return cells;
}

bool isClearlyBetter(const GamePlan& one, const GamePlan& other, Tryouts& tryouts)
{
    constexpr std::size_t runs = 24;
    const std::vector<double> worths = collected(tryouts.play(std::array{&one, &other}, runs, tryouts.freshRuns(runs)),
                                                 [&](const Reckoning& result) { return tryouts.worthOf(result); });
    return clearlyLeads(std::span(worths).first(runs), std::span(worths).last(runs));
}

GamePlan withBestEndTo(OwnTurn turn, const GamePlan& plan, Ideas& ideas, Tryouts& tryouts)
{
    constexpr std::size_t finalRuns = 12;
    Contenders field;
    for (const Cell cell : cellsToTry(plan, turn, ideas, tryouts)) {
        GamePlan tried = plan;
        tried[indexOf(turn.unit)].opening[turn.number] = cell;
        if (tried != plan)
            tryouts.admit(field, std::move(tried));
    }
    if (field.empty())
        return plan;
    tryouts.winnow(field, 2, finalRuns);
    Contenders finalists;
    tryouts.admit(finalists, plan);
    for (Contender& winner : field)
        tryouts.admit(finalists, std::move(winner.plan));
    tryouts.rank(finalists, finalRuns);
    return finalists.front().plan != plan && isClearlyBetter(finalists.front().plan, plan, tryouts)
        ? finalists.front().plan
        : plan;
}

} // namespace

GamePlan withOpening(GamePlan plan, Ideas& ideas, Tryouts& tryouts, double share)
{
    // With few tiles to choose among, more would find nothing new.
    constexpr int mostPasses = 8;
    for (int pass = 0; pass < mostPasses && !tryouts.hasSpent(share); ++pass)
        for (const OwnTurn turn : turnsWorthTrying(plan, ideas.repertoire().units, tryouts))
            if (!tryouts.hasSpent(share))
                plan = withBestEndTo(turn, plan, ideas, tryouts);
    return plan;
}

} // namespace sandtable
