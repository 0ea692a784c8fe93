#include "core/players/tried_moves.h"

#include "core/players/appraisal.h"
#include "core/players/might.h"
#include "core/rules/actions/performance.h"

namespace sandtable {

namespace {

// A blow on the way is one more than the opponent would have had, so it counts for more than an answer does.
constexpr double ofAReaction = 1.5;

Judge waryOf(const Judge& judge, double weight)
{
    Judge wary = judge;
    wary.weights = {};
    wary.weights[Behavior::AvoidDanger] = weight;
    return wary;
}

Passing tryMoveAfter(const Judge& judge, std::optional<ActionId> precaution, std::vector<Cell> path)
{
    const UnitId unit = judge.unit;
    const Walking walking{unit, std::move(path), judge.world.cellOf(unit)};
    const Judge wary = waryOf(judge, ofAReaction);
    const auto walk = [&](World& trial, Events& events) {
        if (precaution) {
            pay(trial, unit, trial.arsenal()[*precaution].costs, events);
            perform(trial, performanceOf(trial, {unit, *precaution, walking.footing, walking.footing}), events);
        }
        perform(trial, walking, events);
    };
    // The chance of arriving is averaged along with the worth, in a part that is otherwise unused.
    const auto worthOf = [&](const World& after) {
        Parts parts = worthOfChange(wary, Behavior::AvoidDanger, after);
        parts[Behavior::Advance] =
            after.isStanding(unit) && !after.isStunned(unit) && after.cellOf(unit) == walking.path.back() ? 1 : 0;
        return parts;
    };
    const Parts mean = loreOf(judge.world).sandbox->average(stateInTurnOf(judge.world, unit), walk, worthOf);
    return {mean[Behavior::AvoidDanger], mean[Behavior::Advance]};
}

} // namespace

Passing tryMove(const Judge& judge, std::vector<Cell> path)
{
    return tryMoveAfter(judge, std::nullopt, std::move(path));
}

std::optional<Prospect> tryPrecautions(const Judge& judge, const std::vector<Cell>& path, const Passing& without)
{
    const World& world = judge.world;
    std::optional<Prospect> best;
    for (const ActionId id : world.scenario().unit(judge.unit).abilities) {
        const Action& ability = world.arsenal()[id];
        const Behavior behavior = behaviorFor(ability);
        if (!ability.status || ability.delay > 0 || judge.weights[behavior] == 0
            || !canPayBoth(world, judge.unit, ability.costs, world.arsenal().moveCosts)
            || checkCast(world, Use{judge.unit, id, judge.unit}))
            continue;
        Prospect prospect{{judge.unit, id}, behavior, {}};
        prospect.total = prospect.parts[behavior] =
            judge.weights[Behavior::AvoidDanger] * (tryMoveAfter(judge, id, path).worth - without.worth)
            - costOfUsing(world, ability);
        prospect.stand = 0;
        if (prospect.total > (best ? best->total : 0))
            best = prospect;
    }
    return best;
}

double tryWaiting(const Judge& judge, Cell cell)
{
    const Judge wary = waryOf(judge, 1);
    const auto wait = [&](World& trial, Events& events) {
        trial.place(judge.unit, cell);
        for (const Moment moment : {Moment::TurnEnd, Moment::RoundEnd, Moment::RoundStart, Moment::TurnStart}) {
            announce(trial, moment, {judge.unit});
            runAgenda(trial, events);
        }
    };
    const auto worthOf = [&](const World& after) { return worthOfChange(wary, Behavior::AvoidDanger, after); };
    return loreOf(judge.world).sandbox->average(stateInTurnOf(judge.world, judge.unit), wait, worthOf).total();
}

} // namespace sandtable
