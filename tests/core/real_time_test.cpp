#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/wording/report_text.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace real_time_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Overrides inRealTime(Overrides overrides = {})
{
    overrides.insert(overrides.begin(), {"rules.clock=realTime", "all.stats.health=100"});
    return overrides;
}

// When each event of this kind happened, in milliseconds.
template <typename Kind>
std::vector<int> timesOf(Fight& fight)
{
    std::vector<int> times;
    for (const Event& event : fight.timeline().events())
        if (std::holds_alternative<Kind>(event.what))
            times.push_back(static_cast<int>(countOf(event.tick)) * realtime::tickMs);
    return times;
}

int healthOf(const Fight& fight, char letter)
{
    return fight.world().healthLeft(fight.id(letter));
}

// How long the walk takes, in milliseconds.
int walkTo(Fight& fight, const std::string& place)
{
    fight.play("move A " + place);
    int ms = 0;
    for (; fight.world().stride(fight.id('A')).isOrdered && !fight.battle().isOver(); ms += realtime::tickMs)
        fight.play("next");
    return ms;
}

std::string complaintsAbout(const Overrides& overrides)
{
    Diagnostics diagnostics;
    checkEncounter(encounterFrom("A.b#", inRealTime(overrides)), diagnostics);
    return linesOf(diagnostics);
}

ScenarioPtr fiveGuards()
{
    Diagnostics diagnostics;
    return loadScenario(sourcePath("resources/samples/five-guards.json"), {}, diagnostics);
}

} // namespace

class RealTimeTest : public QObject {
    Q_OBJECT

private slots:
    void foeWindsUpSwingsLandsAndCoolsDown();
    void partyHasNoWindUpAndAShorterCooldown();
    void lastStepsTriggerFindsTheWalkerOnItsTile();
    void attackDuringAnotherOrItsCooldownIsRefused();
    void targetThatStepsAwayBeforeTheLandingIsMissed();
    void targetThatLeavesSightBeforeTheLandingIsMissed();
    void attackerStandsStillUntilTheLanding();
    void lungeAddsToTheRangeAlongAStraightLine();
    void rangeIsMeasuredFromBetweenTiles();
    void progressCarriesOverFromStepToStep();
    void diagonalStepHasItsTrueLength();
    void noStepCutsTheCornerOfAWall();
    void stepReservesItsTile();
    void seedDecidesWhoGetsATileThatTwoStepTo();
    void alliesAndBodiesAreCrossedButOpponentsAreNot();
    void bodyBetweenTwoOpponentsInADoorwayIsDraggedBack();
    void bodyIsLeftWhereItLiesIfThereIsAWayRound();
    void chaseLooksForANewPathAtMostEveryHalfSecond();
    void unitThatAlwaysDodgesIsNeverHitAndOneThatNeverDoesAlwaysIs();
    void reactionSlowerThanTheBlowIsNoUse();
    void noHitRollIsMadeUnlessTheRulesAskForOne();
    void criticalHitMultipliesTheDamage();
    void knockOutCancelsABlowAndEveryLaterOrder();
    void severalHostilesAllCloseInAndStrike();
    void blowsInOneTickAllCountAndHealthStopsAtZero();
    void punchGoesToTheNearestHostileBeforeACalmUnit();
    void searchEndsAfterThirtySecondsAndHostilityAfterSixty();
    void exitCountsOnArrivalNotWhenTheStepBegins();
    void fightIsADrawAfterTenMinutes();
    void restartIsAFreshFight();
    void fightSavedPartWayResumesExactly();
    void savedPlayersMustBeInTheEncounter();
    void aiLeavesAPersonsUnitAlone();
    void valuesThatCannotWorkAreErrors();
    void valuesThatPlayBadlyAreWarnings();
};

