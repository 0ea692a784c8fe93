#include "core/wording/decision_text.h"

#include "core/base/strings.h"
#include "core/players/behaviors.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/perception/hostility.h"
#include "core/wording/card_text.h"
#include "core/wording/event_text.h"
#include "core/wording/obstacles.h"
#include "core/wording/option_text.h"
#include "core/wording/plan_text.h"
#include "core/wording/refusal_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string_view nameOf(Merit criterion)
{
    switch (criterion) {
    case Merit::WalkDistance:
        return "walk distance";
    case Merit::HitChance:
        return "hit chance";
    case Merit::HealthLeft:
        return "health left";
    case Merit::ReachOrder:
        return "reach order";
    case Merit::ScanOrder:
        return "scan order";
    case Merit::Advantage:
        return "damage dealt less taken";
    }
    return {};
}

std::string figureText(const World& world, const Trial& trial, const Candidate& candidate, std::size_t index)
{
    const double figure = candidate.figures[index];
    const auto whole = static_cast<std::int64_t>(figure);
    switch (trial.criteria[index]) {
    case Merit::WalkDistance:
        return whole == noRoute
            ? "no route"
            : (whole == 0 && trial.behavior == Behavior::MoveTowardNearestOpponent ? "in range"
                                                                                   : counted(whole, "step"));
    case Merit::HitChance:
        return toText(Chance{figure});
    case Merit::HealthLeft:
        return fmt::format("{} health", whole);
    case Merit::ReachOrder:
        return fmt::format("tile #{}", whole + 1);
    case Merit::Advantage:
        return fmt::format("{:+.1f}", figure);
    case Merit::ScanOrder:
        return "at " + toText(world.tileOf(candidate.opponent));
    }
    return {};
}

// "hit chance (85% against 90%), after a tie on walk distance"
std::string contrast(const World& world, const Trial& trial, const Candidate& one, const Candidate& other,
                     std::size_t index)
{
    std::string text = fmt::format("{} ({} against {})", nameOf(trial.criteria[index]),
                                   figureText(world, trial, one, index), figureText(world, trial, other, index));
    for (std::size_t tied = 0; tied < index; ++tied) {
        text += tied == 0 ? ", after a tie on " : (tied + 1 == index ? " and " : ", ");
        text += nameOf(trial.criteria[tied]);
    }
    return text;
}

std::string blowAgainst(const World& world, UnitId unit, UnitId target)
{
    return fmt::format("{} has {} left and a hit does {}", world.scenario().label(target), world.healthLeft(target),
                       forecast(world, unit, target).damage);
}

bool hasRoute(const World& world, UnitId unit, UnitId other)
{
    const std::vector<int> regions = walkRegions(world.grid());
    return regions[indexOf(world.cellOf(unit))] == regions[indexOf(world.cellOf(other))];
}

std::string whyUnfinished(const World& world, UnitId unit, UnitId target)
{
    if (!isFinishable(world, unit, target))
        return blowAgainst(world, unit, target);
    const bool mayMove = turns::allowanceOf(world, unit).move;
    if (mayMove && !hasRoute(world, unit, target))
        return fmt::format("{}, but no route leads to it", blowAgainst(world, unit, target));
    return fmt::format("{}, but there is no strike from {}", blowAgainst(world, unit, target),
                       mayMove ? "here or from any tile in reach" : "here, and the move is spent");
}

std::string whyNoStrike(const World& world, UnitId unit, UnitId target)
{
    const auto refusal = checkTarget(world, unit, world.cellOf(unit), target);
    return refusal ? describeObstacle(world, unit, world.tileOf(target), *refusal) : std::string();
}

std::optional<UnitId> closestOpponent(const World& world, UnitId unit)
{
    std::optional<UnitId> closest;
    const auto distanceTo = [&](UnitId other) { return world.distance(unit, other); };
    for (const UnitId other : world.scenario().rivalsOf(world.sideOf(unit)))
        if (world.isStanding(other) && (!closest || distanceTo(other) < distanceTo(*closest)))
            closest = other;
    return closest;
}

