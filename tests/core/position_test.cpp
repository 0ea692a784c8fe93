#include "core/files/encounters/encounter_file.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/strikes.h"
#include "core/wording/sight_text.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace position_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Overrides shooters()
{
    return {"all.weapon.maxRange=9", "rules.maxHitChance=100"};
}

Overrides shover()
{
    return {"abilities.shove.effects=push(amount = 2)", "abilities.shove.maxRange=1", "A.abilities=shove"};
}

std::string lineFrom(const Fight& fight, char viewer, char seen)
{
    return describe(fight.world(), traceSight(fight.world(), fight.unit(viewer).at, fight.unit(seen).at));
}

double chanceOf(const Fight& fight, char attacker, char target)
{
    return forecast(fight.world(), fight.id(attacker), fight.id(target)).hitChance.percent;
}

std::string areaOfFirstAbility(const Fight& fight, Tile aim)
{
    const World& world = fight.world();
    return fight.draw(cellsOf(world.grid(), areaOf(world, castOf(world, UseAt{fight.id('A'), ActionId{}, aim}))));
}

std::string errorsInMap(const std::string& map, int version = 2)
{
    Diagnostics found;
    readEncounter(R"({"format": "sandtable-encounter", "version": )" + std::to_string(version)
                      + R"(, "map": {"rows": ["...", "..."], )" + map + "}}",
                  found);
    return linesOf(found);
}

} // namespace

class PositionTest : public QObject {
    Q_OBJECT

private slots:
    void eachHexLayoutHasItsOwnNeighbours();
    void areasAndPushesFollowTheHexes();
    void costsGoByTheUnitThenItsTypeThenFlight();
    void aZoneOfControlEndsAMove();
    void aSplitMoveKeepsWhatIsLeft();
    void bodiesAndAlliesAreInTheWayAsTheRulesSay();
    void oneThatIsRevivedUnderAnotherStepsAside();
    void aStepClimbsAndJumpsOnlySoFar();
    void aPushOffALedgeIsAFall();
    void heightBlocksSightOrGivesIt();
    void eachKindOfEdgeStopsWhatItShould();
    void coverCountsOnlyFromItsOwnSide();
    void leaningOutSeesRoundFullCover();
    void formulasKnowFrontSideBackAndHeight();
    void facingIsChosenOnlyWhereTheRulesSaySo();
    void aLargeUnitNeedsRoomAndIsReachedAnywhere();
    void aLargeUnitThatArrivesOrRisesFindsRoomForAllOfIt();
    void aLargeUnitIsPushedWhole();
    void aLargeUnitFallsWholeAndStopsAtALowWall();
    void aDropThatCannotBeClimbedIsNoRoute();
    void classicGoesRoundToWhatItCanOnlyStrike();
    void sightHasOptions();
    void realTimeRefusesWhatItCannotSupport();
    void reliefIsSavedAndReadAgain();
    void badReliefNamesItsPlace();
    void playersTakeCoverFlankAndClimb();
    void playersStrikeBacksAndGuardTheirOwn();
};

void PositionTest::eachHexLayoutHasItsOwnNeighbours()
{
    const auto reachOn = [](const std::string& grid) {
        return Fight("..../.A../...b", {"map.grid=" + grid, "A.stats.movement=1"}).reach('A');
    };
    QCOMPARE(reachOn("hexOddColumns"), ".*../*A*./***b");
    QCOMPARE(reachOn("hexEvenColumns"), "***./*A*./.*.b");
    QCOMPARE(reachOn("hexOddRows"), ".**./*A*./.**b");
    QCOMPARE(reachOn("hexEvenRows"), "**../*A*./**.b");
}

void PositionTest::areasAndPushesFollowTheHexes()
{
    const auto areaOf = [](const Overrides& shape, Tile aim) {
        return areaOfFirstAbility(
            Fight("....b/A..../.....",
                  Overrides{"map.grid=hexOddRows", "A.abilities=x", "abilities.x.maxRange=3"} + shape),
            aim);
    };
    QCOMPARE(areaOf({"abilities.x.area=1"}, {2, 1}), "..**b/A***./..**.");
    QCOMPARE(areaOf({"abilities.x.shape=line"}, {1, 1}), "....b/A***./.....");
    QCOMPARE(areaOf({"abilities.x.shape=cone"}, {1, 1}), "..**b/A***./..**.");
    Fight fight("A.../b.../..../....", shover() + Overrides{"map.grid=hexOddRows"});
    fight.play("next; use A shove b");
    QCOMPARE(fight.draw(), "A.../..../..../.b..");
}

