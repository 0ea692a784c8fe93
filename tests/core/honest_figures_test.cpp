#include "core/files/studies/balance_output.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/study_findings.h"
#include "core/lab/findings/tally_text.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>

namespace honest_figures_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

ScenarioPtr diceless(std::string_view picture, const Overrides& more = {})
{
    return scenarioFrom(picture, Overrides{"rules.hitRoll=always"} + more);
}

// Whoever strikes first wins. With movement 2, classic walks into reach of b; with 1 or 4 it strikes first.
ScenarioPtr standOff(const Overrides& more = {})
{
    return diceless("A....b", Overrides{"all.stats.health=4", "A.stats.movement=1", "b.stats.movement=2"} + more);
}

Dial dial(const ScenarioPtr& scenario, std::string_view text)
{
    return parseDial(scenario->source(), text).value();
}

} // namespace

class HonestFiguresTest : public QObject {
    Q_OBJECT

private slots:
    void priceIsTheFallenAndTheHealthLeft()
    {
        const Tally tally = runBatch(*diceless("Ab.C", {"C.wounds=10"}), {.runs = 3});
        QCOMPARE(tally.meanFallen(), 1.0);
        QCOMPARE(tally.meanHealthLeft(), 0.1);
        QCOMPARE(Tally().meanFallen(), std::nullopt);
    }

    void oneBattlePlayedManyTimesHasNoInterval()
    {
        const ScenarioPtr scenario = diceless("A..b");
        const Tally tally = measure(*scenario, {.runs = 50}, Depth::Details).value();
        QVERIFY(tally.areAllAlike());
        VERIFY_CONTAINS(toText(*scenario, tally, 1), "50 battles, seed 1, and every one the same");
        QVERIFY(toText(*scenario, tally, 1).find('(') == std::string::npos);
        VERIFY_CONTAINS(toText({outcomeSection(*scenario, tally, 1)}), "100.0% (every battle the same)");
        const QJsonObject json = jsonOf(toJson(*scenario, tally, 1));
        QVERIFY(json["identical"].toBool() && json["winRate"]["party"]["low"].toDouble() > 0.9);
    }

    void certainWinByManyRoutesKeepsItsInterval()
    {
        const Tally tally = runBatch(*scenarioFrom("Ab", {"rules.baseHitChance=60", "b.weapon.power=0"}), {.runs = 50});
        QCOMPARE(toText(tally.winRate(SideId{})), "100.0% (92.9-100.0)");
        QVERIFY(!runBatch(*diceless("Ab"), {.runs = 1}).areAllAlike());
    }

    void everyStudySaysWhenItsBattlesAreOne()
    {
        const ScenarioPtr scenario = diceless("Ab");
        const ScenarioPtr harder = diceless("Ab", {"b.stats.health=20"});
        const Study study{.runs = 20};
        const Dial health = dial(scenario, "units.b.stats.health=10:20:10");
        const std::array<Mission, 2> missions{{{"one", scenario}, {"two", harder}}};
        const Comparison comparison = compare(*scenario, *harder, study).value();
        for (const Findings& findings :
             {findingsOf(*scenario, runSweep(*scenario, {health}, study).value()),
              findingsOf(*scenario, tune(*scenario, {{health}}, study).value()),
              findingsOf(checkMissions(missions, study).value()), findingsOf(comparison, missions, 0, std::nullopt)})
            VERIFY_CONTAINS(toText(findings), "(every battle the same)");
        QCOMPARE(findingsOf(comparison, missions, 0, std::nullopt).front().title,
                 "Difference: -100 (one battle against one)");
    }

    void betterStatWithWorseOddsIsThePlayersQuirk()
    {
        const Comparison found = compare(*standOff(), *standOff({"A.stats.movement=2"}), {.runs = 50}).value();
        QCOMPARE(found.difference.rate, -1);
        const QJsonObject json = jsonOf(toJson(found, std::nullopt, 1));
        QVERIFY(json["quirk"].toBool());
        QCOMPARE(json["quirkMessage"].toString(),
                 "Changing A's stats.movement from 1 to 2 should help the party, yet its odds fall. That is probably a "
                 "quirk of classic, and not of the encounter. Try a stronger player, such as practised.");
        QVERIFY(compare(*standOff({"A.stats.movement=2"}), *standOff(), {.runs = 50}).value().quirk);
    }

    void onlyAChangeThatFavoursOneSideHasASign()
    {
        const auto isQuirk = [](const Overrides& changes) {
            return quirkBetween(*standOff(), *standOff(changes), false).has_value();
        };
        QVERIFY(isQuirk({"A.stats.movement=2", "b.wounds=1", "name=Another"}));
        QVERIFY(isQuirk({"A.cooldownMs=500"}));
        QVERIFY(!isQuirk({"b.stats.movement=3"}));
        QVERIFY(!isQuirk({"A.stats.movement=2", "b.stats.health=9"}));
        QVERIFY(!isQuirk({"all.stats.health=9"}));
        QVERIFY(!isQuirk({"A.stats.movement=2", "A.at=1,0"}));
        QVERIFY(!isQuirk({"A.stats.movement=2", "rules.diagonals=true"}));
    }

