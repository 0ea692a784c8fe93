#include "core/wording/report_text.h"

#include "core/base/strings.h"
#include "core/wording/ability_text.h"
#include "core/wording/board_text.h"
#include "core/wording/decision_text.h"
#include "core/wording/event_text.h"
#include "core/wording/npc_text.h"
#include "core/wording/plan_text.h"
#include "core/wording/plot_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string orderText(const World& world, const Inspection& inspection)
{
    std::vector<std::string> entries;
    for (const auto& [unit, ticks] : inspection.turnOrder) {
        const std::string wait = ticks
            ? std::to_string(*ticks)
            : (world.isFaceDown(unit) ? "face down" : (world.isAway(unit) ? "away" : "never"));
        entries.push_back(fmt::format("{} {}", world.scenario().label(unit), world.isKnockedOut(unit) ? "KO" : wait));
    }
    return fmt::format("Turn order, with ticks until ready: {}\n", fmt::join(entries, ", "));
}

std::string explanationText(const World& world, const Explanation& explanation)
{
    const bool thinksAhead = world.spec(explanation.unit).ai.profile == AiProfile::Expert;
    std::string text =
        fmt::format("{}: {}\n", thinksAhead ? "By its plan alone" : "Decision", headline(world, explanation));
    for (const Trial& trial : explanation.trials) {
        text +=
            fmt::format("  {} {}: {}\n", trial.verdict == Verdict::Chosen ? '>' : '-',
                        std::string(infoOf(trial.behavior).label) + (trial.plan ? ' ' + pointsText(trial.points) : ""),
                        reasonFor(world, explanation, trial));
        if (const std::string decider = tieBreak(world, trial); !decider.empty())
            text += fmt::format("      {}\n", decider);
    }
    constexpr std::size_t mostPlans = 6;
    for (const Plan& plan : std::span(explanation.plans).first(std::min(mostPlans, explanation.plans.size())))
        text += fmt::format("  {:>7} {}: {}\n", pointsText(plan.parts.total()), planName(world, explanation.unit, plan),
                            partsText(plan));
    for (const ActionId ability : abilitiesOf(world, explanation.unit))
        text += fmt::format("  {}? {}\n", excerpt(world.scenario().arsenal()[ability].spec.name),
                            whyNotAbility(world, explanation, ability));
    return text;
}

std::string fateText(const Scenario& scenario, const BattleReport& report, UnitId unit)
{
    const UnitReport& end = report.units[indexOf(unit)];
    if (end.knockedOut || end.away)
        return end.knockedOut ? "KO" : "never arrived";
    return fmt::format("{} of {}", end.healthLeft,
                       scenario.arsenal().rollsStats ? World(scenario, report.seed).healthOf(unit)
                                                     : scenario.unit(unit).spec.stats.health);
}

} // namespace

std::string titleOf(const Scenario& scenario)
{
    return scenario.spec().name.empty() ? "Untitled encounter" : excerpt(scenario.spec().name);
}

std::string toText(const World& world, const Inspection& inspection)
{
    const Scenario& scenario = world.scenario();
    const UnitId unit = inspection.unit;
    std::string text =
        fmt::format("{} of {}, at {}: health {} of {}, timer {}{}\n\n", scenario.label(unit),
                    excerpt(world.spec(unit).side), toText(world.tileOf(unit)), world.healthLeft(unit),
                    world.healthOf(unit), world.unit(unit).timer, world.isKnockedOut(unit) ? ", knocked out" : "");
    text += boardText(world, inspection) + "\n" + orderText(world, inspection);
    text += fmt::format("Reach: {}. Sight: {}.\n", counted(std::ssize(inspection.reach), "tile"),
                        counted(std::ssize(inspection.sight), "tile"));
    text += inspection.targets.empty() ? "Targets: none\n" : "Targets:\n";
    for (const UnitId target : inspection.targets) {
        text += fmt::format("  {}: {}\n    ", scenario.label(target), forecastText(world, unit, target));
        for (const char letter : fullForecastText(world, unit, target))
            text += letter == '\n' ? "\n    " : std::string(1, letter);
        text += '\n';
    }
    for (const ActionId weapon :
         scenario.hasMechanics() ? std::span(scenario.unit(unit).weapons) : std::span<const ActionId>())
        text += fmt::format("Weapon {}\n", abilitySummary(scenario, weapon));
    for (const std::string& line : resourceLines(world, unit))
        text += fmt::format("Resource {}\n", line);
    for (const std::string& line : traitLines(world, unit))
        text += fmt::format("Trait {}\n", line);
    for (const ActionId ability : abilitiesOf(world, unit))
        text += fmt::format("Ability {}, {}: {}\n", excerpt(scenario.arsenal()[ability].spec.name),
                            readinessText(world, unit, ability), abilitySummary(scenario, ability));
    for (const std::string& line : statusLines(world, unit))
        text += fmt::format("Status {}\n", line);
    for (const std::size_t aim : scenario.plot().topAims)
        text += fmt::format("Objective: {}\n", objectiveText(world, aim));
    if (inspection.explanation && (scenario.unit(unit).keepsWatch || scenario.isRealTime()))
        text += fmt::format("State: {}. {}.\n", alertName(world, unit), alertReason(world, unit));
    if (inspection.explanation && scenario.isRealTime())
        return text + fmt::format("Decision: {}\n", infoOf(inspection.explanation->decision.behavior).label);
    return inspection.explanation ? text + explanationText(world, *inspection.explanation) : text;
}

std::string toText(const Scenario& scenario, const BattleReport& report)
{
    std::string text = fmt::format("{}: seed {}, run {}\n\n", titleOf(scenario), report.seed.seed, report.seed.run);
    for (const auto& [tick, what] : report.events) {
        if (goesWithoutSaying(scenario, what) || std::holds_alternative<Ended>(what))
            continue;
        if (scenario.isRealTime())
            text += fmt::format("{:>9}  {}\n", secondsText(tick), describe(scenario, what));
        else if (std::holds_alternative<TurnStarted>(what) || std::holds_alternative<RoundStarted>(what))
            text += fmt::format("{} (tick {})\n", describe(scenario, what), countOf(tick));
        else
            text += fmt::format("    {}\n", describe(scenario, what));
    }
    text += fmt::format("\n{}. {}, {}.\n", report.outcome ? describe(scenario, *report.outcome) : "Unfinished",
                        scenario.isRealTime() ? secondsText(report.ticks) : counted(report.turns, "turn"),
                        counted(countOf(report.ticks), "tick"));
    if (const std::string why = whyObjectiveIsLost(scenario, report); !why.empty())
        text += why + '\n';
    for (const UnitId unit : scenario.unitIds()) {
        const UnitReport& end = report.units[indexOf(unit)];
        const UnitSpec& spec = scenario.unit(unit).spec;
        if (end.away && scenario.unit(unit).summonedBy)
            continue;
        text += fmt::format("  {:<24} {:<8} {}\n", scenario.label(unit), excerpt(spec.side),
                            fateText(scenario, report, unit));
    }
    for (std::size_t side = 0; side < report.scores.size(); ++side)
        text += fmt::format("  Score of {}: {}\n", excerpt(scenario.sideName(static_cast<SideId>(side))),
                            report.scores[side]);
    return text;
}

} // namespace sandtable