// `otherwise` is for a unit that nobody keeps from moving.
std::string whyItStays(const World& world, UnitId unit, std::string_view otherwise)
{
    const std::vector<UnitId> blockers = unitsInTheWay(world, unit);
    if (blockers.empty())
        return std::string(otherwise);
    return fmt::format("It has {} in its way, and no free tile in reach is any nearer", blockersText(world, blockers));
}

std::string whyNoCandidate(const World& world, UnitId unit, Behavior behavior)
{
    if (behavior == Behavior::Converse)
        return "It cannot talk from here, and can get no nearer this turn";
    if (behavior == errandBehaviorOf(world, unit))
        return errandOf(world, unit) == world.cellOf(unit) ? "It is where it wants to be"
                                                           : whyItStays(world, unit, "No tile in reach is any nearer");
    const std::optional<UnitId> closest = closestOpponent(world, unit);
    if (!closest)
        return "No opponent is standing";
    if (!nearestQuarry(world, unit))
        return "It knows of no opponent that it has cause to fight";
    if (behavior == Behavior::DefeatNearbyOpponent) {
        for (const UnitId other : world.scenario().rivalsOf(world.sideOf(unit)))
            if (world.isStanding(other) && isFinishable(world, unit, other))
                return whyUnfinished(world, unit, other);
        return "Nobody can be finished. Closest: " + whyUnfinished(world, unit, *closest);
    }
    if (behavior == Behavior::AttackNearestOpponent)
        return "No target from here. Closest: " + whyNoStrike(world, unit, *closest);
    Reach reach(world.grid());
    reach.search(world, unit);
    return reach.destinations().empty() ? whyItStays(world, unit, "No free tile is in reach")
                                        : "No route leads to any opponent";
}

bool putsOffItsTurn(const Decision& decision)
{
    return decision.order
        && (std::holds_alternative<Delay>(*decision.order) || std::holds_alternative<Activate>(*decision.order));
}

std::string whyChosen(const World& world, const Explanation& explanation, const Trial& trial)
{
    if (isCardPlay(trial.behavior))
        return cardReason(world, explanation.unit, trial);
    if (putsOffItsTurn(explanation.decision))
        return "Its plan says so";
    if (trial.behavior == Behavior::Converse && trial.candidates.empty())
        return explanation.decision.order == Command(Leave{}) ? "Its list has no answer for this"
                                                              : "It follows its list of choices";
    if (trial.candidates.empty() && !explanation.plans.empty() && turns::allowanceOf(world, explanation.unit).move)
        return whyItStays(world, explanation.unit, "No plan beats staying here");
    if (trial.candidates.empty())
        return explanation.trials.size() == 1 ? "This unit's AI is idle" : "Nothing else is left to do";
    const Candidate& best = trial.candidates.front();
    if (best.opponent == explanation.unit)
        return fmt::format("{} is {} from its goal, {}", toText(world.grid().tileAt(best.cell)),
                           figureText(world, trial, best, 0),
                           toText(world.grid().tileAt(errandOf(world, explanation.unit).value_or(best.cell))));
    const Forecast& odds = forecast(world, explanation.unit, best.opponent);
    const std::string& opponent = world.scenario().label(best.opponent);
    if (trial.behavior == Behavior::DefeatNearbyOpponent)
        return fmt::format("{}, at {}", blowAgainst(world, explanation.unit, best.opponent), toText(odds.hitChance));
    if (trial.behavior == Behavior::AttackNearestOpponent)
        return fmt::format("{} is the nearest target: {} for {}", opponent, toText(odds.hitChance), odds.damage);
    return fmt::format("{} is {} from {}", toText(world.grid().tileAt(best.cell)), figureText(world, trial, best, 0),
                       opponent);
}

std::string howItFared(const World& world, const Explanation& explanation, const Trial& trial,
                       const Candidate& candidate)
{
    const Candidate& best = trial.candidates.front();
    const std::optional<std::size_t> lost = trial.lostOn(candidate);
    if (!lost)
        return "That is the choice. " + whyChosen(world, explanation, trial);
    return fmt::format("{} lost to {} on {}", candidateName(world, explanation, candidate),
                       candidateName(world, explanation, best), contrast(world, trial, candidate, best, *lost));
}