void PositionTest::costsGoByTheUnitThenItsTypeThenFlight()
{
    const auto reachOf = [](const Overrides& own) {
        return Fight("A~~..#b",
                     Overrides{"terrain.water.glyph=~", "terrain.water.blocksMovement=true", "terrain.water.damage=1",
                               "terrain.water.costs=swimmer = 2", "A.stats.movement=5"}
                         + own)
            .reach('A');
    };
    QCOMPARE(reachOf({}), "A~~..#b");
    QCOMPARE(reachOf({"A.movementType=swimmer"}), "A***.#b");
    QCOMPARE(reachOf({"A.flies=true"}), "A****#b");
    QCOMPARE(reachOf({"A.movementType=swimmer", "A.terrainCosts=water = 1; floor = 99"}), "A**..#b");
    VERIFY_CONTAINS(errorsIn("Ab", {"A.terrainCosts=flor = 2"}), "floor");
    VERIFY_CONTAINS(errorsIn("Ab", {"A.terrainCosts=floor = 0"}), "from 1 to 99");

    Fight fight("A^.b", {"terrain.spikes.glyph=^", "terrain.spikes.damage=3", "A.flies=true"});
    fight.play("next; move A 2 0");
    QCOMPARE(fight.unit('A').wounds, 0);
}

void PositionTest::aZoneOfControlEndsAMove()
{
    const auto reachOf = [](const Overrides& own) {
        return Fight("A..../##b##", Overrides{"rules.zonesOfControl=true", "A.stats.movement=4"} + own).reach('A');
    };
    QCOMPARE(reachOf({}), "A**../##b##");
    for (const char* exception : {"A.ignoresZones=true", "b.holdsZone=false", "edges=wall 2,0 2,1"})
        QCOMPARE(reachOf({exception}), "A****/##b##");
    const Fight fight("A..../##b##", {"rules.zonesOfControl=true", "A.stats.movement=4"});
    QCOMPARE(fight.battle().reach(fight.id('A')).movesLeft(), (std::vector{3, 0}));
}

void PositionTest::aSplitMoveKeepsWhatIsLeft()
{
    Fight fight("..A.b", {"rules.splitMoves=true"});
    fight.play("next; move A 3 0; take-back A; move A 3 0; attack A b");
    QCOMPARE(fight.reach('A'), ".**Ab");
    fight.play("move A 1 0");
    QCOMPARE(fight.check("move A 0 0"), Refusal::AlreadyMoved);
    VERIFY_CONTAINS(errorsIn("Ab", {"rules.splitMoves=true", "A.weapon.costs=move = 1"}), "nothing else costs one");
}

void PositionTest::bodiesAndAlliesAreInTheWayAsTheRulesSay()
{
    const auto reachWith = [](const std::string& rule) {
        const Fight fight("AB.c.d", {"c.wounds=10", "A.stats.movement=4", rule});
        return fight.battle().reach(fight.id('A')).movesLeft();
    };
    QCOMPARE(reachWith("rules.bodies=passable"), (std::vector{2, 0}));
    QCOMPARE(reachWith("rules.bodies=solid"), std::vector{2});
    QCOMPARE(reachWith("rules.bodies=ignored"), (std::vector{2, 1, 0}));
    QCOMPARE(reachWith("rules.alliesBlock=true"), std::vector<int>());
}

void PositionTest::oneThatIsRevivedUnderAnotherStepsAside()
{
    Fight fight("AB.c", {"rules.bodies=ignored", "B.wounds=10", "abilities.raise.effect=revive", "A.abilities=raise"});
    fight.play("next; move A 1 0; use A raise B");
    QCOMPARE(fight.draw(), "BA.c");
    QVERIFY(!fight.isKnockedOut('B'));
}

