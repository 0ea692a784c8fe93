#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/suites.h"

namespace turn_structure_test {

using namespace sandtable;
using namespace sandtable::test;

class TurnStructureTest : public QObject {
    Q_OBJECT

private slots:
    void sidesTakeTurnsWhateverTheirSpeed();
    void aSideChoosesWhoActs();
    void initiativeIsRolledOnce();
    void theStripAlwaysNamesWhoActsNext();
    void diagonalStepsNeverCutACorner();
    void distanceFollowsTheMeasure();
};

void TurnStructureTest::sidesTakeTurnsWhateverTheirSpeed()
{
    Fight fight("bA.dC", {"rules.turnOrder=sides", "b.stats.speed=99", "C.stats.speed=0"});
    QCOMPARE(fight.passTurns(8), "ACbdACbd");
    QCOMPARE(fight.eventsOfKind<RoundStarted>().size(), 2U);
}

void TurnStructureTest::aSideChoosesWhoActs()
{
    Fight fight("AC.b", {"rules.turnOrder=sides"});
    fight.play("next");
    QCOMPARE(fight.check("activate b"), Refusal::CannotActivate);
    fight.play("activate C;end C;next");
    QCOMPARE(fight.order(), "AbC");
    QCOMPARE(fight.check("activate C"), Refusal::CannotActivate);
}

void TurnStructureTest::initiativeIsRolledOnce()
{
    Fight fight("AbCd",
                {"rules.turnOrder=initiative", "rules.formulas.initiative=1d6 + unit.speed", "d.stats.speed=40",
                 "C.stats.speed=30", "A.stats.speed=20"});
    QCOMPARE(fight.passTurns(8), "dCAbdCAb");

    int firsts = 0;
    const ScenarioPtr even = scenarioFrom("Ab", {"rules.turnOrder=initiative"});
    for (std::uint64_t run = 0; run < 2000; ++run)
        firsts += turns::nextToAct(World(*even, {1, run})).unit == UnitId{} ? 1 : 0;
    // A also takes the ties, which makes 52.5%.
    QVERIFY(firsts > 970 && firsts < 1130);
}

void TurnStructureTest::theStripAlwaysNamesWhoActsNext()
{
    for (const std::string order : {"timer", "sides", "initiative"}) {
        Fight fight("AbCdE", {"rules.turnOrder=" + order, "b.stats.speed=17", "C.stats.speed=7"});
        for (int turn = 0; turn < 30; ++turn) {
            const char shown = fight.order().front();
            fight.play("next");
            QCOMPARE(fight.letter(fight.battle().activeUnit().value()), shown);
            const std::string delay = std::string("delay ") + shown;
            fight.play(turn % 4 == 1 && !fight.check(delay) ? delay : std::string("end ") + shown);
            if (turn == 9 || turn == 15)
                fight.play(turn == 9 ? "ko d" : "revive d 1");
        }
    }
}

void TurnStructureTest::diagonalStepsNeverCutACorner()
{
    QCOMPARE(Fight(".#.b/.A../....", {"rules.diagonals=true", "A.stats.movement=1"}).reach('A'), ".#.b/*A*./***.");
}

void TurnStructureTest::distanceFollowsTheMeasure()
{
    const auto targets = [](const std::string& measure) {
        return Fight("A.../..b./..../...c", {"A.weapon.maxRange=2", "rules.distance=" + measure}).targets('A')
            + Fight("A.../..../..b./...c", {"A.weapon.maxRange=2", "rules.distance=" + measure}).targets('A');
    };
    QCOMPARE(targets("manhattan"), "");
    QCOMPARE(targets("euclidean"), "b");
    QCOMPARE(targets("chebyshev"), "bb");
}

} // namespace turn_structure_test

SANDTABLE_SUITE(turn_structure_test, TurnStructureTest)
#include "turn_structure_test.moc"
