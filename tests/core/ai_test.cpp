#include "core/wording/decision_text.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/suites.h"

namespace ai_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// The reason for each behaviour, in the order they were tried.
std::vector<std::string> reasons(const Fight& fight)
{
    const Explanation explanation = fight.explain('A');
    std::vector<std::string> lines;
    lines.reserve(explanation.trials.size());
    for (const Trial& trial : explanation.trials)
        lines.push_back(reasonFor(fight.world(), explanation, trial));
    return lines;
}

std::string tieBreakOf(const Fight& fight)
{
    return tieBreak(fight.world(), fight.explain('A').chosenTrial());
}

std::string whyNotAt(const Fight& fight, Tile tile)
{
    return whyNot(fight.battle(), fight.explain('A'), tile);
}

} // namespace

class AiTest : public QObject {
    Q_OBJECT

private slots:
    void finishingComesBeforeAttackingTheNearest();
    void targetIsFinishableOnlyByOneHit();
    void firstFinishableTargetInScanOrderIsTaken();
    void unitLeavesANeighbourToFinishAnother();
    void finishingMoveEndsAsNearAsItCan();
    void finishingMovesTieByReachOrderThenScanOrder();
    void finishingMoveNeedsARouteToTheTarget();
    void unitThatHasMovedFinishesOnlyFromWhereItIs();
    void unitBlocksItsOwnSightFromATileItOnlyConsiders();
    void nearestTargetIsByWalkDistance();
    void equallyNearTargetsTieByHitChanceThenScanOrder();
    void targetsWithNoRouteTie();
    void alliesAreNeverStruck();
    void everyOtherSideIsAnOpponent();
    void approachTiesByHitChanceThenHealthThenReachOrder();
    void tileBetweenTwoOpponentsCountsTheFirstInTheList();
    void unitMovesEvenWhenAlreadyAdjacent();
    void unitDecidesAgainAfterMoving();
    void fighterFindsItsWayOutOfAUShapedWall();
    void idleUnitDoesNothing();
    void explanationSaysWhyEachBehaviourPassedOrWasChosen();
    void explanationSaysWhatIsSpent();
    void explanationSaysWhyAUnitCannotClose();
    void candidatesAreListedBestFirstWithTheirFigures();
    void tieBreakNamesTheFigureThatDecided();
    void whyNotAnswersForEveryKindOfTile();
    void whyNotAnswersForEveryKindOfUnit();
    void whyNotSaysThatAFinishFromHereComesFirst();
    void whyNotSaysWhenAFinishLacksOnlyARoute();
};

void AiTest::finishingComesBeforeAttackingTheNearest()
{
    QCOMPARE(Fight("bA.c", {"A.weapon.maxRange=2", "c.wounds=6"}).decision('A'), "Defeat nearby: A attacks c");
    QCOMPARE(Fight("bA.c", {"A.weapon.maxRange=2", "c.wounds=5"}).decision('A'), "Attack nearest: A attacks b");
}

void AiTest::targetIsFinishableOnlyByOneHit()
{
    QCOMPARE(Fight("Ab", {"A.weapon.hits=5"}).decision('A'), "Attack nearest: A attacks b");
}

void AiTest::firstFinishableTargetInScanOrderIsTaken()
{
    QCOMPARE(Fight(".b./cA./.d.", {"all.wounds=9"}).decision('A'), "Defeat nearby: A attacks c");
    QCOMPARE(Fight(".b./.Ac/.d.", {"all.wounds=9"}).decision('A'), "Defeat nearby: A attacks b");
}

void AiTest::unitLeavesANeighbourToFinishAnother()
{
    QCOMPARE(Fight("bA..c", {"c.wounds=9"}).decision('A'), "Defeat nearby: A moves to 3,0 and attacks c");
}

void AiTest::finishingMoveEndsAsNearAsItCan()
{
    const Fight fight("A....b", {"A.weapon.maxRange=4", "b.wounds=9"});
    QCOMPARE(fight.decision('A'), "Defeat nearby: A moves to 3,0 and attacks b");
}

void AiTest::finishingMovesTieByReachOrderThenScanOrder()
{
    QCOMPARE(Fight("A./.b", {"b.wounds=9"}).decision('A'), "Defeat nearby: A moves to 0,1 and attacks b");
    QCOMPARE(Fight("#b/A./#c", {"all.wounds=9"}).decision('A'), "Defeat nearby: A moves to 1,1 and attacks b");
}