void PositionTest::aStepClimbsAndJumpsOnlySoFar()
{
    const auto reachOf = [](const Overrides& own) {
        return Fight("..A..#b", Overrides{"heights=0356800"} + own).reach('A');
    };
    QCOMPARE(reachOf({}), ".*A*.#b");
    QCOMPARE(reachOf({"A.climb=2", "A.jump=3"}), "**A**#b");
    QCOMPARE(reachOf({"A.climb=2", "rules.climbCost=1"}), ".*A*.#b");
    QCOMPARE(reachOf({"A.flies=true"}), "**A**#b");
    Fight cliff("Ab", {"heights=03"});
    cliff.play("next");
    QCOMPARE(cliff.check("attack A b"), Refusal::TooHigh);
}

void PositionTest::aPushOffALedgeIsAFall()
{
    const auto pushed = [](const Overrides& board) {
        Fight fight("Ab...", shover() + board);
        fight.play("next; use A shove b");
        return fight.draw() + ' ' + std::to_string(fight.unit('b').wounds);
    };
    QCOMPARE(pushed({"heights=55000"}), "A..b. 6");
    QCOMPARE(pushed({"heights=22000"}), "A..b. 0");
    QCOMPARE(pushed({"heights=55000", "b.flies=true"}), "A..b. 0");
    QCOMPARE(pushed({"heights=00011"}), "A.b.. 0");
    QCOMPARE(pushed({"edges=lowWall 1,0 2,0"}), "Ab... 0");
}

void PositionTest::heightBlocksSightOrGivesIt()
{
    QCOMPARE(lineFrom(Fight("A..b", {"heights=0200"}), 'A', 'b'), "Blocked by the ground at 1,0 (height 2)");
    QCOMPARE(lineFrom(Fight("A..b", {"heights=0100"}), 'A', 'b'), "Clear");
    QCOMPARE(lineFrom(Fight("AC.b", {"heights=2000"}), 'A', 'b'), "Clear, over C 1,0. It is 2 levels lower");
    QCOMPARE(lineFrom(Fight("A#..b", {"heights=30000"}), 'A', 'b'), "Blocked by wall 1,0");
    QCOMPARE(lineFrom(Fight("A#..b", {"heights=40000"}), 'A', 'b'), "Clear, over wall 1,0. It is 4 levels lower");
}

void PositionTest::eachKindOfEdgeStopsWhatItShould()
{
    const auto across = [](const std::string& kind) {
        const Fight fight("A...b", shooters() + Overrides{"edges=" + kind + " 1,0 2,0"});
        return fight.reach('A') + ' ' + fight.targets('A');
    };
    QCOMPARE(across("wall"), "A*..b ");
    QCOMPARE(across("window"), "A*..b b");
    QCOMPARE(across("lowWall"), "A**.b b");
    QCOMPARE(across("door"), "A***b ");
    QCOMPARE(Fight(".A..b", shooters() + Overrides{"edges=door 1,0 2,0"}).targets('A'), "b");
    QCOMPARE(lineFrom(Fight("A..b", {"edges=wall 1,0 2,0"}), 'A', 'b'), "Blocked by the thin wall between 1,0 and 2,0");
    QCOMPARE(areaOfFirstAbility(Fight("A....b", {"A.abilities=x", "abilities.x.area=2", "edges=wall 2,0 3,0"}), {2, 0}),
             "***..b");
}

void PositionTest::coverCountsOnlyFromItsOwnSide()
{
    const Fight fight("...C/..../A..b", shooters() + Overrides{"edges=lowWall 2,2 3,2"});
    QCOMPARE(chanceOf(fight, 'A', 'b'), 80);
    QCOMPARE(chanceOf(fight, 'C', 'b'), 100);
    QCOMPARE(chanceOf(fight, 'b', 'A'), 100);
    QCOMPARE(lineFrom(fight, 'A', 'b'), "Clear. It has half cover from the low wall between 3,2 and 2,2");
    QCOMPARE(lineFrom(fight, 'C', 'b'), "Clear. Flanked: its cover is on another side");
    QCOMPARE(chanceOf(Fight("A.:b", shooters() + Overrides{"terrain.crate.glyph=:", "terrain.crate.shields=full"}), 'A',
                      'b'),
             60);
    QCOMPARE(chanceOf(Fight("A.../..../..#b", shooters()), 'A', 'b'), 100);
    QCOMPARE(chanceOf(Fight("A.../..../..#b", shooters() + Overrides{"rules.coverFromWalls=true"}), 'A', 'b'), 60);
}

