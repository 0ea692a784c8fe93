#include "core/rules/perception/hostility.h"
#include "core/wording/npc_text.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/suites.h"

#include <algorithm>
#include <string>
#include <vector>

namespace hostility_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

bool isRealTime()
{
    QFETCH_GLOBAL(QString, clock);
    return clock == "realTime";
}

// The hero A only does as it is told, and the guard g starts calm.
Fight guarded(std::string_view picture, Overrides overrides = {})
{
    overrides.insert(overrides.begin(),
                     {isRealTime() ? "rules.clock=realTime" : "rules.clock=turns", "all.stats.health=100", "A.ai=idle",
                      "g.hostile=false"});
    return Fight(picture, overrides);
}

// A round is one of the guard's turns, or ten seconds: the same share of a search under either clock.
void playRounds(Fight& fight, int rounds)
{
    if (isRealTime()) {
        fight.wait(10'000 * rounds);
        return;
    }
    Controllers controllers(fight.timeline().scenario());
    for (int round = 0; round < rounds; ++round) {
        fight.timeline().playOn(controllers, [&](const Battle& now) { return now.activeUnit() == fight.id('g'); });
        fight.timeline().playOn(controllers, [&](const Battle& now) { return now.activeUnit() != fight.id('g'); });
    }
}

// A attacks, and the blow lands.
void punch(Fight& fight, const std::string& roll = "hit")
{
    fight.play("force " + roll + (isRealTime() ? "" : "; next") + "; attack A g");
    if (isRealTime())
        fight.coast(500);
}

std::optional<Refusal> refusalToStrike(Fight fight)
{
    fight.play("next");
    return fight.check("attack A g");
}

Alert alertOf(const Fight& fight)
{
    return fight.unit('g').mind.alert;
}

Tile placeOf(const Fight& fight)
{
    return fight.world().tileOf(fight.id('g'));
}

bool hasVisited(const Fight& fight, Tile tile)
{
    return std::ranges::count(fight.eventsOfKind<Moved>(), tile, &Moved::to) > 0;
}

// The guard has seen A at 3,0, and A has then vanished into the closet at the far end.
Fight afterLosingSight(Overrides overrides = {})
{
    overrides.insert(overrides.begin(), {"g.hostileOnSight=true", "g.facing=right"});
    Fight fight = guarded("g..A....#.", overrides);
    fight.play("next; place A 9 0");
    if (!isRealTime())
        fight.play("end A");
    return fight;
}

} // namespace

/// The rules that the clocks share. Each test runs under both.
class HostilityTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data();
    void calmUnitStandsAtItsPostAndNeverAttacks();
    void calmUnitWalksItsRouteInALoopAndFacesItsLastStep();
    void patrolSkipsAWaypointThatItCannotReach();
    void attackRousesAUnitWhetherItHitsOrMisses();
    void hostileUnitChasesAndAttacksUntilItWins();
    void calmCommandEndsAChase();
    void calmConeIsAThirdOfACircleClippedByWalls();
    void hostileConeIsAWholeCircleOfTwiceTheRange();
    void coneThatIsDrawnIsExactlyWhatRousesAGuard();
    void unitThatLosesSightSearchesTheLastPlaceSeenFirst();
    void searchLastsThreeRoundsAndCalmComesAfterSix();
    void unitThatStartedHostileNeverCalms();
    void sightingEndsASearch();
    void unitThatKnowsTheBoardNeedsNoSight();
    void unitFollowsThroughADoorUnlessItStaysInItsRoom();
    void unitThatStaysInItsRoomWatchesAtTheDoorAndGoesBack();
    void comingBackIntoTheRoomStartsTheChaseAgain();
    void unitThatStaysInItsRoomTakesTheLongWayInside();
    void heroWalksPastACalmGuardToTheExit();
    void heroFightsACalmGuardWhoBarsTheOnlyWay();
    void stepOntoTheExitEndsAFightBeforeTheAttackFromThere();
    void exitIsNoUseToFoesOrUnderAnotherObjective();
    void exactlyZeroHealthIsAKnockOutAndOneIsNot();
    void knockedOutUnitIsNoTargetSeesNothingAndCannotBeRoused();
    void wallsAndStandingUnitsBlockAStrikeButBodiesAndDoorsDoNot();
    void strikeNeedsItsTargetWithinBothRanges();
    void damageFollowsOneFormulaAndLaterHitsLandAfterAKnockOut();
};

