#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/statuses.h"
#include "core/rules/actions/strikes.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/suites.h"

namespace abilities_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

bool isRealTime()
{
    QFETCH_GLOBAL(QString, clock);
    return clock == "realTime";
}

// A has the ability x, and nobody misses.
Fight fightOn(std::string_view picture, const Overrides& overrides)
{
    return Fight(picture,
                 Overrides{isRealTime() ? "rules.clock=realTime" : "rules.clock=turns", "abilities.x.amount=3",
                           "A.abilities=x", "rules.maxHitChance=100", "all.cooldownMs=0"}
                     + overrides);
}

void awaitTurnOfA(Fight& fight)
{
    while (!isRealTime() && fight.battle().activeUnit() != fight.id('A')) {
        const std::optional<UnitId> unit = fight.battle().activeUnit();
        fight.play(unit ? std::string("end ") + fight.letter(*unit) : "next");
    }
}

// A's next turn, or a second, passes with this order in it.
void act(Fight& fight, const std::string& line)
{
    awaitTurnOfA(fight);
    if (!line.empty())
        fight.play(line);
    if (isRealTime())
        fight.coast(1000);
    else if (!fight.battle().isOver())
        fight.play("end A");
}

std::optional<Refusal> refusalOf(Fight& fight, const std::string& line)
{
    awaitTurnOfA(fight);
    return fight.check(line);
}

} // namespace

/// Each test runs under both clocks.
class AbilitiesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data();
    void damageFollowsItsFormula();
    void mayMiss();
    void healingStopsAtFullHealth();
    void onlyRevivalTargetsTheKnockedOut();
    void revivedUnitRejoinsWithTimerZero();
    void rangeAndSightLimitIt();
    void areaSparesAlliesAndTheSheltered();
    void cooldownAndUsesRunOut();
    void statusHurtsAndHealsUntilItEnds();
    void statusChangesStatsWhileItLasts();
    void statusStacksOnlyIfItSaysSo();
    void stunTakesTurnsAndCounters();
    void poisonCanEndTheBattle();
    void aiHealsAndRevives();
    void threeCastersStunThree();
    void replaysAndSeeksTheSame();
    void mistakesInTheFileAreNamed();
};

void AbilitiesTest::initTestCase_data()
{
    QTest::addColumn<QString>("clock");
    QTest::newRow("turns") << "turns";
    QTest::newRow("realTime") << "realTime";
}

void AbilitiesTest::damageFollowsItsFormula()
{
    Fight fight = fightOn(
        "A.b",
        {"abilities.x.amount=user.magicPower * 2 - target.courage", "A.stats.magicPower=4", "b.stats.courage=1"});
    act(fight, "use A x b");
    QCOMPARE(fight.unit('b').wounds, 7);
    QCOMPARE(fight.eventsOfKind<Used>().size(), 1U);
}

void AbilitiesTest::mayMiss()
{
    Fight fight = fightOn("A.b", {"abilities.x.hitChance=0", "statuses.s.damage=1", "abilities.x.status=s"});
    act(fight, "use A x b");
    QCOMPARE(fight.eventsOfKind<Missed>().size(), 1U);
    QVERIFY(fight.state().afflictions.empty());
}

void AbilitiesTest::healingStopsAtFullHealth()
{
    Fight fight = fightOn("ACb", {"abilities.x.effect=heal", "C.wounds=2"});
    QCOMPARE(refusalOf(fight, "use A x b"), Refusal::WrongSide);
    act(fight, "use A x C");
    QCOMPARE(fight.eventsOfKind<Healed>().at(0), (Healed{fight.id('C'), 2, 10, fight.id('A')}));
}

void AbilitiesTest::onlyRevivalTargetsTheKnockedOut()
{
    for (const std::string effect : {"heal", "damage"}) {
        Fight fight = fightOn("ACb", {"abilities.x.effect=" + effect, "abilities.x.affects=everyone", "C.wounds=10"});
        QCOMPARE(refusalOf(fight, "use A x C"), Refusal::TargetKnockedOut);
        QVERIFY(!canBeRevived(fight.world(), fight.id('C')));
    }
    Fight fight = fightOn("ACDbe", {"abilities.x.effect=revive", "abilities.x.uses=1", "C.wounds=25", "b.wounds=10"});
    QCOMPARE(refusalOf(fight, "use A x D"), Refusal::TargetNotKnockedOut);
    QVERIFY(canBeRevived(fight.world(), fight.id('C')) && !canBeRevived(fight.world(), fight.id('b')));
    act(fight, "use A x C");
    QCOMPARE(fight.world().healthLeft(fight.id('C')), 3);
    fight.play("ko C");
    QVERIFY(!canBeRevived(fight.world(), fight.id('C')));
}

