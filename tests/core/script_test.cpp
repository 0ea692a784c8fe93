#include "core/model/limits.h"
#include "core/wording/console.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/suites.h"

namespace script_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Reply say(Fight& fight, std::string_view line)
{
    Controllers controllers(fight.timeline().scenario());
    return runLine(fight.timeline(), controllers, line);
}

// Why the script stopped; empty if it ran to its end.
std::string failureOf(Fight& fight, std::string_view script)
{
    const ScriptResult result = runScript(fight.timeline(), script);
    return result.status == Reply::Status::Done ? std::string() : toText(result.failure);
}

} // namespace

/// The console and scripts, which take the same lines.
class ScriptTest : public QObject {
    Q_OBJECT

private slots:
    void orderWaitsForItsUnitsTurnWhileTheAiPlaysTheOthers();
    void scriptedTurnStaysOpenUntilItIsEnded();
    void endOfTheScriptEndsTheTurnAndTheAiPlaysOn();
    void testersCommandsTakeNoTime();
    void healingStopsAtFullHealth();
    void expectReadsAUnitAsItIsNow();
    void failedExpectationStopsTheScriptAndShowsBothValues();
    void commentsAndBlankLinesAreSkippedButCounted();
    void noBreakSpaceSeparatesWords();
    void refusedLineGivesItsReason_data();
    void refusedLineGivesItsReason();
    void orderIsRefusedWhenItsUnitsTurnNeverComes();
    void queueOfForcedRollsHasALimit();
    void inspectAndHelpPrintAndChangeNothing();
    void completionOffersCommandsThenUnitsThenFields();
    void waitLetsTheAiPlayForThatLongInRealTimeOnly();
    void realTimeOrderReturnsAtOnceAndHoldsOffTheAiUntilItIsDone();
    void realTimeRefusalsGiveTheirReasons();
    void hostileAndCalmTakeEffectAtOnceUnderBothClocks();
};

void ScriptTest::orderWaitsForItsUnitsTurnWhileTheAiPlaysTheOthers()
{
    Fight fight("A........b");
    QCOMPARE(say(fight, "move b 8 0").status, Reply::Status::Done);
    QCOMPARE(fight.draw(), "...A....b.");
    QCOMPARE(fight.battle().activeUnit(), fight.id('b'));
}

void ScriptTest::scriptedTurnStaysOpenUntilItIsEnded()
{
    Fight fight("A..b");
    say(fight, "move A 1 0");
    QCOMPARE(say(fight, "end b").text, "the turn of A is still open");
    say(fight, "end A");
    QCOMPARE(say(fight, "end b").status, Reply::Status::Done);
}

void ScriptTest::endOfTheScriptEndsTheTurnAndTheAiPlaysOn()
{
    Fight fight("A.b");
    QCOMPARE(failureOf(fight, "move A 1 0"), "");
    QCOMPARE(fight.timeline().entryAfter(1)->command, Command(EndTurn{fight.id('A')}));
    QVERIFY(fight.battle().isOver());
}

void ScriptTest::testersCommandsTakeNoTime()
{
    Fight fight("A..b");
    for (const char* line : {"damage b 7", "heal b 2", "place b 1 0", "set-timer b 40", "set-health A 3"})
        QCOMPARE(say(fight, line).status, Reply::Status::Done);
    QCOMPARE(fight.draw(), "Ab..");
    QCOMPARE(fight.unit('b').wounds, 5);
    QCOMPARE(fight.unit('b').timer, 40);
    QCOMPARE(fight.unit('A').wounds, 7);
    QCOMPARE(countOf(fight.state().tick), 0);
    QCOMPARE(fight.state().turnsBegun, 0);
}

void ScriptTest::healingStopsAtFullHealth()
{
    Fight fight("A.b", {"b.wounds=3"});
    fight.play("heal b 50");
    QCOMPARE(fight.unit('b').wounds, 0);
    QCOMPARE(fight.eventsOfKind<Healed>().front().amount, 3);
}

