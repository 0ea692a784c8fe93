#include "core/wording/event_text.h"

#include "core/base/overloaded.h"
#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/wording/position_text.h"
#include "core/wording/rule_text.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace sandtable {
namespace {

std::string rollText(const std::optional<Roll>& roll, Chance chance)
{
    if (!roll)
        return fmt::format("forced, chance {}", toText(chance));
    return fmt::format("rolled {:.2f} against {}", roll->percent(), toText(chance));
}

std::string hitText(const Scenario& scenario, const Hit& hit)
{
    const bool couldMiss = hit.roll || (rollsToHit(scenario.rules()) && hit.chance.percent < 100);
    return fmt::format("{} {} {} for {}, leaving {}{}{}", scenario.label(hit.unit),
                       hit.critical ? "critically hits" : "hits", scenario.label(hit.target), hit.amount,
                       hit.healthLeft, couldMiss ? " (" + rollText(hit.roll, hit.chance) + ")" : "",
                       hit.dice > 0 ? fmt::format(" (dice: {})", hit.dice) : "");
}

std::string shiftText(const std::string& who, const Shifted& shift)
{
    if (shift.from == shift.to)
        return who + " collides with what is in the way";
    return fmt::format("{} is moved from {} to {}{}", who, toText(shift.from), toText(shift.to),
                       shift.collided ? ", and collides" : "");
}

} // namespace

std::string toText(Chance chance)
{
    const double rounded = std::round(chance.percent * 100) / 100;
    const bool readsAsSure = (rounded == 0 || rounded == 100) && rounded != chance.percent;
    return readsAsSure ? percentFigure(chance.percent, 3) + '%' : fmt::format("{}%", rounded);
}

std::string describe(const Scenario& scenario, const Happening& happening)
{
    const auto name = [&](UnitId unit) -> const std::string& { return scenario.label(unit); };
    const auto statusName = [&](StatusId status) { return excerpt(scenario.arsenal()[status].name); };
    const Overloaded line{
        [&](const TurnStarted& event) { return fmt::format("Turn {}: {}", event.turn, name(event.unit)); },
        [&](const TurnEnded& event) { return name(event.unit) + (event.delayed ? " delays" : " ends the turn"); },
        [&](const Moved& event) {
            return fmt::format("{} moves from {} to {}", name(event.unit), toText(event.from), toText(event.to));
        },
        [&](const MoveTakenBack& event) {
            return fmt::format("{} takes the move back, to {}", name(event.unit), toText(event.to));
        },
        [&](const Hit& event) { return hitText(scenario, event); },
        [&](const Missed& event) {
            return fmt::format("{} misses {} ({})", name(event.unit), name(event.target),
                               event.escaped ? "no longer there to be hit" : rollText(event.roll, event.chance));
        },
        [&](const KnockedOut& event) { return name(event.unit) + " is knocked out"; },
        [&](const Revived& event) { return name(event.unit) + " stands again"; },
        [&](const Damaged& event) {
            return fmt::format("{} takes {} damage{}, leaving {}", name(event.unit), event.amount,
                               event.status ? " from " + statusName(*event.status)
                                            : std::string(event.byTerrain ? " from the terrain" : ""),
                               event.healthLeft);
        },
        [&](const Healed& event) {
            return fmt::format("{} is healed by {}, to {}", name(event.unit), event.amount, event.healthLeft);
        },
        [&](const Placed& event) { return fmt::format("{} is placed on {}", name(event.unit), toText(event.to)); },
        [&](const TimerSet& event) {
            return fmt::format("The timer of {} is set to {}", name(event.unit), event.amount);
        },
        [&](const RollForced& event) {
            return fmt::format("A coming roll is forced to {}", event.hits ? "hit" : "miss");
        },
        [&](const WindUp& event) {
            return fmt::format("{} {} at {}", name(event.unit),
                               scenario.unit(event.unit).spec.pace.windUpMs > 0 ? "winds up" : "swings",
                               name(event.target));
        },
        [&](const BecameHostile& event) {
            // In the order of the Cause enumerators.
            constexpr std::array causes{"", " on seeing an opponent", " on being attacked",
                                        "", " at what was said",      ""};
            return name(event.unit) + " turns hostile" + causes[indexOf(event.cause)];
        },
        [&](const Calmed& event) { return name(event.unit) + " calms down"; },
        [&](const AlertChanged& event) {
            // In the order of the Alert enumerators.
            constexpr std::array deeds{" is calm", " gives chase", " loses sight and searches", " watches at the door",
                                       " gives up and goes back, still hostile"};
            return name(event.unit) + deeds[indexOf(event.state)];
        },
        [&](const TalkStarted& event) { return name(event.unit) + " talks to " + name(event.target); },
        [&](const Said& event) { return fmt::format("{}: {}", name(event.unit), event.text); },
        [&](const Chose& event) {
            return fmt::format("{} chooses {}: {}", name(event.unit), event.amount, event.text);
        },
        [&](const TagIgnored& event) {
            return fmt::format("The tag {} in the story of {} is ignored", inQuotes(event.text), name(event.unit));
        },
        [&](const TalkEnded& event) { return fmt::format("The conversation with {} ends", name(event.target)); },
        [&](const Flipped& event) { return name(event.unit) + " is turned face up"; },
        [&](const Knocked& event) { return name(event.unit) + " knocks!"; },
        [&](const FinalTurn& event) {
            return fmt::format("The final turn begins, with {} as the finisher",
                               excerpt(scenario.sideName(event.side)));
        },
        [&](const RoundStarted& event) { return fmt::format("Round {}", event.round); },
        [&](const Countered& event) {
            return fmt::format("{} strikes back at {}", name(event.unit), name(event.target));
        },
        [&](const Arrived& event) { return fmt::format("{} arrives on {}", name(event.unit), toText(event.to)); },
        [&](const Used& event) {
            return fmt::format("{} uses {} at {}", name(event.unit),
                               excerpt(scenario.arsenal()[event.ability].spec.name), toText(event.to));
        },
        [&](const StatusGained& event) {
            return fmt::format("{} gains the status {}", name(event.unit), statusName(event.status));
        },
        [&](const StatusEnded& event) {
            return fmt::format("{} loses the status {}", name(event.unit), statusName(event.status));
        },
        [&](const TurnLost& event) { return name(event.unit) + " is stunned, and loses the turn"; },
        [&](const Triggered& event) { return fmt::format("{}'s {} goes off", name(event.unit), excerpt(event.trait)); },
        [&](const Modified& event) {
            return fmt::format("{}'s {}: {}", name(event.unit), excerpt(event.trait),
                               changeText(event.change, event.how, fmt::format("{:.6g}", event.value)));
        },
        [&](const Wielded& event) {
            return event.weapon.empty()
                ? fmt::format("{} attacks {}", name(event.unit), name(event.target))
                : fmt::format("{} uses {} on {}", name(event.unit), excerpt(event.weapon), name(event.target));
        },
        [&](const ResourceChanged& event) {
            return fmt::format("{}'s {} {} from {} to {}", name(event.unit), event.resource,
                               event.left > event.before ? "rises" : "falls", event.before, event.left);
        },
        [&](const Rolled& event) {
            return fmt::format("The roll for {} {} ({})", name(event.unit), event.passed ? "passes" : "fails",
                               rollText(event.roll, event.chance));
        },
        [&](const Shifted& event) { return shiftText(name(event.unit), event); },
        [&](const TerrainChanged& event) {
            return fmt::format("{} at {} {} {}", counted(event.amount, "tile"), toText(event.to),
                               event.amount == 1 ? "becomes" : "become", excerpt(event.terrain));
        },
        [&](const Interrupted& event) { return name(event.unit) + " is interrupted"; },
        [&](const Landed& event) {
            return fmt::format("{}'s {} lands on {}", name(event.unit),
                               excerpt(scenario.arsenal()[event.ability].spec.name), toText(event.to));
        },
        [&](const Faced& event) {
            return fmt::format("{} turns to face {}", name(event.unit), headingName(directionOf(event.facing)));
        },
        [&](const Fell& event) { return fmt::format("{} falls {}", name(event.unit), counted(event.amount, "level")); },
        [&](const Resisted& event) {
            return fmt::format("{}'s {} keeps off the status {}", name(event.unit), excerpt(event.trait),
                               statusName(event.status));
        },
        [&](const Ended& event) { return describe(scenario, event.outcome); },
    };
    return std::visit(line, happening);
}

