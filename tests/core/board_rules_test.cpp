#include "core/play/report.h"
#include "core/rules/actions/strikes.h"
#include "core/wording/event_text.h"
#include "core/wording/sight_text.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/suites.h"

namespace board_rules_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string tilesOf(const Fight& fight, std::span<const Cell> cells)
{
    std::string text;
    for (const Cell cell : cells)
        text += (text.empty() ? "" : " ") + toText(fight.world().grid().tileAt(cell));
    return text;
}

std::string sightBetween(const Fight& fight, char viewer, char seen)
{
    return describe(fight.world(), traceSight(fight.world(), fight.unit(viewer).at, fight.unit(seen).at));
}

Forecast oddsWith(const Overrides& overrides)
{
    const Fight fight("Ab", overrides);
    return forecast(fight.world(), fight.id('A'), fight.id('b'));
}

// A battle in which A strikes a target that cannot fall, 2,000 times.
Fight barrage(Overrides overrides)
{
    overrides.insert(overrides.end(), {"A.weapon.hits=100", "b.stats.health=1000000", "b.stats.speed=0"});
    Fight fight("Ab", overrides);
    for (int turn = 0; turn < 20; ++turn)
        fight.play("next; attack A b; end A");
    return fight;
}

} // namespace

/// Movement, sight and strikes.
class BoardRulesTest : public QObject {
    Q_OBJECT

private slots:
    void reachIsMovementStepsWithoutDiagonals();
    void reachGoesRoundWalls();
    void reachCrossesAlliesButNotOpponents();
    void unitWithoutMovementReachesNothing();
    void reachOrderIsUpDownLeftRight();
    void pathNeverCrossesAStandingOpponent();
    void moveMustEndOnAFreeTileInReach();
    void walkDistanceHasOnlyTerrainInTheWay();
    void walkDistancesAreTheSameOnATinyBudget();
    void lineRoundsAHalfStepTowardItsStart();
    void wallsAndStandingUnitsOfAnySideBlockSight();
    void unitSeesABlockerButNotBehindIt();
    void sightPassesBetweenDiagonalWalls();
    void someLinesAreClearOneWayOnly();
    void mutualSightIsClearWhenEitherWayIs();
    void rangeIsManhattanDistanceBetweenTwoLimits();
    void playerMayStrikeAnAllyButNotItself();
    void hitChanceIsAHundredLessEvadePlusAQuarterOfALeadInMind();
    void hitChanceIsHeldBetweenThreeAndNinetySeven();
    void damageIsPowerTimesMultiplierLessAQuarterOfTheTargetsLeadInMind();
    void damageIsNeverNegative();
    void damageAHairBelowAWholeNumberIsThatNumber();
    void largestDamageDoesNotOverflow();
    void magicalStrikesUseTheMagicalStats();
    void eachHitIsRolledAgainstTheForecastChance();
    void criticalHitsComeAtTheirChanceAndDoHalfAsMuchAgain();
    void forcedRollsQueueAndLeaveLaterLuckAlone();
    void overkillIsNotCountedAsDamageDealt();
    void logShowsEachRollAgainstItsChance();
};

void BoardRulesTest::reachIsMovementStepsWithoutDiagonals()
{
    const Fight fight("...../...../..A../...../....b", {"A.stats.movement=2"});
    QCOMPARE(fight.reach('A'), "..*../.***./**A**/.***./..*.b");
}

void BoardRulesTest::reachGoesRoundWalls()
{
    QCOMPARE(Fight("A#..b/.....").reach('A'), "A#..b/***..");
}

void BoardRulesTest::reachCrossesAlliesButNotOpponents()
{
    QCOMPARE(Fight("..bAB...").reach('A'), "..bAB**.");
    QCOMPARE(Fight("..bAB...", {"B.side=wolves"}).reach('A'), "..bAB...");
}

void BoardRulesTest::unitWithoutMovementReachesNothing()
{
    QCOMPARE(Fight(".A.b", {"A.stats.movement=0"}).reach('A'), ".A.b");
}

