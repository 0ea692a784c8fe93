#include "core/lab/studies/comparison.h"

#include "core/lab/practice/evening_out.h"
#include "core/lab/practice/practice.h"
#include "core/lab/studies/assessment.h"
#include "core/play/timeline.h"
#include "core/wording/event_text.h"

#include <cmath>

namespace sandtable {
namespace {

bool playAlike(const Encounter& one, const Encounter& other)
{
    return withoutNotes(one) == withoutNotes(other);
}

// In words, since the two need not list the same units. The odds of a roll and the health left are no events.
std::string wordsFor(const Timeline& timeline, std::size_t index)
{
    if (index >= timeline.events().size())
        return "The battle is over";
    Happening what = timeline.events()[index].what;
    std::visit(
        []([[maybe_unused]] auto& event) {
            if constexpr (requires { event.roll; }) {
                event.roll = {};
                event.chance = {100};
            }
            if constexpr (requires { event.healthLeft; })
                event.healthLeft = 0;
        },
        what);
    return describe(timeline.scenario(), what);
}

// The nearest value on that side that leaves the encounter valid.
std::pair<double, ScenarioPtr> nudged(const Scenario& scenario, const Dial& dial, double by)
{
    const double tenth = dial.current == 0 ? 1 : std::abs(dial.current) / 10;
    const Dial oneStep{dial.path, dial.current, dial.current + by * 1e10,
                       dial.isWhole || (asWhole(dial.current) && dial.path.find(".stats.") != std::string::npos)
                           ? std::max(1.0, std::round(tenth))
                           : tenth};
    if (const Result<ScenarioPtr> made = varied(scenario, {dial.assign(oneStep.valueAt(1))}))
        return {oneStep.valueAt(1), *made};
    return {dial.current, varied(scenario, {}).value()};
}

Result<Comparison> compareReady(const ScenarioPtr& one, const ScenarioPtr& other, const Study& study)
{
    return scorecardOf(one, study).and_then([&](const Scorecard& first) {
        return scorecardOf(other, study).map([&](const Scorecard& second) { return comparisonOf(first, second); });
    });
}

Result<Comparison> compareEvenly(const std::array<ScenarioPtr, 2>& ready, const Study& study)
{
    return evenedOut(ready, study.labour()).and_then([&](const std::array<ScenarioPtr, 2>& pair) {
        return compareReady(pair[0], pair[1], study);
    });
}

// A whole practice for each end of every field would take minutes, and the luck of two would drown a small change.
Result<ScenarioPtr> readyAfter(const Coach::Example& example, const ScenarioPtr& variant, const Study& study)
{
    return hasPlanners(*example.ready) ? study.coach->readyLike(*variant, example, study.labour())
                                       : study.ready(variant);
}

Result<Influence> influenceOf(const Coach::Example& example, const Dial& dial, const Study& study)
{
    const Scenario& base = *example.ready;
    const auto [lower, lessened] = nudged(base, dial, -1);
    const auto [higher, raised] = nudged(base, dial, 1);
    const Result<ScenarioPtr> weaker = readyAfter(example, lessened, study);
    const Result<ScenarioPtr> stronger = weaker ? readyAfter(example, raised, study) : weaker;
    Result<Comparison> comparison =
        stronger ? compareReady(*weaker, *stronger, study) : tl::make_unexpected(stronger.error());
    // The wrong sign most often means a plan that was missed, so it gets the further practice of a comparison.
    if (comparison && comparison->quirk && practises(base, base.party())) {
        study.expect(2);
        comparison = compareEvenly(comparison->played, study);
    }
    if (!comparison)
        return tl::make_unexpected(comparison.error());
    return Influence{dial.path, dial.current, lower,
                     higher,    *comparison,  hasPlanners(base) ? comparison->played[1] : nullptr};
}

} // namespace

Comparison comparisonOf(const Scorecard& first, const Scorecard& second)
{
    const Scenario& one = *first.played;
    const Scenario& other = *second.played;
    Comparison result;
    result.runs = first.wins.size();
    for (std::size_t run = 0; run < first.wins.size(); ++run) {
        if (first.wins[run] != second.wins[run])
            ++(second.wins[run] ? result.wonOnlyInSecond : result.wonOnlyInFirst);
        if (!result.firstChangedRun && first.scoreAt(run) != second.scoreAt(run))
            result.firstChangedRun = run;
    }
    result.first = first.tally.winRate(one.party());
    result.second = second.tally.winRate(other.party());
    result.tally = second.tally;
    result.firstLineup = first.tally.lineup;
    result.played = {first.played, second.played};
    result.measure = first.measure;
    result.means = {estimateOf(one, first.tally, result.measure), estimateOf(other, second.tally, result.measure)};
    result.difference = pairedDifference(result.wonOnlyInFirst, result.wonOnlyInSecond, result.runs);
    result.change = pairedDifference(first, second);
    if (!result.firstChangedRun && result.change && playAlike(one.source(), other.source()))
        result.change = result.difference = {0, 0, 0};
    if (result.isDetectable())
        result.quirk = quirkBetween(one, other, result.change.value().rate > 0, result.measure);
    return result;
}

Result<Comparison> compare(const Scenario& first, const Scenario& second, const Study& study)
{
    const Result<ScenarioPtr> one = study.ready(first);
    const Result<ScenarioPtr> other = one ? study.ready(second) : one;
    if (!other)
        return tl::make_unexpected(other.error());
    if (!(*one)->hasPractised() || !(*other)->hasPractised() || playAlike(first.source(), second.source()))
        return compareReady(*one, *other, study);
    return compareEvenly({*one, *other}, study);
}

std::optional<Divergence> findDivergence(const ScenarioPtr& first, const ScenarioPtr& second, BattleSeed seed,
                                         std::span<const AgentSeat> agents)
{
    std::array battles{Timeline(first, seed), Timeline(second, seed)};
    for (Timeline& battle : battles)
        playWithAgents(agents, battle, [&](Controllers& controllers) { battle.playOn(controllers); });
    for (std::size_t index = 0; index < std::max(battles[0].events().size(), battles[1].events().size()); ++index) {
        if (wordsFor(battles[0], index) == wordsFor(battles[1], index))
            continue;
        Divergence found{seed.run, index, {}, {}};
        for (std::size_t side = 0; side < battles.size(); ++side) {
            const Timeline& battle = battles[side];
            found.steps[side] = std::max<std::size_t>(1, battle.stepOfEvent(index)) - 1;
            found.events[side] = index < battle.events().size()
                ? describe(battle.scenario(), battle.events()[index].what)
                : wordsFor(battle, index);
        }
        return found;
    }
    return std::nullopt;
}

Result<std::vector<Influence>> rankInfluences(const Scenario& scenario, std::span<const std::string> paths,
                                              const Study& study)
{
    std::vector<Dial> dials;
    for (const std::string& path : paths) {
        const Result<Dial> dial = dialFor(scenario.source(), path);
        if (!dial)
            return tl::make_unexpected(errorAt(path, dial.error().message));
        dials.push_back(*dial);
    }
    study.expect(2 * dials.size());
    const Result<ScenarioPtr> base = study.ready(scenario);
    if (!base)
        return tl::make_unexpected(base.error());
    const Coach::Example example{*base, (*base)->hasPractised() ? oddsInTraining(**base, study.labour()) : 0};
    std::vector<Influence> ranking;
    for (const Dial& dial : dials) {
        const Result<Influence> influence = influenceOf(example, dial, study);
        if (!influence)
            return tl::make_unexpected(influence.error());
        ranking.push_back(*influence);
    }
    std::ranges::sort(ranking, {}, [](const Influence& one) {
        return std::tuple(!one.comparison.isDetectable(), -std::abs(one.comparison.change.value_or(Rate{}).rate),
                          std::string_view(one.path));
    });
    return ranking;
}

Result<std::vector<SkillLevel>> measureDifficulty(const Scenario& scenario, const Study& study)
{
    std::vector<SkillLevel> levels;
    for (const AiProfile profile : ladder)
        if (profile != AiProfile::Expert || study.player == profile)
            levels.push_back({profile, {}});
    study.expect(levels.size());
    for (SkillLevel& level : levels) {
        const Result<Tally> tally = measure(scenario, studyFor(level.profile, scenario, study));
        if (!tally)
            return tl::make_unexpected(tally.error());
        level.tally = *tally;
    }
    return levels;
}

} // namespace sandtable
