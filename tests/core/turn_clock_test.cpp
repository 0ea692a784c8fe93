#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/suites.h"

namespace turn_clock_test {

using namespace sandtable;
using namespace sandtable::test;

class TurnClockTest : public QObject {
    Q_OBJECT

private slots:
    void eachTickAddsSpeedUntilSomebodyIsReady();
    void noTickRunsWhileSomebodyIsReady();
    void twiceTheSpeedGivesTwiceTheTurns();
    void orderIsByTicksUntilReadyRoundedUp();
    void unitReadyForAWholeTickGoesBeforeOneJustReady();
    void nameOrderIgnoresAsciiCaseThenFollowsTheList();
    void readyTiesGoByNameOrByHighestTimer();
    void highestTimerIgnoresHowLongAUnitHasBeenReady();
    void firstUnitInTheOrderIsTheOneWhoActs();
    void activeUnitStaysFirstWhateverTheTimers();
    void unitOfSpeedZeroComesLastAmongTheStanding();
    void unitOfSpeedZeroThatIsReadyActsOnce();
    void turnIsOneMoveAndOneActionInEitherOrder();
    void onlyTheActiveUnitTakesOrders();
    void endingATurnEmptiesTheTimer();
    void delayLeavesTheTimerHalfFull();
    void delayComesOnlyBeforeMovingOrActing();
    void readyAndDelayTimersCanBeTuned();
    void moveCanBeTakenBackUntilTheUnitActs();
    void moveCannotBeTakenBackOntoAnotherUnit();
    void battleIsADrawAtTheTurnLimit();
    void lastTurnBeforeTheLimitCanStillWinAndIsCounted();
    void battleIsADrawAtOnceWhenNobodyCanAct();
};

void TurnClockTest::eachTickAddsSpeedUntilSomebodyIsReady()
{
    Fight fight("A.b", {"A.stats.speed=7", "b.stats.speed=12"});
    fight.play("next");
    QCOMPARE(countOf(fight.state().tick), 9);
    QCOMPARE(fight.unit('A').timer, 63);
    QCOMPARE(fight.unit('b').timer, 108);
    QCOMPARE(fight.battle().activeUnit(), fight.id('b'));
}

void TurnClockTest::noTickRunsWhileSomebodyIsReady()
{
    Fight fight("A.bc");
    QCOMPARE(fight.passTurns(3), "Abc");
    QCOMPARE(countOf(fight.state().tick), 10);
}

void TurnClockTest::twiceTheSpeedGivesTwiceTheTurns()
{
    QCOMPARE(Fight("A.b", {"b.stats.speed=20"}).passTurns(6), "bAbbAb");
}

void TurnClockTest::orderIsByTicksUntilReadyRoundedUp()
{
    const Fight fight("A.bc", {"A.stats.speed=33", "b.stats.speed=34", "c.actionTimer=99"});
    QCOMPARE(fight.order(), "cbA");
    const std::vector<turns::OrderEntry> order = turns::order(fight.world());
    QCOMPARE(order[0].ticksUntilReady, 1);
    QCOMPARE(order[1].ticksUntilReady, 3);
    QCOMPARE(order[2].ticksUntilReady, 4);
}

void TurnClockTest::unitReadyForAWholeTickGoesBeforeOneJustReady()
{
    QCOMPARE(Fight("A.b", {"A.actionTimer=100", "b.actionTimer=109"}).order(), "Ab");
    const Fight fight("A.b", {"A.actionTimer=100", "b.actionTimer=110"});
    QCOMPARE(fight.order(), "bA");
    QCOMPARE(turns::order(fight.world()).front().ticksUntilReady, 0);
}

void TurnClockTest::nameOrderIgnoresAsciiCaseThenFollowsTheList()
{
    const Fight fight("DcbAe", {"D.name=bo", "c.name=Zed", "b.name=BO", "A.name=\u00C1da", "e.name=ann"});
    QCOMPARE(fight.order(), "eDbcA");
}

void TurnClockTest::readyTiesGoByNameOrByHighestTimer()
{
    Fight byName("A.bc", {"b.actionTimer=5", "c.actionTimer=5"});
    QCOMPARE(byName.order(), "Abc");
    QCOMPARE(byName.passTurns(3), "Abc");

    Fight byTimer("A.cb", {"b.actionTimer=5", "c.actionTimer=5", "rules.readyTies=highestTimer"});
    QCOMPARE(byTimer.order(), "bcA");
    QCOMPARE(byTimer.passTurns(3), "bcA");
}

void TurnClockTest::highestTimerIgnoresHowLongAUnitHasBeenReady()
{
    Overrides overrides{"A.actionTimer=105", "A.stats.speed=1", "b.actionTimer=120", "b.stats.speed=50"};
    QCOMPARE(Fight("A.b", overrides).passTurns(1), "A");
    overrides.emplace_back("rules.readyTies=highestTimer");
    QCOMPARE(Fight("A.b", overrides).passTurns(1), "b");
}

void TurnClockTest::firstUnitInTheOrderIsTheOneWhoActs()
{
    for (const char* ties : {"rules.readyTies=name", "rules.readyTies=highestTimer"}) {
        Fight fight("AB.cd", {ties, "A.stats.speed=7", "B.stats.speed=13", "c.stats.speed=26", "d.stats.speed=51"});
        for (int turn = 0; turn < 100; ++turn) {
            const std::string first = fight.order().substr(0, 1);
            QCOMPARE(fight.passTurns(1), first);
        }
    }
}

void TurnClockTest::activeUnitStaysFirstWhateverTheTimers()
{
    Fight fight("A.b");
    fight.play("next; set-timer b 500");
    QCOMPARE(fight.order(), "Ab");
}

void TurnClockTest::unitOfSpeedZeroComesLastAmongTheStanding()
{
    Fight fight("A.bcd", {"A.stats.speed=0", "A.actionTimer=99", "b.wounds=10", "d.stats.speed=1"});
    QCOMPARE(fight.order(), "cdAb");
    QCOMPARE(turns::order(fight.world())[2].ticksUntilReady, std::nullopt);
    QCOMPARE(fight.passTurns(3), "ccc");
}

void TurnClockTest::unitOfSpeedZeroThatIsReadyActsOnce()
{
    Fight fight("Z.bc", {"Z.stats.speed=0", "Z.actionTimer=500", "b.actionTimer=100"});
    QCOMPARE(fight.passTurns(5), "bZbcb");
}

void TurnClockTest::turnIsOneMoveAndOneActionInEitherOrder()
{
    Fight fight("A.b./....");
    fight.play("next; move A 1 0");
    QCOMPARE(fight.check("move A 0 0"), Refusal::AlreadyMoved);
    fight.play("attack A b");
    QCOMPARE(fight.check("attack A b"), Refusal::AlreadyActed);
    fight.play("end A; next; attack b A; move b 3 1");
    QCOMPARE(fight.draw(), ".A../...b");
}

void TurnClockTest::onlyTheActiveUnitTakesOrders()
{
    Fight fight("A.b");
    QCOMPARE(fight.check("end A"), Refusal::NotItsTurn);
    fight.play("next");
    QCOMPARE(fight.check("move b 1 0"), Refusal::NotItsTurn);
    QCOMPARE(fight.check("next"), Refusal::TurnInProgress);
    QCOMPARE(fight.battle().check(Attack{fight.id('A'), UnitId{2}}), Refusal::NoSuchUnit);
}

void TurnClockTest::endingATurnEmptiesTheTimer()
{
    Fight fight("A.b", {"A.actionTimer=170"});
    fight.play("next; end A");
    QCOMPARE(fight.unit('A').timer, 0);
}

void TurnClockTest::delayLeavesTheTimerHalfFull()
{
    Fight fight("A.b");
    fight.play("next; delay A");
    QCOMPARE(fight.unit('A').timer, 50);
    QCOMPARE(fight.passTurns(2), "bA");
    QCOMPARE(countOf(fight.state().tick), 15);
}

void TurnClockTest::delayComesOnlyBeforeMovingOrActing()
{
    Fight fight("A.b");
    fight.play("next; move A 1 0");
    QCOMPARE(fight.check("delay A"), Refusal::AlreadyMoved);
    fight.play("end A; next; attack b A");
    QCOMPARE(fight.check("delay b"), Refusal::AlreadyActed);
}

void TurnClockTest::readyAndDelayTimersCanBeTuned()
{
    Fight fight("A.b", {"rules.readyTimer=40", "rules.delayTimer=30"});
    fight.play("next; delay A");
    QCOMPARE(countOf(fight.state().tick), 4);
    QCOMPARE(fight.unit('A').timer, 30);
}

void TurnClockTest::moveCanBeTakenBackUntilTheUnitActs()
{
    Fight fight("A..b");
    fight.play("next");
    QCOMPARE(fight.check("take-back A"), Refusal::NoMoveToTakeBack);
    const State before = fight.state();
    fight.play("move A 1 0; take-back A");
    QCOMPARE(fight.state(), before);
    fight.play("move A 2 0; attack A b");
    QCOMPARE(fight.check("take-back A"), Refusal::AlreadyActed);
}

void TurnClockTest::moveCannotBeTakenBackOntoAnotherUnit()
{
    Fight fight("A..b");
    fight.play("next; move A 1 0; place b 0 0");
    QCOMPARE(fight.check("take-back A"), Refusal::Occupied);
}

void TurnClockTest::battleIsADrawAtTheTurnLimit()
{
    Fight fight("A#b");
    fight.playOut();
    QCOMPARE(fight.state().outcome, (Outcome{std::nullopt, EndReason::TurnLimit}));
    QCOMPARE(fight.state().turnsBegun, 1000);
}

void TurnClockTest::lastTurnBeforeTheLimitCanStillWinAndIsCounted()
{
    Fight fight("Ab", {"rules.turnLimit=3", "b.wounds=9"});
    fight.passTurns(2);
    fight.play("next; force hit; attack A b");
    QCOMPARE(fight.result(), "party");
    QCOMPARE(fight.state().turnsBegun, 3);
}

void TurnClockTest::battleIsADrawAtOnceWhenNobodyCanAct()
{
    Fight fight("Ab", {"all.stats.speed=0"});
    fight.playOut();
    QCOMPARE(fight.state().outcome, (Outcome{std::nullopt, EndReason::NobodyCanAct}));
    QCOMPARE(fight.state().turnsBegun, 0);
    QCOMPARE(countOf(fight.state().tick), 0);
}

} // namespace turn_clock_test

SANDTABLE_SUITE(turn_clock_test, TurnClockTest)
#include "turn_clock_test.moc"