void RealTimeTest::foeWindsUpSwingsLandsAndCoolsDown()
{
    Fight fight("Ab", inRealTime({"A.ai=idle"}));
    const auto phaseAfter = [&](int ms) {
        fight.wait(ms);
        return realtime::progressOf(fight.world(), fight.id('b')).phase;
    };
    QCOMPARE(phaseAfter(450), realtime::Phase::WindUp);
    QCOMPARE(phaseAfter(50), realtime::Phase::Swing);
    QCOMPARE(phaseAfter(450), realtime::Phase::Swing);
    QCOMPARE(healthOf(fight, 'A'), 100);
    QCOMPARE(phaseAfter(50), realtime::Phase::Cooldown);
    QCOMPARE(healthOf(fight, 'A'), 96);
    QCOMPARE(phaseAfter(2000), realtime::Phase::Ready);
    fight.wait(1000);
    QCOMPARE(timesOf<WindUp>(fight), std::vector({0, 3000}));
    QCOMPARE(timesOf<Hit>(fight), std::vector({1000, 4000}));
}

void RealTimeTest::partyHasNoWindUpAndAShorterCooldown()
{
    Fight fight("Ab", inRealTime({"b.ai=idle"}));
    fight.wait(3500);
    QCOMPARE(timesOf<Hit>(fight), std::vector({500, 2000, 3500}));
}

void RealTimeTest::lastStepsTriggerFindsTheWalkerOnItsTile()
{
    // Most of these paces end the walk with part of a tick to spare.
    for (int movement = 1; movement <= 9; ++movement) {
        Fight fight("A..b",
                    inRealTime({"A.stats.movement=" + std::to_string(movement), "b.traits=trap",
                                "traits.trap.triggers=step(of = opponent; if = distance == 1; effects = [use])"}));
        walkTo(fight, "2 0");
        QCOMPARE(healthOf(fight, 'A'), 96);
    }
}

void RealTimeTest::attackDuringAnotherOrItsCooldownIsRefused()
{
    Fight fight("Ab", inRealTime());
    fight.play("attack A b");
    for (int ms = 0; ms < 1500; ms += realtime::tickMs) {
        QCOMPARE(fight.check("attack A b"), ms < 500 ? Refusal::AlreadyAttacking : Refusal::CoolingDown);
        fight.play("next");
    }
    QCOMPARE(fight.check("attack A b"), std::nullopt);
    QCOMPARE(healthOf(fight, 'b'), 96);
}

void RealTimeTest::targetThatStepsAwayBeforeTheLandingIsMissed()
{
    for (const char* orders : {"attack b A; move A 0 0", "attack A b; move b 5 0"}) {
        Fight fight("..Ab..", inRealTime());
        fight.play(orders);
        fight.coast(1000);
        QVERIFY(fight.eventsOfKind<Hit>().empty());
        QVERIFY(fight.eventsOfKind<Missed>().at(0).escaped);
    }
}

void RealTimeTest::targetThatLeavesSightBeforeTheLandingIsMissed()
{
    Fight fight("b.A../.###./.....", inRealTime({"b.weapon.maxRange=9"}));
    fight.play("attack b A; place A 2 2");
    fight.coast(1000);
    QVERIFY(fight.eventsOfKind<Missed>().at(0).escaped);
}

void RealTimeTest::attackerStandsStillUntilTheLanding()
{
    Fight fight("..Ab", inRealTime());
    fight.play("attack A b; move A 0 0");
    fight.coast(500);
    QCOMPARE(fight.draw(), "..Ab");
    fight.coast(500);
    QCOMPARE(fight.draw(), "A..b");
}

void RealTimeTest::lungeAddsToTheRangeAlongAStraightLine()
{
    QCOMPARE(Fight("A./.b", inRealTime()).check("attack b A"), std::nullopt);
    QCOMPARE(Fight("A./.b", inRealTime({"b.lunge=0.4", "b.chaseStop=0"})).check("attack b A"), Refusal::TooFar);
    QCOMPARE(Fight("A.b", inRealTime()).check("attack A b"), Refusal::TooFar);
    QCOMPARE(Fight("A.b", inRealTime({"A.lunge=1"})).check("attack A b"), std::nullopt);
}

void RealTimeTest::rangeIsMeasuredFromBetweenTiles()
{
    Fight fight("A.b", inRealTime({"A.tilesPerSecond=1"}));
    fight.play("move A 1 0");
    fight.coast(100);
    QCOMPARE(fight.check("attack A b"), Refusal::TooFar);
    fight.coast(50);
    QCOMPARE(fight.check("attack A b"), std::nullopt);
}

