#include "core/wording/event_text.h"

#include "core/base/percent.h"
#include "core/base/strings.h"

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

struct EventWording {
    const Scenario& scenario;

    const std::string& name(UnitId unit) const { return scenario.label(unit); }
    std::string name(StatusId status) const { return excerpt(scenario.arsenal()[status].name); }

    std::string operator()(const TurnStarted& event) const
    {
        return fmt::format("Turn {}: {}", event.turn, name(event.unit));
    }
    std::string operator()(const TurnEnded& event) const
    {
        return name(event.unit) + (event.delayed ? " delays" : " ends the turn");
    }
    std::string operator()(const Moved& event) const
    {
        return fmt::format("{} moves from {} to {}", name(event.unit), toText(event.from), toText(event.to));
    }
    std::string operator()(const MoveTakenBack& event) const
    {
        return fmt::format("{} takes the move back, to {}", name(event.unit), toText(event.to));
    }
    std::string operator()(const Hit& event) const
    {
        return fmt::format("{} {} {} for {}, leaving {}{}{}", name(event.unit),
                           event.critical ? "critically hits" : "hits", name(event.target), event.amount,
                           event.healthLeft,
                           event.roll || (rollsToHit(scenario.rules()) && event.chance.percent < 100)
                               ? " (" + rollText(event.roll, event.chance) + ")"
                               : "",
                           event.dice > 0 ? fmt::format(" (dice: {})", event.dice) : "");
    }
    std::string operator()(const Missed& event) const
    {
        return fmt::format("{} misses {} ({})", name(event.unit), name(event.target),
                           event.escaped ? "no longer there to be hit" : rollText(event.roll, event.chance));
    }
    std::string operator()(const KnockedOut& event) const { return name(event.unit) + " is knocked out"; }
    std::string operator()(const Revived& event) const { return name(event.unit) + " stands again"; }
    std::string operator()(const Damaged& event) const
    {
        return fmt::format("{} takes {} damage{}, leaving {}", name(event.unit), event.amount,
                           event.status ? " from " + name(*event.status)
                                        : std::string(event.byTerrain ? " from the terrain" : ""),
                           event.healthLeft);
    }
    std::string operator()(const Healed& event) const
    {
        return fmt::format("{} is healed by {}, to {}", name(event.unit), event.amount, event.healthLeft);
    }
    std::string operator()(const Placed& event) const
    {
        return fmt::format("{} is placed on {}", name(event.unit), toText(event.to));
    }
    std::string operator()(const TimerSet& event) const
    {
        return fmt::format("The timer of {} is set to {}", name(event.unit), event.amount);
    }
    std::string operator()(const RollForced& event) const
    {
        return fmt::format("A coming roll is forced to {}", event.hits ? "hit" : "miss");
    }
    std::string operator()(const WindUp& event) const
    {
        return fmt::format("{} {} at {}", name(event.unit),
                           scenario.unit(event.unit).spec.pace.windUpMs > 0 ? "winds up" : "swings",
                           name(event.target));
    }
    std::string operator()(const BecameHostile& event) const
    {
        // In the order of the Cause enumerators.
        constexpr std::array causes{"", " on seeing an opponent", " on being attacked", "", " at what was said"};
        return name(event.unit) + " turns hostile" + causes[indexOf(event.cause)];
    }
    std::string operator()(const Calmed& event) const { return name(event.unit) + " calms down"; }
    std::string operator()(const AlertChanged& event) const
    {
        // In the order of the Alert enumerators.
        constexpr std::array deeds{" is calm", " gives chase", " loses sight and searches", " watches at the door",
                                   " gives up and goes back, still hostile"};
        return name(event.unit) + deeds[indexOf(event.state)];
    }
    std::string operator()(const TalkStarted& event) const
    {
        return name(event.unit) + " talks to " + name(event.target);
    }

    std::string operator()(const Said& event) const { return fmt::format("{}: {}", name(event.unit), event.text); }

