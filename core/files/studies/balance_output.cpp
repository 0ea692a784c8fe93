#include "core/files/studies/balance_output.h"

#include "core/base/lists.h"
#include "core/files/studies/brief_json.h"
#include "core/files/studies/outcome_json.h"
#include "core/files/text/csv.h"
#include "core/files/text/json.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/measure_findings.h"
#include "core/lab/findings/study_findings.h"
#include "core/scenario/role_table.h"
#include "core/wording/role_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

OutJson valuesJson(std::span<const Dial> dials, std::span<const double> values)
{
    OutJson json = OutJson::object();
    for (std::size_t index = 0; index < dials.size(); ++index)
        json[dials[index].path] = numberJson(values[index]);
    return json;
}

void addQuirk(OutJson& json, const std::optional<Quirk>& quirk, const Lineup& lineup)
{
    json["quirk"] = quirk.has_value();
    if (quirk)
        json["quirkMessage"] = quirkText(*quirk, lineup);
}

OutJson withComparison(OutJson json, const Comparison& comparison)
{
    json.update({{"runs", comparison.runs},
                 {"a", rateJson(comparison.first)},
                 {"b", rateJson(comparison.second)},
                 {"difference", rateJson(comparison.difference)},
                 {"detectable", comparison.difference.low > 0 || comparison.difference.high < 0},
                 {"wonOnlyInA", comparison.wonOnlyInFirst},
                 {"wonOnlyInB", comparison.wonOnlyInSecond},
                 {"identical", comparison.isOfTwoBattles()},
                 {"measure", nameOf(comparison.measure)},
                 {"judged",
                  {{"a", meanJson(comparison.means[0])},
                   {"b", meanJson(comparison.means[1])},
                   {"difference", meanJson(comparison.change)},
                   {"detectable", comparison.isDetectable()}}}});
    json["a"].update(
        {{"player", orNull(playerNameOf(comparison.firstLineup))}, {"identical", comparison.first.isOfOneBattle}});
    json["b"].update(
        {{"player", orNull(playerNameOf(comparison.tally.lineup))}, {"identical", comparison.second.isOfOneBattle}});
    addLineup(json, comparison.tally.lineup);
    if (comparison.firstLineup.player != comparison.tally.lineup.player)
        json["player"] = nullptr;
    addQuirk(json, comparison.quirk, comparison.tally.lineup);
    return json;
}

OutJson impactsJson(std::span<const Impact> impacts)
{
    OutJson list = OutJson::array();
    for (const Impact& impact : impacts) {
        const OutJson json{{"file", impact.name}, {"misses", impact.misses}};
        list.push_back(impact.comparison ? withComparison(json, *impact.comparison) : json);
    }
    return list;
}

OutJson tuningPointJson(const Tuning& tuning, const TuningPoint& point)
{
    OutJson json{{"values", valuesJson(tuning.goal.dials, point.values)}};
    if (point.winRate)
        json.update({{"winRate", rateJson(*point.winRate)}, {"identical", point.winRate->isOfOneBattle}});
    json["judged"] = meanJson(point.estimate);
    json["judged"].update({{"runs", point.runs}, {"fresh", point.isFresh()}});
    return json;
}

OutJson profilesJson(const Scenario& scenario, std::span<const SkillLevel> levels)
{
    OutJson json;
    for (const SkillLevel& level : levels)
        json[toText(AiSpec{level.profile})] = withTally({}, scenario, level.tally);
    return json;
}

OutJson rolesJson(const Scenario& played)
{
    OutJson roles = OutJson::object();
    for (const UnitId unit : played.unitIds()) {
        if (!followsAPlan(played.unit(unit).spec.ai.profile) || played.unit(unit).summonedBy)
            continue;
        OutJson& role = roles[played.unit(unit).spec.id] = OutJson::object();
        for (const auto& [key, value] : tableOf(played, played.roles()[indexOf(unit)]))
            role[key] = std::holds_alternative<double>(value) ? numberJson(std::get<double>(value))
                                                              : OutJson(std::get<std::string>(value));
    }
    return roles;
}

} // namespace

std::string toJson(const Scenario& scenario, const Tally& tally, std::uint64_t seed)
{
    return printed(withTally({{"seed", seed}}, scenario, tally));
}

std::string toJson(const Scenario& scenario, std::span<const SkillLevel> levels, const Study& study)
{
    return printed(
        {{"seed", study.seed}, {"measure", nameOf(study.measure)}, {"profiles", profilesJson(scenario, levels)}});
}