void BoardRulesTest::reachOrderIsUpDownLeftRight()
{
    const Fight fight("#.#b/.A../#..#", {"A.stats.movement=2"});
    QCOMPARE(tilesOf(fight, fight.battle().reach(fight.id('A')).destinations()), "1,0 1,2 0,1 2,1 2,2 3,1");
}

void BoardRulesTest::pathNeverCrossesAStandingOpponent()
{
    const Fight fight("Ab./...", {"A.stats.movement=4"});
    QCOMPARE(tilesOf(fight, fight.battle().reach(fight.id('A')).pathTo(fight.cell({2, 0}))), "0,0 0,1 1,1 2,1 2,0");
}

void BoardRulesTest::moveMustEndOnAFreeTileInReach()
{
    Fight fight("AB...b/#.....");
    fight.play("next");
    QCOMPARE(fight.check("move A -1 0"), Refusal::OffTheMap);
    QCOMPARE(fight.check("move A 6 0"), Refusal::OffTheMap);
    QCOMPARE(fight.check("move A 0 1"), Refusal::Wall);
    QCOMPARE(fight.check("move A 0 0"), Refusal::Occupied);
    QCOMPARE(fight.check("move A 1 0"), Refusal::Occupied);
    QCOMPARE(fight.check("move A 4 0"), Refusal::OutOfReach);
    QCOMPARE(fight.check("move A 3 0"), std::nullopt);
}

void BoardRulesTest::walkDistanceHasOnlyTerrainInTheWay()
{
    const Fight fight("A#.#./.b.#.");
    WalkDistances distances(fight.world().grid());
    const WalkDistances::Table walk = distances.from(fight.unit('A').at);
    QCOMPARE(walk.to(fight.cell({2, 0})), 4);
    QCOMPARE(walk.to(fight.cell({4, 0})), noRoute);
}

void BoardRulesTest::walkDistancesAreTheSameOnATinyBudget()
{
    const Fight fight("A#..#./.#.##./...b#.");
    const Grid& grid = fight.world().grid();
    WalkDistances ample(grid);
    for (const std::size_t budget : {std::size_t{0}, 3 * grid.cellCount() * sizeof(std::uint16_t)}) {
        WalkDistances tight(grid, budget);
        for (const Cell to : grid.openCells())
            for (const Cell from : grid.openCells())
                QCOMPARE(tight.from(from).to(to), ample.from(to).to(from));
    }
}

void BoardRulesTest::lineRoundsAHalfStepTowardItsStart()
{
    const Fight fight("A..../...../....b");
    const Grid& grid = fight.world().grid();
    QCOMPARE(fight.draw(grid.cellsBetween(fight.unit('A').at, fight.unit('b').at)), "A*.../..**./....b");
    QCOMPARE(fight.draw(grid.cellsBetween(fight.unit('b').at, fight.unit('A').at)), "A..../.**../...*b");
}

void BoardRulesTest::wallsAndStandingUnitsOfAnySideBlockSight()
{
    QCOMPARE(sightBetween(Fight("A..z"), 'A', 'z'), "Clear");
    QCOMPARE(sightBetween(Fight("A#Bcz"), 'A', 'z'), "Blocked by wall 1,0, B 2,0 and c 3,0");
    QCOMPARE(sightBetween(Fight("A#####z"), 'A', 'z'), "Blocked by wall 1,0, wall 2,0, wall 3,0 and 2 more");
}

void BoardRulesTest::unitSeesABlockerButNotBehindIt()
{
    const Fight fight(".#.A.b.");
    QCOMPARE(fight.draw(visibleCells(fight.world(), fight.unit('A').at)), ".#*A**.");
}

void BoardRulesTest::sightPassesBetweenDiagonalWalls()
{
    QCOMPARE(sightBetween(Fight("A#/#b"), 'A', 'b'), "Clear");
}

