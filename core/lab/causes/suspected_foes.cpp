#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/editing/unit_edits.h"
#include "core/lab/causes/suspect.h"
#include "core/lab/findings/troops.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// Taking any opponent away helps, so these explain less than a status or a trait that gains as much.
constexpr double unitPrecision = 0.75;
constexpr double wavePrecision = 0.8;
constexpr double typePrecision = 0.7;
// That the party wins against nobody explains next to nothing.
constexpr double wholeSidePrecision = 0.3;

std::vector<UnitId> opponentsInFile(const Scenario& scenario)
{
    std::vector<UnitId> opponents;
    std::ranges::copy_if(scenario.rivalsOf(scenario.party()), std::back_inserter(opponents),
                         [&](UnitId unit) { return !scenario.unit(unit).summonedBy; });
    return opponents;
}

std::size_t fightersAmong(const Scenario& scenario, std::span<const UnitId> units)
{
    return static_cast<std::size_t>(
        std::ranges::count_if(units, [&](UnitId unit) { return !scenario.unit(unit).spec.isProp; }));
}

// An objective or a wave may name a unit, and then it has to stay.
Suspect suspectAmong(const Scenario& scenario, const Tally& tally, Suspect suspect, const std::string& called)
{
    const std::vector<UnitId> units = suspect.units;
    const UnitIds ids = collected(units, [&](UnitId unit) { return scenario.unit(unit).spec.id; });
    if (fightersAmong(scenario, units) < fightersAmong(scenario, opponentsInFile(scenario)))
        suspect.removals.push_back({"without " + called, [ids](Encounter& encounter) { removeUnits(encounter, ids); }});
    else
        suspect.precision = wholeSidePrecision;
    suspect.removals.push_back({fmt::format("with {} standing idle", called), [units](Encounter& encounter) {
                                    setOnUnits(encounter, units, "ai", "idle");
                                    setOnUnits(encounter, units, "counters", "false");
                                }});
    for (const UnitId unit : units)
        for (const UnitFigure figure : {UnitFigure::Damage, UnitFigure::Healing})
            suspect.lead += static_cast<double>(tally.details.value().of(unit, figure));
    for (const UnitId unit : units)
        suspect.lead += static_cast<double>(tally.details.value().of(unit, UnitFigure::DamageTaken)) / 2;
    std::vector<Fact> fellings = chronicleOf(tally).about(Topic::Felling);
    std::erase_if(fellings, [&](const Fact& felling) {
        return felling.subject == Fact::nobody || std::ranges::count(units, static_cast<UnitId>(felling.subject)) == 0
            || scenario.unit(static_cast<UnitId>(felling.other)).side != scenario.party();
    });
    if (!suspect.traces && !fellings.empty())
        suspect.traces = battlesInWhich(fmt::format("one of the party falls to {}", called), fellings);
    return suspect;
}

// Those that are of a kind by the test, which is asked of two units of one side.
template <typename Test>
std::vector<std::vector<UnitId>> kindsOfOpponent(const Scenario& scenario, Test areOfAKind)
{
    std::vector<std::vector<UnitId>> kinds;
    for (const UnitId unit : opponentsInFile(scenario)) {
        const auto kind = std::ranges::find_if(kinds, [&](const std::vector<UnitId>& known) {
            return scenario.unit(known.front()).side == scenario.unit(unit).side && areOfAKind(known.front(), unit);
        });
        (kind != kinds.end() ? *kind : kinds.emplace_back()).push_back(unit);
    }
    return kinds;
}

} // namespace

std::vector<Suspect> suspectedGroups(const Scenario& scenario, const Tally& tally)
{
    const std::vector<UnitId> opponents = opponentsInFile(scenario);
    const auto bulkOf = [&](const std::vector<UnitId>& units) { return shareOf(units.size() - 1, opponents.size()); };
    std::vector<Suspect> suspects;
    for (std::uint32_t place = 0; const Wave& wave : scenario.plot().waves) {
        const Fact arrival{Topic::Wave, place++};
        Suspect suspect{SuspectKind::Wave, wave.spec.name, {}};
        std::ranges::set_intersection(wave.members, opponents, std::back_inserter(suspect.units));
        if (suspect.units.empty() || chronicleOf(tally).of(arrival).times == 0)
            continue;
        const std::string called = "the wave " + inQuotes(wave.spec.name);
        suspect.name = fmt::format("{} ({})", called, namesOf(scenario, suspect.units));
        suspect.traces = battlesInWhich(called + " arrives", {arrival});
        suspect.precision = wavePrecision * (1 - bulkOf(suspect.units) / 4);
        suspects.push_back(suspectAmong(scenario, tally, suspect, called));
    }
    const auto typeOf = [&](UnitId unit) -> const std::string& { return scenario.unit(unit).spec.type; };
    std::vector<std::vector<UnitId>> kinds = kindsOfOpponent(
        scenario, [&](UnitId one, UnitId other) { return !typeOf(one).empty() && typeOf(one) == typeOf(other); });
    const std::size_t typeCount = kinds.size();
    std::ranges::move(
        kindsOfOpponent(scenario, [&](UnitId one, UnitId other) { return fightAlike(scenario, one, other); }),
        std::back_inserter(kinds));
    for (std::size_t place = 0; place < kinds.size(); ++place) {
        const std::vector<UnitId>& units = kinds[place];
        if (units.size() == 1 || fightersAmong(scenario, units) == fightersAmong(scenario, opponents)
            || std::ranges::count(suspects, units, &Suspect::units) > 0)
            continue;
        const std::string type = place < typeCount ? typeOf(units.front()) : "";
        const std::string called =
            type.empty() ? namesOf(scenario, units) : fmt::format("the {} {} units", units.size(), excerpt(type));
        suspects.push_back(suspectAmong(scenario, tally,
                                        {.kind = SuspectKind::Type,
                                         .key = type,
                                         .name = called,
                                         .units = units,
                                         .precision = typePrecision * (1 - bulkOf(units) / 2)},
                                        called));
    }
    return suspects;
}

std::vector<Suspect> suspectedUnits(const Scenario& scenario, const Tally& tally)
{
    constexpr std::ptrdiff_t mostAlike = 3;
    std::vector<Suspect> all;
    for (const UnitId id : opponentsInFile(scenario)) {
        const ScenarioUnit& unit = scenario.unit(id);
        const bool isAWave = unit.wave && scenario.plot().waves[*unit.wave].members.size() == 1
            && chronicleOf(tally).of({Topic::Wave, numberOf(*unit.wave)}).times > 0;
        if (!isAWave)
            all.push_back(suspectAmong(
                scenario, tally, {.key = unit.spec.id, .name = unit.label, .units = {id}, .precision = unitPrecision},
                unit.label));
    }
    std::ranges::sort(all, {}, [](const Suspect& one) { return std::pair(-one.lead, one.units.front()); });
    std::vector<Suspect> suspects;
    for (const Suspect& suspect : all) {
        const auto isAlike = [&](const Suspect& kept) {
            return fightAlike(scenario, kept.units.front(), suspect.units.front());
        };
        if (std::ranges::count_if(suspects, isAlike) < mostAlike)
            suspects.push_back(suspect);
    }
    return suspects;
}

} // namespace sandtable