std::string describe(const Scenario& scenario, const Outcome& outcome)
{
    const std::string winner = excerpt(scenario.sideName(outcome.winner.value_or(SideId{})));
    switch (outcome.reason) {
    case EndReason::LastSideStanding:
        return fmt::format("Victory for {}, the last side standing", winner);
    case EndReason::AllKnockedOut:
        return "A draw: every unit is knocked out";
    case EndReason::TurnLimit:
        return fmt::format("A draw: the limit of {} is reached", counted(scenario.rules().turnLimit, "turn"));
    case EndReason::TimeLimit:
        return fmt::format("A draw: the limit of {} is reached", counted(scenario.rules().timeLimitSeconds, "second"));
    case EndReason::ExitReached:
        return fmt::format("Victory for {}: the exit is reached", winner);
    case EndReason::LowestScore:
        return outcome.winner ? fmt::format("Victory for {}, with the lowest score", winner)
                              : "A draw: the lowest scores are level";
    case EndReason::EmptyFinish:
        return outcome.winner ? fmt::format("Victory for {}: the finisher hurt nobody", winner)
                              : "A draw among the others: the finisher hurt nobody";
    case EndReason::ObjectiveMet:
        return fmt::format("Victory for {}: the objective is met", winner);
    case EndReason::ObjectiveFailed:
        return fmt::format("Defeat for {}: the objective is lost", excerpt(scenario.sideName(scenario.party())));
    case EndReason::FormulaFault:
        return scenario.hasMechanics() ? "Stopped: a rule has a fault" : "Stopped: a formula gives no number";
    case EndReason::NobodyCanAct:
        return "A draw: nobody can ever act";
    }
    return {};
}

bool goesWithoutSaying(const Scenario& scenario, const Happening& happening)
{
    if (scenario.isRealTime())
        return std::holds_alternative<Moved>(happening);
    const auto* ending = std::get_if<TurnEnded>(&happening);
    return ending != nullptr && !ending->delayed;
}

} // namespace sandtable