void BoardRulesTest::someLinesAreClearOneWayOnly()
{
    const Fight fight("A#./..b", {"all.weapon.maxRange=3"});
    QCOMPARE(fight.targets('A'), "");
    QCOMPARE(fight.targets('b'), "A");
    QCOMPARE(sightBetween(fight, 'A', 'b'), "Blocked by wall 1,0. One way only: the line back is clear");
    QCOMPARE(sightBetween(fight, 'b', 'A'), "Clear, one way only: the line back meets wall 1,0");
}

void BoardRulesTest::mutualSightIsClearWhenEitherWayIs()
{
    const Overrides mutual{"all.weapon.maxRange=3", "rules.sight=mutual"};
    const Fight fight("A#./..b", mutual);
    QCOMPARE(fight.targets('A'), "b");
    QCOMPARE(sightBetween(fight, 'A', 'b'), "Clear by mutual sight, though this way meets wall 1,0");
    QCOMPARE(Fight("A#./.#b", mutual).targets('A'), "");
}

void BoardRulesTest::rangeIsManhattanDistanceBetweenTwoLimits()
{
    Fight fight("Ab../.c.d/e...", {"A.weapon.minRange=2", "A.weapon.maxRange=3"});
    fight.play("next");
    QCOMPARE(fight.targets('A'), "ce");
    QCOMPARE(fight.check("attack A b"), Refusal::TooNear);
    QCOMPARE(fight.check("attack A d"), Refusal::TooFar);
    QCOMPARE(fight.draw(cellsInRange(fight.world(), fight.id('A'), fight.unit('A').at)), "Ab../.*.d/**..");
}

void BoardRulesTest::playerMayStrikeAnAllyButNotItself()
{
    Fight fight("AB.c");
    fight.play("next");
    QCOMPARE(fight.check("attack A A"), Refusal::TargetIsSelf);
    fight.play("force hit; attack A B");
    QCOMPARE(fight.unit('B').wounds, 4);
}

void BoardRulesTest::hitChanceIsAHundredLessEvadePlusAQuarterOfALeadInMind()
{
    QCOMPARE(oddsWith({"b.stats.physicalEvade=20"}).hitChance.percent, 80.0);
    QCOMPARE(oddsWith({"b.stats.physicalEvade=20", "A.stats.courage=5"}).hitChance.percent, 81.25);
    QCOMPARE(oddsWith({"b.stats.physicalEvade=20", "b.stats.courage=40"}).hitChance.percent, 80.0);
}

void BoardRulesTest::hitChanceIsHeldBetweenThreeAndNinetySeven()
{
    QCOMPARE(oddsWith({}).hitChance.percent, 97.0);
    QCOMPARE(oddsWith({"b.stats.physicalEvade=500"}).hitChance.percent, 3.0);
    QCOMPARE(oddsWith({"rules.maxHitChance=100"}).hitChance.percent, 100.0);
}

void BoardRulesTest::damageIsPowerTimesMultiplierLessAQuarterOfTheTargetsLeadInMind()
{
    QCOMPARE(oddsWith({"A.stats.physicalPower=3"}).damage, 7);
    QCOMPARE(oddsWith({"A.stats.physicalPower=3", "A.weapon.multiplier=1.5"}).damage, 10);
    QCOMPARE(oddsWith({"A.weapon.multiplier=2", "b.stats.courage=11"}).damage, 6);
    QCOMPARE(oddsWith({"A.stats.courage=40"}).damage, 4);
}

void BoardRulesTest::damageIsNeverNegative()
{
    QCOMPARE(oddsWith({"b.stats.courage=100"}).damage, 0);
    QCOMPARE(oddsWith({"A.weapon.power=-5"}).damage, 0);
}

void BoardRulesTest::damageAHairBelowAWholeNumberIsThatNumber()
{
    QCOMPARE(oddsWith({"A.weapon.power=100", "A.weapon.multiplier=1.15"}).damage, 115);
    QCOMPARE(oddsWith({"A.weapon.power=100", "A.weapon.multiplier=1.1499999"}).damage, 114);
}

