#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/play/landmarks.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QFile>

namespace recording_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

ScenarioPtr skirmish()
{
    return scenarioFrom("A..#.x/B....y/C.#..z", {"all.stats.physicalEvade=30", "all.stats.health=30"});
}

// Step 1 is the move, step 3 the hit and step 4 the end of the turn.
std::string shortReplay()
{
    Fight fight("A.b");
    fight.play("next; move A 1 0; force hit; attack A b; end A; next");
    return writeReplay(fight.timeline());
}

} // namespace

/// Timelines and replay files.
class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void sameSeedGivesTheSameBattleAndAnotherSeedAnother();
    void addingAUnitLeavesTheOthersLuckAlone();
    void seekingBackwardEqualsStraightPlay();
    void steppingBackFromTheLastFallOfALongBattleStandsTheUnitUp();
    void everyEventBelongsToOneStep();
    void somebodyIsAboutToActAtEveryStepButTheLast();
    void steppingByTurnGoesBothWays();
    void branchLeftToTheAiPlaysTheSameBattle();
    void newOrderInThePastChangesOnlyTheBranch();
    void replayHoldsTheBattleAndTheStepShown();
    void replayKeepsIdsThatNeedQuoting();
    void seedMayBeWrittenWithAPoint();
    void replayPlaysAfterTheEncounterIsDeleted();
    void replayUnderOtherRulesNamesTheFirstStepThatDiffers();
    void recordedCommandThatIsNowRefusedIsADifference();
    void corruptReplayIsRefusedWithItsPath_data();
    void corruptReplayIsRefusedWithItsPath();
    void replayCutShortAnywhereIsRefused();
    void replayWithAnyByteChangedOpensOrIsRefused();
};

void RecordingTest::sameSeedGivesTheSameBattleAndAnotherSeedAnother()
{
    const ScenarioPtr scenario = skirmish();
    const Events events = reportOf(playBattle(scenario, {7, 0})).events;
    QCOMPARE(reportOf(playBattle(scenario, {7, 0})).events, events);
    QVERIFY(reportOf(playBattle(scenario, {8, 0})).events != events);
    QVERIFY(reportOf(playBattle(scenario, {7, 1})).events != events);
}

void RecordingTest::addingAUnitLeavesTheOthersLuckAlone()
{
    QCOMPARE(Fight("C#Ab").unit('A').dice, Fight("Ab").unit('A').dice);
}

void RecordingTest::seekingBackwardEqualsStraightPlay()
{
    Timeline timeline(skirmish(), {});
    Controllers controllers(timeline.scenario());
    std::vector<State> states;
    while (!timeline.head().isOver()) {
        playOneDecision(timeline.head(), controllers, [&](const Command& command, Origin origin) {
            expectAccepted(timeline.submit(command, origin));
            states.resize(timeline.lastStep() + 1);
            states.back() = timeline.head().state();
        });
    }
    QVERIFY(states.size() > 128);
    for (std::size_t step = states.size(); step-- > 0;)
        QCOMPARE(timeline.stateAt(step), states[step]);
}

void RecordingTest::steppingBackFromTheLastFallOfALongBattleStandsTheUnitUp()
{
    const Timeline timeline = playBattle(scenarioFrom("Ab", {"all.stats.health=4000", "rules.turnLimit=9000"}), {});
    QVERIFY(timeline.events().size() > 5000);
    const std::size_t last = timeline.lastStep();
    const auto* fall = findInStep<KnockedOut>(timeline, last);
    QVERIFY(fall != nullptr);
    QVERIFY(Battle(timeline.scenario(), timeline.stateAt(last)).world().isKnockedOut(fall->unit));
    const Battle before(timeline.scenario(), timeline.stateAt(last - 1));
    QVERIFY(before.world().isStanding(fall->unit));
    QVERIFY(!before.isOver());
}

void RecordingTest::everyEventBelongsToOneStep()
{
    const Timeline timeline = playBattle(skirmish(), {});
    std::size_t index = 0;
    for (std::size_t step = 0; step <= timeline.lastStep(); ++step) {
        for (const Event& event : timeline.eventsOf(step)) {
            QCOMPARE(event, timeline.events()[index]);
            QCOMPARE(timeline.stepOfEvent(index++), step);
        }
    }
    QCOMPARE(index, timeline.events().size());
}