std::string toJson(const Comparison& comparison, const std::optional<Divergence>& divergence, std::uint64_t seed)
{
    OutJson json = withComparison({{"seed", seed}}, comparison);
    json["firstDifference"] = divergence ? OutJson{{"run", divergence->run},
                                                   {"event", divergence->sharedEvents},
                                                   {"a", divergence->events[0]},
                                                   {"b", divergence->events[1]}}
                                         : OutJson();
    return printed(json);
}

std::string toJson(const Scenario& scenario, const Sweep& sweep, std::uint64_t seed)
{
    const Lineup& lineup = sweep.tallies.front().lineup;
    const std::optional<Criterion> range = rangeFor(criteriaOf(scenario.spec().expected), sweep.measure, lineup);
    OutJson json{
        {"seed", seed},
        {"measure", nameOf(sweep.measure)},
        {"present", valuesJson(sweep.dials, collected(sweep.dials, &Dial::current))},
        {"expected", range ? OutJson{{"atLeast", orNull(range->least)}, {"atMost", orNull(range->most)}} : OutJson()}};
    addLineup(json, lineup);
    addQuirk(json, quirkOf(scenario, sweep), lineup);
    for (std::size_t point = 0; point < sweep.tallies.size(); ++point)
        json["points"].push_back(withTally({{"values", valuesJson(sweep.dials, sweep.valuesAt(point))}, {"seed", seed}},
                                           scenario, sweep.tallies[point]));
    return printed(json);
}

std::string toJson(std::span<const Influence> ranking, const Study& study)
{
    OutJson json{{"seed", study.seed}, {"measure", nameOf(study.measure)}, {"fields", OutJson::array()}};
    addLineup(json, ranking.empty() ? Lineup{study.player} : ranking.front().comparison.tally.lineup);
    for (const Influence& one : ranking)
        json["fields"].push_back(withComparison({{"path", one.path},
                                                 {"value", numberJson(one.current)},
                                                 {"lower", numberJson(one.lower)},
                                                 {"higher", numberJson(one.higher)}},
                                                one.comparison));
    return printed(json);
}

std::string toJson(const Scenario& scenario, const Tuning& tuning, const Study& study)
{
    // In the order of the Tuning::End enumerators.
    constexpr std::array reasons{"reached", "outOfRange", "jumpsOver", "heldByOthers"};
    const auto pointJson = [&](const std::optional<TuningPoint>& point) {
        return point ? tuningPointJson(tuning, *point) : OutJson();
    };
    OutJson json = pointJson(tuning.best);
    json.update(
        {{"reached", tuning.end == Tuning::End::Reached},
         {"reason", reasons[indexOf(tuning.end)]},
         {"message", verdictOf(scenario, tuning, FieldNames::Paths)},
         {"measure", nameOf(tuning.followed.measure)},
         {"target", orNull(tuning.goal.target)},
         {"tolerance", tuning.goal.target ? OutJson(tuning.goal.tolerance) : OutJson()},
         {"seed", study.seed},
         {"freshSeed", tuning.freshSeed},
         {"runs", study.runs},
         {"before", pointJson(tuning.before)},
         {"below", pointJson(tuning.below)},
         {"above", pointJson(tuning.above)},
         {"tried", collected(tuning.tried, [&](const TuningPoint& point) { return tuningPointJson(tuning, point); })},
         {"brief", assessmentJson(tuning.briefAfter)},
         {"others", impactsJson(tuning.impacts)}});
    json["before"]["brief"] = assessmentJson(tuning.briefBefore);
    addLineup(json, tuning.lineup);
    addQuirk(json, tuning.quirk, tuning.lineup);
    return printed(json);
}

std::string toJson(std::span<const Checked> checked, std::uint64_t seed)
{
    OutJson json{{"seed", seed},
                 {"passed", std::ranges::all_of(checked, &Assessment::isMet, &Checked::brief)},
                 {"encounters", OutJson::array()}};
    for (const auto& [mission, tally, brief] : checked)
        json["encounters"].push_back(withTally({{"file", mission.name},
                                                {"passed", brief.isMet()},
                                                {"misses", missesIn(brief)},
                                                {"brief", assessmentJson(brief)}},
                                               *mission.scenario, tally));
    return printed(json);
}

std::string toJson(std::span<const Impact> impacts, std::uint64_t seed)
{
    return printed({{"seed", seed}, {"encounters", impactsJson(impacts)}});
}