void RealTimeTest::progressCarriesOverFromStepToStep()
{
    Fight fight("A..........b", inRealTime());
    // Ten tiles at 4.7 a second. Whole ticks for each step would make it 2,500.
    QCOMPARE(walkTo(fight, "10 0"), 2150);
}

void RealTimeTest::diagonalStepHasItsTrueLength()
{
    Fight fight("A..b/..../..../....", inRealTime({"A.tilesPerSecond=1"}));
    QCOMPARE(walkTo(fight, "3 3"), 4250);
    QCOMPARE(fight.eventsOfKind<Moved>().size(), 3U);
}

void RealTimeTest::noStepCutsTheCornerOfAWall()
{
    Fight fight("A#b/...", inRealTime({"A.tilesPerSecond=1"}));
    QCOMPARE(walkTo(fight, "1 1"), 2000);
    QCOMPARE(Fight("A#b/#..", inRealTime()).check("move A 1 1"), Refusal::NoRoute);
}

void RealTimeTest::stepReservesItsTile()
{
    Fight fight("A.b", inRealTime());
    fight.play("move A 1 0; next");
    QVERIFY(fight.world().isBetweenTiles(fight.id('A')));
    QCOMPARE(fight.check("move b 1 0"), Refusal::Occupied);
}

void RealTimeTest::seedDecidesWhoGetsATileThatTwoStepTo()
{
    std::set<UnitId> takers;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Timeline timeline(scenarioFrom("A.b", inRealTime()), {seed, 0});
        for (const Command& command :
             std::vector<Command>{Move{UnitId{0}, {1, 0}}, Move{UnitId{1}, {1, 0}}, NextTurn{}})
            expectAccepted(timeline.submit(command));
        QCOMPARE(timeline.events().size(), 1U);
        takers.insert(std::get<Moved>(timeline.events().front().what).unit);
    }
    QCOMPARE(takers.size(), 2U);
}

void RealTimeTest::alliesAndBodiesAreCrossedButOpponentsAreNot()
{
    Fight fight("ABc.d.", inRealTime({"c.wounds=100"}));
    walkTo(fight, "5 0");
    QCOMPARE(fight.draw(), ".BcAd.");
}

void RealTimeTest::bodyBetweenTwoOpponentsInADoorwayIsDraggedBack()
{
    Fight fight("Acb", inRealTime({"c.wounds=100", "b.ai=idle"}));
    fight.playOut();
    QCOMPARE(fight.draw(), "cAb");
    QCOMPARE(fight.result(), "party");
}

void RealTimeTest::bodyIsLeftWhereItLiesIfThereIsAWayRound()
{
    Fight fight("Acb/...", inRealTime({"c.wounds=100", "b.ai=idle"}));
    fight.playOut();
    QVERIFY(fight.eventsOfKind<Placed>().empty());
    QCOMPARE(fight.result(), "party");
}

void RealTimeTest::chaseLooksForANewPathAtMostEveryHalfSecond()
{
    Fight fight("b....A....................", inRealTime());
    fight.play("move A 25 0");
    fight.wait(3000);
    std::vector<int> plans;
    int ms = 0;
    for (const Entry& entry : fight.timeline().entries()) {
        ms += std::holds_alternative<NextTurn>(entry.command) ? realtime::tickMs : 0;
        if (orderedUnit(entry.command) == fight.id('b'))
            plans.push_back(ms);
    }
    QCOMPARE(plans, std::vector({0, 500, 1000, 1500, 2000, 2500}));
}