    void sweepTuneAndSensitivityFlagTheQuirk()
    {
        const ScenarioPtr scenario = standOff();
        const Study study{.runs = 50};
        const Dial movement = dial(scenario, "units.A.stats.movement=1:4");
        const Dial health = dial(scenario, "units.A.stats.health=3:5");
        QVERIFY(quirkOf(*scenario, runSweep(*scenario, {movement}, study).value()));
        QVERIFY(quirkOf(*scenario, runSweep(*scenario, {movement, health}, study).value()));
        QVERIFY(quirkOf(*scenario, runSweep(*scenario, {health, movement}, study).value()));
        QVERIFY(!quirkOf(*scenario, runSweep(*scenario, {dial(scenario, "units.b.stats.health=1:9")}, study).value()));
        VERIFY_CONTAINS(toText(findingsOf(*scenario, tune(*scenario, {{movement}}, study).value())), "the wrong sign");

        const ScenarioPtr nearer = standOff({"A.stats.movement=2"});
        const auto ranking = rankInfluences(*nearer, std::vector{movement.path}, study).value();
        VERIFY_CONTAINS(toText(findingsOf(*nearer, ranking)), "quirk of classic");
        const Chart chart = findingsOf(*nearer, ranking).front().chart.value();
        QCOMPARE(chart.series.back().name, "The wrong sign");
        QCOMPARE(chart.series.back().data.at(0).value, -100);
        QCOMPARE(chart.series.at(1).data.at(0).value, 0);
    }

    void legendLeavesOutAWrongSignThatIsNotDrawn()
    {
        const ScenarioPtr scenario = standOff({"A.stats.movement=2"});
        Influence plain =
            rankInfluences(*scenario, std::vector<std::string>{"units.b.stats.health"}, {.runs = 20})->front();
        plain.comparison.change = {0.5, 0.4, 0.6};
        plain.comparison.quirk.reset();
        std::vector<Influence> ranking(13, plain);
        ranking.back().comparison.quirk = Quirk{};
        QCOMPARE(findingsOf(*scenario, ranking).front().chart.value().series.size(), 2U);
        ranking.erase(ranking.begin());
        QCOMPARE(findingsOf(*scenario, ranking).front().chart.value().series.size(), 3U);
    }

    void sweepAndTuneSayHowTheyPractised()
    {
        const auto check = [](const ScenarioPtr& scenario, AiProfile player, bool practises) {
            const Dial health = dial(scenario, "units.A.stats.health=3:4");
            const Study study{.runs = 20, .player = player};
            const auto says = [](const Findings& findings, std::string_view words) {
                return findings.front().note.find(words) != std::string::npos;
            };
            QCOMPARE(says(findingsOf(*scenario, runSweep(*scenario, {health}, study).value()), "each other's plans"),
                     practises);
            QCOMPARE(says(findingsOf(*scenario, tune(*scenario, {{health}}, study).value()), "practised afresh"),
                     practises);
        };
        check(standOff(), AiProfile::Tactician, false);
        check(standOff(), AiProfile::Practised, true);
        check(standOff({"b.ai=practised"}), AiProfile::Tactician, true);
        check(standOff({"A.ai=practised"}), AiProfile::Tactician, false);
    }

    void linksOfTheLadderNameTheirPlayer()
    {
        const ScenarioPtr scenario = scenarioFrom("A.b", {"rules.baseHitChance=60"});
        const Study study{.runs = 60};
        const std::vector<SkillLevel> levels = measureDifficulty(*scenario, study).value();
        const Table table = findingsOf(*scenario, levels).front().table.value();
        QCOMPARE(table.rows.size(), 4U);
        for (std::size_t row = 0; row < levels.size(); ++row) {
            const Link link = table.rows[row][2].link.value();
            Study linked = study;
            linked.player = link.player;
            QCOMPARE(
                findRuns(*linked.ready(scenario).value(), study.options(), std::get<Figure>(link.which), 60).size(),
                levels[row].tally.wins[1]);
        }
    }

    void linkOfAPractisedInfluenceHoldsWhatWasPlayed()
    {
        const ScenarioPtr scenario = scenarioFrom("A.b", {"rules.baseHitChance=60"});
        const Study study{.runs = 60, .player = AiProfile::Practised};
        const auto ranking = rankInfluences(*scenario, std::vector<std::string>{"units.b.stats.health"}, study).value();
        const Link link = findingsOf(*scenario, ranking).front().table.value().rows[0][2].link.value();
        QCOMPARE(link.played->unit(UnitId{1}).spec.stats.health, 11);
        QVERIFY(runBatch(*link.played, study.options()) == ranking.front().comparison.tally);
    }
};

} // namespace honest_figures_test

SANDTABLE_SUITE(honest_figures_test, HonestFiguresTest)
#include "honest_figures_test.moc"