void BoardRulesTest::largestDamageDoesNotOverflow()
{
    const Forecast odds = oddsWith({"A.weapon.power=100000", "A.stats.physicalPower=100000", "A.weapon.multiplier=100",
                                    "rules.criticalMultiplier=100"});
    QCOMPARE(odds.criticalDamage, 2'000'000'000);
}

void BoardRulesTest::magicalStrikesUseTheMagicalStats()
{
    const Forecast odds = oddsWith({"A.weapon.damageType=magical", "A.stats.magicPower=5", "b.stats.magicEvade=30",
                                    "b.stats.attunement=8", "A.stats.physicalPower=50", "b.stats.physicalEvade=60",
                                    "A.stats.courage=70"});
    QCOMPARE(odds.hitChance.percent, 70.0);
    QCOMPARE(odds.damage, 7);
}

void BoardRulesTest::eachHitIsRolledAgainstTheForecastChance()
{
    const Fight fight = barrage({"b.stats.physicalEvade=30"});
    const std::vector<Hit> hits = fight.eventsOfKind<Hit>();
    for (const Hit& hit : hits)
        QVERIFY(hit.roll.value().percent() < 70 && hit.amount == 4 && !hit.critical);
    for (const Missed& miss : fight.eventsOfKind<Missed>())
        QVERIFY(miss.roll.value().percent() >= 70);
    // Four standard deviations of 2,000 rolls.
    QVERIFY(std::abs(std::ssize(hits) - 1400) < 82);
}

void BoardRulesTest::criticalHitsComeAtTheirChanceAndDoHalfAsMuchAgain()
{
    const Fight fight = barrage({"rules.maxHitChance=100", "rules.criticalChance=25", "A.weapon.power=5"});
    int criticals = 0;
    for (const Hit& hit : fight.eventsOfKind<Hit>()) {
        QCOMPARE(hit.amount, hit.critical ? 7 : 5);
        criticals += hit.critical ? 1 : 0;
    }
    QVERIFY(std::abs(criticals - 500) < 78);
}

void BoardRulesTest::forcedRollsQueueAndLeaveLaterLuckAlone()
{
    const Overrides fourHits{"A.weapon.hits=4", "b.stats.health=99"};
    Fight forced("Ab", fourHits);
    forced.play("next; force miss; force miss; force hit; attack A b");
    QCOMPARE(forced.eventsOfKind<Missed>().size(), 2U);
    QCOMPARE(forced.eventsOfKind<Hit>().front().roll, std::nullopt);

    Fight free("Ab", fourHits);
    free.play("next; attack A b");
    QCOMPARE(forced.eventsOfKind<Hit>().back().roll.value(), free.eventsOfKind<Hit>().back().roll.value());
}

void BoardRulesTest::overkillIsNotCountedAsDamageDealt()
{
    Fight fight("Ab", {"A.weapon.power=10", "b.wounds=8"});
    fight.play("next; force hit; attack A b");
    const UnitRecord record = unitRecords(fight.timeline()).front();
    QCOMPARE(record.damageDealt, 2);
    QCOMPARE(record.knockOuts, 1);
}

void BoardRulesTest::logShowsEachRollAgainstItsChance()
{
    const ScenarioPtr scenario = scenarioFrom("Ab");
    const UnitId attacker{0};
    const UnitId target{1};
    QCOMPARE(describe(*scenario, Hit{attacker, target, 4, 6, {81.25}, Roll{507}, false}),
             "A hits b for 4, leaving 6 (rolled 5.07 against 81.25%)");
    QCOMPARE(describe(*scenario, Missed{attacker, target, {97}, std::nullopt}), "A misses b (forced, chance 97%)");
}

} // namespace board_rules_test

SANDTABLE_SUITE(board_rules_test, BoardRulesTest)
#include "board_rules_test.moc"
