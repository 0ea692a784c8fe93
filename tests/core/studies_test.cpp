#include "core/files/studies/balance_output.h"
#include "core/files/studies/html_report.h"
#include "core/lab/batches/batch_player.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/study_findings.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/skirmishes.h"
#include "tests/support/suites.h"

#include <numeric>

namespace studies_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// Each hits half the time for 4, and A strikes first.
ScenarioPtr duel(const Overrides& more = {})
{
    return scenarioFrom("Ab", Overrides{"rules.baseHitChance=50"} + more);
}

Dial dial(const ScenarioPtr& scenario, std::string_view text)
{
    return parseDial(scenario->source(), text).value();
}

Tally detailed(const ScenarioPtr& scenario, std::uint64_t runs, unsigned threads = 0)
{
    return measure(*scenario, {.runs = runs, .threads = threads}, Depth::Details).value();
}

} // namespace

class StudiesTest : public QObject {
    Q_OBJECT

private slots:
    void overkillIsCountedApartFromDamage();
    void detailsCountHealingIdlenessAndPlaces();
    void detailsAreTheSameOnAnyThreadCount();
    void batchIsTheSumOfItsSingleBattles();
    void everyFigureLeadsToItsBattles();
    void notableRunsAreWhatTheySay();
    void intervalsCoverTheTrueOdds();
    void precisionStopsWhenNarrowEnough();
    void copyDiffersByExactlyZero();
    void comparisonFindsTheDifferenceAndWhereItBegins();
    void statThatNothingReadsHasNoDetectableEffect();
    void difficultyRisesWithSkill();
    void sweepPointsAreBatches();
    void badRangesAreRefused();
    void tuningReachesItsTargetOnFreshSeeds();
    void tuningNamesTheStepThatJumpsOver();
    void tuningSaysWhenTheRangeIsTooShort();
    void opposedFieldsTurnTogether();
    void stalematesBringAWarning();
    void cancelledStudyFails();
    void usersTextStaysText();
};

void StudiesTest::overkillIsCountedApartFromDamage()
{
    const Details details =
        detailed(scenarioFrom("Ab", {"A.weapon.power=10", "b.wounds=8", "rules.hitRoll=always"}), 1).details.value();
    QCOMPARE(details.of(UnitId{0}, UnitFigure::Damage), 2U);
    QCOMPARE(details.of(UnitId{0}, UnitFigure::Overkill), 8U);
    QCOMPARE(details.of(UnitId{1}, UnitFigure::FellFirst), 1U);
}

void StudiesTest::detailsCountHealingIdlenessAndPlaces()
{
    const ScenarioPtr scenario =
        scenarioFrom("A.b",
                     {"rules.hitRoll=always", "b.ai=idle", "A.wounds=6", "A.ai=Heal 90, Attack, Advance",
                      "abilities.mend.effect=heal", "abilities.mend.uses=1", "A.abilities=mend"});
    const Tally tally = detailed(scenario, 10);
    const auto heatAt = [&](Heat kind, int x) {
        return countOf(tally, HeatCount{kind, scenario->grid().cellAt({x, 0})});
    };
    QCOMPARE(countOf(tally, UnitCount{UnitId{0}, UnitFigure::Healing}), 50U);
    QCOMPARE(countOf(tally, UnitCount{UnitId{0}, UnitFigure::IdleTurns}), 0U);
    QCOMPARE(countOf(tally, UnitCount{UnitId{1}, UnitFigure::IdleTurns}), 30U);
    QCOMPARE(countOf(tally, BehaviorCount{SideId{0}, Behavior::Attack}), 30U);
    QCOMPARE(heatAt(Heat::Hits, 2), 30U);
    QCOMPARE(heatAt(Heat::Falls, 2), 10U);
    QCOMPARE(heatAt(Heat::Falls, 1), 0U);
    QCOMPARE(countOf(tally, LengthCount{true, 7, 7}), 10U);
}

