#include "core/lab/batches/batch.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/missions.h"
#include "tests/support/suites.h"

namespace good_sense_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Timeline played(std::string_view picture, const Overrides& overrides)
{
    QFETCH_GLOBAL(QString, clock);
    Overrides all{"all.ai=tactician", "rules.hitRoll=always", "rules.clock=" + clock.toStdString()};
    all.insert(all.end(), overrides.begin(), overrides.end());
    return playBattle(scenarioFrom(picture, all), {});
}

bool isWon(const Timeline& timeline)
{
    return timeline.head().state().outcome.value().winner == timeline.scenario().party();
}

const UnitState& endOf(const Timeline& timeline, std::string_view id)
{
    return timeline.head().world().unit(timeline.scenario().findUnit(id).value());
}

bool wasSeen(const Timeline& timeline)
{
    return std::ranges::any_of(timeline.events(),
                               [](const Event& event) { return std::holds_alternative<BecameHostile>(event.what); });
}

} // namespace

/// What tactician must not do, under each clock.
class GoodSenseTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("clock");
        QTest::newRow("turns") << "turns";
        QTest::newRow("realTime") << "realTime";
    }

    void goesRoundGroundThatWouldKillIt()
    {
        std::string bank;
        for (int row = 0; row < 14; ++row)
            bank += "...!!../";
        const Overrides atOnce{"terrain.lava.damage=99"};
        const Overrides inTwoSteps{"terrain.lava.damage=6"};
        const Overrides byATrigger{"terrain.lava.triggers=step(effects = [damage(amount = 99; to = self)])"};
        const Overrides toAnExit{"terrain.lava.damage=99", "rules.objective=reachExit", "x.hostile=false"};
        for (Overrides overrides : {atOnce, inTwoSteps, byATrigger, toAnExit}) {
            overrides.insert(overrides.begin(), {"terrain.lava.glyph=!", "x.ai=idle", "A.stats.health=10"});
            const Timeline timeline = played("A..!!>x/" + bank + ".......", overrides);
            QVERIFY2(isWon(timeline) && endOf(timeline, "A").wounds == 0, overrides.back().c_str());
        }
    }

    void walksToWhereItCanShootAcrossWater()
    {
        const Overrides river{"terrain.water.glyph=~", "terrain.water.blocksMovement=true", "A.weapon.maxRange=4",
                              "x.ai=idle"};
        QVERIFY(isWon(played("A......~.x", river)));
        QVERIFY(isWon(played(".A#....~.x/..#....~../..#....~../.......~..", river)));
    }

    void fightsForAZoneThatBothStandIn()
    {
        const Timeline timeline = played(
            "A.........x",
            {"zones.hill.tiles=2,0 3,0 4,0 5,0 6,0 7,0 8,0", "objectives.king.kind=hold", "objectives.king.zone=hill"});
        QVERIFY(timeline.head().state().outcome.value().winner && endOf(timeline, "x").wounds > 0);
    }

    void fightsWhenABodyLiesOnTheExit()
    {
        QVERIFY(isWon(
            played("A......>/.x....../y.......",
                   {"rules.objective=reachExit", "x.at=7,0", "x.wounds=999", "y.hostile=false", "y.weapon.power=1"})));
    }

    void staysPutWhenItNeedOnlyLast()
    {
        const Timeline timeline =
            played("A..........x", {"objectives.last.kind=survive", "x.ai=Guard, Attack", "x.guardRadius=0"});
        QVERIFY(isWon(timeline));
        QCOMPARE(endOf(timeline, "x").wounds, 0);
    }

    void doesNotStandAndBeShot()
    {
        // The body is on the only tile that x could strike from this turn, and no other brings it nearer.
        const Timeline timeline = played("....../.ABx../......",
                                         {"A.stats.movement=0", "A.weapon.power=2", "A.weapon.maxRange=6",
                                          "B.wounds=999", "x.stats.health=40", "x.stats.movement=2"});
        QVERIFY(endOf(timeline, "A").wounds > 0);
    }

    void goesRoundWhatASentrySees()
    {
        const std::string_view rooms = "A.........>/.####.####./.####x####./.#########./...........";
        const Overrides sentry{"rules.objective=reachExit", "x.hostile=false", "x.hostileOnSight=true", "x.facing=up",
                               "A.stats.movement=1"};
        const Timeline timeline = played(rooms, sentry);
        QVERIFY(isWon(timeline) && !wasSeen(timeline));
        Overrides blunt = sentry;
        blunt.emplace_back("A.ai=classic");
        QVERIFY(wasSeen(played(rooms, blunt)));
    }

    void letsAPatrolGoBy()
    {
        const std::string_view crossing = "#####x#####/#####.#####/#####.#####/#####.#####/A.........>/#####.#####/"
                                          "#####.#####/#####.#####/#####.#####/#####.#####";
        const Overrides patrol{"rules.objective=reachExit", "x.hostile=false", "x.hostileOnSight=true",
                               "x.patrol=5,9 5,0",          "x.sightRange=3",  "x.stats.movement=2"};
        const Timeline timeline = played(crossing, patrol);
        QVERIFY(isWon(timeline) && !wasSeen(timeline));
        QVERIFY(wasSeen(played(crossing, patrol + Overrides{"A.ai=classic"})));
    }

    void generatedMissionsDoNotStall()
    {
        QFETCH_GLOBAL(QString, clock);
        for (std::uint64_t seed = 1; seed <= 150; ++seed) {
            const ScenarioPtr scenario = compiled(generatedMission(seed));
            const World start(*scenario, {});
            // Across a wall, a shot hangs on where the other side happens to wander.
            const bool canMeet = start.canWalkTo(UnitId{}, start.cellOf(scenario->unitIds().back()));
            if (canMeet && scenario->isRealTime() == (clock == "realTime"))
                QVERIFY2(!stalledNeedlessly(playBattle(scenario, {}).head()), std::to_string(seed).c_str());
        }
    }
};

} // namespace good_sense_test

SANDTABLE_SUITE(good_sense_test, GoodSenseTest)
#include "good_sense_test.moc"
