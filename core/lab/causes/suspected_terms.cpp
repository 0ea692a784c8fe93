#include "core/base/strings.h"
#include "core/editing/entry_edits.h"
#include "core/editing/field_edits.h"
#include "core/lab/causes/suspect.h"
#include "core/lab/findings/ending_findings.h"
#include "core/wording/stall_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// Whoever is given less to do has better odds, whatever else is wrong.
constexpr double easingPrecision = 0.6;
// Below that of a trait, since one that raises an alarm is the more exact account.
constexpr double detectionPrecision = 0.9;
constexpr double frailtyPrecision = 0.9;

template <typename Test>
std::vector<UnitId> unitsWhere(const Scenario& scenario, bool isOfParty, Test test)
{
    std::vector<UnitId> units;
    std::ranges::copy_if(scenario.unitIds(), std::back_inserter(units), [&](UnitId id) {
        const ScenarioUnit& unit = scenario.unit(id);
        return !unit.summonedBy && (unit.side == scenario.party()) == isOfParty && test(unit);
    });
    return units;
}

Suspect suspectedLimit(const Scenario& scenario)
{
    constexpr std::int64_t factor = 4;
    const bool isRealTime = scenario.isRealTime();
    const std::string key = isRealTime ? "rules.timeLimitSeconds" : "rules.turnLimit";
    const std::string_view unit = isRealTime ? "second" : "turn";
    const std::int64_t now = isRealTime ? scenario.rules().timeLimitSeconds : scenario.rules().turnLimit;
    const std::int64_t longer =
        std::min(factor * now, static_cast<std::int64_t>(fieldOf(scenario.source(), {}, key)->max));
    return {SuspectKind::Limit,
            key,
            fmt::format("the {} limit of {}", isRealTime ? "time" : "turn", counted(now, unit)),
            {{"with a limit of " + counted(longer, unit),
              [=](Encounter& encounter) { setField(encounter, {}, key, longer); }}}};
}

std::optional<Suspect> suspectedObjective(const Scenario& scenario, const Aim& aim, bool isEverLost)
{
    const Owner owner = Owner::ofEntry(Catalog::Objectives, aim.spec.name);
    const std::string objective = fmt::format("(the objective {})", inQuotes(aim.spec.name));
    const std::string who = aim.unit ? scenario.label(*aim.unit) : "";
    Suspect suspect{SuspectKind::Objective, aim.spec.name, {}};
    if (isEverLost && aim.spec.kind == Goal::Protect) {
        suspect.name = fmt::format("having to protect {} {}", who, objective);
        suspect.removals = {{fmt::format("with no need to protect {}", who),
                             [=](Encounter& encounter) { removeEntry(encounter, owner); }}};
    } else if (isEverLost && aim.unit) {
        suspect.name = fmt::format("needing {} in {} {}", who, excerpt(aim.spec.zone), objective);
        suspect.removals = {{fmt::format("with anyone allowed in the place of {}", who),
                             [=](Encounter& encounter) { revertField(encounter, owner, "unit"); }}};
    } else if (aim.spec.kind == Goal::Survive || aim.spec.kind == Goal::Hold) {
        const bool isRealTime = scenario.isRealTime();
        const std::int64_t now = isRealTime ? aim.spec.seconds : aim.spec.rounds;
        const std::string_view unit = isRealTime ? "second" : "round";
        const std::string task = aim.spec.kind == Goal::Survive ? "survive" : "hold " + excerpt(aim.spec.zone);
        suspect.name = fmt::format("having to {} for {} {}", task, counted(now, unit), objective);
        suspect.removals = {{fmt::format("with {} to {}", counted(now / 2, unit), task), [=](Encounter& encounter) {
                                 setField(encounter, owner, isRealTime ? "seconds" : "rounds", now / 2);
                             }}};
        suspect.precision = easingPrecision;
    }
    return suspect.removals.empty() ? std::nullopt : std::optional(suspect);
}

// Losing the objective may only be the first that the party feels of being a unit short.
std::optional<Suspect> suspectedFrailty(const Scenario& scenario, const Fact& failure)
{
    const std::optional<UnitId> ward =
        failure.means.kind == Means::Kind::Objective ? scenario.plot().aims[failure.means.id].unit : std::nullopt;
    if (!ward)
        return std::nullopt;
    int sturdiest = 0;
    for (const UnitId unit : unitsWhere(scenario, true, [](const ScenarioUnit& any) { return !any.spec.isProp; }))
        sturdiest = std::max(sturdiest, scenario.unit(unit).spec.stats.health);
    const ScenarioUnit& unit = scenario.unit(*ward);
    if (2 * unit.spec.stats.health > sturdiest)
        return std::nullopt;
    const auto strengthen = [units = std::vector{*ward}, sturdiest](Encounter& encounter) {
        setOnUnits(encounter, units, "stats.health", std::to_string(sturdiest));
    };
    return Suspect{
        .kind = SuspectKind::Frailty,
        .key = unit.spec.id,
        .name = fmt::format("the frailty of {}, who must not fall (the objective {}),", unit.label,
                            inQuotes(writtenName(scenario, failure.means))),
        .removals = {{fmt::format("with {} at {} health, not {}", unit.label, sturdiest, unit.spec.stats.health),
                      strengthen}},
        .traces = battlesInWhich(endingText(scenario, failure), {failure}),
        .precision = frailtyPrecision};
}

