#include "core/lab/causes/cause_findings.h"

#include "core/base/strings.h"
#include "core/lab/findings/ending_findings.h"
#include "core/lab/findings/measure_findings.h"
#include "core/model/brief.h"
#include "core/wording/capitals.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// What a cause is a cause of.
std::string_view illOf(const Scenario& scenario, const Tally& tally, Measure measure)
{
    switch (measure) {
    case Measure::Flawless:
    case Measure::Fallen:
        return "the party's falls";
    case Measure::HealthLeft:
        return "the party's wounds";
    case Measure::Draws:
        return "draws";
    default:
        return 2 * tally.draws > tally.runs - tally.wins[indexOf(scenario.party())] ? "draws" : "defeat";
    }
}

bool shareAUnit(const CauseTrial& one, const CauseTrial& other)
{
    return std::ranges::find_first_of(one.suspect.units, other.suspect.units) != one.suspect.units.end();
}

std::string_view verbFor(const CauseTrial& trial)
{
    return trial.suspect.kind == SuspectKind::Type ? "are" : "is";
}

// Whether taking away a unit just like it gains nearly as much.
bool isOneOfMany(const Scenario& scenario, const Inquest& inquest, const CauseTrial& trial)
{
    return trial.suspect.kind == SuspectKind::Unit && std::ranges::any_of(inquest.trials, [&](const CauseTrial& other) {
               return &other != &trial && other.suspect.kind == SuspectKind::Unit && other.gain >= 0.75 * trial.gain
                   && fightAlike(scenario, trial.suspect.units.front(), other.suspect.units.front());
           });
}

// The weightiest cause that has no unit in common with the best, and does not merely take away more than that does.
const CauseTrial* rivalAccount(const Scenario& scenario, const Inquest& inquest)
{
    const CauseTrial& best = inquest.trials.front();
    const auto other = std::ranges::find_if(inquest.trials, [&](const CauseTrial& trial) {
        const bool isOfFoes = trial.suspect.kind >= SuspectKind::Wave;
        return trial.isCause && &trial != &best && !shareAUnit(trial, best) && trial.weight >= best.weight / 2
            && (!isOfFoes || best.suspect.kind >= SuspectKind::Wave) && !isOneOfMany(scenario, inquest, trial);
    });
    return other == inquest.trials.end() || isOneOfMany(scenario, inquest, best) ? nullptr : &*other;
}

std::string bestAccount(const Scenario& scenario, const Inquest& inquest, std::string_view ill)
{
    const CauseTrial& best = inquest.trials.front();
    const std::string name = capitalised(best.suspect.name);
    if (isOneOfMany(scenario, inquest, best))
        return fmt::format("The cause of {} is the number of opponents like {}, and no one of them", ill,
                           best.suspect.name);
    if (inquest.measure == Measure::Rounds)
        return fmt::format("{} {} what most hastens defeat, though no one change averts it", name, verbFor(best));
    const double room = isAnIll(inquest.measure) ? best.before.rate : 1 - best.before.rate;
    if (best.gain < room / 2)
        return fmt::format("{} {} the clearest cause of {}, though not the whole of it", name, verbFor(best), ill);
    const CauseTrial* rival = rivalAccount(scenario, inquest);
    const bool isAlone = rival == nullptr || rival->weight < 0.9 * best.weight;
    return fmt::format("{} {} {} main cause of {}", name, verbFor(best), isAlone ? "the" : "a", ill);
}

// Where most defeats are one lost objective, the cause is half the story without it.
std::string lostObjectiveClause(const Scenario& scenario, const Tally& tally, const Inquest& inquest)
{
    const SuspectKind kind = inquest.trials.front().suspect.kind;
    if (inquest.measure != Measure::Wins || kind == SuspectKind::Objective || kind == SuspectKind::Frailty)
        return {};
    for (const Fact& ending : chronicleOf(tally).about(Topic::Ending))
        if (static_cast<EndReason>(ending.detail) == EndReason::ObjectiveFailed
            && 2 * chronicleOf(tally).of(ending).times > tally.runs - tally.wins[indexOf(scenario.party())])
            return ": " + endingText(scenario, ending);
    return {};
}

