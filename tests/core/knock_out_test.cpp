#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/rules/actions/strikes.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/suites.h"

namespace knock_out_test {

using namespace sandtable;
using namespace sandtable::test;

class KnockOutTest : public QObject {
    Q_OBJECT

private slots:
    void unitFallsWhenWoundsReachItsHealth();
    void woundsMayPassHealthButHealthShownStopsAtZero();
    void fallingEmptiesTheTimerAtOnce();
    void unitThatStartsFallenHasAnEmptyTimer();
    void fallenUnitGainsNoTimer();
    void fallenUnitNeverGetsATurn();
    void fallenUnitTakesNoOrders();
    void fallenUnitsComeLastInListOrder();
    void fallenUnitHasNoTicksUntilReady();
    void fallenOpponentCanBeWalkedThrough();
    void nobodyMayStopOnAFallenUnit();
    void fallenUnitDoesNotBlockAShot();
    void fallenUnitCannotBeAttacked();
    void onlyRevivalCanTargetAFallenUnit();
    void aiDoesNotFinishAFallenUnit();
    void aiDoesNotWalkOverToFinishAFallenUnit();
    void aiDoesNotAttackAFallenUnitThoughItIsNearest();
    void aiDoesNotWalkTowardAFallenUnit();
    void aiStopsShortOfAFallenUnit();
    void aiWalksThroughFallenUnits();
    void aiNeverStrikesAUnitThatHasFallen();
    void unitThatFallsInItsOwnTurnKeepsItsMoveAndLosesTheRest();
    void attackerFinishesItsTurnAfterItsTargetFalls();
    void laterHitsStillLandAfterTheFirstFellsTheTarget();
    void laterHitsLandBeforeTheBattleEnds();
    void revivedUnitStandsWithAnEmptyTimer();
    void revivedUnitBlocksAndCanBeStruckAgain();
    void partyWinsWhenEveryFoeHasFallen();
    void partyLosesWhenAllOfItHasFallen();
    void lastOfThreeSidesStandingWins();
    void battleIsOverAtTheStartWhenASideHasFallen();
    void fallenUnitIsStillFallenInASavedEncounter();
    void fallenUnitIsStillFallenInASavedBattle();
};

void KnockOutTest::unitFallsWhenWoundsReachItsHealth()
{
    Fight fight("A.bc");
    fight.play("damage b 9");
    QVERIFY(!fight.isKnockedOut('b'));
    QVERIFY(fight.eventsOfKind<KnockedOut>().empty());
    fight.play("damage b 1");
    QVERIFY(fight.isKnockedOut('b'));
    QCOMPARE(fight.eventsOfKind<KnockedOut>(), std::vector{KnockedOut{fight.id('b')}});
}

void KnockOutTest::woundsMayPassHealthButHealthShownStopsAtZero()
{
    Fight fight("A.bc");
    fight.play("damage b 25");
    QCOMPARE(fight.unit('b').wounds, 25);
    QCOMPARE(fight.world().healthLeft(fight.id('b')), 0);
}

void KnockOutTest::fallingEmptiesTheTimerAtOnce()
{
    Fight fight("Abc", {"b.wounds=9"});
    fight.play("next");
    QCOMPARE(fight.unit('b').timer, 100);
    fight.play("force hit; attack A b");
    QCOMPARE(fight.unit('b').timer, 0);
}

void KnockOutTest::unitThatStartsFallenHasAnEmptyTimer()
{
    const Fight fight("A.bc", {"b.wounds=10", "b.actionTimer=150"});
    QCOMPARE(fight.unit('b').timer, 0);
}

void KnockOutTest::fallenUnitGainsNoTimer()
{
    Fight fight("A.bc", {"b.wounds=10", "b.stats.speed=50"});
    fight.passTurns(5);
    QCOMPARE(countOf(fight.state().tick), 30);
    QCOMPARE(fight.unit('b').timer, 0);
    QCOMPARE(fight.check("set-timer b 100"), Refusal::UnitKnockedOut);
}

void KnockOutTest::fallenUnitNeverGetsATurn()
{
    Fight fight("A.bc", {"b.actionTimer=200", "b.stats.speed=50"});
    fight.play("ko b");
    QCOMPARE(fight.passTurns(6), "AcAcAc");
}

void KnockOutTest::fallenUnitTakesNoOrders()
{
    Fight fight("Ab.c", {"b.wounds=10"});
    fight.play("next");
    for (const char* order : {"move b 2 0", "attack b A", "end b", "delay b"})
        QCOMPARE(fight.check(order), Refusal::UnitKnockedOut);
    QCOMPARE(fight.reach('b'), "Ab.c");
    QCOMPARE(fight.targets('b'), "");
}

void KnockOutTest::fallenUnitsComeLastInListOrder()
{
    Fight fight("zAyBx", {"y.stats.speed=50", "B.stats.speed=0"});
    QCOMPARE(fight.order(), "yAxzB");
    fight.play("ko y; ko A");
    QCOMPARE(fight.order(), "xzBAy");
    fight.play("ko z");
    QCOMPARE(fight.order(), "xBzAy");
}

void KnockOutTest::fallenUnitHasNoTicksUntilReady()
{
    const Fight fight("A.bc", {"b.wounds=10"});
    QCOMPARE(turns::order(fight.world()).back().ticksUntilReady, std::nullopt);
}

void KnockOutTest::fallenOpponentCanBeWalkedThrough()
{
    Fight fight("Ab...c");
    fight.play("next");
    QCOMPARE(fight.check("move A 2 0"), Refusal::OutOfReach);
    fight.play("ko b");
    QCOMPARE(fight.reach('A'), "Ab**.c");
    QCOMPARE(fight.battle().reach(fight.id('A')).pathTo(fight.cell({2, 0}))[1], fight.unit('b').at);
    fight.play("move A 2 0");
    QCOMPARE(fight.draw(), ".bA..c");
}

void KnockOutTest::nobodyMayStopOnAFallenUnit()
{
    Fight fight("BAb.c", {"B.wounds=10", "b.wounds=10"});
    fight.play("next");
    QCOMPARE(fight.check("move A 0 0"), Refusal::Occupied);
    QCOMPARE(fight.check("move A 2 0"), Refusal::Occupied);
    QCOMPARE(fight.check("place c 2 0"), Refusal::Occupied);
}

void KnockOutTest::fallenUnitDoesNotBlockAShot()
{
    Fight fight("A.b.c", {"A.weapon.maxRange=4"});
    fight.play("next");
    QCOMPARE(fight.check("attack A c"), Refusal::NoLineOfSight);
    fight.play("ko b");
    QCOMPARE(fight.check("attack A c"), std::nullopt);
    QVERIFY(traceSight(fight.world(), fight.unit('A').at, fight.unit('c').at).blockers.empty());
}

void KnockOutTest::fallenUnitCannotBeAttacked()
{
    Fight fight("bAc/.B.");
    fight.play("next");
    QCOMPARE(fight.targets('A'), "bcB");
    fight.play("ko b; ko B");
    QCOMPARE(fight.targets('A'), "c");
    QCOMPARE(fight.check("attack A b"), Refusal::TargetKnockedOut);
    QCOMPARE(fight.check("attack A B"), Refusal::TargetKnockedOut);
}

void KnockOutTest::onlyRevivalCanTargetAFallenUnit()
{
    const Fight fight("A.bc", {"b.wounds=10"});
    for (const char* command : {"heal b 5", "damage b 1", "ko b"})
        QCOMPARE(fight.check(command), Refusal::UnitKnockedOut);
    QCOMPARE(fight.check("revive b 5"), std::nullopt);
    QCOMPARE(fight.check("revive b 0"), Refusal::BadAmount);
    QCOMPARE(fight.check("revive c 5"), Refusal::UnitNotKnockedOut);
}

void KnockOutTest::aiDoesNotFinishAFallenUnit()
{
    Fight fight("bAc", {"all.wounds=9"});
    QCOMPARE(fight.decision('A'), "Defeat nearby: A attacks b");
    fight.play("ko b");
    QCOMPARE(fight.decision('A'), "Defeat nearby: A attacks c");
}

void KnockOutTest::aiDoesNotWalkOverToFinishAFallenUnit()
{
    Fight fight("b.A..c", {"all.wounds=9"});
    QCOMPARE(fight.decision('A'), "Defeat nearby: A moves to 1,0 and attacks b");
    fight.play("ko b");
    QCOMPARE(fight.decision('A'), "Defeat nearby: A moves to 4,0 and attacks c");
}

void KnockOutTest::aiDoesNotAttackAFallenUnitThoughItIsNearest()
{
    Fight fight("bA.c", {"A.weapon.maxRange=2"});
    QCOMPARE(fight.decision('A'), "Attack nearest: A attacks b");
    fight.play("ko b");
    QCOMPARE(fight.decision('A'), "Attack nearest: A attacks c");
}

void KnockOutTest::aiDoesNotWalkTowardAFallenUnit()
{
    Fight fight("b..A......c");
    QCOMPARE(fight.decision('A'), "Move toward nearest: A moves to 1,0");
    fight.play("ko b");
    QCOMPARE(fight.decision('A'), "Move toward nearest: A moves to 6,0");
}

void KnockOutTest::aiStopsShortOfAFallenUnit()
{
    const Fight fight("A..b..c", {"b.wounds=10"});
    QCOMPARE(fight.decision('A'), "Move toward nearest: A moves to 2,0");
}

void KnockOutTest::aiWalksThroughFallenUnits()
{
    const Fight fight("ABb...c", {"B.wounds=10", "b.wounds=10"});
    QCOMPARE(fight.decision('A'), "Move toward nearest: A moves to 3,0");
}

void KnockOutTest::aiNeverStrikesAUnitThatHasFallen()
{
    Fight fight("A..x/B..y/C..z");
    fight.playOut();
    std::string fallen;
    for (const Event& event : fight.timeline().events()) {
        if (const auto* fall = std::get_if<KnockedOut>(&event.what))
            fallen += fight.letter(fall->unit);
        if (const auto* hit = std::get_if<Hit>(&event.what))
            QCOMPARE(fallen.find(fight.letter(hit->target)), std::string::npos);
    }
    QVERIFY(fallen.size() >= 3);
}

void KnockOutTest::unitThatFallsInItsOwnTurnKeepsItsMoveAndLosesTheRest()
{
    Fight fight("A..b/B...");
    fight.play("next; move A 2 0; ko A");
    QCOMPARE(fight.draw(), "..Ab/B...");
    QCOMPARE(fight.battle().activeUnit(), std::nullopt);
    QCOMPARE(fight.unit('A').timer, 0);
    QCOMPARE(fight.check("attack A b"), Refusal::UnitKnockedOut);
    QCOMPARE(fight.passTurns(2), "bB");
}

void KnockOutTest::attackerFinishesItsTurnAfterItsTargetFalls()
{
    Fight fight("Ab..c", {"b.wounds=9"});
    fight.play("next; force hit; attack A b; move A 3 0");
    QCOMPARE(fight.draw(), ".b.Ac");
}

void KnockOutTest::laterHitsStillLandAfterTheFirstFellsTheTarget()
{
    Fight fight("Ab.c", {"A.weapon.hits=3", "b.wounds=8"});
    fight.play("next; force hit; force miss; force hit; attack A b");
    QCOMPARE(fight.unit('b').wounds, 16);
    QCOMPARE(fight.eventsOfKind<Missed>().size(), 1U);
    QCOMPARE(fight.eventsOfKind<KnockedOut>().size(), 1U);
}

void KnockOutTest::laterHitsLandBeforeTheBattleEnds()
{
    Fight fight("Ab", {"A.weapon.hits=2", "b.wounds=8"});
    fight.play("next; force hit; force hit; attack A b");
    QCOMPARE(fight.unit('b').wounds, 16);
    QVERIFY(std::holds_alternative<Ended>(fight.timeline().events().back().what));
}

void KnockOutTest::revivedUnitStandsWithAnEmptyTimer()
{
    Fight fight("A.bc", {"b.actionTimer=90"});
    fight.play("damage b 30");
    fight.passTurns(1);
    QCOMPARE(fight.order(), "cAb");
    fight.play("revive b 3");
    QCOMPARE(fight.unit('b').wounds, 7);
    QCOMPARE(fight.unit('b').timer, 0);
    QCOMPARE(fight.eventsOfKind<Revived>(), std::vector{Revived{fight.id('b')}});
    QCOMPARE(fight.passTurns(4), "cAbc");
}

void KnockOutTest::revivedUnitBlocksAndCanBeStruckAgain()
{
    Fight fight("Ab.c", {"b.wounds=10", "A.weapon.maxRange=3"});
    QCOMPARE(fight.reach('A'), "Ab*c");
    QCOMPARE(fight.targets('A'), "c");
    fight.play("set-health b 1");
    QCOMPARE(fight.reach('A'), "Ab.c");
    QCOMPARE(fight.targets('A'), "b");
}

void KnockOutTest::partyWinsWhenEveryFoeHasFallen()
{
    Fight fight("AB.cd");
    fight.play("ko B; ko c");
    QCOMPARE(fight.result(), "unfinished");
    fight.play("ko d");
    QCOMPARE(fight.result(), "party");
    QCOMPARE(fight.check("revive d 1"), Refusal::BattleOver);
}

void KnockOutTest::partyLosesWhenAllOfItHasFallen()
{
    Fight fight("AB.c");
    fight.play("ko A; ko B");
    QCOMPARE(fight.result(), "foes");
}

void KnockOutTest::lastOfThreeSidesStandingWins()
{
    Fight fight("A.b.c", {"c.side=wolves"});
    fight.play("ko A");
    QCOMPARE(fight.result(), "unfinished");
    fight.play("ko b");
    QCOMPARE(fight.result(), "wolves");
}

void KnockOutTest::battleIsOverAtTheStartWhenASideHasFallen()
{
    QCOMPARE(Fight("A.b", {"b.wounds=10"}).result(), "party");
    QCOMPARE(Fight("A.b", {"all.wounds=10"}).result(), "draw");
}

void KnockOutTest::fallenUnitIsStillFallenInASavedEncounter()
{
    const std::string saved = writeEncounter(encounterFrom("A.bc", {"b.wounds=12"}));
    QCOMPARE(saved.find("knockedOut"), std::string::npos);
    Diagnostics diagnostics;
    const ScenarioPtr loaded = compiled(readEncounter(saved, diagnostics).value());
    const World world(*loaded, {});
    QVERIFY(world.isKnockedOut(*loaded->findUnit("b")));
    QVERIFY(world.isStanding(*loaded->findUnit("c")));
}

void KnockOutTest::fallenUnitIsStillFallenInASavedBattle()
{
    Fight fight("Ab.c", {"b.wounds=9"});
    fight.play("next; force hit; attack A b");
    Diagnostics diagnostics;
    const Replay loaded = readReplay(writeReplay(fight.timeline()), diagnostics).value();
    QVERIFY(loaded.timeline.head().world().isKnockedOut(fight.id('b')));
    QCOMPARE(loaded.timeline.head().state(), fight.state());
}

} // namespace knock_out_test

SANDTABLE_SUITE(knock_out_test, KnockOutTest)
#include "knock_out_test.moc"