void StudiesTest::detailsAreTheSameOnAnyThreadCount()
{
    for (const std::string clock : {"turns", "realTime"}) {
        const ScenarioPtr scenario = scenarioFrom(
            "A...b/C...d",
            {"rules.clock=" + clock, "all.ai=tactician", "rules.hitRoll=single", "rules.baseHitChance=60"});
        const Tally one = detailed(scenario, 300, 1);
        QVERIFY(one == detailed(scenario, 300, 2) && one == detailed(scenario, 300, 16));
        QVERIFY(one.details.value().of(UnitId{0}, UnitFigure::Turns) > 300);
    }
}

// A long batch plays its opening only once, which must change nothing.
void StudiesTest::batchIsTheSumOfItsSingleBattles()
{
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        const ScenarioPtr scenario = withAis(generatedSkirmish(seed), seed % 2 == 0 ? "tactician" : "classic",
                                             seed % 3 == 0 ? "careless" : "tactician");
        Tally sum = emptyTally(*scenario, true);
        for (std::uint64_t run = 0; run < 20; ++run)
            sum.add(runBatch(*scenario, {.firstRun = run, .runs = 1, .withDetails = true}));
        QVERIFY(sum == detailed(scenario, 20, 1));
    }
}

void StudiesTest::everyFigureLeadsToItsBattles()
{
    const ScenarioPtr scenario = scenarioFrom("A..b/C..d", {"rules.baseHitChance=50"});
    const Tally tally = detailed(scenario, 200);
    for (const Figure& figure : {Figure(OutcomeCount{SideId{1}}), Figure(LengthCount{true, 10, 20}),
                                 Figure(UnitCount{UnitId{0}, UnitFigure::FellFirst}),
                                 Figure(HeatCount{Heat::Falls, scenario->grid().cellAt({2, 0})})}) {
        const std::vector<FoundRun> found = findRuns(*scenario, {.runs = 200}, figure, 200);
        QVERIFY(!found.empty());
        QCOMPARE(std::accumulate(found.begin(), found.end(), std::uint64_t{0},
                                 [](std::uint64_t sum, const FoundRun& run) { return sum + run.count; }),
                 countOf(tally, figure));
        QVERIFY(playBattle(scenario, {1, found.back().result.run}).head().state().outcome
                == found.back().result.outcome);
    }
}

void StudiesTest::notableRunsAreWhatTheySay()
{
    const ScenarioPtr scenario = duel({"rules.turnLimit=14"});
    const Details details = detailed(scenario, 500).details.value();
    const auto endOf = [&](std::uint64_t run) { return playBattle(scenario, {1, run}).head().state(); };
    QCOMPARE(endOf(details.typicalLoss().value()).outcome.value().winner, SideId{1});
    QCOMPARE(endOf(details.closestWin.value().run).units[0].wounds, 8);
    QCOMPARE(endOf(details.longest.value().run).turnsBegun, 14);
    QVERIFY(!endOf(details.firstDraw.value().run).outcome.value().winner);
}

void StudiesTest::intervalsCoverTheTrueOdds()
{
    // One hit decides it, so A wins with 1/2 + 1/8 + 1/32 and so on.
    constexpr double exact = 2.0 / 3;
    const ScenarioPtr scenario = duel({"all.stats.health=4"});
    int covering = 0;
    for (std::uint64_t seed = 1; seed <= 2000; ++seed) {
        const Rate rate = runBatch(*scenario, {.seed = seed, .runs = 400, .threads = 1}).winRate(SideId{});
        covering += rate.low <= exact && exact <= rate.high ? 1 : 0;
    }
    QVERIFY2(covering >= 1860 && covering <= 1940, std::to_string(covering).c_str());
}

void StudiesTest::precisionStopsWhenNarrowEnough()
{
    const Tally tally = measureToPrecision(*duel(), {.runs = 1'000'000}, 0.01).value();
    const Rate rate = tally.winRate(SideId{});
    QVERIFY(rate.high - rate.low <= 0.02 && rate.high - rate.low > 0.019);
    QVERIFY(tally == detailed(duel(), tally.runs));
    QCOMPARE(measureToPrecision(*duel(), {.runs = 300}, 0.01).value().runs, 300U);
}

