#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <QTest>
#include <sandtable/sandtable.h>

#include <functional>

namespace library_test {

namespace api = sandtable::api;
using namespace sandtable::test;

namespace {

std::string bridgePath()
{
    return sourcePath("examples/game/bridge.json");
}

api::Encounter bridge(const Words& overrides = {})
{
    return api::Encounter::load(bridgePath(), overrides);
}

QString errorFrom(const std::function<void()>& call)
{
    try {
        call();
    } catch (const api::Error& error) {
        return error.what();
    }
    return "no error";
}

QJsonArray playOut(api::Battle& battle)
{
    QJsonArray events;
    while (!battle.isOver()) {
        battle.advance();
        for (const api::Event& event : battle.takeEvents())
            events.append(jsonOf(event.json));
    }
    return events;
}

} // namespace

/// The public API, which every later release must keep: add to these tests, and never change one to suit the code.
class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    void encounterIsReadWithItsOverridesAndWarnings()
    {
        const api::Encounter encounter = bridge({"units.orc.stats.speed=0"});
        QCOMPARE(encounter.name(), "The Bridge");
        QCOMPARE(encounter.rows(), (Words{"..##..", "......", "..##.."}));
        QVERIFY(!encounter.isRealTime());
        QCOMPARE(encounter.warnings().size(), 1U);
        QVERIFY(bridge().warnings().empty());
        QCOMPARE(api::version(), SANDTABLE_VERSION);
    }

    void badInputThrowsAndNamesTheFault()
    {
        QVERIFY(errorFrom([] { api::Encounter::load("absent.json"); }).contains("absent.json"));
        QVERIFY(errorFrom([] { bridge({"units.orc.at=2,0"}); }).contains("units[1].at"));
        QVERIFY(errorFrom([] { bridge().winRate("elves", 10); }).contains("elves"));
        QVERIFY(errorFrom([] { bridge().winRate("party", 0); }).contains("at least one"));
        QVERIFY(errorFrom([] { api::Battle(bridge()).reach("ork"); }).contains("ork"));
        QVERIFY(errorFrom([] { api::Battle::restore("{"); }).contains("JSON"));
    }

    void storyIsRefusedByName()
    {
        QVERIFY(
            errorFrom([] { api::Encounter::load(sourcePath("resources/samples/night-desk.json")); }).contains("Ink"));
        const std::string fight = contentsOf(sourcePath("tests/compatibility/version-1/saved.fight.json"));
        QVERIFY(errorFrom([&] { api::Battle::restore(fight); }).contains("Ink"));
    }

    void oddsAreThoseOfTheCommandLine()
    {
        const api::Odds odds = bridge().winRate("foes", 300, 7);
        const QJsonObject batch = jsonFrom({"batch", bridgePath(), "--runs", "300", "--seed", "7"});
        QCOMPARE(batch["winRate"]["foes"].toObject(),
                 (QJsonObject{{"rate", odds.rate}, {"low", odds.low}, {"high", odds.high}}));
    }

    void battleIsThatOfTheCommandLineUnderEitherClock()
    {
        for (const std::string clock : {"rules.clock=turns", "rules.clock=realTime"}) {
            api::Battle battle(bridge({clock}), 5);
            const QJsonObject run = jsonFrom({"run", bridgePath(), "--seed", "5", "--set", clock});
            QVERIFY(!battle.winner());
            QCOMPARE(playOut(battle), run["events"].toArray());
            QCOMPARE(battle.winner().value_or(""), run["winner"].toString().toStdString());
            battle.advance();
            QVERIFY(battle.takeEvents().empty());
        }
    }

    void gameAsksWhatAUnitCanDoAndGivesItsOrders()
    {
        api::Battle battle(bridge());
        QVERIFY(!battle.activeUnit());
        battle.advance();
        QCOMPARE(battle.activeUnit().value().id, "ada");
        const std::vector<api::Tile> reach = battle.reach("ada");
        QCOMPARE(reach.size(), 7U);
        QCOMPARE(std::pair(reach[4].x, reach[4].y), std::pair(3, 1));
        QVERIFY(battle.targets("ada").empty());
        battle.takeEvents();

        QVERIFY(!battle.command("move ada 3 1"));
        QCOMPARE(battle.takeEvents().at(0).to.value().x, 3);
        QCOMPARE(battle.targets("ada"), Words{"orc"});
        const api::Forecast odds = battle.forecast("ada", "orc");
        QCOMPARE(std::tuple(odds.hitChance, odds.criticalChance, odds.minDamage, odds.maxDamage),
                 std::tuple(0.8, 0.0, 6, 6));

        QVERIFY(!battle.command("force hit"));
        QVERIFY(!battle.command("attack ada orc"));
        const api::Event hit = battle.takeEvents().at(1);
        QCOMPARE((Words{hit.type, hit.unit, hit.target}), (Words{"hit", "ada", "orc"}));
        QCOMPARE(std::pair(hit.tick, hit.amount), (std::pair<std::int64_t, std::int64_t>(10, 6)));
        QVERIFY(hit.text.starts_with("Ada"));
        const api::Unit orc = battle.units().at(1);
        QCOMPARE((Words{orc.id, orc.name, orc.side}), (Words{"orc", "Orc", "foes"}));
        QCOMPARE(std::tuple(orc.at.x, orc.at.y, orc.healthLeft, orc.health, orc.isStanding),
                 std::tuple(4, 1, 12, 18, true));

        QVERIFY(!battle.command("ko orc"));
        QVERIFY(!battle.units().at(1).isStanding);
        QCOMPARE(battle.winner().value(), "party");
    }