void AbilitiesTest::revivedUnitRejoinsWithTimerZero()
{
    Fight fight = fightOn("ACb", {"abilities.x.effect=revive", "C.actionTimer=90", "b.stats.speed=1"});
    fight.play("ko C");
    QCOMPARE(fight.order(), "AbC");
    act(fight, "use A x C");
    QCOMPARE(fight.eventsOfKind<Revived>().size(), 1U);
    QCOMPARE(fight.unit('C').timer, 0);
    QCOMPARE(fight.order(), "ACb");
}

void AbilitiesTest::rangeAndSightLimitIt()
{
    Fight fight = fightOn("Ab.c..d", {"abilities.x.minRange=2"});
    QCOMPARE(refusalOf(fight, "use A x b"), Refusal::TooNear);
    QCOMPARE(refusalOf(fight, "use A x c"), Refusal::NoLineOfSight);
    QCOMPARE(refusalOf(fight, "use A x d"), Refusal::TooFar);
    QCOMPARE(refusalOf(fight, "use-at A x 9 9"), Refusal::OffTheMap);
    Fight blind = fightOn("A#b", {"abilities.x.needsSight=false"});
    QCOMPARE(refusalOf(blind, "use A x b"), std::nullopt);
    QCOMPARE(refusalOf(blind, "use-at A x 0 0"), Refusal::WrongSide);
}

void AbilitiesTest::areaSparesAlliesAndTheSheltered()
{
    const auto woundsWith = [](const std::string& affects) {
        Fight fight = fightOn("..b../A..#c/..D../..e..", {"abilities.x.area=2", "abilities.x.affects=" + affects});
        act(fight, "use-at A x 2 1");
        std::string wounds;
        for (const char unit : std::string("AbcDe"))
            wounds += std::to_string(fight.unit(unit).wounds);
        return wounds;
    };
    QCOMPARE(woundsWith("auto"), "03003");
    QCOMPARE(woundsWith("everyone"), "33033");
}

void AbilitiesTest::cooldownAndUsesRunOut()
{
    Fight fight = fightOn("A.b", {"abilities.x.cooldown=2", "abilities.x.cooldownMs=2500", "abilities.x.uses=2"});
    act(fight, "use A x b");
    for (int waited = 0; waited < 2; ++waited) {
        QCOMPARE(refusalOf(fight, "use A x b"), Refusal::AbilityCoolingDown);
        act(fight, "");
    }
    act(fight, "use A x b");
    QCOMPARE(refusalOf(fight, "use A x b"), Refusal::NoUsesLeft);
}

void AbilitiesTest::statusHurtsAndHealsUntilItEnds()
{
    Fight fight = fightOn("A.b",
                          {"statuses.ill.damage=2", "statuses.ill.seconds=2", "statuses.well.healing=1",
                           "statuses.well.seconds=2", "A.wounds=5"});
    fight.play("afflict b ill;afflict A well");
    for (int turn = 0; turn < 4; ++turn)
        act(fight, "");
    QCOMPARE(fight.unit('b').wounds, 4);
    QCOMPARE(fight.unit('A').wounds, 3);
    QCOMPARE(fight.eventsOfKind<StatusEnded>().size(), 2U);
}

void AbilitiesTest::statusChangesStatsWhileItLasts()
{
    Fight fight = fightOn("Ab",
                          {"statuses.s.changes.physicalPower=3", "statuses.s.turns=1", "statuses.s.seconds=2",
                           "abilities.x.effect=status", "abilities.x.status=s", "b.stats.health=50"});
    act(fight, "use A x A");
    act(fight, "attack A b");
    QCOMPARE(fight.unit('b').wounds, 7);
    act(fight, "");
    QCOMPARE(forecast(fight.world(), fight.id('A'), fight.id('b')).damage, 4);
}

void AbilitiesTest::statusStacksOnlyIfItSaysSo()
{
    for (const bool stacks : {false, true}) {
        Fight fight = fightOn(
            "Ab", {"statuses.s.changes.movement=-2", stacks ? "statuses.s.stacks=true" : "statuses.s.stacks=false"});
        fight.play("afflict b s;afflict b s");
        QCOMPARE(fight.world().movementOf(fight.id('b')), stacks ? 0 : 1);
    }
}