Suspect suspectedWatch(const std::vector<UnitId>& watchers, const std::string& who, std::vector<Fact> sightings)
{
    const auto blind = [watchers](Encounter& encounter) {
        setOnUnits(encounter, watchers, "hostile", "false");
        setOnUnits(encounter, watchers, "hostileOnSight", "false");
    };
    return {.kind = SuspectKind::Detection,
            .key = {},
            .name = "being seen by " + who,
            .removals = {{fmt::format("with {} noticing nothing until attacked", who), blind}},
            .units = watchers,
            .traces = battlesInWhich(fmt::format("a sighting by {} raises the alarm", who), std::move(sightings)),
            .precision = detectionPrecision};
}

void addDetections(std::vector<Suspect>& suspects, const Scenario& scenario, const Chronicle& chronicle)
{
    std::vector<Fact> sightings = commonestAbout(chronicle, Topic::Detection);
    std::erase_if(sightings, [](const Fact& fact) { return static_cast<Cause>(fact.detail) != Cause::Sight; });
    const std::vector<UnitId> watchers = unitsWhere(scenario, false, [](const ScenarioUnit& unit) {
        return unit.spec.hostile ? !unit.knowsTheBoard : unit.spec.hostileOnSight;
    });
    if (sightings.empty() || watchers.empty())
        return;
    const auto first = static_cast<UnitId>(sightings.front().subject);
    if (watchers.size() > 1) {
        suspects.push_back(suspectedWatch(watchers, namesOf(scenario, watchers), sightings));
        suspects.back().precision *= detectionPrecision;
    }
    std::erase_if(sightings, [&](const Fact& fact) { return fact.subject != numberOf(first); });
    suspects.push_back(suspectedWatch({first}, scenario.label(first), sightings));
    suspects.back().key = scenario.unit(first).spec.id;
}

void addRules(std::vector<Suspect>& suspects, const Scenario& scenario)
{
    const std::vector<UnitId> answering =
        unitsWhere(scenario, false, [](const ScenarioUnit& unit) { return unit.spec.counters; });
    if (scenario.rules().counterAttacks && !answering.empty())
        suspects.push_back({SuspectKind::Rule,
                            "rules.counterAttacks",
                            "the opponents' counter-attacking",
                            {{"with no opponent striking back", [answering](Encounter& encounter) {
                                  setOnUnits(encounter, answering, "counters", "false");
                              }}}});
    if (scenario.rules().criticalChance > 0 && scenario.rules().formulas.criticalChance.empty())
        suspects.push_back({SuspectKind::Rule,
                            "rules.criticalChance",
                            "the rule of critical hits",
                            {{"with no critical hits",
                              [](Encounter& encounter) { setField(encounter, {}, "rules.criticalChance", 0.0); }}}});
    const std::vector<UnitId> wounded =
        unitsWhere(scenario, true, [](const ScenarioUnit& unit) { return unit.spec.wounds > 0; });
    if (!wounded.empty())
        suspects.push_back({SuspectKind::Wounds,
                            "wounds",
                            fmt::format("beginning wounded ({})", namesOf(scenario, wounded)),
                            {{"with the party unhurt at the start",
                              [wounded](Encounter& encounter) { setOnUnits(encounter, wounded, "wounds", "0"); }}}});
}

} // namespace

std::vector<Suspect> suspectedTerms(const Scenario& scenario, const Tally& tally)
{
    const Chronicle& chronicle = chronicleOf(tally);
    std::vector<Suspect> suspects;
    std::vector<Fact> failures;
    for (const Fact& ending : chronicle.about(Topic::Ending)) {
        const auto reason = static_cast<EndReason>(ending.detail);
        if (reason == EndReason::ObjectiveFailed)
            failures.push_back(ending);
        if (isAtTheLimit({{}, reason}) && ending.subject == Fact::nobody) {
            suspects.push_back(suspectedLimit(scenario));
            suspects.back().traces = battlesInWhich(endingText(scenario, ending), {ending});
        }
    }
    for (const Fact& failure : failures)
        if (std::optional<Suspect> frailty = suspectedFrailty(scenario, failure))
            suspects.push_back(std::move(*frailty));
    addDetections(suspects, scenario, chronicle);
    addRules(suspects, scenario);
    for (std::uint32_t place = 0; const Aim& aim : scenario.plot().aims) {
        const auto own = std::ranges::find(failures, Means{Means::Kind::Objective, place++}, &Fact::means);
        std::optional<Suspect> suspect =
            suspectedObjective(scenario, aim, !failures.empty() && aim.spec.kind != Goal::Defeat);
        if (suspect && own != failures.end())
            suspect->traces = battlesInWhich(endingText(scenario, *own), {*own});
        if (suspect)
            suspects.push_back(*suspect);
    }
    for (Suspect& suspect : suspects)
        suspect.lead =
            suspect.traces ? static_cast<double>(countOf(tally, std::get<Figure>(suspect.traces->which))) : 0;
    return suspects;
}

} // namespace sandtable