void HostilityTest::initTestCase_data()
{
    QTest::addColumn<QString>("clock");
    QTest::newRow("turns") << "turns";
    QTest::newRow("realTime") << "realTime";
}

void HostilityTest::calmUnitStandsAtItsPostAndNeverAttacks()
{
    Fight fight = guarded("Ag.", {"g.facing=left"});
    playRounds(fight, 3);
    QCOMPARE(alertName(fight.world(), fight.id('g')), "calm");
    QCOMPARE(fight.draw(), "Ag.");
    QCOMPARE(fight.unit('A').wounds, 0);
}

void HostilityTest::calmUnitWalksItsRouteInALoopAndFacesItsLastStep()
{
    Fight fight = guarded("A#g...", {"g.patrol=5,0 2,0"});
    playRounds(fight, 4);
    std::vector<int> ends;
    for (const Moved& step : fight.eventsOfKind<Moved>())
        if (step.to.x == 2 || step.to.x == 5)
            ends.push_back(step.to.x);
    ends.resize(4);
    QCOMPARE(ends, std::vector({5, 2, 5, 2}));
    const Moved last = fight.eventsOfKind<Moved>().back();
    QCOMPARE(fight.unit('g').facing, (Tile{last.to.x > last.from.x ? 1 : -1, 0}));
}

void HostilityTest::patrolSkipsAWaypointThatItCannotReach()
{
    Fight fight = guarded("A.#g..+.", {"g.patrol=1,0 7,0 5,0 3,0", "g.staysInRoom=true"});
    playRounds(fight, 5);
    QVERIFY(hasVisited(fight, {5, 0}) && hasVisited(fight, {3, 0}));
}

void HostilityTest::attackRousesAUnitWhetherItHitsOrMisses()
{
    for (const std::string roll : {"hit", "miss"}) {
        Fight fight = guarded("Ag");
        punch(fight, roll);
        QCOMPARE(fight.unit('g').wounds, roll == "hit" ? 4 : 0);
        QCOMPARE(fight.eventsOfKind<BecameHostile>(), std::vector({BecameHostile{fight.id('g'), Cause::Attack}}));
        QCOMPARE(alertOf(fight), Alert::Chasing);
    }
}

void HostilityTest::hostileUnitChasesAndAttacksUntilItWins()
{
    Fight fight = guarded("A.......g");
    fight.play("hostile g");
    fight.playOut();
    QCOMPARE(fight.draw(), "Ag.......");
    QCOMPARE(fight.result(), "foes");
}

void HostilityTest::calmCommandEndsAChase()
{
    Fight fight = guarded("A.......g");
    fight.play("hostile g; calm g");
    playRounds(fight, 3);
    QCOMPARE(fight.draw(), "A.......g");
}

void HostilityTest::calmConeIsAThirdOfACircleClippedByWalls()
{
    const Fight open = guarded("A......../....g..../........./.........");
    QCOMPARE(open.draw(cellsInCone(open.world(), open.id('g'))), "A......../....*..../...***.../.*******.");
    const Fight far = guarded("Ag.......", {"g.facing=right"});
    QCOMPARE(far.draw(cellsInCone(far.world(), far.id('g'))), "A*******.");
    const Fight walled = guarded("Ag..#....", {"g.facing=right"});
    QCOMPARE(walled.draw(cellsInCone(walled.world(), walled.id('g'))), "A***#....");
}

void HostilityTest::hostileConeIsAWholeCircleOfTwiceTheRange()
{
    Fight fight = guarded("...g.............A");
    fight.play("hostile g");
    QCOMPARE(fight.draw(cellsInCone(fight.world(), fight.id('g'))), "****************.A");
}

void HostilityTest::coneThatIsDrawnIsExactlyWhatRousesAGuard()
{
    for (const std::string facing : {"down", "left", "up", "right"}) {
        const Fight start = guarded("A............./....#........./......g..#..../............../.....#......../"
                                    "..............",
                                    {"g.hostileOnSight=true", "g.facing=" + facing});
        const std::vector<Cell> cone = cellsInCone(start.world(), start.id('g'));
        for (const Cell cell : start.world().grid().openCells()) {
            Fight fight = start;
            const Tile tile = start.world().grid().tileAt(cell);
            if (fight.timeline().submit(Place{fight.id('A'), tile}))
                continue;
            fight.play("next");
            QVERIFY2(fight.world().isHostile(fight.id('g')) == std::ranges::binary_search(cone, cell),
                     toText(tile).c_str());
        }
    }
}