    void refusedCommandChangesNothing()
    {
        api::Battle battle(bridge());
        battle.advance();
        const std::string before = battle.save();
        for (const char* line : {"", "dance", "move ada", "move \"ada", "move ada 2 0", "attack ada orc", "end orc"})
            QVERIFY2(!battle.command(line).value_or("").empty(), line);
        QCOMPARE(battle.save(), before);
    }

    void playersUnitGetsNoOrdersFromTheAiInRealTime()
    {
        api::Battle battle(bridge({"rules.clock=realTime", "units.orc.ai=idle"}));
        const auto tickForASecond = [&] {
            for (int tick = 0; tick < 20; ++tick)
                battle.advance("ada");
        };
        tickForASecond();
        QCOMPARE(battle.units().at(0).at.x, 0);
        QVERIFY(battle.reach("ada").empty());
        QVERIFY(!battle.command("move ada 3 1"));
        tickForASecond();
        QCOMPARE(battle.units().at(0).at.x, 3);
        QCOMPARE(battle.targets("ada"), Words{"orc"});
    }

    void restoredBattleGoesOnAsTheOriginalDoes()
    {
        api::Battle original(bridge(), 3);
        for (int step = 0; step < 6; ++step)
            original.advance();
        original.takeEvents();
        const std::string saved = original.save();
        api::Battle restored = api::Battle::restore(saved);
        QCOMPARE(restored.encounter().name(), "The Bridge");
        QVERIFY(!restored.isOver());
        QCOMPARE(playOut(restored), playOut(original));

        const std::string tampered = replaced(saved, R"("speed": 11)", R"("speed": 30)");
        QVERIFY(errorFrom([&] { api::Battle::restore(tampered); }).contains("differs"));
    }

    void actionsResourcesAndOutcomesCanBeAsked()
    {
        const ScratchFolder folder;
        const std::string path = folder.write("bridge.json",
                                              replaced(contentsOf(bridgePath()), R"("version": 1)",
                                                       R"("version": 2, "resources": {"arrows": {"max": 2}})"));
        api::Battle battle(api::Encounter::load(
            path, {"units.ada.weapons=bow(power = 4; maxRange = 5; costs = [action = 1; arrows = 1])"}));
        battle.advance("ada");
        const api::Action bow = battle.actions("ada").at(1);
        QVERIFY(bow.name == "bow" && bow.isWeapon && bow.isReady && bow.maxRange == 5);
        QCOMPARE(bow.costs.at("arrows"), 1);
        const api::Outcomes shot = battle.outcomes("attack ada orc bow");
        QVERIFY(shot.isExact);
        QCOMPARE(shot.health.at("orc").at(14), 0.8);
        QCOMPARE(shot.health.at("orc").at(18), 0.2);
        QVERIFY(!battle.command("attack ada orc bow"));
        const api::Resource arrows = battle.resources("ada").back();
        QVERIFY(arrows.name == "arrows" && arrows.left == 1 && arrows.max == 2);
        QVERIFY(errorFrom([&] { battle.outcomes("attack ada orc sling"); }).contains("sling"));
    }

    void gameCanDrawHexesHeightsAndEdges()
    {
        const ScratchFolder folder;
        const api::Encounter encounter = api::Encounter::load(folder.write("hill.json", R"({
            "format": "sandtable-encounter", "version": 2,
            "map": {"grid": "hexOddRows", "rows": ["...", "..."], "heights": ["001", "000"],
                    "edges": {"window": [[0, 0, 1, 0]]}},
            "units": [{"id": "ada", "side": "party", "at": [0, 0], "facing": "downRight", "stats": {"movement": 2}},
                      {"id": "orc", "side": "foes", "at": [2, 1]}]})"));
        QCOMPARE(encounter.grid(), "hexOddRows");
        QCOMPARE(encounter.neighbours({0, 1}).size(), 3U);
        QCOMPARE(encounter.heightAt({2, 0}), 1);
        QCOMPARE(encounter.edges().at(0).kind, "window");
        const api::Battle battle(encounter);
        QCOMPARE(battle.units().front().facing, "downRight");
        QCOMPARE(battle.reach("ada").size(), 3U);
        QCOMPARE(battle.movesLeft("ada"), (std::vector{0, 1, 0}));
        QCOMPARE(bridge().grid(), "square");
        QCOMPARE(api::Battle(encounter).units().front().size, 1);
    }

    void formulaThatFailsInPlayThrows()
    {
        const api::Encounter encounter = bridge({"rules.formulas.damage=6 + 0 / (target.wounds - 6)"});
        api::Battle battle(encounter);
        QVERIFY(errorFrom([&] { playOut(battle); }).contains("rules.formulas.damage"));
        QVERIFY(battle.isOver());
        QVERIFY(errorFrom([&] { encounter.winRate("party", 10); }).contains("rules.formulas.damage"));
    }
};

} // namespace library_test

SANDTABLE_SUITE(library_test, LibraryTest)
#include "library_test.moc"