void PositionTest::leaningOutSeesRoundFullCover()
{
    const Overrides walled = shooters() + Overrides{"edges=wall 3,0 4,0", "rules.sight=mutual"};
    QCOMPARE(Fight("A...b/.....", walled).targets('A'), "");
    const Fight fight("A...b/.....", walled + Overrides{"rules.leanOut=true"});
    QCOMPARE(fight.targets('A') + fight.targets('b'), "bA");
    QCOMPARE(chanceOf(fight, 'A', 'b'), 60);
    VERIFY_CONTAINS(lineFrom(fight, 'A', 'b'), "leaning out, from 0,0 to 4,1");
}

void PositionTest::formulasKnowFrontSideBackAndHeight()
{
    const Fight fight(".B./AcD",
                      {"rules.formulas.hitChance=10 * attacker.inFront + 20 * attacker.atSide + 30 * "
                       "attacker.behind + attacker.above",
                       "c.facing=left", "heights=000/012"});
    QCOMPARE(chanceOf(fight, 'A', 'c'), 9);
    QCOMPARE(chanceOf(fight, 'B', 'c'), 19);
    QCOMPARE(chanceOf(fight, 'D', 'c'), 31);
    const Fight own("Ab", {"rules.stats=height = 7", "rules.formulas.hitChance=attacker.height"});
    QCOMPARE(chanceOf(own, 'A', 'b'), 7);
}

void PositionTest::facingIsChosenOnlyWhereTheRulesSaySo()
{
    Fight plain("Ab");
    plain.play("next; attack A b");
    QCOMPARE(plain.unit('A').facing, (Tile{0, 1}));
    QCOMPARE(plain.check("face A 0 1"), Refusal::FacingIsNotChosen);

    Fight fight(".Ab", {"rules.facing=chosen"});
    fight.play("next; attack A b");
    QCOMPARE(fight.unit('A').facing, (Tile{1, 0}));
    QCOMPARE(fight.check("face A 1 0"), Refusal::NoWayToFace);
    fight.play("face A 0 0");
    QCOMPARE(fight.unit('A').facing, (Tile{-1, 0}));
    QVERIFY(!fight.state().turn);
}

void PositionTest::aLargeUnitThatArrivesOrRisesFindsRoomForAllOfIt()
{
    const auto overlaps = [](const Fight& fight) {
        const World& world = fight.world();
        return world.grid().overlap(world.footprintOf(fight.id('A')), world.footprintOf(fight.id('c')));
    };
    Fight arriving("A.c...b/.......", {"c.size=2", "waves.late.rounds=2", "c.wave=late"});
    arriving.play("place A 3 1");
    arriving.passTurns(12);
    QVERIFY(arriving.world().isStanding(arriving.id('c')) && !overlaps(arriving));

    Fight rising("A.c...b/.......", {"c.size=2", "rules.bodies=ignored"});
    rising.play("ko c; place A 3 1; revive c 3");
    QVERIFY(rising.world().isStanding(rising.id('c')) && !overlaps(rising));
}

void PositionTest::aLargeUnitNeedsRoomAndIsReachedAnywhere()
{
    Fight fight("A..#./....c/.b.#.",
                {"A.size=2", "abilities.stamp.maxRange=0", "abilities.stamp.area=1", "A.abilities=stamp"});
    fight.play("next");
    QCOMPARE(fight.reach('A'), "A*.#./....c/.b.#.");
    QCOMPARE(fight.check("move A 2 0"), Refusal::NoRoom);
    QCOMPARE(fight.targets('A') + fight.targets('b'), "bA");
    QCOMPARE(areaOfFirstAbility(fight, {0, 0}), "***#./***.c/**.#.");
    VERIFY_CONTAINS(errorsIn("A./.b", {"A.size=2"}), "occupied by \"A\"");
    VERIFY_CONTAINS(errorsIn("A.b/.#.", {"A.size=2"}), "where its size of 2 covers 1,1, which is a wall");
    VERIFY_CONTAINS(errorsIn("A.b/...", {"A.size=2", "map.grid=hexOddRows"}), "a large unit on hexes");
    QCOMPARE(lineFrom(Fight(".C../A..b", {"C.size=2"}), 'A', 'b'), "Blocked by C 1,1");
}

