#include "core/lab/findings/ending_findings.h"

#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/wording/capitals.h"

#include <fmt/format.h>

#include <cstdlib>

namespace sandtable {
namespace {

constexpr std::size_t mostEndingRows = 10;

std::string decidingAimText(const Scenario& scenario, const Fact& ending)
{
    const bool isMet = static_cast<EndReason>(ending.detail) == EndReason::ObjectiveMet;
    if (ending.means.kind != Means::Kind::Objective)
        return isMet ? "the objectives are met" : "the objectives are lost";
    const Aim& aim = scenario.plot().aims[ending.means.id];
    if (!isMet && aim.unit)
        return fmt::format("{} falls, which loses the objective {}", scenario.label(*aim.unit),
                           inQuotes(aim.spec.name));
    return fmt::format("the objective {} is {}", inQuotes(aim.spec.name), isMet ? "met" : "lost");
}

std::string roundHeading(const Scenario& scenario)
{
    return scenario.isRealTime() ? "Second" : "Round";
}

TableCell meanRoundCell(const Occurrences& sum)
{
    return {fmt::format("{:.1f}", shareOf(sum.firstRounds, sum.battles))};
}

// A few battles that drag on must not squeeze the rest into a corner.
std::size_t lastRoundOfNote(const Chronicle& chronicle)
{
    std::vector<std::uint64_t> stir;
    for (const std::vector<std::int64_t>& changes : chronicle.healthChanges) {
        stir.resize(std::max(stir.size(), changes.size()));
        for (std::size_t round = 1; round < changes.size(); ++round)
            stir[round] += static_cast<std::uint64_t>(std::abs(changes[round]));
    }
    return quantileOf(stir, 0.995).value_or(0);
}

// The party, and then those that begin with the most health.
std::vector<SideId> sidesToChart(const Scenario& scenario, const Chronicle& chronicle)
{
    constexpr std::size_t mostSides = 3;
    const auto healthAtFirst = [&](SideId side) {
        std::int64_t health = 0;
        for (const bool isWon : {true, false})
            if (const auto& changes = chronicle.healthChanges[Chronicle::coursePlace(side, isWon)]; !changes.empty())
                health += changes.front();
        return health;
    };
    std::vector<SideId> sides(scenario.sideIds().begin(), scenario.sideIds().end());
    std::ranges::sort(sides, {},
                      [&](SideId side) { return std::tuple(side != scenario.party(), -healthAtFirst(side), side); });
    sides.resize(std::min(sides.size(), mostSides));
    return sides;
}

} // namespace

std::vector<Fact> commonestAbout(const Chronicle& chronicle, Topic topic)
{
    std::vector<Fact> facts = chronicle.about(topic);
    std::ranges::sort(facts, {}, [&](const Fact& fact) { return std::pair(~chronicle.of(fact).times, fact); });
    return facts;
}

std::string endingText(const Scenario& scenario, const Fact& ending)
{
    const std::optional<SideId> winner = idIn<SideId>(ending.subject);
    const std::string side = winner == scenario.party() ? "the party" : "the other side";
    const std::string named = winner && winner != scenario.party() && scenario.sideIds().size() > 2
        ? "the side " + inQuotes(scenario.sideName(*winner))
        : side;
    switch (static_cast<EndReason>(ending.detail)) {
    case EndReason::LastSideStanding:
        if (winner == scenario.party())
            return "every opponent falls";
        return scenario.sideIds().size() > 2 ? "only " + named + " is left" : "the whole party falls";
    case EndReason::AllKnockedOut:
        return "every unit falls";
    case EndReason::TurnLimit:
        return fmt::format("the limit of {} is reached", counted(scenario.rules().turnLimit, "turn"));
    case EndReason::TimeLimit:
        return fmt::format("the limit of {} is reached", counted(scenario.rules().timeLimitSeconds, "second"));
    case EndReason::NobodyCanAct:
        return "nobody can act";
    case EndReason::ExitReached:
        return named + " reaches the exit";
    case EndReason::LowestScore:
        return winner ? named + " has the lowest score" : "the lowest scores are level";
    case EndReason::EmptyFinish:
        return "the finisher has hurt nobody";
    case EndReason::ObjectiveMet:
    case EndReason::ObjectiveFailed:
        return decidingAimText(scenario, ending);
    case EndReason::FormulaFault:
        break;
    }
    return "a rule has a fault";
}

std::string detectionText(const Scenario& scenario, const Fact& detection)
{
    const std::string& watcher = scenario.label(static_cast<UnitId>(detection.subject));
    const std::optional<UnitId> seen = idIn<UnitId>(detection.other);
    const auto cause = static_cast<Cause>(detection.detail);
    if (seen && cause == Cause::Sight)
        return fmt::format("{} sees {}", watcher, scenario.label(*seen));
    if (seen && cause == Cause::Attack)
        return fmt::format("{} is attacked by {}", watcher, scenario.label(*seen));
    return fmt::format("{} is roused by {}", watcher, cause == Cause::Story ? "a conversation" : "an effect");
}

std::vector<Felling> fellingsOf(const Scenario& scenario, const Troops& troops, const Chronicle& chronicle)
{
    std::vector<Felling> fellings;
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::string>, std::size_t> places;
    for (const Fact& fact : chronicle.about(Topic::Felling)) {
        const Felling first{troops.placeOf(fact.subject), troops.placeOf(fact.other), fact.means};
        const auto [place, isNew] =
            places.emplace(std::tuple(first.by, first.victim, meansText(scenario, fact.means)), fellings.size());
        Felling& felling = isNew ? fellings.emplace_back(first) : fellings[place->second];
        felling.facts.push_back(fact);
        felling.sum.add(chronicle.of(fact));
    }
    std::ranges::sort(fellings, {}, [](const Felling& one) { return std::pair(~one.sum.times, one.facts.front()); });
    return fellings;
}

std::vector<double> healthCourse(const Scenario& scenario, const Tally& tally, SideId side, bool isWon)
{
    const std::uint64_t wins = tally.wins[indexOf(scenario.party())];
    const std::uint64_t battles = isWon ? wins : tally.runs - wins;
    if (battles == 0)
        return {};
    const Chronicle& chronicle = chronicleOf(tally);
    const std::vector<std::int64_t>& changes = chronicle.healthChanges[Chronicle::coursePlace(side, isWon)];
    std::vector<double> course(std::ranges::max(chronicle.healthChanges, {}, &std::vector<std::int64_t>::size).size());
    std::int64_t health = 0;
    for (std::size_t round = 0; round < course.size(); ++round) {
        health += round < changes.size() ? changes[round] : 0;
        course[round] = static_cast<double>(health) / static_cast<double>(battles);
    }
    return course;
}

Section endingSection(const Scenario& scenario, const Tally& tally)
{
    Table table{{"Ending", "Result", "Battles", roundHeading(scenario)}};
    for (const Fact& ending : commonestAbout(chronicleOf(tally), Topic::Ending)) {
        const Occurrences sum = chronicleOf(tally).of(ending);
        const Link link = battlesInWhich(endingText(scenario, ending), {ending});
        const std::string decided = idIn<SideId>(ending.subject) == scenario.party() ? "win" : "loss";
        table.rows.push_back({{capitalised(endingText(scenario, ending)), link},
                              {ending.subject == Fact::nobody ? "draw" : decided},
                              {percentText(shareOf(sum.times, tally.runs)), link},
                              meanRoundCell(sum)});
    }
    Section section{.title = "How battles end", .table = table};
    cutTo(section, mostEndingRows);
    return section;
}

std::optional<Section> fellingSection(const Scenario& scenario, const Tally& tally)
{
    constexpr std::size_t mostOfEach = 7;
    const Troops troops(scenario);
    const std::vector<Felling> fellings = fellingsOf(scenario, troops, chronicleOf(tally));
    if (fellings.empty())
        return std::nullopt;
    Table table{{"Knock-out", "With", "A battle", roundHeading(scenario)}};
    for (const bool isOfParty : {true, false}) {
        const std::size_t most = table.rows.size() + mostOfEach;
        for (const Felling& felling : fellings) {
            if ((troops[felling.victim].side == scenario.party()) != isOfParty || table.rows.size() == most)
                continue;
            const std::string& victim = troops[felling.victim].name;
            const std::string what =
                felling.by == Fact::nobody ? victim + " falls" : troops[felling.by].name + " fells " + victim;
            const std::string with = meansText(scenario, felling.means);
            const Link link = battlesInWhich(
                fmt::format("{} {} {}", what, felling.by == Fact::nobody ? "to" : "with", with), felling.facts);
            table.rows.push_back({{what, link},
                                  {with},
                                  {fmt::format("{:.2f}", shareOf(felling.sum.times, tally.runs)), link},
                                  meanRoundCell(felling.sum)});
        }
    }
    const std::string note = table.rows.size() < fellings.size()
        ? fmt::format("The commonest {} of {}, with the party's falls first.", table.rows.size(), fellings.size())
        : "The party's falls come first.";
    return Section{.title = "Who fells whom", .note = note, .table = table};
}

std::optional<Section> healthSection(const Scenario& scenario, const Tally& tally)
{
    const std::size_t last = lastRoundOfNote(chronicleOf(tally));
    if (last == 0)
        return std::nullopt;
    Chart chart{.kind = Chart::Kind::Lines, .placeTitle = roundHeading(scenario), .valueTitle = "Health on the board"};
    chart.places.reserve(last + 1);
    for (std::size_t round = 0; round <= last; ++round)
        chart.places.push_back(static_cast<double>(round));
    const std::string_view others = othersWord(tally, scenario.party());
    for (const SideId side : sidesToChart(scenario, chronicleOf(tally))) {
        for (const bool isWon : {true, false}) {
            const std::vector<double> course = healthCourse(scenario, tally, side, isWon);
            if (course.empty())
                continue;
            Series& series = chart.series.emplace_back(
                Series{fmt::format("{}, in {}{}", excerpt(scenario.sideName(side)),
                                   side == scenario.party() ? "" : "party ", isWon ? "wins" : others),
                       hueOf(scenario, side), std::vector<Datum>(last + 1)});
            for (std::size_t round = 0; round <= last; ++round)
                series.data[round].value = course[round];
        }
    }
    const std::size_t halfway = (last + 1) / 2;
    const std::vector<double> inWins = healthCourse(scenario, tally, scenario.party(), true);
    const std::vector<double> inOthers = healthCourse(scenario, tally, scenario.party(), false);
    const std::vector<double>& any = inWins.empty() ? inOthers : inWins;
    const std::string apart =
        inWins.empty() || inOthers.empty() ? "" : fmt::format(" in wins, and {:.0f} in {}", inOthers[halfway], others);
    return Section{"Health over time",
                   fmt::format("The party begins with {:.0f}, and after {} has {:.0f}{}. A battle that is over stays "
                               "as it ended.",
                               any.front(), roundText(scenario, static_cast<double>(halfway)), any[halfway], apart),
                   chart};
}

std::optional<Section> detectionSection(const Scenario& scenario, const Tally& tally)
{
    const Chronicle& chronicle = chronicleOf(tally);
    const std::vector<Fact> detections = commonestAbout(chronicle, Topic::Detection);
    const auto liesInWait = [&](UnitId unit) {
        return !scenario.unit(unit).spec.hostile && scenario.unit(unit).spec.hostileOnSight;
    };
    if (detections.empty() && std::ranges::none_of(scenario.rivalsOf(scenario.party()), liesInWait))
        return std::nullopt;
    const Occurrences all = chronicle.of(detections);
    Section section{"Detections", "No opponent is ever roused."};
    if (detections.empty())
        return section;
    section.note = "What first rouses an opponent.";
    if (const std::uint64_t quiet = tally.runs - all.battles; quiet > 0)
        section.note += fmt::format(" Nothing does in {} of battles, and the party wins {} of those.",
                                    percentText(shareOf(quiet, tally.runs)),
                                    percentText(shareOf(tally.wins[indexOf(scenario.party())] - all.wins, quiet), 0));
    Table table{{"First alarm", "Battles", roundHeading(scenario), "Party wins"}};
    for (const Fact& detection : detections) {
        const Occurrences sum = chronicle.of(detection);
        const Link link = battlesInWhich(detectionText(scenario, detection) + " first", {detection});
        table.rows.push_back({{detectionText(scenario, detection), link},
                              {percentText(shareOf(sum.battles, tally.runs)), link},
                              meanRoundCell(sum),
                              {percentText(shareOf(sum.wins, sum.battles), 0)}});
    }
    section.table = table;
    cutTo(section, mostEndingRows);
    return section;
}

std::optional<Section> stallSection(const Scenario& scenario, const Tally& tally)
{
    if (tally.stalemates == 0)
        return std::nullopt;
    Table table{{"Still standing", "Side", "Of the stalls"}};
    for (const Fact& standing : commonestAbout(chronicleOf(tally), Topic::Standoff)) {
        const ScenarioUnit& unit = scenario.unit(static_cast<UnitId>(standing.subject));
        const Link link = battlesInWhich(unit.label + " is standing at the limit", {standing});
        table.rows.push_back(
            {{unit.label, link},
             {excerpt(scenario.sideName(unit.side))},
             {percentText(shareOf(chronicleOf(tally).of(standing).times, tally.stalemates), 0), link}});
    }
    Section section{.title = "Stalls",
                    .note = fmt::format("Who is left in the {} that reached the limit.",
                                        counted(static_cast<std::int64_t>(tally.stalemates), "battle")),
                    .table = table};
    cutTo(section, mostEndingRows);
    return section;
}

} // namespace sandtable