void StudiesTest::copyDiffersByExactlyZero()
{
    const Comparison same = compare(*duel(), *duel({"name=Copy"}), {}).value();
    QCOMPARE(differenceText(same.difference), "exactly 0");
    QVERIFY(same.difference.rate == 0 && !same.isDetectable() && !findDivergence(duel(), duel(), {}));
}

void StudiesTest::comparisonFindsTheDifferenceAndWhereItBegins()
{
    const ScenarioPtr harder = duel({"b.weapon.power=5"});
    const Comparison found = compare(*duel(), *harder, {.runs = 2000}).value();
    QCOMPARE(found.difference.rate + 1, found.second.rate - found.first.rate + 1);
    QVERIFY(found.difference.high < 0 && found.wonOnlyInSecond == 0);
    // Pairing is what makes the interval narrower than either rate's own.
    QVERIFY(found.difference.high - found.difference.low < found.first.high - found.first.low);
    const Divergence first = findDivergence(duel(), harder, {1, found.firstChangedRun.value()}).value();
    VERIFY_CONTAINS(first.events[0], "b hits A for 4, leaving 6");
    VERIFY_CONTAINS(first.events[1], "b hits A for 5, leaving 5");
    const Divergence ofHealth = findDivergence(duel(), duel({"A.stats.health=1"}), {1, *found.firstChangedRun}).value();
    VERIFY_CONTAINS(ofHealth.events[1], "A is knocked out");
}

void StudiesTest::statThatNothingReadsHasNoDetectableEffect()
{
    const ScenarioPtr scenario = duel({"A.stats.magicEvade=20", "b.stats.health=12"});
    const std::vector<Influence> ranking = rankInfluences(*scenario, pathsWorthVarying(scenario->source()), {}).value();
    const auto unread = std::ranges::find(ranking, "units.A.stats.magicEvade", &Influence::path);
    QCOMPARE(unread->comparison.difference.rate, 0);
    QVERIFY(ranking.front().comparison.isDetectable());
    VERIFY_CONTAINS(toText(findingsOf(*scenario, std::span(unread, 1))), "18 to 22  no detectable effect");
}

void StudiesTest::difficultyRisesWithSkill()
{
    const std::vector<SkillLevel> levels =
        measureDifficulty(*withAis(generatedSkirmish(2), "classic", "classic"), {.runs = 400}).value();
    QVERIFY(levels[0].tally.wins[0] < levels[2].tally.wins[0] && levels[1].tally.wins[0] < levels[2].tally.wins[0]);
}

void StudiesTest::sweepPointsAreBatches()
{
    const ScenarioPtr scenario = duel();
    const Sweep sweep = runSweep(*scenario,
                                 {dial(scenario, "units.b.stats.health=4:13:4"),
                                  dial(scenario, "units.A.weapon.multiplier=1.1:1.3:0.1")},
                                 {})
                            .value();
    QCOMPARE(sweep.pointCount(), 9U);
    QCOMPARE(sweep.assignmentsAt(5), (Assignments{"units.b.stats.health=8", "units.A.weapon.multiplier=1.3"}));
    QVERIFY(sweep.tallies[5] == runBatch(*duel(sweep.assignmentsAt(5)), {.runs = 1000}));
}

void StudiesTest::badRangesAreRefused()
{
    const auto refusal = [](std::string_view text) { return toText(parseDial(duel()->source(), text).error()); };
    VERIFY_CONTAINS(refusal("units.b.stats.health=0:9"), "a whole number from 1");
    VERIFY_CONTAINS(refusal("units.b.stats.health=1:9:0"), "a step of 0");
    VERIFY_CONTAINS(refusal("units.b.stats.helth=1:9"), "did you mean");
    VERIFY_CONTAINS(refusal("units.b.name=1:9"), "is not a number");
    VERIFY_CONTAINS(refusal("units.b.stats.health"), "PATH=FROM:TO");
    QVERIFY(!runSweep(*duel(), {dial(duel(), "units.b.stats.health=1:999999:1")}, {}));
}