void ScriptTest::expectReadsAUnitAsItIsNow()
{
    Fight fight("A.bc");
    QCOMPARE(failureOf(fight,
                       "force hit\nmove A 1 0\nattack A b\nexpect A at 1,0\nexpect b wounds 4\nexpect b health 6\n"
                       "expect b stats.health 10\nexpect b actionTimer 100\nko b\nexpect b knockedOut true\n"
                       "expect b timer 0\nexpect A weapon.multiplier 1.0"),
             "");
}

void ScriptTest::failedExpectationStopsTheScriptAndShowsBothValues()
{
    Fight fight("A.b");
    const ScriptResult result = runScript(fight.timeline(), "damage b 2\nexpect b wounds 3\nko b");
    QCOMPARE(result.status, Reply::Status::ExpectationFailed);
    QCOMPARE(result.failure.line, 2);
    VERIFY_CONTAINS(result.failure.message, "expected wounds of b to be 3, but it is 2");
    QCOMPARE(fight.result(), "unfinished");
}

void ScriptTest::commentsAndBlankLinesAreSkippedButCounted()
{
    Fight fight("A.b");
    VERIFY_CONTAINS(failureOf(fight, "# set-up\r\n\r\n  DAMAGE\t\"b\" 2 // a scratch\r\nko q\r\n"),
                    "line 4: error: ko q");
    QCOMPARE(fight.unit('b').wounds, 2);
}

void ScriptTest::noBreakSpaceSeparatesWords()
{
    Fight fight("A.b");
    QCOMPARE(say(fight, "\u00A0damage\u00A0b \u00A02\u00A0").text, "");
    QCOMPARE(fight.unit('b').wounds, 2);
}

void ScriptTest::refusedLineGivesItsReason_data()
{
    QTest::addColumn<QString>("reason");
    const auto row = [](const char* line, const char* reason) { QTest::newRow(line) << reason; };
    row("atack A b", "there is no command \"atack\"; did you mean \"attack\"?");
    row("attack A", "attack takes 2 or 3 arguments, not 1: attack U T [WEAPON]");
    row("attack A bb", "there is no unit with the id \"bb\"; did you mean \"b\"?");
    row("attack A \"b", "a quotation mark is never closed");
    row("damage b 2.5", "found \"2.5\"; allowed: a whole number");
    row("damage b 99999999999", "found \"99999999999\"");
    row("damage b -1", "the amount must be from 0 to 1000000");
    row("set-health b 11", "the amount must be from 0 to 10");
    row("force maybe", "allowed: hit or miss");
    row("expect b wonds 0", "did you mean \"wounds\"?");
    row("heal c 1", "c is knocked out");
    row("revive b 1", "b is not knocked out");
    row("end c", "c is knocked out");
    row("attack A c", "c is knocked out and cannot be attacked");
    row("attack A b", "the line of sight to b is blocked by wall 1,0");
    row("attack A d", "d is out of range: 5 tiles away, and A strikes at 1 to 2");
    row("move A 1 0", "1,0 is a wall");
    row("move A 0 1", "0,1 is occupied by c");
    row("place A 9 9", "9,9 is outside the map");
    row("take-back A", "A has not moved this turn");
}

void ScriptTest::refusedLineGivesItsReason()
{
    QFETCH(QString, reason);
    Fight fight("A#b../c...d", {"c.wounds=10", "A.weapon.maxRange=2"});
    const Reply reply = say(fight, QTest::currentDataTag());
    QCOMPARE(reply.status, Reply::Status::Refused);
    VERIFY_CONTAINS(reply.text, reason.toStdString());
}

void ScriptTest::orderIsRefusedWhenItsUnitsTurnNeverComes()
{
    Fight felled("Abc", {"b.wounds=9", "rules.maxHitChance=100"});
    QCOMPARE(say(felled, "end b").text, "b was knocked out before its turn came");
    Fight frozen("A#b", {"b.stats.speed=0"});
    QCOMPARE(say(frozen, "end b").text, "the battle ended before the turn of b came");
}