std::string whyNotInTrial(const World& world, const Explanation& explanation, const Trial& trial, UnitId other)
{
    if (trial.verdict != Verdict::Chosen && trial.verdict != Verdict::NoCandidate)
        return reasonFor(world, explanation, trial);
    if (const auto entry = std::ranges::find(trial.candidates, other, &Candidate::opponent);
        entry != trial.candidates.end())
        return howItFared(world, explanation, trial, *entry);
    const std::string& name = world.scenario().label(other);
    if (trial.behavior == Behavior::AttackNearestOpponent)
        return whyNoStrike(world, explanation.unit, other);
    if (trial.behavior == Behavior::MoveTowardNearestOpponent)
        return hasRoute(world, explanation.unit, other) ? name + " is not the nearest opponent from any tile in reach"
                                                        : "No route leads to " + name;
    if (trial.verdict == Verdict::Chosen && !explanation.decision.moveTo
        && isFinishable(world, explanation.unit, other))
        return fmt::format("{}, and a finish from here comes before any that needs a move",
                           whyNoStrike(world, explanation.unit, other));
    return whyUnfinished(world, explanation.unit, other);
}

std::string whyNotUnit(const World& world, const Explanation& explanation, UnitId other)
{
    const std::string& name = world.scenario().label(other);
    if (!explanation.plans.empty() && !world.isFaceDown(other))
        return whyNotPlanFor(world, explanation, other);
    if (other == explanation.unit)
        return name + " is the one deciding. Its own tile is never a destination, so it moves whenever it can.";
    if (world.isFaceDown(other))
        return "A face-down unit cannot be attacked, and its tile can be crossed but not stopped on.";
    if (world.isKnockedOut(other))
        return name + " is knocked out: it cannot be attacked, and its tile can be crossed but not stopped on.";
    if (world.sideOf(other) == world.sideOf(explanation.unit))
        return name + " is an ally. The AI never strikes allies, and no unit may stop on another.";

    if (!isQuarry(world, explanation.unit, other) && explanation.decision.target != other)
        return name
            + (world.isHostile(explanation.unit) ? " is out of its sight, or is leaving it alone."
                                                 : " is safe while this unit is calm.");

    std::vector<std::string> lines;
    for (const Trial& trial : explanation.trials)
        if (canBeListed(trial.behavior) && !isWeighed(trial.behavior) && trial.verdict != Verdict::NotTried)
            lines.push_back(
                fmt::format("{}: {}.", infoOf(trial.behavior).label, whyNotInTrial(world, explanation, trial, other)));
    if (lines.empty())
        return whyChosen(world, explanation, explanation.chosenTrial()) + ".";
    return fmt::format("{}", fmt::join(lines, "\n"));
}

// As in "talks to Marsh".
std::string deedOf(const World& world, const Command& order)
{
    std::string phrase = orderPhrase(world, order);
    return phrase.insert(std::min(phrase.find(' '), phrase.size()), "s");
}

std::string whyNotTile(const Battle& battle, const Explanation& explanation, Tile tile)
{
    const World& world = battle.world();
    const UnitId unit = explanation.unit;
    if (const auto refusal = checkStop(world, unit, tile))
        return describeObstacle(world, unit, tile, *refusal);
    if (!turns::allowanceOf(world, unit).move)
        return describe(battle, Move{unit, tile}, Refusal::AlreadyMoved);
    const Cell cell = world.grid().cellAt(tile);
    if (!battle.reach(unit).contains(cell))
        return describeObstacle(world, unit, tile, Refusal::OutOfReach);

    const Trial& trial = explanation.chosenTrial();
    if (const auto entry = std::ranges::find(trial.candidates, cell, &Candidate::cell); entry != trial.candidates.end())
        return howItFared(world, explanation, trial, *entry);
    if (explanation.decision.moveTo && !explanation.decision.target)
        return fmt::format("{} is in reach, but no nearer to its goal", toText(tile));
    if (explanation.decision.moveTo)
        return fmt::format("{} is in reach, but nobody can be finished from there", toText(tile));
    if (explanation.decision.target || explanation.decision.order)
        return fmt::format("{} is in reach, but {} answered before any move was weighed", toText(tile),
                           infoOf(trial.behavior).label);
    return fmt::format("{} is in reach, but no behaviour wants to move", toText(tile));
}

} // namespace