    std::string operator()(const Chose& event) const
    {
        return fmt::format("{} chooses {}: {}", name(event.unit), event.amount, event.text);
    }

    std::string operator()(const TagIgnored& event) const
    {
        return fmt::format("The tag {} in the story of {} is ignored", inQuotes(event.text), name(event.unit));
    }

    std::string operator()(const TalkEnded& event) const
    {
        return fmt::format("The conversation with {} ends", name(event.target));
    }

    std::string operator()(const Flipped& event) const { return name(event.unit) + " is turned face up"; }

    std::string operator()(const Knocked& event) const { return name(event.unit) + " knocks!"; }

    std::string operator()(const FinalTurn& event) const
    {
        return fmt::format("The final turn begins, with {} as the finisher", excerpt(scenario.sideName(event.side)));
    }

    std::string operator()(const RoundStarted& event) const { return fmt::format("Round {}", event.round); }

    std::string operator()(const Countered& event) const
    {
        return fmt::format("{} strikes back at {}", name(event.unit), name(event.target));
    }

    std::string operator()(const Arrived& event) const
    {
        return fmt::format("{} arrives on {}", name(event.unit), toText(event.to));
    }

    std::string operator()(const Used& event) const
    {
        return fmt::format("{} uses {} at {}", name(event.unit), excerpt(scenario.arsenal()[event.ability].spec.name),
                           toText(event.to));
    }
    std::string operator()(const StatusGained& event) const
    {
        return fmt::format("{} gains the status {}", name(event.unit), name(event.status));
    }
    std::string operator()(const StatusEnded& event) const
    {
        return fmt::format("{} loses the status {}", name(event.unit), name(event.status));
    }
    std::string operator()(const TurnLost& event) const { return name(event.unit) + " is stunned, and loses the turn"; }
    std::string operator()(const Ended& event) const { return describe(scenario, event.outcome); }
};

} // namespace

std::string toText(Chance chance)
{
    const double rounded = std::round(chance.percent * 100) / 100;
    const bool readsAsSure = (rounded == 0 || rounded == 100) && rounded != chance.percent;
    return readsAsSure ? percentFigure(chance.percent, 3) + '%' : fmt::format("{}%", rounded);
}

std::string describe(const Scenario& scenario, const Happening& happening)
{
    return std::visit(EventWording{scenario}, happening);
}

std::string describe(const Scenario& scenario, const Outcome& outcome)
{
    switch (outcome.reason) {
    case EndReason::LastSideStanding:
        return fmt::format("Victory for {}, the last side standing",
                           excerpt(scenario.sideName(outcome.winner.value_or(SideId{}))));
    case EndReason::AllKnockedOut:
        return "A draw: every unit is knocked out";
    case EndReason::TurnLimit:
        return fmt::format("A draw: the limit of {} is reached", counted(scenario.rules().turnLimit, "turn"));
    case EndReason::TimeLimit:
        return fmt::format("A draw: the limit of {} is reached", counted(scenario.rules().timeLimitSeconds, "second"));
    case EndReason::ExitReached:
        return fmt::format("Victory for {}: the exit is reached",
                           excerpt(scenario.sideName(outcome.winner.value_or(SideId{}))));
    case EndReason::LowestScore:
        return outcome.winner
            ? fmt::format("Victory for {}, with the lowest score", excerpt(scenario.sideName(*outcome.winner)))
            : "A draw: the lowest scores are level";
    case EndReason::EmptyFinish:
        return outcome.winner
            ? fmt::format("Victory for {}: the finisher hurt nobody", excerpt(scenario.sideName(*outcome.winner)))
            : "A draw among the others: the finisher hurt nobody";
    case EndReason::ObjectiveMet:
        return fmt::format("Victory for {}: the objective is met",
                           excerpt(scenario.sideName(outcome.winner.value_or(SideId{}))));
    case EndReason::ObjectiveFailed:
        return fmt::format("Defeat for {}: the objective is lost", excerpt(scenario.sideName(scenario.party())));
    case EndReason::FormulaFault:
        return "Stopped: a formula gives no number";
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