std::string toJson(const PlanStudy& study, std::uint64_t seed, const std::string& command)
{
    const Scenario& played = *study.played;
    return printed({{"seed", seed},
                    {"plan", accountOfPlan(played, played.party()).lines},
                    {"keyParts",
                     collected(study.keyParts,
                               [](const KeyPart& part) {
                                   return OutJson{{"text", part.text}, {"winRateWithout", part.oddsWithout}};
                               })},
                    {"roles", rolesJson(played)},
                    {"profiles", profilesJson(played, study.levels)},
                    {"watch",
                     {{"run", study.runToWatch},
                      {"won", study.isWonByThePlan},
                      {"wonByTactician", study.isWonByTactician},
                      {"command", command.empty() ? OutJson() : OutJson(command)}}}});
}

std::string toJson(const Timeline& timeline, const Review& review)
{
    const Scenario& scenario = timeline.scenario();
    const std::optional<SideId> winner = timeline.head().state().outcome.value_or(Outcome{}).winner;
    OutJson json{{"seed", timeline.seed().seed}, {"run", timeline.seed().run}};
    addLineup(json, lineupOf(scenario));
    json["winner"] = winner ? OutJson(scenario.sideName(*winner)) : OutJson();
    json["playouts"] = review.playouts;
    json["curve"] = collected(
        review.curve, [](const ChancePoint& point) { return OutJson{{"step", point.step}, {"chance", point.chance}}; });
    json["swings"] = collected(review.swings, [](const Swing& swing) {
        return OutJson{{"step", swing.step},
                       {"endStep", swing.endStep},
                       {"change", swing.change},
                       {"cause", swing.cause == Swing::Cause::Luck ? "luck" : "choice"},
                       {"text", swing.text}};
    });
    json["missteps"] = collected(review.missteps, [&](const Misstep& misstep) {
        return OutJson{{"step", misstep.step},     {"unit", scenario.unit(misstep.unit).spec.id},
                       {"played", misstep.played}, {"playedChance", misstep.playedChance},
                       {"better", misstep.better}, {"betterChance", misstep.betterChance}};
    });
    return printed(json);
}

std::string runsCsvHeader()
{
    return csvLine(std::array<std::string, 6>{"run", "winner", "reason", "turns", "ticks", "partyHealth"});
}

std::string toCsv(const Scenario& scenario, std::span<const RunResult> runs)
{
    std::string text;
    for (const auto& [run, outcome, turns, ticks, health, scores] : runs)
        text += csvLine(std::array{
            std::to_string(run), outcome.winner ? csvText(scenario.sideName(*outcome.winner)) : std::string(),
            nameOf(outcome.reason), std::to_string(turns), std::to_string(countOf(ticks)), std::to_string(health)});
    return text;
}

std::string toCsv(const Scenario& scenario, const Sweep& sweep)
{
    std::vector<std::string> cells(sweep.dials.size());
    std::ranges::transform(sweep.dials, cells.begin(), [](const Dial& dial) { return csvText(dial.path); });
    cells.insert(cells.end(), {"runs", "wins", "draws", "winRate", "low", "high", "meanLength"});
    const std::string judged = nameOf(sweep.measure);
    if (sweep.measure != Measure::Wins)
        cells.insert(cells.end(), {judged + "Mean", judged + "Low", judged + "High"});
    std::string text = csvLine(cells);
    for (std::size_t point = 0; point < sweep.tallies.size(); ++point) {
        const Tally& tally = sweep.tallies[point];
        const Rate rate = tally.winRate(scenario.party());
        const std::optional<double> length = meanLengthOf(scenario, tally);
        cells.clear();
        for (const double value : sweep.valuesAt(point))
            cells.push_back(fmt::format("{}", value));
        for (const std::uint64_t count : {tally.runs, tally.wins[indexOf(scenario.party())], tally.draws})
            cells.push_back(std::to_string(count));
        for (const double share : {rate.rate, rate.low, rate.high})
            cells.push_back(fmt::format("{:.6f}", share));
        cells.push_back(length ? fmt::format("{:.3f}", *length) : "");
        const std::optional<Rate> estimate = estimateOf(scenario, tally, sweep.measure);
        for (const auto part : {&Rate::rate, &Rate::low, &Rate::high})
            if (sweep.measure != Measure::Wins)
                cells.push_back(estimate ? fmt::format("{:.6f}", *estimate.*part) : "");
        text += csvLine(cells);
    }
    return text;
}

} // namespace sandtable