void AiTest::finishingMoveNeedsARouteToTheTarget()
{
    const Fight fight("A.#/##b", {"A.weapon.maxRange=2", "b.wounds=9"});
    QCOMPARE(fight.decision('A'), "End the turn: A ends the turn");
}

void AiTest::unitThatHasMovedFinishesOnlyFromWhereItIs()
{
    Fight fight("A...b", {"b.wounds=9"});
    fight.play("next; move A 1 0");
    QCOMPARE(fight.decision('A'), "End the turn: A ends the turn");
}

void AiTest::unitBlocksItsOwnSightFromATileItOnlyConsiders()
{
    const Fight fight(".Ab", {"A.weapon.minRange=2", "A.weapon.maxRange=2", "b.wounds=9"});
    QCOMPARE(fight.decision('A'), "Move toward nearest: A moves to 0,0");
}

void AiTest::nearestTargetIsByWalkDistance()
{
    QCOMPARE(Fight("b#.../#A..c", {"A.weapon.maxRange=3"}).decision('A'), "Attack nearest: A attacks c");
}

void AiTest::equallyNearTargetsTieByHitChanceThenScanOrder()
{
    QCOMPARE(Fight(".b/cA", {"c.stats.physicalEvade=10"}).decision('A'), "Attack nearest: A attacks b");
    QCOMPARE(Fight(".b/cA", {"b.wounds=5"}).decision('A'), "Attack nearest: A attacks c");
}

void AiTest::targetsWithNoRouteTie()
{
    const Fight fight("b#c/#A#", {"A.weapon.maxRange=2", "b.stats.physicalEvade=10"});
    QCOMPARE(fight.decision('A'), "Attack nearest: A attacks c");
}

void AiTest::alliesAreNeverStruck()
{
    QCOMPARE(Fight("BA#c", {"B.wounds=9"}).decision('A'), "End the turn: A ends the turn");
}

void AiTest::everyOtherSideIsAnOpponent()
{
    QCOMPARE(Fight("A..bc", {"c.side=wolves"}).decision('b'), "Attack nearest: b attacks c");
}

void AiTest::approachTiesByHitChanceThenHealthThenReachOrder()
{
    const std::string picture = "b..A..c";
    QCOMPARE(Fight(picture, {"b.stats.physicalEvade=10", "b.wounds=2"}).decision('A'),
             "Move toward nearest: A moves to 5,0");
    QCOMPARE(Fight(picture, {"c.wounds=2"}).decision('A'), "Move toward nearest: A moves to 5,0");
    QCOMPARE(Fight(picture).decision('A'), "Move toward nearest: A moves to 1,0");
}

void AiTest::tileBetweenTwoOpponentsCountsTheFirstInTheList()
{
    const Fight fight("b.c/#A#", {"c.wounds=2"});
    QCOMPARE(fight.explain('A').chosenTrial().candidates.front().opponent, fight.id('b'));
}

void AiTest::unitMovesEvenWhenAlreadyAdjacent()
{
    Fight fight(".Ab");
    fight.play("next; attack A b");
    QCOMPARE(fight.decision('A'), "Move toward nearest: A moves to 0,0");
}

void AiTest::unitDecidesAgainAfterMoving()
{
    Fight fight("A..b", {"rules.turnLimit=1", "rules.maxHitChance=100"});
    fight.playOut();
    QCOMPARE(fight.draw(), "..Ab");
    QCOMPARE(fight.unit('b').wounds, 4);
}

void AiTest::fighterFindsItsWayOutOfAUShapedWall()
{
    Fight fight("......./.####../...A#b./.####../.......", {"b.ai=idle"});
    fight.playOut();
    QCOMPARE(fight.result(), "party");
}

void AiTest::idleUnitDoesNothing()
{
    const Fight fight("Ab", {"A.ai=idle", "b.wounds=9"});
    QCOMPARE(fight.decision('A'), "End the turn: A ends the turn");
    QCOMPARE(reasons(fight), std::vector<std::string>{"This unit's AI is idle"});
}

void AiTest::explanationSaysWhyEachBehaviourPassedOrWasChosen()
{
    const std::vector<std::string> lines = reasons(Fight("A.....b"));
    QCOMPARE(lines.size(), 4U);
    QCOMPARE(lines[0], "Nobody can be finished. Closest: b has 10 left and a hit does 4");
    QCOMPARE(lines[1], "No target from here. Closest: b is out of range: 6 tiles away, and A strikes at 1");
    QCOMPARE(lines[2], "3,0 is 3 steps from b");
    QCOMPARE(lines[3], "Not tried");
}