void PositionTest::aLargeUnitIsPushedWhole()
{
    Fight fight(".b..../A...c.", shover() + Overrides{"b.size=2"});
    fight.play("next; use A shove b");
    QCOMPARE(fight.draw(), "..b.../A...c.");
    QVERIFY(fight.eventsOfKind<Shifted>().front().collided);
}

void PositionTest::aLargeUnitFallsWholeAndStopsAtALowWall()
{
    const auto pushed = [](const std::string& board) {
        Fight fight("Ab..../......",
                    shover() + Overrides{"b.size=2", "abilities.shove.effects=push(amount = 1)", board});
        fight.play("next; use A shove b");
        return toText(fight.world().tileOf(fight.id('b'))) + ' ' + std::to_string(fight.unit('b').wounds);
    };
    QCOMPARE(pushed("heights=444000/444000"), "3,0 4");
    QCOMPARE(pushed("edges=lowWall 2,1 3,1"), "1,0 0");
    VERIFY_CONTAINS(errorsIn("Ab./...", {"b.size=2", "heights=000/009"}), "differs by 9 levels");
}

void PositionTest::aDropThatCannotBeClimbedIsNoRoute()
{
    Fight fight(">A....>/#######/b......",
                {"rules.objective=reachExit", "heights=2000000/0000000/0000000", "rules.turnLimit=20"});
    fight.playOut();
    QCOMPARE(fight.result(), "party");
}

void PositionTest::classicGoesRoundToWhatItCanOnlyStrike()
{
    for (const char* board : {"heights=000000002", "edges=window 7,0 8,0"}) {
        Fight fight("A.......b", {"b.ai=idle", "rules.turnLimit=30", board});
        fight.playOut();
        QCOMPARE(fight.result(), "party");
    }
}

void PositionTest::sightHasOptions()
{
    const auto targetsWith = [](std::string_view picture, const std::string& rule) {
        return Fight(picture, shooters() + Overrides{rule}).targets('A');
    };
    QCOMPARE(targetsWith("ABcd", "rules.sightBlockers=everyone"), "B");
    QCOMPARE(targetsWith("ABcd", "rules.sightBlockers=opponents"), "Bc");
    QCOMPARE(targetsWith("ABcd", "rules.sightBlockers=nobody"), "Bcd");
    QCOMPARE(targetsWith("A#b", "rules.needsSight=false"), "b");
    QCOMPARE(targetsWith("A#b", "A.weapon.needsSight=false"), "b");
    const std::string slanted = "A..#/..#./.#../#..b";
    QCOMPARE(targetsWith(slanted, "rules.solidDiagonals=false"), "b");
    QCOMPARE(targetsWith(slanted, "rules.solidDiagonals=true"), "");
    const Fight blast(slanted, {"rules.solidDiagonals=true", "A.abilities=x", "abilities.x.area=4"});
    QCOMPARE(areaOfFirstAbility(blast, {1, 1}), "***#/**#./*#../#..b");
    QCOMPARE(lineFrom(blast, 'A', 'b'), "Blocked by the corner where 2,1 and 1,2 meet");
}

void PositionTest::realTimeRefusesWhatItCannotSupport()
{
    for (const char* feature :
         {"map.grid=hexOddRows", "heights=100/000", "A.size=2", "rules.zonesOfControl=true", "rules.splitMoves=true",
          "rules.alliesBlock=true", "rules.bodies=solid", "rules.facing=chosen"})
        VERIFY_CONTAINS(errorsIn("A.b/...", {"rules.clock=realTime", feature}), "real time cannot support");
    Fight fight("A~.b/.~..",
                {"rules.clock=realTime", "terrain.water.glyph=~", "terrain.water.blocksMovement=true", "A.flies=true",
                 "b.ai=idle", "edges=wall 2,0 3,0"});
    fight.playOut();
    QCOMPARE(fight.result(), "party");
    QCOMPARE(fight.world().tileOf(fight.id('A')).y, 1);
}

