#include "core/files/encounters/encounter_file.h"
#include "core/files/studies/balance_output.h"
#include "core/lab/findings/study_findings.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>

#include <set>

namespace measure_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// Two against one, each hitting half the time for 4.
ScenarioPtr brawl(const Overrides& more = {})
{
    return scenarioFrom("AbC", Overrides{"rules.baseHitChance=50", "b.stats.health=30"} + more);
}

Dial dial(const ScenarioPtr& scenario, std::string_view text)
{
    return parseDial(scenario->source(), text).value();
}

std::vector<std::string> column(const Table& table, std::size_t index)
{
    std::vector<std::string> cells(table.rows.size());
    std::ranges::transform(table.rows, cells.begin(), [&](const auto& row) { return row.at(index).text; });
    return cells;
}

// Every figure that the tuning gives for a value, in its chart, its table or its JSON, is the same.
void checkOneFigureForEachValue(const ScenarioPtr& scenario, const TuningGoal& goal, const Study& study)
{
    const Tuning tuning = tune(*scenario, goal, study).value();
    const QJsonObject json = jsonOf(toJson(*scenario, tuning, study));
    QJsonArray points = json["tried"].toArray();
    points << json << json["before"] << json["below"] << json["above"];
    for (const QJsonValue one : std::as_const(points))
        for (const QJsonValue other : std::as_const(points))
            QVERIFY(one["values"] != other["values"] || one["judged"] == other["judged"]);

    const Section section = findingsOf(*scenario, tuning).front();
    const std::vector<std::string> values = column(section.table.value(), 1);
    QCOMPARE(std::set(values.begin(), values.end()).size(), values.size());
    const Chart& chart = section.chart.value();
    QCOMPARE(std::set(chart.places.begin(), chart.places.end()).size(), chart.places.size());
    const auto best = std::ranges::find(tuning.tried, tuning.best.values, &TuningPoint::values) - tuning.tried.begin();
    QCOMPARE(chart.series.front().data.at(static_cast<std::size_t>(best)).value,
             100 * tuning.best.winRate.value().rate);
    QCOMPARE(tuning.briefAfter.rulings.at(0).estimate.value().rate, tuning.best.winRate.value().rate);
}

} // namespace

class MeasureTest : public QObject {
    Q_OBJECT

private slots:
    void copyDiffersByZeroInEveryMeasure()
    {
        for (std::size_t index = 0; index < measureCount; ++index) {
            const Comparison found = compare(*brawl(), *brawl({"expected.minWinPercent=5"}),
                                             {.runs = 50, .measure = static_cast<Measure>(index)})
                                         .value();
            QVERIFY(found.change.value().low == 0 && found.change.value().high == 0 && !found.isDetectable());
        }
    }