void AiTest::explanationSaysWhatIsSpent()
{
    Fight fight("A.b");
    fight.play("next; move A 1 0; attack A b");
    const std::vector<std::string> expected{"Has already acted", "Has already acted", "Has already moved",
                                            "Nothing else is left to do"};
    QCOMPARE(reasons(fight), expected);
}

void AiTest::explanationSaysWhyAUnitCannotClose()
{
    QCOMPARE(reasons(Fight("A#b"))[2], "No free tile is in reach");
    QCOMPARE(reasons(Fight(".A#b"))[2], "No route leads to any opponent");
    const auto walledOff = reasons(Fight("A#b", {"A.weapon.maxRange=2"}));
    VERIFY_CONTAINS(walledOff[1], "blocked by wall 1,0");
}

void AiTest::candidatesAreListedBestFirstWithTheirFigures()
{
    const Fight fight("bAc", {"b.stats.physicalEvade=15"});
    const Explanation explanation = fight.explain('A');
    const Trial& trial = explanation.chosenTrial();
    QCOMPARE(trial.candidates.size(), 2U);
    QCOMPARE(candidateName(fight.world(), explanation, trial.candidates[0]), "c");
    QCOMPARE(candidateStanding(trial, trial.candidates[0]), "chosen");
    QCOMPARE(candidateFigures(fight.world(), trial, trial.candidates[1]), "1 step, 85%, at 0,0");
    QCOMPARE(candidateStanding(trial, trial.candidates[1]), "lost on hit chance");
}

void AiTest::tieBreakNamesTheFigureThatDecided()
{
    QCOMPARE(tieBreakOf(Fight("Ab")), "");
    QCOMPARE(tieBreakOf(Fight("A.....b")), "Decided by walk distance (3 steps against 4 steps)");
    QCOMPARE(tieBreakOf(Fight("b..A..c", {"c.wounds=2"})),
             "Decided by health left (8 health against 10 health), after a tie on walk distance and hit chance");
}

void AiTest::whyNotAnswersForEveryKindOfTile()
{
    const Fight fight("#A.....b");
    QCOMPARE(whyNotAt(fight, {0, 0}), "0,0 is a wall.");
    QCOMPARE(whyNotAt(fight, {0, 9}), "0,9 is outside the map, which is 8 x 1.");
    QCOMPARE(whyNotAt(fight, {4, 0}), "That is the choice. 4,0 is 3 steps from b.");
    VERIFY_CONTAINS(whyNotAt(fight, {2, 0}), "on walk distance (5 steps against 3 steps)");
    VERIFY_CONTAINS(whyNotAt(fight, {5, 0}), "5,0 is out of reach: A moves 3 steps");
    VERIFY_CONTAINS(whyNotAt(Fight(".Ab"), {0, 0}), "Attack nearest answered before any move was weighed");
    VERIFY_CONTAINS(whyNotAt(Fight("A..b", {"b.wounds=9"}), {1, 0}), "nobody can be finished from there");
}

void AiTest::whyNotAnswersForEveryKindOfUnit()
{
    const Fight fight("bAc..e/dF....", {"b.stats.physicalEvade=15", "d.wounds=10"});
    VERIFY_CONTAINS(whyNotAt(fight, {1, 0}), "A is the one deciding");
    VERIFY_CONTAINS(whyNotAt(fight, {1, 1}), "F is an ally");
    VERIFY_CONTAINS(whyNotAt(fight, {0, 1}), "d is knocked out");
    VERIFY_CONTAINS(whyNotAt(fight, {5, 0}), "Attack nearest: e is out of range");
    QCOMPARE(whyNotAt(fight, {0, 0}),
             "Defeat nearby: b has 10 left and a hit does 4.\n"
             "Attack nearest: b lost to c on hit chance (85% against 97%), after a tie on walk distance.");
}

void AiTest::whyNotSaysThatAFinishFromHereComesFirst()
{
    VERIFY_CONTAINS(whyNotAt(Fight("bA.c", {"all.wounds=9"}), {3, 0}), "a finish from here comes before");
}

void AiTest::whyNotSaysWhenAFinishLacksOnlyARoute()
{
    const Fight fight("A.#/##b", {"A.weapon.maxRange=2", "b.wounds=9"});
    VERIFY_CONTAINS(whyNotAt(fight, {2, 1}), "but no route leads to it");
    VERIFY_CONTAINS(whyNotAt(fight, {2, 1}), "Move toward nearest: No route leads to b");
}

} // namespace ai_test

SANDTABLE_SUITE(ai_test, AiTest)
#include "ai_test.moc"
