#include "core/editing/presets.h"
#include "core/files/encounters/encounter_file.h"
#include "core/lab/batches/batch.h"
#include "core/lab/findings/tally_text.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace real_time_odds_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

ScenarioPtr fiveGuards(const Overrides& overrides = {})
{
    Diagnostics diagnostics;
    return loadScenario(sourcePath("resources/samples/five-guards.json"), overrides, diagnostics);
}

} // namespace

class RealTimeOddsTest : public QObject {
    Q_OBJECT

private slots:
    void mirrorMatchFavoursNeitherSide();
    void longerWindUpGivesTheHeroClearlyBetterOdds();
    void batchIsTheSameOnAnyNumberOfThreadsAndAsSingleFights();
    void presetsChangeOnlyTheFoesAndNormalUndoesThem();
    void harderPresetGivesWorseOdds();
};

void RealTimeOddsTest::mirrorMatchFavoursNeitherSide()
{
    const Overrides equal{"rules.clock=realTime", "all.stats.health=20",  "all.windUpMs=500",  "all.cooldownMs=1000",
                          "all.lunge=0.5625",     "all.tilesPerSecond=4", "all.dodgeChance=50"};
    for (const char* picture : {"......../.A....b./........", "A......x/...##.../B......y/...##.../C......z"}) {
        const ScenarioPtr scenario = scenarioFrom(picture, equal);
        const Tally tally = runBatch(*scenario, {.runs = 15'000});
        const Rate party = tally.winRate(scenario->party());
        QCOMPARE(tally.draws, 0U);
        QVERIFY2(party.low < 0.5 && party.high > 0.5, toText(party).c_str());
    }
}

void RealTimeOddsTest::longerWindUpGivesTheHeroClearlyBetterOdds()
{
    double toBeat = 0.1;
    for (const std::string ms : {"300", "500", "800"}) {
        const ScenarioPtr scenario = fiveGuards({"unitTypes.guard.windUpMs=" + ms});
        const Rate party = runBatch(*scenario, {.runs = 1000}).winRate(scenario->party());
        QVERIFY2(party.low > toBeat && party.high < 0.9, toText(party).c_str());
        toBeat = party.high + 0.05;
    }
}

void RealTimeOddsTest::batchIsTheSameOnAnyNumberOfThreadsAndAsSingleFights()
{
    const ScenarioPtr scenario = fiveGuards();
    const Tally alone = runBatch(*scenario, {.runs = 300, .threads = 1});
    QVERIFY(runBatch(*scenario, {.runs = 300, .threads = 5}) == alone);
    std::uint64_t ticks = 0;
    for (std::uint64_t run = 0; run < alone.runs; ++run)
        ticks += static_cast<std::uint64_t>(countOf(playBattle(scenario, {1, run}).head().state().tick));
    QCOMPARE(ticks, alone.ticksInDecided);
}

void RealTimeOddsTest::presetsChangeOnlyTheFoesAndNormalUndoesThem()
{
    const Encounter original = encounterFrom("A.b", {"rules.clock=realTime"});
    Encounter encounter = original;
    applyPreset(encounter, Difficulty::Easy);
    QCOMPARE(resolve(encounter, encounter.units[1]).pace.windUpMs, 800);
    applyPreset(encounter, Difficulty::Hard);
    QCOMPARE(resolve(encounter, encounter.units[1]).pace.windUpMs, 300);
    QCOMPARE(resolve(encounter, encounter.units[0]).pace.windUpMs, 0);
    applyPreset(encounter, Difficulty::Normal);
    QCOMPARE(writeEncounter(encounter), writeEncounter(original));
}

void RealTimeOddsTest::harderPresetGivesWorseOdds()
{
    double toStayUnder = 1;
    for (const Difficulty difficulty : {Difficulty::Easy, Difficulty::Normal, Difficulty::Hard}) {
        Encounter encounter = fiveGuards()->source();
        applyPreset(encounter, difficulty);
        const ScenarioPtr scenario = compiled(encounter);
        const Rate party = runBatch(*scenario, {.runs = 4000}).winRate(scenario->party());
        QVERIFY2(party.rate < toStayUnder, toText(party).c_str());
        toStayUnder = party.rate;
    }
}

} // namespace real_time_odds_test

SANDTABLE_SUITE(real_time_odds_test, RealTimeOddsTest)
#include "real_time_odds_test.moc"