    // The limit makes draws of the long battles, more of them in the second, so some pairs have one length only.
    void pairedIntervalsCoverTheTrueDifference()
    {
        const ScenarioPtr first = brawl({"rules.turnLimit=24"});
        const ScenarioPtr second = brawl({"rules.turnLimit=24", "b.stats.health=34"});
        for (const Measure judged : {Measure::Flawless, Measure::Fallen, Measure::HealthLeft, Measure::Length}) {
            const Comparison truth =
                compare(*first, *second, {.seed = 1000, .runs = 30'000, .measure = judged}).value();
            QVERIFY(truth.tally.draws > 3000 && truth.isDetectable());
            const double change = truth.change.value().rate;
            QVERIFY(std::abs(change - (truth.means[1].value().rate - truth.means[0].value().rate)) < 1e-12);
            int covered = 0;
            for (std::uint64_t seed = 1; seed <= 100; ++seed) {
                const Rate found =
                    compare(*first, *second, {.seed = seed, .runs = 200, .threads = 1, .measure = judged})
                        .value()
                        .change.value();
                covered += found.low <= change && change <= found.high ? 1 : 0;
            }
            QVERIFY2(covered >= 89, qPrintable(QString::number(covered)));
        }
    }

    void oneBattleProvesNoDifference()
    {
        QVERIFY(!compare(*brawl(), *brawl({"b.stats.health=34"}), {.runs = 1, .measure = Measure::Fallen})
                     .value()
                     .isDetectable());
    }

    void turnsAreNotSetAgainstSeconds()
    {
        const std::array<Mission, 2> missions{{{"A", brawl()}, {"B", brawl({"rules.clock=realTime"})}}};
        const Comparison found =
            compare(*missions[0].scenario, *missions[1].scenario, {.runs = 20, .measure = Measure::Length}).value();
        VERIFY_CONTAINS(toText(findingsOf(found, missions, 0, {})), "turns cannot be set against seconds");
    }

    void wrongSignDependsOnWhichWayIsGood()
    {
        const ScenarioPtr stronger = brawl({"A.weapon.power=6"});
        QVERIFY(quirkBetween(*brawl(), *stronger, true, Measure::Fallen));
        QVERIFY(!quirkBetween(*brawl(), *stronger, false, Measure::Fallen));
        QVERIFY(quirkBetween(*brawl(), *stronger, false, Measure::HealthLeft));
        QVERIFY(!quirkBetween(*brawl(), *brawl({"A.stats.health=20"}), false, Measure::HealthLeft));
        for (const bool hasRisen : {false, true})
            QVERIFY(!quirkBetween(*brawl(), *stronger, hasRisen, Measure::Length));
    }

    // The party cannot lose, so wins would rank nothing.
    void sensitivityRanksByTheMeasure()
    {
        const ScenarioPtr scenario = brawl({"A.stats.health=900", "C.stats.health=900", "b.stats.health=100"});
        const std::vector<std::string> paths{"units.A.stats.health", "units.b.stats.health"};
        const auto ranking = rankInfluences(*scenario, paths, {.runs = 200, .measure = Measure::Length}).value();
        QCOMPARE(ranking[0].path, "units.b.stats.health");
        QVERIFY(ranking[0].comparison.isDetectable() && !ranking[1].comparison.isDetectable());
        const Chart chart = findingsOf(*scenario, ranking).front().chart.value();
        QCOMPARE(chart.valueTitle, "Change in the battle's length, in turns");
        QCOMPARE(chart.labels, std::vector<std::string>{"b: Health"});
    }

    void sweepMarksThePresentValueAndTheExpectedRange()
    {
        const ScenarioPtr scenario =
            brawl({"expected.brief=fallen(atLeast = 0.5; atMost = 1.8), fallen(player = careless; atMost = 0)"});
        const Dial health = dial(scenario, "units.b.stats.health=4:56:26");
        const Study study{.runs = 500, .measure = Measure::Fallen};
        const Section curve = findingsOf(*scenario, runSweep(*scenario, {health}, study).value()).front();
        QVERIFY(curve.chart.value().present == 30 && curve.chart.value().expected == std::pair(0.5, 1.8));
        QCOMPARE(column(curve.table.value(), 0), (std::vector<std::string>{"4", "30 (now)", "56"}));
        QCOMPARE(column(curve.table.value(), 6), (std::vector<std::string>{"below", "within", "above"}));

        const Table grid =
            findingsOf(*scenario,
                       runSweep(*scenario, {health, dial(scenario, "units.A.stats.health=10:11")}, study).value())
                .front()
                .table.value();
        QCOMPARE(grid.headings[1], "10 (now)");
        QVERIFY(grid.rows[1][1].text.starts_with('[') && !grid.rows[0][1].text.starts_with('['));
        QVERIFY(grid.rows[0][1].shade > grid.rows[2][1].shade);
    }

    void pointOfTheFallenLeadsToBattlesWithAFall()
    {
        const ScenarioPtr scenario = brawl();
        const Study study{.runs = 100, .measure = Measure::Fallen};
        const Sweep sweep = runSweep(*scenario, {dial(scenario, "units.b.stats.health=30:31")}, study).value();
        const Link link = findingsOf(*scenario, sweep).front().chart.value().series.at(0).data.at(0).link.value();
        QVERIFY(link.title.starts_with("Falls with"));
        const std::vector<FoundRun> found = findRuns(*scenario, study.options(), std::get<Figure>(link.which), 100);
        const Tally tally = measure(*scenario, study).value();
        const double flawless = estimateOf(*scenario, tally, Measure::Flawless).value().rate;
        QCOMPARE(std::ssize(found), std::lround(100 * (1 - flawless)));
        QVERIFY(found.at(0).step > 0);
    }

    void tuningGivesOneFigureForOneValue()
    {
        const ScenarioPtr scenario = brawl({"expected.minWinPercent=10"});
        const Dial evade = dial(scenario, "units.b.stats.physicalEvade=0:40");
        const double now = measure(*scenario, {.seed = 2, .runs = 200}).value().winRate(scenario->party()).rate;
        // The present value is the nearest, and in doubt; another is; none is near; and a coarse dial leads.
        checkOneFigureForEachValue(scenario, {{evade}, now + 0.04}, {.runs = 200});
        checkOneFigureForEachValue(scenario, {{evade}, now / 2, 0.01}, {.runs = 200});
        checkOneFigureForEachValue(scenario, {{evade}, 1}, {.runs = 200});
        checkOneFigureForEachValue(scenario, {{dial(scenario, "units.A.stats.health=9:10"), evade}, now / 2},
                                   {.runs = 200});
    }

    void tuningReachesAnyMeasure()
    {
        const ScratchFolder folder;
        const Words tuning{"tune",     folder.write("brawl.json", writeEncounter(brawl()->source())),
                           "--runs",   "1000",
                           "--vary",   "units.b.stats.physicalEvade=0:45",
                           "--target", "1.7"};
        const QJsonObject found = jsonFrom(tuning + Words{"--measure", "fallen"});
        QVERIFY(found["reached"].toBool() && found["tolerance"].toDouble() == 0.1);
        const QString value = QString::number(found["values"]["units.b.stats.physicalEvade"].toInt());
        const Tally again =
            runBatch(*brawl({"b.stats.physicalEvade=" + value.toStdString()}), {.seed = 99, .runs = 20'000});
        QVERIFY(std::abs(again.meanFallen().value() - 1.7) < 0.1);
        VERIFY_CONTAINS(cli(tuning).err, "a rate from 0 to 1");
        VERIFY_CONTAINS(cli(tuning + Words{"--measure", "falen"}).err, "did you mean");
        VERIFY_CONTAINS(cli(tuning + Words{"--measure", "fallen", "--tolerance", "3%"}).err, "fallen is not a share");
    }

    void shardedSweepKeepsItsMeasure()
    {
        const ScratchFolder folder;
        const Words sweep{"sweep",  folder.write("brawl.json", writeEncounter(brawl()->source())),
                          "--runs", "101",
                          "--vary", "units.b.stats.health=20:40:10"};
        const Words byHealth = sweep + Words{"--measure", "healthLeft"};
        QCOMPARE(cli(byHealth + Words{"--shard", "1/2", "-o", folder.path("1.part")}).status, 0);
        QCOMPARE(cli(byHealth + Words{"--shard", "2/2", "-o", folder.path("2.part")}).status, 0);
        const Words merge{"merge", folder.path("1.part"), folder.path("2.part")};
        QCOMPARE(cli(merge + Words{"--csv", folder.path("points.csv")}).out, cli(byHealth).out);
        VERIFY_CONTAINS(contentsOf(folder.path("points.csv")),
                        "meanLength,healthLeftMean,healthLeftLow,healthLeftHigh");
        QCOMPARE(cli(sweep + Words{"--shard", "2/2", "-o", folder.path("2.part")}).status, 0);
        QCOMPARE(cli(merge).status, 2);
    }

    void oldFieldsOfAComparisonAreStillOfWins()
    {
        const ScratchFolder folder;
        const std::string file = folder.write("brawl.json", writeEncounter(brawl()->source()));
        const Words comparing{"compare", file, file, "--set-b", "units.b.stats.health=20", "--runs", "300"};
        const QJsonObject plain = jsonFrom(comparing);
        const QJsonObject byFallen = jsonFrom(comparing + Words{"--measure", "fallen"});
        for (const char* key : {"a", "b", "difference", "detectable"})
            QCOMPARE(byFallen[key], plain[key]);
        QCOMPARE(plain["judged"]["difference"]["mean"], plain["difference"]["rate"]);
        QVERIFY(byFallen["judged"]["difference"]["high"].toDouble() < 0 && !byFallen["quirk"].toBool());
    }
};

} // namespace measure_test

SANDTABLE_SUITE(measure_test, MeasureTest)
#include "measure_test.moc"