void HostilityTest::unitThatLosesSightSearchesTheLastPlaceSeenFirst()
{
    Fight fight = afterLosingSight();
    playRounds(fight, 1);
    QCOMPARE(alertOf(fight), Alert::Searching);
    QVERIFY(hasVisited(fight, {3, 0}));
    VERIFY_CONTAINS(alertReason(fight.world(), fight.id('g')), "lost sight of its opponent at 3,0");
}

void HostilityTest::searchLastsThreeRoundsAndCalmComesAfterSix()
{
    Fight fight = afterLosingSight();
    playRounds(fight, 3);
    QCOMPARE(alertOf(fight), Alert::Searching);
    playRounds(fight, 1);
    QCOMPARE(alertName(fight.world(), fight.id('g')), "calming down");
    playRounds(fight, 1);
    QCOMPARE(alertOf(fight), Alert::Wary);
    playRounds(fight, 2);
    QCOMPARE(fight.eventsOfKind<Calmed>().size(), 1U);
    QCOMPARE(placeOf(fight), (Tile{0, 0}));
    QCOMPARE(fight.unit('g').facing, (Tile{1, 0}));
}

void HostilityTest::unitThatStartedHostileNeverCalms()
{
    Fight fight = afterLosingSight({"g.hostile=true", "g.awareness=sight"});
    playRounds(fight, 10);
    QCOMPARE(alertOf(fight), Alert::Wary);
}

void HostilityTest::sightingEndsASearch()
{
    Fight fight = afterLosingSight();
    playRounds(fight, 1);
    fight.play("place A 7 0");
    playRounds(fight, 1);
    QCOMPARE(alertOf(fight), Alert::Chasing);
}

void HostilityTest::unitThatKnowsTheBoardNeedsNoSight()
{
    Fight fight = guarded("A#g/.#./...", {"g.hostile=true"});
    QVERIFY(cellsInCone(fight.world(), fight.id('g')).empty());
    fight.playOut();
    QCOMPARE(fight.result(), "foes");
}

void HostilityTest::unitFollowsThroughADoorUnlessItStaysInItsRoom()
{
    Fight fight = guarded("g..+...A");
    fight.play("hostile g");
    playRounds(fight, 3);
    QVERIFY(hasVisited(fight, {6, 0}));
}

void HostilityTest::unitThatStaysInItsRoomWatchesAtTheDoorAndGoesBack()
{
    Fight fight = guarded("g.A+....", {"g.staysInRoom=true"});
    fight.play("hostile g; next; place A 7 0");
    playRounds(fight, 2);
    QCOMPARE(alertName(fight.world(), fight.id('g')), "watching the door");
    QCOMPARE(fight.draw(), "..g+...A");
    playRounds(fight, 3);
    QCOMPARE(alertOf(fight), Alert::Wary);
    QCOMPARE(fight.draw(), "g..+...A");
}

void HostilityTest::comingBackIntoTheRoomStartsTheChaseAgain()
{
    for (const int roundsAway : {2, 5}) {
        Fight fight = guarded("g..../...A./##+##/...../.....", {"g.staysInRoom=true"});
        fight.play("hostile g; next; place A 2 4");
        playRounds(fight, roundsAway);
        QVERIFY(alertOf(fight) != Alert::Chasing);
        fight.play("place A 4 0; force hit");
        playRounds(fight, 2);
        QCOMPARE(alertOf(fight), Alert::Chasing);
        QVERIFY(fight.unit('A').wounds > 0);
    }
}

void HostilityTest::unitThatStaysInItsRoomTakesTheLongWayInside()
{
    Fight fight =
        guarded("g+.+./.###./.#A#./.###./.....", {"g.staysInRoom=true", "g.patrol=4,0 0,0", "g.stats.movement=12"});
    playRounds(fight, 1);
    QVERIFY(hasVisited(fight, {4, 0}));
}

void HostilityTest::heroWalksPastACalmGuardToTheExit()
{
    Fight fight = guarded("A....>/..g...", {"A.ai=classic", "rules.objective=reachExit"});
    fight.playOut();
    QCOMPARE(fight.result(), "party");
    QCOMPARE(fight.state().outcome.value().reason, EndReason::ExitReached);
    QCOMPARE(alertOf(fight), Alert::Calm);
}