void StudiesTest::tuningReachesItsTargetOnFreshSeeds()
{
    const ScenarioPtr scenario = duel();
    const Tuning tuning =
        tune(*scenario, {{dial(scenario, "units.b.stats.physicalEvade=0:45")}, 0.3}, {.runs = 3000}).value();
    QCOMPARE(tuning.end, Tuning::End::Reached);
    const Rate check =
        runBatch(*duel(tuning.assignmentsOf(tuning.best)), {.seed = 99, .runs = 20'000}).winRate(SideId{});
    QVERIFY(std::abs(check.rate - 0.3) < 0.03);
}

void StudiesTest::tuningNamesTheStepThatJumpsOver()
{
    const ScenarioPtr scenario = duel();
    const Tuning tuning =
        tune(*scenario, {{dial(scenario, "units.b.stats.health=1:40")}, 0.45}, {.runs = 3000}).value();
    QCOMPARE(tuning.end, Tuning::End::JumpsOver);
    QCOMPARE(tuning.above.value().values.front(), 12);
    QCOMPARE(tuning.below.value().values.front(), 13);
}

void StudiesTest::tuningSaysWhenTheRangeIsTooShort()
{
    const ScenarioPtr scenario = duel();
    const Tuning tuning = tune(*scenario, {{dial(scenario, "units.b.stats.health=9:20")}, 0.95}, {}).value();
    QCOMPARE(tuning.end, Tuning::End::OutOfRange);
    QCOMPARE(tuning.best.values.front(), 10);
    QVERIFY(tuning.below && !tuning.above);
}

void StudiesTest::opposedFieldsTurnTogether()
{
    const ScenarioPtr scenario = duel({"all.stats.physicalEvade=20", "rules.baseHitChance=70"});
    const Tuning tuning =
        tune(*scenario,
             {{dial(scenario, "units.A.stats.physicalEvade=0:40"), dial(scenario, "units.b.stats.physicalEvade=0:40")},
              0.85},
             {.runs = 3000})
            .value();
    QCOMPARE(tuning.end, Tuning::End::Reached);
    QVERIFY(tuning.best.values[0] > 20 && tuning.best.values[1] < 20);
}

void StudiesTest::stalematesBringAWarning()
{
    const ScenarioPtr scenario = duel({"all.ai=tactician", "all.stats.health=40", "abilities.mend.effect=heal",
                                       "abilities.mend.amount=20", "all.abilities=mend"});
    const Section outcomes = outcomeSection(*scenario, detailed(scenario, 10), 1);
    QVERIFY(outcomes.isWarning);
    VERIFY_CONTAINS(outcomes.note, "10 of 10 battles reached the turn limit, and count as draws, not losses");
}

void StudiesTest::cancelledStudyFails()
{
    const std::stop_source source;
    source.request_stop();
    QVERIFY(!tune(*duel(), {{dial(duel(), "units.b.stats.health=1:40")}}, {.stop = source.get_token()}));
}

void StudiesTest::usersTextStaysText()
{
    const ScenarioPtr scenario = duel({"A.name=<b>x</b>", "name=</script><i>", "b.side==1+1"});
    const std::string page = htmlReport(reportOn({scenario, duel({"A.name=<i>y</i>"})}, {.runs = 20}).value());
    QVERIFY(page.find("<b>") == std::string::npos && page.find("<i>") == std::string::npos);
    VERIFY_CONTAINS(page, "&#60;b&#62;x");
    VERIFY_CONTAINS(toCsv(*scenario, std::vector<RunResult>{{0, {SideId{1}}}}), "0,'=1+1,");
}

} // namespace studies_test

SANDTABLE_SUITE(studies_test, StudiesTest)
#include "studies_test.moc"