void RecordingTest::somebodyIsAboutToActAtEveryStepButTheLast()
{
    const Timeline timeline = playBattle(skirmish(), {});
    for (std::size_t step = 0; step < timeline.lastStep(); ++step)
        QCOMPARE(orderedUnit(timeline.entryAfter(step)->command), timeline.stateAt(step).turn.value().unit);
    QCOMPARE(timeline.entryAfter(timeline.lastStep()), nullptr);
}

void RecordingTest::steppingByTurnGoesBothWays()
{
    Fight fight("A..b");
    fight.play("next; move A 1 0; end A; next; move b 2 0; attack b A; end b; next; attack A b");
    const Timeline& timeline = fight.timeline();
    QCOMPARE(nextTurnStep(timeline, 0), 2U);
    QCOMPARE(nextTurnStep(timeline, 2), 5U);
    QCOMPARE(nextTurnStep(timeline, 5), timeline.lastStep());
    QCOMPARE(previousTurnStep(timeline, 4), 2U);
    QCOMPARE(previousTurnStep(timeline, 2), 0U);
    QCOMPARE(previousTurnStep(timeline, 0), 0U);
}

void RecordingTest::branchLeftToTheAiPlaysTheSameBattle()
{
    const Timeline original = playBattle(skirmish(), {});
    Timeline branch = original.branchAt(70);
    QCOMPARE(branch.lastStep(), 70U);
    QCOMPARE(branch.head().state(), original.stateAt(70));
    Controllers controllers(branch.scenario());
    branch.playOn(controllers);
    QCOMPARE(reportOf(branch), reportOf(original));
}

void RecordingTest::newOrderInThePastChangesOnlyTheBranch()
{
    const Timeline original = playBattle(scenarioFrom("Ab"), {});
    const BattleReport before = reportOf(original);
    Timeline branch = original.branchAt(2);
    QCOMPARE(branch.submit(KnockOut{UnitId{0}}), std::nullopt);
    QCOMPARE(branch.head().state().outcome.value().winner, original.scenario().findSide("foes"));
    QCOMPARE(reportOf(original), before);
}

void RecordingTest::replayHoldsTheBattleAndTheStepShown()
{
    const Timeline played = playBattle(skirmish(), {std::numeric_limits<std::uint64_t>::max(), 12});
    const std::string text = writeReplay(played, 9);
    QVERIFY(isReplay(text));
    Diagnostics diagnostics;
    const Replay replay = readReplay(text, diagnostics).value();
    QCOMPARE(linesOf(diagnostics), "");
    QCOMPARE(replay.step, 9U);
    QCOMPARE(replay.stored, reportOf(played));
    QCOMPARE(reportOf(replay.timeline), reportOf(played));
    QVERIFY(std::ranges::equal(replay.timeline.entries(), played.entries(), {}, &Entry::origin, &Entry::origin));
}

void RecordingTest::replayKeepsIdsThatNeedQuoting()
{
    Encounter encounter = encounterFrom("A.bc");
    encounter.units[0].id = "old \"one\" \\ eye";
    encounter.units[1].id = "#2";
    encounter.units[2].id = "\u00C9owyn\u00A0II";
    const Timeline played = playBattle(compiled(encounter), {});
    Diagnostics diagnostics;
    QCOMPARE(reportOf(readReplay(writeReplay(played), diagnostics).value().timeline), reportOf(played));
}

void RecordingTest::seedMayBeWrittenWithAPoint()
{
    Diagnostics diagnostics;
    QVERIFY(readReplay(replaced(shortReplay(), "\"seed\": 1", "\"seed\": 1.0"), diagnostics));
    QCOMPARE(linesOf(diagnostics), "");
}

void RecordingTest::replayPlaysAfterTheEncounterIsDeleted()
{
    const ScratchFolder folder;
    const std::string encounter = folder.write("skirmish.json", writeEncounter(skirmish()->source()));
    Diagnostics diagnostics;
    const Timeline played = playBattle(loadScenario(encounter, {}, diagnostics), {});
    const std::string replay = folder.write("replay.json", writeReplay(played));
    QVERIFY(QFile::remove(QString::fromStdString(encounter)));
    QCOMPARE(reportOf(loadReplay(replay, diagnostics).value().timeline), reportOf(played));
}

