#include "core/rules/actions/strikes.h"
#include "core/rules/objectives/objectives.h"
#include "core/rules/perception/sight.h"
#include "core/wording/plot_text.h"
#include "core/wording/warnings.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace terrain_and_goals_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

bool isRealTime()
{
    QFETCH_GLOBAL(QString, clock);
    return clock == "realTime";
}

// The sign ~ is a terrain called own, and b is idle.
Fight fightOn(std::string_view picture, const Overrides& overrides)
{
    return Fight(picture,
                 Overrides{isRealTime() ? "rules.clock=realTime" : "rules.clock=turns", "terrain.own.glyph=~",
                           "b.ai=idle", "rules.maxHitChance=100"}
                     + overrides);
}

// Gives A an order, and lets it be carried out.
void order(Fight& fight, const std::string& line)
{
    fight.play(isRealTime() || fight.battle().activeUnit() ? line : "next;" + line);
    if (isRealTime())
        fight.coast(1000);
}

// A round under the turn clock, or a second in real time, in which nobody does anything.
void pass(Fight& fight, int measures)
{
    const std::int64_t end = countOf(fight.state().tick) + std::int64_t{measures} * (isRealTime() ? 20 : 10);
    while (!fight.battle().isOver() && countOf(fight.state().tick) < end) {
        const std::optional<UnitId> unit = fight.battle().activeUnit();
        fight.play(unit ? std::string("end ") + fight.letter(*unit) : "next");
    }
}

EndReason reasonOf(const Fight& fight)
{
    return fight.state().outcome.value().reason;
}

} // namespace

/// Each test runs under both clocks.
class TerrainAndGoalsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data();
    void moveCostSlows();
    void waterStopsFeetButNotArrows();
    void smokeStopsArrowsButNotFeet();
    void coverLowersTheHitChance();
    void harmfulTilesWoundOnEntry();
    void defeatAllWaitsForTheLast();
    void defeatingTheNamedUnitWins();
    void losingTheProtectedUnitLoses();
    void survivingWins();
    void reachingTheZoneWins();
    void holdingStartsOverWhenContested();
    void allAndAnyCombine();
    void waveArrivesOnTime();
    void waveTimedForTheOtherClockIsWarnedOf();
    void waveAnswersAKnockOut();
    void waveAnswersAZone();
    void waveKeepsItsSideInTheFight();
    void targetStrikesBack();
    void partyDeploysOnlyInItsZoneAndOnlyFirst();
    void danglingNamesAreErrors();
};

void TerrainAndGoalsTest::initTestCase_data()
{
    QTest::addColumn<QString>("clock");
    QTest::newRow("turns") << "turns";
    QTest::newRow("realTime") << "realTime";
}

void TerrainAndGoalsTest::moveCostSlows()
{
    Fight plain = fightOn("A~~....b", {});
    Fight slow = fightOn("A~~....b", {"terrain.own.moveCost=3"});
    order(plain, "move A 3 0");
    QCOMPARE(plain.draw(), ".~~A...b");
    if (isRealTime()) {
        order(slow, "move A 3 0");
        QCOMPARE(slow.draw(), ".~A....b");
    } else {
        QCOMPARE(slow.reach('A'), "A*~....b");
    }
}

void TerrainAndGoalsTest::waterStopsFeetButNotArrows()
{
    Fight fight = fightOn("A~b", {"terrain.own.blocksMovement=true", "A.weapon.maxRange=2"});
    order(fight, "attack A b");
    QCOMPARE(fight.unit('b').wounds, 4);
    QCOMPARE(fight.check("move A 1 0"), Refusal::Wall);
}

void TerrainAndGoalsTest::smokeStopsArrowsButNotFeet()
{
    Fight fight = fightOn("A~b", {"terrain.own.blocksSight=true", "A.weapon.maxRange=2"});
    fight.play("next");
    QCOMPARE(fight.check("attack A b"), Refusal::NoLineOfSight);
    order(fight, "move A 1 0");
    QCOMPARE(fight.draw(), ".Ab");
    QVERIFY(canSee(fight.world(), fight.cell({2, 0}), fight.cell({1, 0})));
}

void TerrainAndGoalsTest::coverLowersTheHitChance()
{
    Fight fight = fightOn("A~b", {"terrain.own.cover=30", "rules.hitRoll=single"});
    QCOMPARE(forecast(fight.world(), fight.id('A'), fight.id('b')).hitChance.percent, 100);
    fight.play("place b 1 0;force hit");
    order(fight, "attack A b");
    QCOMPARE(fight.eventsOfKind<Hit>().at(0).chance.percent, 70);
}

