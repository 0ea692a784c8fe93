#include "core/lab/batches/batch.h"
#include "core/lab/findings/tally_text.h"
#include "core/play/report.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/suites.h"

#include <future>
#include <thread>

namespace statistics_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// Either side can win, and some battles run into the turn limit.
ScenarioPtr evenFight()
{
    return scenarioFrom("A..x/B..y", {"all.stats.physicalEvade=40", "rules.turnLimit=18"});
}

// Who won, and how soon.
Tally outcomesOf(Tally tally)
{
    tally.aftermath = {};
    tally.firstStall.reset();
    tally.lineup = {};
    return tally;
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

private slots:
    void intervalIsWilsons();
    void certainResultStillHasAnInterval();
    void batchIsTheSumOfItsBattles();
    void anyBattleOfABatchReplaysToItsOutcome();
    void threadsCannotChangeAResult();
    void partsOfABatchAddUpToTheWhole();
    void drawsAreCountedApartFromLosses();
    void winRateMatchesTheOddsOfTheDice();
    void cancelledBatchReturnsWhatItHadFinished();
    void batchOfBattlesThatAreOverAtTheStartCanBeCancelled();
};

void StatisticsTest::intervalIsWilsons()
{
    QCOMPARE(toText(wilsonRate(100, 200)), "50.0% (43.1-56.9)");
}

void StatisticsTest::certainResultStillHasAnInterval()
{
    QCOMPARE(toText(wilsonRate(200, 200)), "100.0% (98.1-100.0)");
    QCOMPARE(toText(wilsonRate(0, 200)), "0.0% (0.0-1.9)");
    QCOMPARE(toText(wilsonRate(0, 0)), "0.0% (0.0-100.0)");
}

void StatisticsTest::batchIsTheSumOfItsBattles()
{
    const ScenarioPtr scenario = evenFight();
    Tally sum{.runs = 300, .wins = {0, 0}};
    std::uint64_t fallen = 0;
    for (std::uint64_t run = 0; run < sum.runs; ++run) {
        const BattleReport report = reportOf(playBattle(scenario, {5, run}));
        const std::optional<SideId> winner = report.outcome.value().winner;
        ++(winner ? sum.wins[indexOf(*winner)] : sum.draws);
        sum.stalemates += winner ? 0 : 1;
        for (const UnitId unit : scenario->unitIds())
            fallen +=
                scenario->unit(unit).side == scenario->party() && report.units[indexOf(unit)].knockedOut ? 1U : 0U;
        sum.turnsInDecided += winner ? static_cast<std::uint64_t>(report.turns) : 0;
        sum.ticksInDecided += winner ? static_cast<std::uint64_t>(countOf(report.ticks)) : 0;
    }
    QVERIFY(sum.wins[0] > 0 && sum.wins[1] > 0 && sum.draws > 0);
    const Tally batch = runBatch(*scenario, {.seed = 5, .runs = sum.runs});
    QCOMPARE(outcomesOf(batch), sum);
    QCOMPARE(batch.aftermath.scores[indexOf(Measure::Fallen)].sum, fallen);
}

void StatisticsTest::anyBattleOfABatchReplaysToItsOutcome()
{
    const ScenarioPtr scenario = scenarioFrom("A..x/B..y", {"all.stats.physicalEvade=40"});
    const BattleReport report = reportOf(playBattle(scenario, {1, 7311}));
    Tally expected = runBatch(*scenario, {.runs = 7311});
    ++expected.runs;
    ++expected.wins[indexOf(report.outcome.value().winner.value())];
    expected.turnsInDecided += static_cast<std::uint64_t>(report.turns);
    expected.ticksInDecided += static_cast<std::uint64_t>(countOf(report.ticks));
    QCOMPARE(outcomesOf(runBatch(*scenario, {.runs = 7312})), outcomesOf(expected));
}

void StatisticsTest::threadsCannotChangeAResult()
{
    const ScenarioPtr scenario = evenFight();
    for (const std::uint64_t runs : {1U, 5U, 3001U}) {
        const Tally alone = runBatch(*scenario, {.runs = runs, .threads = 1});
        QCOMPARE(alone.runs, runs);
        for (const unsigned threads : {0U, 2U, 16U})
            QCOMPARE(runBatch(*scenario, {.runs = runs, .threads = threads}), alone);
    }
}

void StatisticsTest::partsOfABatchAddUpToTheWhole()
{
    const ScenarioPtr scenario = evenFight();
    Tally parts = runBatch(*scenario, {.firstRun = 400, .runs = 600});
    parts.add(runBatch(*scenario, {.runs = 400}));
    QCOMPARE(parts, runBatch(*scenario, {.runs = 1000}));
}

void StatisticsTest::drawsAreCountedApartFromLosses()
{
    const Tally tally = runBatch(*scenarioFrom("A#b"), {.runs = 20});
    QCOMPARE(outcomesOf(tally), (Tally{.runs = 20, .wins = {0, 0}, .draws = 20, .stalemates = 20}));
    QCOMPARE(tally.meanTurnsDecided(), std::nullopt);
}

void StatisticsTest::winRateMatchesTheOddsOfTheDice()
{
    // Each needs one hit at 50% and A strikes first, so it wins 1/2 + 1/8 + 1/32 + ... = 2/3 of the time.
    const ScenarioPtr scenario = scenarioFrom("Ab", {"all.stats.physicalEvade=50", "all.stats.health=1"});
    const Tally tally = runBatch(*scenario, {.runs = 100'000});
    QVERIFY(std::abs(tally.winRate(scenario->party()).rate - 2.0 / 3) < 0.006);
    QVERIFY(std::abs(tally.meanTurnsDecided().value() - 2) < 0.018);
}

void StatisticsTest::cancelledBatchReturnsWhatItHadFinished()
{
    const ScenarioPtr scenario = evenFight();
    std::atomic<std::uint64_t> finished = 0;
    const BatchOptions endless{.runs = 1'000'000'000'000, .threads = 1, .finished = &finished};
    std::stop_source stop;
    std::future<Tally> batch =
        std::async(std::launch::async, [&] { return runBatch(*scenario, endless, stop.get_token()); });
    while (finished == 0)
        std::this_thread::yield();
    stop.request_stop();
    const Tally tally = batch.get();
    QCOMPARE(tally, runBatch(*scenario, {.runs = tally.runs}));
    QVERIFY(tally.runs > 0);
}

void StatisticsTest::batchOfBattlesThatAreOverAtTheStartCanBeCancelled()
{
    std::stop_source stop;
    stop.request_stop();
    QCOMPARE(runBatch(*scenarioFrom("Ab", {"b.wounds=10"}), {.runs = 1000}, stop.get_token()).runs, 0U);
}

} // namespace statistics_test

SANDTABLE_SUITE(statistics_test, StatisticsTest)
#include "statistics_test.moc"