std::string headline(const World& world, const Explanation& explanation)
{
    const Decision& decision = explanation.decision;
    std::vector<std::string> deeds;
    if (decision.moveTo)
        deeds.push_back("moves to " + toText(world.grid().tileAt(*decision.moveTo)));
    if (decision.target)
        deeds.push_back(
            "attacks " + world.scenario().label(*decision.target)
            + (decision.weapon ? " with "
                       + excerpt(world
                                     .arsenal()[weaponFor(world, {explanation.unit, *decision.target, decision.weapon})]
                                     .spec.name)
                               : ""));
    if (decision.order)
        deeds.push_back(deedOf(world, *decision.order));
    if (deeds.empty())
        deeds.emplace_back("ends the turn");
    return fmt::format("{} {}", world.scenario().label(explanation.unit), fmt::join(deeds, " and "));
}

std::string reasonFor(const World& world, const Explanation& explanation, const Trial& trial)
{
    if (trial.plan)
        return weighedReason(world, explanation, trial);
    switch (trial.verdict) {
    case Verdict::Weighed:
    case Verdict::Chosen:
        return whyChosen(world, explanation, trial);
    case Verdict::AlreadyActed:
        return "Has already acted";
    case Verdict::AlreadyMoved:
        return "Has already moved";
    case Verdict::NoCandidate:
        return isCardPlay(trial.behavior) ? cardReason(world, explanation.unit, trial)
                                          : whyNoCandidate(world, explanation.unit, trial.behavior);
    case Verdict::NotTried:
        return "Not tried";
    }
    return {};
}

std::string candidateName(const World& world, const Explanation& explanation, const Candidate& candidate)
{
    const std::string& opponent = world.scenario().label(candidate.opponent);
    if (candidate.opponent == explanation.unit)
        return toText(world.grid().tileAt(candidate.cell));
    if (candidate.cell == world.cellOf(explanation.unit))
        return opponent;
    return fmt::format("{} \u2192 {}", toText(world.grid().tileAt(candidate.cell)), opponent);
}

std::string candidateFigures(const World& world, const Trial& trial, const Candidate& candidate)
{
    std::vector<std::string> figures;
    figures.reserve(trial.criteria.size());
    for (std::size_t index = 0; index < trial.criteria.size(); ++index)
        figures.push_back(figureText(world, trial, candidate, index));
    return fmt::format("{}", fmt::join(figures, ", "));
}

std::string candidateStanding(const Trial& trial, const Candidate& candidate)
{
    const std::optional<std::size_t> lost = trial.lostOn(candidate);
    return lost ? fmt::format("lost on {}", nameOf(trial.criteria[*lost])) : "chosen";
}

std::string tieBreak(const World& world, const Trial& trial)
{
    if (trial.candidates.size() < 2)
        return {};
    const Candidate& next = trial.candidates[1];
    return "Decided by " + contrast(world, trial, trial.candidates.front(), next, trial.lostOn(next).value_or(0));
}

std::string whyNot(const Battle& battle, const Explanation& explanation, Tile tile)
{
    const World& world = battle.world();
    if (world.grid().contains(tile))
        if (const std::optional<UnitId> other = world.occupant(world.grid().cellAt(tile)))
            return whyNotUnit(world, explanation, *other);
    if (std::string text =
            world.grid().contains(tile) ? whyNotPlanAt(world, explanation, world.grid().cellAt(tile)) : "";
        !text.empty())
        return text;
    return whyNotTile(battle, explanation, tile) + ".";
}

} // namespace sandtable