void TerrainAndGoalsTest::harmfulTilesWoundOnEntry()
{
    Fight fight = fightOn("A~~.b", {"terrain.own.damage=3"});
    order(fight, "move A 3 0");
    QCOMPARE(fight.unit('A').wounds, 6);

    Fight fatal = fightOn("A~~.b", {"terrain.own.damage=5"});
    order(fatal, "move A 3 0");
    QCOMPARE(fatal.result(), "foes");
}

void TerrainAndGoalsTest::defeatAllWaitsForTheLast()
{
    Fight fight = fightOn("A.bc", {"objectives.clear.kind=defeatAll"});
    fight.play("ko b");
    QCOMPARE(objectiveText(fight.world(), 0), "Defeat all (1 left)");
    fight.play("ko c");
    QCOMPARE(reasonOf(fight), EndReason::ObjectiveMet);
}

void TerrainAndGoalsTest::defeatingTheNamedUnitWins()
{
    Fight fight = fightOn("Ab.c", {"objectives.boss.kind=defeat", "objectives.boss.unit=b", "b.stats.health=4"});
    order(fight, "attack A b");
    QCOMPARE(fight.result(), "party");
    QVERIFY(!fight.isKnockedOut('c'));
}

void TerrainAndGoalsTest::losingTheProtectedUnitLoses()
{
    Fight fight = fightOn("AC..b", {"objectives.ward.kind=protect", "objectives.ward.unit=C"});
    pass(fight, 2);
    QCOMPARE(fight.result(), "unfinished");
    fight.play("ko C");
    QCOMPARE(fight.result(), "foes");
    QCOMPARE(reasonOf(fight), EndReason::ObjectiveFailed);
}

void TerrainAndGoalsTest::survivingWins()
{
    Fight fight =
        fightOn("A..b", {"objectives.last.kind=survive", "objectives.last.rounds=3", "objectives.last.seconds=3"});
    pass(fight, 2);
    QCOMPARE(objectiveText(fight.world(), 0), isRealTime() ? "Survive (2 of 3 s)" : "Survive (1 of 3 rounds)");
    pass(fight, 5);
    QCOMPARE(fight.result(), "party");
    QCOMPARE(isRealTime() ? countOf(fight.state().tick) : fight.state().turnsBegun, isRealTime() ? 60 : 6);
}

void TerrainAndGoalsTest::reachingTheZoneWins()
{
    const Overrides goal{"zones.gate.tiles=2,0", "objectives.out.kind=reach", "objectives.out.zone=gate"};
    Fight anybody = fightOn("A...b/C....", goal);
    order(anybody, "move A 2 0");
    QCOMPARE(anybody.result(), "party");

    Fight another = fightOn("A...b/C....", goal + Overrides{"objectives.out.unit=C"});
    order(another, "move A 2 0");
    QCOMPARE(another.result(), "unfinished");
    another.play("ko C");
    QCOMPARE(another.result(), "foes");
}

void TerrainAndGoalsTest::holdingStartsOverWhenContested()
{
    Fight fight = fightOn("A..b",
                          {"zones.hill.tiles=0,0 1,0", "objectives.hold.kind=hold", "objectives.hold.zone=hill",
                           "objectives.hold.rounds=3", "objectives.hold.seconds=3"});
    pass(fight, 2);
    fight.play("place b 1 0");
    QCOMPARE(fight.state().progress.at(0), 0);
    fight.play("place b 3 0");
    pass(fight, 2);
    QCOMPARE(fight.result(), "unfinished");
    pass(fight, 1);
    QCOMPARE(fight.result(), "party");
}

void TerrainAndGoalsTest::allAndAnyCombine()
{
    const Overrides goals{"objectives.either.kind=any",   "objectives.one.kind=defeat", "objectives.one.unit=b",
                          "objectives.one.partOf=either", "objectives.two.kind=defeat", "objectives.two.unit=c",
                          "objectives.two.partOf=either", "objectives.top.kind=defeat", "objectives.top.unit=d"};
    Fight fight = fightOn("A.bcde", goals);
    fight.play("ko c");
    QCOMPARE(fight.result(), "unfinished");
    fight.play("ko d");
    QCOMPARE(fight.result(), "party");

    Fight loose = fightOn("A.bcde", goals + Overrides{"rules.objectivesNeeded=any"});
    loose.play("ko c");
    QCOMPARE(loose.result(), "party");
}