void PositionTest::reliefIsSavedAndReadAgain()
{
    for (const char* feature : {"heights=0z/10", "edges=door 0,0 1,0;wall 0,0 0,1", "map.grid=hexEvenRows",
                                "A.facing=upLeft", "rules.solidDiagonals=true"}) {
        const Encounter encounter = encounterFrom("A./.b", {feature});
        const std::string text = writeEncounter(encounter);
        VERIFY_CONTAINS(text, R"("version": 2)");
        Diagnostics found;
        QVERIFY(readEncounter(text, found) == encounter);
        QVERIFY(!compiled(encounter)->hasMechanics());
    }
}

void PositionTest::badReliefNamesItsPlace()
{
    VERIFY_CONTAINS(errorsInMap(R"("heights": ["000"])"), "map.heights: found 1 row");
    VERIFY_CONTAINS(errorsInMap(R"("heights": ["000", "0-0"])"), "map.heights[1]");
    VERIFY_CONTAINS(errorsInMap(R"("edges": {"wal": []})"), "wall");
    VERIFY_CONTAINS(errorsInMap(R"("edges": {"wall": [[0, 0, 2, 0]]})"), "side by side");
    VERIFY_CONTAINS(errorsInMap(R"("edges": {"wall": [[2, 0, 3, 0]]})"), "which is 3 x 2");
    VERIFY_CONTAINS(errorsInMap(R"("edges": {"wall": [[0, 0, 1, 0]], "door": [[1, 0, 0, 0]]})"), "one kind to an edge");
    QCOMPARE(errorsInMap(R"("edges": {"wall": [[[0, 0], [1, 0]]]})"), "");
    VERIFY_CONTAINS(errorsInMap(R"("heights": "my own notes")", 1), "kept but not used");
}

void PositionTest::playersTakeCoverFlankAndClimb()
{
    for (const std::string player : {"classic", "tactician"}) {
        const Overrides rules =
            shooters() + Overrides{"A.ai=" + player, "b.stats.movement=0", "all.stats.health=40", "rules.turnLimit=1"};
        Fight sheltering("......./A.....b/.......", rules + Overrides{"edges=lowWall 1,0 2,0"});
        sheltering.playOut();
        QCOMPARE(chanceOf(sheltering, 'b', 'A'), 80);

        Fight flanking(".A../..../..../...b", rules + Overrides{"edges=lowWall 2,3 3,3"});
        flanking.playOut();
        QCOMPARE(flanking.eventsOfKind<Hit>().at(0).chance.percent, 100);

        Fight climbing("......./A.....b/.......",
                       rules
                           + Overrides{"heights=0000000/0000000/1200000", "rules.formulas.damage=4 + attacker.above"});
        climbing.playOut();
        QCOMPARE(climbing.unit('b').wounds, 6);
    }
}

void PositionTest::playersStrikeBacksAndGuardTheirOwn()
{
    for (const std::string player : {"classic", "tactician"}) {
        const Overrides rules{"rules.formulas.damage=2 + 2 * attacker.atSide + 6 * attacker.behind",
                              "rules.facing=chosen",
                              "rules.hitRoll=always",
                              "all.stats.health=40",
                              "rules.turnLimit=1",
                              "A.ai=" + player};
        Fight open("...../A.b../.....", rules + Overrides{"b.facing=left", "A.stats.movement=5"});
        open.playOut();
        QCOMPARE(open.unit('b').wounds, 8);

        Fight cornered("#.../#A../#..b", rules + Overrides{"A.stats.movement=0", "b.stats.movement=6"});
        cornered.playOut();
        QCOMPARE(cornered.unit('A').facing, (Tile{1, 0}));
    }
}

} // namespace position_test

SANDTABLE_SUITE(position_test, PositionTest)
#include "position_test.moc"