void HostilityTest::heroFightsACalmGuardWhoBarsTheOnlyWay()
{
    Fight fight = guarded("A..g.>", {"A.ai=classic", "A.weapon.power=50", "rules.objective=reachExit"});
    fight.playOut();
    QVERIFY(fight.isKnockedOut('g'));
}

void HostilityTest::stepOntoTheExitEndsAFightBeforeTheAttackFromThere()
{
    Fight fight = guarded("A.>g",
                          {"A.ai=classic", "g.hostile=true", "g.ai=idle", "g.wounds=99", "A.lunge=0", "A.chaseStop=0",
                           "rules.objective=reachExit"});
    fight.playOut();
    QCOMPARE(fight.state().outcome.value().reason, EndReason::ExitReached);
}

void HostilityTest::exitIsNoUseToFoesOrUnderAnotherObjective()
{
    Fight foe = guarded("A.>g", {"rules.objective=reachExit"});
    foe.play("place g 2 0; next");
    QCOMPARE(foe.result(), "unfinished");
    Fight hero = guarded("A.>g");
    hero.play("place A 2 0; next");
    QCOMPARE(hero.result(), "unfinished");
}

void HostilityTest::exactlyZeroHealthIsAKnockOutAndOneIsNot()
{
    for (const int health : {3, 4, 5}) {
        Fight fight = guarded("Ag", {"g.stats.health=" + std::to_string(health)});
        punch(fight);
        QCOMPARE(fight.world().healthLeft(fight.id('g')), std::max(0, health - 4));
        QCOMPARE(fight.result(), health <= 4 ? "party" : "unfinished");
        QCOMPARE(fight.eventsOfKind<BecameHostile>().size(), health <= 4 ? 0U : 1U);
    }
}

void HostilityTest::knockedOutUnitIsNoTargetSeesNothingAndCannotBeRoused()
{
    Fight fight = guarded("Ag#h", {"g.wounds=100", "g.hostileOnSight=true", "g.facing=left"});
    fight.play("next");
    QCOMPARE(fight.check("attack A g"), Refusal::TargetKnockedOut);
    QCOMPARE(fight.check("move A 1 0"), Refusal::Occupied);
    QCOMPARE(fight.check("hostile g"), Refusal::UnitKnockedOut);
    QCOMPARE(fight.check("heal g 5"), Refusal::UnitKnockedOut);
    QVERIFY(cellsInCone(fight.world(), fight.id('g')).empty());
    QCOMPARE(alertOf(fight), Alert::Calm);
}

void HostilityTest::wallsAndStandingUnitsBlockAStrikeButBodiesAndDoorsDoNot()
{
    const std::string bow = "A.weapon.maxRange=3";
    QCOMPARE(refusalToStrike(guarded("A#g", {bow})), Refusal::NoLineOfSight);
    QCOMPARE(refusalToStrike(guarded("Ahg", {bow})), Refusal::NoLineOfSight);
    QCOMPARE(refusalToStrike(guarded("Ahg", {bow, "h.wounds=100"})), std::nullopt);
    QCOMPARE(refusalToStrike(guarded("A+g", {bow})), std::nullopt);
}

void HostilityTest::strikeNeedsItsTargetWithinBothRanges()
{
    const Overrides bow{"A.weapon.minRange=2", "A.weapon.maxRange=3"};
    QCOMPARE(refusalToStrike(guarded("Ag", bow)), Refusal::TooNear);
    QCOMPARE(refusalToStrike(guarded("A.g", bow)), std::nullopt);
    QCOMPARE(refusalToStrike(guarded("A..g", bow)), std::nullopt);
    QCOMPARE(refusalToStrike(guarded("A...g", bow)), Refusal::TooFar);
}

void HostilityTest::damageFollowsOneFormulaAndLaterHitsLandAfterAKnockOut()
{
    Fight fight = guarded("Ag",
                          {"A.stats.physicalPower=6", "A.weapon.multiplier=1.5", "A.weapon.hits=2", "g.stats.courage=8",
                           "g.stats.health=10"});
    fight.play("force hit");
    punch(fight);
    QCOMPARE(fight.unit('g').wounds, 26);
    QCOMPARE(fight.eventsOfKind<KnockedOut>().size(), 1U);
}

} // namespace hostility_test

SANDTABLE_SUITE(hostility_test, HostilityTest)
#include "hostility_test.moc"