void TerrainAndGoalsTest::waveArrivesOnTime()
{
    Fight fight = fightOn("A.b.c", {"waves.late.rounds=2", "waves.late.seconds=2", "c.wave=late"});
    pass(fight, 1);
    QCOMPARE(fight.check("ko c"), Refusal::UnitAway);
    fight.play("place b 4 0");
    pass(fight, 1);
    QCOMPARE(fight.eventsOfKind<Arrived>().at(0).to, (Tile{3, 0}));
}

void TerrainAndGoalsTest::waveTimedForTheOtherClockIsWarnedOf()
{
    const Overrides late{"waves.late.rounds=2", "c.wave=late"};
    QCOMPARE(linesOf(playWarnings(*scenarioFrom("A.b.c", late))), "");
    VERIFY_CONTAINS(linesOf(playWarnings(*scenarioFrom("A.b.c", late + Overrides{"rules.clock=realTime"}))),
                    "waves.late.seconds: its wait is given in rounds");
}

void TerrainAndGoalsTest::waveAnswersAKnockOut()
{
    Fight fight = fightOn("A.bdc", {"waves.late.after=knockedOut", "waves.late.unit=b", "c.wave=late"});
    pass(fight, 2);
    QVERIFY(fight.world().isAway(fight.id('c')));
    fight.play("ko b");
    pass(fight, 1);
    QVERIFY(fight.world().isStanding(fight.id('c')));
}

void TerrainAndGoalsTest::waveAnswersAZone()
{
    Fight fight = fightOn(
        "A..bc", {"zones.trap.tiles=1,0", "waves.late.after=zoneEntered", "waves.late.zone=trap", "c.wave=late"});
    order(fight, "move A 1 0");
    pass(fight, 1);
    QVERIFY(fight.world().isStanding(fight.id('c')));
}

void TerrainAndGoalsTest::waveKeepsItsSideInTheFight()
{
    Fight fight = fightOn("A.b.c", {"waves.late.after=sideDown", "c.wave=late"});
    fight.play("ko b");
    pass(fight, 1);
    QCOMPARE(fight.result(), "unfinished");
    fight.play("ko c");
    QCOMPARE(fight.result(), "party");
}

void TerrainAndGoalsTest::targetStrikesBack()
{
    const auto woundsOfA = [](std::string_view picture, const Overrides& more) {
        Fight fight = fightOn(picture, Overrides{"rules.counterAttacks=true", "A.weapon.maxRange=3"} + more);
        order(fight, "attack A b");
        return fight.unit('A').wounds;
    };
    QCOMPARE(woundsOfA("Ab", {}), 4);
    QCOMPARE(woundsOfA("A..b", {}), 0);
    QCOMPARE(woundsOfA("Ab", {"b.counters=false"}), 0);
    QCOMPARE(woundsOfA("Ab.c", {"b.stats.health=4"}), 0);
}

void TerrainAndGoalsTest::partyDeploysOnlyInItsZoneAndOnlyFirst()
{
    Fight fight = fightOn("AC...b", {"zones.camp.tiles=0,0 1,0 2,0", "zones.camp.startFor=party"});
    QCOMPARE(fight.check("deploy A 3 0"), Refusal::OutsideStartZone);
    fight.play("deploy A 1 0;deploy C 2 0");
    QCOMPARE(fight.draw(), ".AC..b");
    fight.play("next");
    if (!isRealTime())
        fight.play("end A");
    QCOMPARE(fight.check("deploy A 0 0"), Refusal::TooLateToDeploy);
}

void TerrainAndGoalsTest::danglingNamesAreErrors()
{
    VERIFY_CONTAINS(errorsIn("Ab", {"objectives.x.kind=defeat", "objectives.x.unit=z"}), "objectives.x.unit");
    VERIFY_CONTAINS(errorsIn("Ab", {"objectives.x.kind=any", "objectives.x.partOf=x"}), "a part of itself");
    VERIFY_CONTAINS(errorsIn("Ab", {"b.wave=none"}), "a name from waves");
    VERIFY_CONTAINS(errorsIn("A~b", {}), "map.rows[0]");
    VERIFY_CONTAINS(errorsIn("Ab", {"terrain.x.glyph=."}), "which stands for floor");
}

} // namespace terrain_and_goals_test

SANDTABLE_SUITE(terrain_and_goals_test, TerrainAndGoalsTest)
#include "terrain_and_goals_test.moc"