std::string resultOf(const Readout& readout, const Rate& mean)
{
    const std::string value = readout.meanText(mean);
    switch (readout.measure) {
    case Measure::Flawless:
        return fmt::format("the party wins {} with nobody fallen", value);
    case Measure::Fallen:
        return fmt::format("the party ends with {} fallen", value);
    case Measure::HealthLeft:
        return fmt::format("the party keeps {} of its health", value);
    case Measure::Rounds:
        return "the party lasts " + value;
    case Measure::Draws:
        return value + " are drawn";
    default:
        return "the party wins " + value;
    }
}

Section causeFinding(const std::string& sentence, const CauseTrial& trial, const Readout& readout)
{
    Section section{.title = sentence + '.',
                    .note = fmt::format("{}, on the same dice for {}, {}, against {}.", capitalised(trial.change),
                                        counted(static_cast<std::int64_t>(trial.runs), "battle"),
                                        resultOf(readout, trial.after), readout.meanText(trial.before)),
                    .isMainFinding = true};
    if (trial.suspect.traces)
        section.links.push_back(*trial.suspect.traces);
    if (trial.turnedRun) {
        section.links.push_back({"A battle that it changes", *trial.turnedRun});
        section.links.push_back(
            {.title = "The same dice " + trial.change, .which = *trial.turnedRun, .played = trial.played});
    }
    return section;
}

} // namespace

Findings causeFindings(const Scenario& scenario, const Tally& tally, const Inquest& inquest)
{
    const std::string_view ill = illOf(scenario, tally, inquest.measure);
    const Readout readout{inquest.measure, scenario.isRealTime()};
    const CauseTrial& best = inquest.trials.front();
    if (!best.isCause)
        return {{.title = fmt::format("No one cause of {} was found.", ill),
                 .note = fmt::format("Of {} tried, none moves {} by more than chance could.",
                                     counted(std::ssize(inquest.trials), "change"), readout.noun()),
                 .isMainFinding = true}};
    Findings findings{causeFinding(bestAccount(scenario, inquest, ill) + lostObjectiveClause(scenario, tally, inquest),
                                   best, readout)};
    const CauseTrial& widest = *std::ranges::max_element(inquest.trials, {}, &CauseTrial::gain);
    if (widest.isCause && widest.gain > 1.05 * best.gain)
        findings.front().note +=
            fmt::format(" It is {} {}, but that takes more away.", readout.meanText(widest.after), widest.change);
    if (const CauseTrial* other = rivalAccount(scenario, inquest))
        findings.push_back(causeFinding(
            fmt::format("{} {} a cause too", capitalised(other->suspect.name), verbFor(*other)), *other, readout));
    return findings;
}

Section trialSection(const Scenario& scenario, const Inquest& inquest)
{
    constexpr std::size_t mostRows = 12;
    const Readout readout{inquest.measure, scenario.isRealTime()};
    Table table{{"Trial", readout.axisTitle(), "Change (95% interval)", "Battles", "A cause"}};
    table.rows.reserve(inquest.trials.size());
    for (const CauseTrial& trial : inquest.trials) {
        std::optional<Link> link;
        if (trial.turnedRun)
            link = {.title = capitalised(trial.change), .which = *trial.turnedRun, .played = trial.played};
        table.rows.push_back({{capitalised(trial.change), link},
                              {readout.meanText(trial.after)},
                              {readout.differenceText(trial.difference)},
                              {std::to_string(trial.runs)},
                              {trial.isCause ? "yes" : "unproven"}});
    }
    Section section{.title = "Causes tried",
                    .note = "Each changes one thing, and plays the same dice. A small change ranks above a sweeping "
                            "one that gains as much.",
                    .table = table};
    if (scenario.hasPractised())
        section.note += " The party keeps the plan that it practised.";
    if (inquest.untried > 0)
        section.note += fmt::format(" There was no room for {}.",
                                    counted(static_cast<std::int64_t>(inquest.untried), "lesser suspect"));
    cutTo(section, mostRows);
    return section;
}

} // namespace sandtable