void AbilitiesTest::stunTakesTurnsAndCounters()
{
    Fight fight = fightOn("Ab", {"statuses.s.stuns=true", "statuses.s.seconds=2", "rules.counterAttacks=true"});
    fight.play("afflict b s");
    act(fight, "attack A b");
    QCOMPARE(fight.unit('A').wounds, 0);
    if (isRealTime()) {
        QCOMPARE(fight.check("attack b A"), Refusal::Stunned);
        fight.coast(1000);
        QCOMPARE(fight.check("attack b A"), std::nullopt);
    } else {
        QCOMPARE(fight.passTurns(3), "AAb");
        QCOMPARE(fight.eventsOfKind<TurnLost>().size(), 2U);
    }
}

void AbilitiesTest::poisonCanEndTheBattle()
{
    Fight fight = fightOn("A..b", {"statuses.s.damage=10", "all.ai=idle"});
    fight.play("afflict b s");
    fight.playOut();
    QCOMPARE(fight.result(), "party");
    QVERIFY(fight.state().afflictions.empty());
}

void AbilitiesTest::aiHealsAndRevives()
{
    Fight fight = fightOn("C.....A...........#b",
                          {"abilities.x.effect=revive", "abilities.y.effect=heal", "A.abilities=x, y", "A.ai=tactician",
                           "C.ai=idle", "C.wounds=10", "rules.turnLimit=30", "rules.timeLimitSeconds=15"});
    fight.playOut();
    QCOMPARE(fight.eventsOfKind<Revived>().size(), 1U);
    QVERIFY(fight.world().healthLeft(fight.id('C')) >= 8);
}

void AbilitiesTest::threeCastersStunThree()
{
    Fight fight = fightOn("A..x/B..y/C..z",
                          {"statuses.s.stuns=true", "abilities.x.effect=status", "abilities.x.status=s",
                           "abilities.x.maxRange=6", "abilities.x.needsSight=false", "all.abilities=x",
                           "all.ai=tactician", "x.ai=classic", "y.ai=classic", "z.ai=classic", "all.stats.health=40",
                           "A.stats.movement=0", "B.stats.movement=0", "C.stats.movement=0"});
    Controllers controllers(fight.timeline().scenario());
    fight.timeline().playOn(controllers, [&](const Battle&) { return fight.eventsOfKind<StatusGained>().size() >= 3; });
    QCOMPARE(fight.eventsOfKind<Used>().size(), 3U);
    for (const char target : std::string("xyz"))
        QVERIFY(fight.world().isStunned(fight.id(target)));
}

void AbilitiesTest::replaysAndSeeksTheSame()
{
    Fight fight = fightOn("AC...bd",
                          {"statuses.s.damage=1", "statuses.s.changes.speed=-3", "abilities.x.status=s",
                           "abilities.x.area=1", "abilities.x.amount=1d6", "abilities.y.effect=heal",
                           "abilities.y.uses=2", "all.abilities=x, y", "all.ai=tactician", "all.stats.health=60"});
    fight.playOut();
    QVERIFY(!fight.eventsOfKind<StatusGained>().empty());
    const Timeline& timeline = fight.timeline();
    for (std::size_t step = 0; step <= timeline.lastStep(); step += 7)
        QVERIFY(timeline.stateAt(step) == timeline.branchAt(step).head().state());
    Diagnostics diagnostics;
    const std::optional<Replay> replay = readReplay(writeReplay(timeline), diagnostics);
    QVERIFY(replay && !replay->differsAtStep);
    QVERIFY(std::ranges::equal(replay->timeline.events(), timeline.events()));
}

void AbilitiesTest::mistakesInTheFileAreNamed()
{
    VERIFY_CONTAINS(errorsIn("Ab", {"abilities.mend.area=1", "A.abilities=mnd"}),
                    "units[0].abilities: there is no ability \"mnd\"; did you mean \"mend\"");
    VERIFY_CONTAINS(errorsIn("Ab", {"abilities.x.amount=attacker.power"}), "abilities.x.amount: at position 1");
    VERIFY_CONTAINS(errorsIn("Ab", {"abilities.x.amount=attacker.courage"}), "did you mean \"user.courage\"");
    VERIFY_CONTAINS(errorsIn("Ab", {"abilities.x.amount=1 / user.courage", "A.abilities=x"}), "division by zero");
    VERIFY_CONTAINS(errorsIn("Ab", {"abilities.x.effect=status"}), "abilities.x.status");
    VERIFY_CONTAINS(errorsIn("Ab", {"statuses.s.changes.health=5"}), "any stat but health");
}

} // namespace abilities_test

SANDTABLE_SUITE(abilities_test, AbilitiesTest)
#include "abilities_test.moc"