void RealTimeTest::unitThatAlwaysDodgesIsNeverHitAndOneThatNeverDoesAlwaysIs()
{
    const auto fightWith = [](const std::string& chance) {
        // The hero has had its one attack, so that none holds it in place.
        Fight fight("......./......./...Ab../......./.......", inRealTime({"A.cooldownMs=600000", chance}));
        fight.wait(30'000);
        return fight;
    };
    const Fight nimble = fightWith("A.dodgeChance=100");
    QCOMPARE(healthOf(nimble, 'A'), 100);
    QVERIFY(nimble.eventsOfKind<Missed>().size() >= 5);
    const Fight dull = fightWith("A.dodgeChance=0");
    QCOMPARE(healthOf(dull, 'A'), 60);
    QVERIFY(dull.eventsOfKind<Missed>().empty());
}

void RealTimeTest::reactionSlowerThanTheBlowIsNoUse()
{
    Fight fight("...Ab", inRealTime({"A.cooldownMs=600000", "A.dodgeChance=100", "A.reactionMs=1200"}));
    fight.wait(1000);
    QCOMPARE(healthOf(fight, 'A'), 96);
}

void RealTimeTest::noHitRollIsMadeUnlessTheRulesAskForOne()
{
    Fight sure("Ab", inRealTime({"b.ai=idle", "b.stats.physicalEvade=90"}));
    sure.playOut();
    QVERIFY(sure.eventsOfKind<Missed>().empty());
    QVERIFY(!sure.eventsOfKind<Hit>().at(0).roll);
    Fight rolled("Ab", inRealTime({"b.ai=idle", "b.stats.physicalEvade=90", "rules.hitRoll=single"}));
    rolled.playOut();
    QVERIFY(rolled.eventsOfKind<Missed>().at(0).roll);
}

void RealTimeTest::criticalHitMultipliesTheDamage()
{
    Fight fight("Ab", inRealTime({"rules.criticalChance=100"}));
    fight.play("attack A b");
    fight.coast(500);
    QVERIFY(fight.eventsOfKind<Hit>().at(0).critical);
    QCOMPARE(healthOf(fight, 'b'), 94);
}

void RealTimeTest::knockOutCancelsABlowAndEveryLaterOrder()
{
    Fight fight("Ab.c", inRealTime());
    fight.play("attack b A; next; ko b");
    QCOMPARE(fight.check("attack b A"), Refusal::UnitKnockedOut);
    QCOMPARE(fight.check("move b 2 0"), Refusal::UnitKnockedOut);
    fight.play("revive b 5");
    fight.coast(2000);
    QCOMPARE(healthOf(fight, 'A'), 100);
}

void RealTimeTest::severalHostilesAllCloseInAndStrike()
{
    Fight fight("......b/......c/.A....d/......e", inRealTime({"A.ai=idle"}));
    fight.wait(5000);
    std::set<UnitId> attackers;
    for (const Hit& hit : fight.eventsOfKind<Hit>())
        attackers.insert(hit.unit);
    QCOMPARE(attackers.size(), 4U);
}

void RealTimeTest::blowsInOneTickAllCountAndHealthStopsAtZero()
{
    Fight fight(".b./cAd/.e.", inRealTime({"A.ai=idle", "A.stats.health=10"}));
    fight.playOut();
    std::vector<int> left;
    for (const Hit& hit : fight.eventsOfKind<Hit>())
        left.push_back(hit.healthLeft);
    QCOMPARE(left, std::vector({6, 2, 0}));
    QCOMPARE(timesOf<KnockedOut>(fight), std::vector({1000}));
    QCOMPARE(fight.result(), "foes");
    QCOMPARE(fight.check("move A 0 0"), Refusal::BattleOver);
}

void RealTimeTest::punchGoesToTheNearestHostileBeforeACalmUnit()
{
    Fight fight("bA.d/..c.", inRealTime({"b.hostile=false"}));
    QCOMPARE(realtime::markedTarget(fight.world(), fight.id('A')), fight.id('c'));
    fight.play("ko c");
    QCOMPARE(realtime::markedTarget(fight.world(), fight.id('A')), fight.id('b'));
    fight.play("ko b");
    QVERIFY(!realtime::markedTarget(fight.world(), fight.id('A')));
}

void RealTimeTest::searchEndsAfterThirtySecondsAndHostilityAfterSixty()
{
    Fight fight("b.A#.", inRealTime({"b.hostile=false"}));
    fight.play("hostile b; next; place A 4 0");
    fight.wait(70'000);
    QCOMPARE(timesOf<AlertChanged>(fight), std::vector({100, 30'100}));
    QCOMPARE(timesOf<Calmed>(fight), std::vector({60'050}));
}

void RealTimeTest::exitCountsOnArrivalNotWhenTheStepBegins()
{
    Fight fight(">A.b", inRealTime({"rules.objective=reachExit"}));
    fight.play("move A 0 0");
    fight.coast(1000);
    QCOMPARE(timesOf<Ended>(fight), std::vector({250}));
}

void RealTimeTest::fightIsADrawAfterTenMinutes()
{
    Fight fight("A#b", inRealTime());
    fight.playOut();
    QCOMPARE(fight.state().outcome, (Outcome{std::nullopt, EndReason::TimeLimit}));
    QCOMPARE(timesOf<Ended>(fight), std::vector({600'000}));
}

void RealTimeTest::restartIsAFreshFight()
{
    const ScenarioPtr scenario = fiveGuards();
    Battle battle(*scenario, playBattle(scenario, {}).head().state());
    Events events;
    battle.restart({}, events);
    QVERIFY(battle.state() == Timeline(scenario, {}).head().state());
}

void RealTimeTest::fightSavedPartWayResumesExactly()
{
    const ScenarioPtr scenario = fiveGuards();
    const Timeline whole = playBattle(scenario, {});
    const Players players{{scenario->party()}, scenario->findUnit("hero").value()};
    for (std::size_t step = 0; step < whole.lastStep(); step += 53) {
        Diagnostics diagnostics;
        Replay saved = readReplay(writeReplay(whole.branchAt(step), step, players), diagnostics).value();
        QCOMPARE(linesOf(diagnostics), "");
        QCOMPARE(saved.players.people, players.people);
        QCOMPARE(saved.players.hero, players.hero);
        QVERIFY(saved.timeline.head().state() == whole.stateAt(step));
        Controllers controllers(saved.timeline.scenario());
        saved.timeline.playOn(controllers);
        QVERIFY(std::ranges::equal(saved.timeline.events(), whole.events()));
    }
}

void RealTimeTest::savedPlayersMustBeInTheEncounter()
{
    const Timeline timeline(scenarioFrom("A.b", inRealTime()), {});
    const std::string text = writeReplay(timeline, 0, {{SideId{0}}, UnitId{0}});
    for (const std::string& bad :
         {replaced(text, R"("hero":"A")", R"("hero":"Z")"), replaced(text, R"(["party"])", R"(["ghosts"])"),
          replaced(text, R"(["party"])", "7")}) {
        Diagnostics diagnostics;
        QVERIFY(!readReplay(bad, diagnostics));
        VERIFY_CONTAINS(linesOf(diagnostics), "players");
    }
}

void RealTimeTest::aiLeavesAPersonsUnitAlone()
{
    Fight fight("A...b", inRealTime());
    Controllers controllers(fight.timeline().scenario());
    for (int tick = 0; tick < 60; ++tick)
        fight.timeline().playTick(controllers, fight.id('A'));
    QCOMPARE(fight.world().tileOf(fight.id('A')), (Tile{0, 0}));
    QCOMPARE(healthOf(fight, 'A'), 96);
    QCOMPARE(healthOf(fight, 'b'), 100);
}

void RealTimeTest::valuesThatCannotWorkAreErrors()
{
    VERIFY_CONTAINS(complaintsAbout({"b.chaseStop=0.6"}), "error: units[1].chaseStop");
    VERIFY_CONTAINS(complaintsAbout({"b.patrol=3,0"}), "error: units[1].patrol");
    VERIFY_CONTAINS(complaintsAbout({"b.patrol=-9,99"}), "error: units[1].patrol");
    VERIFY_CONTAINS(complaintsAbout({"rules.objective=reachExit"}), "error: rules.objective");
}

void RealTimeTest::valuesThatPlayBadlyAreWarnings()
{
    QCOMPARE(complaintsAbout({"b.cooldownMs=100", "b.windUpMs=200"}), "");
    VERIFY_CONTAINS(complaintsAbout({"b.cooldownMs=99"}), "warning: units[1].cooldownMs");
    VERIFY_CONTAINS(complaintsAbout({"b.windUpMs=199"}), "warning: units[1].windUpMs");
    VERIFY_CONTAINS(complaintsAbout({"b.weapon.maxRange=12"}), "warning: units[1].chaseSightRange");
    VERIFY_CONTAINS(complaintsAbout({"rules.hearts=3"}), "warning: units[0].stats.health");
    QCOMPARE(complaintsAbout({"b.cooldownMs=99", "rules.clock=turns"}), "");
}

} // namespace real_time_test

SANDTABLE_SUITE(real_time_test, RealTimeTest)
#include "real_time_test.moc"