void RecordingTest::replayUnderOtherRulesNamesTheFirstStepThatDiffers()
{
    Diagnostics diagnostics;
    const Replay replay = readReplay(replaced(shortReplay(), "\"power\": 4", "\"power\": 5"), diagnostics).value();
    QCOMPARE(replay.differsAtStep, 3U);
    QCOMPARE(replay.timeline.lastStep(), 2U);
    QVERIFY(!hasErrors(diagnostics));
    VERIFY_CONTAINS(linesOf(diagnostics), "at step 3");

    const Replay original = readReplay(shortReplay(), diagnostics).value();
    QCOMPARE(replay.stored, original.stored);
}

void RecordingTest::recordedCommandThatIsNowRefusedIsADifference()
{
    Diagnostics diagnostics;
    const Replay replay = readReplay(replaced(shortReplay(), "\"...\"", "\".#.\""), diagnostics).value();
    QCOMPARE(replay.differsAtStep, 1U);
    QCOMPARE(replay.timeline.lastStep(), 0U);
}

void RecordingTest::corruptReplayIsRefusedWithItsPath_data()
{
    QTest::addColumn<QString>("from");
    QTest::addColumn<QString>("to");
    QTest::addColumn<QString>("complaint");
    const auto row = [](const char* from, const char* to, const char* complaint) {
        QTest::newRow(to) << from << to << complaint;
    };
    row("sandtable-replay", "sandtable-encounter", "format: found \"sandtable-encounter\"");
    row("\"version\": 1", "\"version\": 3", "version: found version 3, from a newer");
    row("\"step\": 0", "\"step\": -1", "step: found -1");
    row("\"commands\"", "\"orders\"", "commands: found nothing");
    row("\"at\": [0, 0]", "\"at\": [9, 9]", "encounter.units[0].at: found [9, 9]");
    row("move A 1 0", "fly A 1 0", "commands[1]: there is no command \"fly\"");
    row("move A 1 0", "move Q 1 0", "commands[1]: there is no unit");
    row("{\"command\":\"next\"}", "17", "commands[0]: found 17");
    row("\"seed\": 1", "\"seed\": 1.5", "result.seed: found 1.5");
    row("\"winner\": null", "\"winner\": \"elves\"", "result.winner: found \"elves\"");
    row("\"moved\"", "\"flew\"", "result.events[1].type: found \"flew\"");
    row("\"to\":[1,0]", "\"to\":[7,0]", "result.events[1].to: found [7,0]");
    row("\"target\":\"b\"", "\"target\":\"q\"", "result.events[3].target: found \"q\"");
}

void RecordingTest::corruptReplayIsRefusedWithItsPath()
{
    QFETCH(QString, from);
    QFETCH(QString, to);
    QFETCH(QString, complaint);
    Diagnostics diagnostics;
    QVERIFY(!readReplay(replaced(shortReplay(), from.toStdString(), to.toStdString()), diagnostics));
    VERIFY_CONTAINS(linesOf(diagnostics), "error: " + complaint.toStdString());
}

void RecordingTest::replayCutShortAnywhereIsRefused()
{
    const std::string text = shortReplay();
    for (std::size_t length = 0; length < text.rfind('}'); ++length) {
        Diagnostics diagnostics;
        QVERIFY(!readReplay(text.substr(0, length), diagnostics));
        QVERIFY(hasErrors(diagnostics));
    }
}

void RecordingTest::replayWithAnyByteChangedOpensOrIsRefused()
{
    const std::string text = shortReplay();
    for (std::size_t at = 0; at < text.size(); ++at) {
        for (const char letter : {'0', '9', 'b'}) {
            std::string changed = text;
            changed[at] = letter;
            Diagnostics diagnostics;
            const bool opened = readReplay(changed, diagnostics).has_value();
            QCOMPARE(opened, !hasErrors(diagnostics));
        }
    }
}

} // namespace recording_test

SANDTABLE_SUITE(recording_test, RecordingTest)
#include "recording_test.moc"