void ScriptTest::queueOfForcedRollsHasALimit()
{
    Fight fight("A.b");
    for (std::size_t count = 0; count < limits::forcedRolls; ++count)
        QCOMPARE(fight.timeline().submit(ForceRoll{true}), std::nullopt);
    QCOMPARE(say(fight, "force hit").text, "the limit is 10000 forced rolls waiting at once");
}

void ScriptTest::inspectAndHelpPrintAndChangeNothing()
{
    Fight fight("Ab");
    VERIFY_CONTAINS(say(fight, "inspect A").text, "Decision: A attacks b");
    VERIFY_CONTAINS(say(fight, "help").text, "revive U N");
    QVERIFY(fight.timeline().entries().empty());
}

void ScriptTest::completionOffersCommandsThenUnitsThenFields()
{
    using Lines = std::vector<std::string>;
    const ScenarioPtr scenario = scenarioFrom("Ab");
    QCOMPARE(completions(*scenario, "set"), (Lines{"set-health", "set-timer"}));
    QCOMPARE(completions(*scenario, "attack A "), (Lines{"attack A A", "attack A b"}));
    QCOMPARE(completions(*scenario, "expect b wo"), Lines{"expect b wounds"});
    QCOMPARE(completions(*scenario, "ko b "), Lines{});
}

void ScriptTest::waitLetsTheAiPlayForThatLongInRealTimeOnly()
{
    Fight fight("A..........b", {"rules.clock=realTime"});
    QCOMPARE(say(fight, "wait 510").status, Reply::Status::Done);
    QCOMPARE(fight.state().tick, Tick{11});
    QVERIFY(fight.world().tileOf(fight.id('b')).x < 11);
    for (const char* line : {"wait -1", "wait soon", "wait 3600001", "wait"})
        QCOMPARE(say(fight, line).status, Reply::Status::Refused);
    Fight inTurns("A.b");
    QCOMPARE(say(inTurns, "wait 50").text, "wait is for real time only");
    QCOMPARE(say(inTurns, "steer A 1 0").text, "that is for real time only");
}

void ScriptTest::realTimeOrderReturnsAtOnceAndHoldsOffTheAiUntilItIsDone()
{
    Fight fight("......A.b", {"rules.clock=realTime", "b.ai=idle"});
    QCOMPARE(say(fight, "move A 0 0").status, Reply::Status::Done);
    QCOMPARE(fight.state().tick, Tick{0});
    QCOMPARE(failureOf(fight, "wait 1300\nexpect A x 0\nwait 1000\nexpect A x 5"), "");
    QCOMPARE(fight.result(), "party");
}

void ScriptTest::realTimeRefusalsGiveTheirReasons()
{
    Fight fight("Ab#.", {"rules.clock=realTime", "b.ai=idle"});
    QCOMPARE(say(fight, "end A").text, "there are no turns in real time");
    QCOMPARE(say(fight, "move A 3 0").status, Reply::Status::Refused);
    say(fight, "attack A b");
    QCOMPARE(say(fight, "attack A b").text, "A is already attacking");
    say(fight, "wait 600");
    QCOMPARE(say(fight, "attack A b").text, "A is in its cooldown for 900 ms more");
}

void ScriptTest::hostileAndCalmTakeEffectAtOnceUnderBothClocks()
{
    for (const char* clock : {"rules.clock=turns", "rules.clock=realTime"}) {
        Fight fight("A..b", {clock, "b.hostile=false"});
        QCOMPARE(failureOf(fight,
                           "expect b hostile false\nhostile b\nexpect b hostile true\ncalm b\nexpect b hostile false"),
                 "");
        QCOMPARE(fight.timeline().events()[0], (Event{Tick{0}, BecameHostile{fight.id('b'), Cause::Command}}));
        QCOMPARE(fight.timeline().events()[1], (Event{Tick{0}, Calmed{fight.id('b')}}));
    }
}

} // namespace script_test

SANDTABLE_SUITE(script_test, ScriptTest)
#include "script_test.moc"
