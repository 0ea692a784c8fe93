#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/lab/batches/batch.h"
#include "core/story/ink.h"
#include "core/wording/console.h"
#include "tests/story/talking.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace conversation_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr const char* guardStory = "VAR asked = 0\nHalt.\n-> hub\n=== hub\n"
                                   "+ [Ask]\n~ asked += 1\nAsked {asked}. # shrug\n-> hub\n"
                                   "+ [Insult] Right! # hostile\n-> END\n"
                                   "+ [Bye] Bye. # exit_conversation\nYou again? -> hub\n"
                                   "+ [Alarm] Help! # hostile:c\n-> END\n"
                                   "+ [Soothe] Hush. # calm:c\n-> hub\n"
                                   "+ [Bluff] {RANDOM(1, 4) == 1: Liar! # hostile|Pass.}\n-> END\n"
                                   "+ Speak up.\nI did. # speaker:player\nSo you did. # speaker:b\n-> hub\n"
                                   "+ [Spin] -> spin\n=== spin\nRound. -> spin";

struct Scene : Staging {
    Scene(std::string_view picture, Overrides overrides, const std::string& ink = guardStory)
        : Staging(picture, std::move(overrides), ink)
    {
    }
};

// In turns, talking takes the action.
std::string again(const Timeline& timeline)
{
    return timeline.scenario().isRealTime() ? "talk A b" : "end A; talk A b";
}

} // namespace

/// Each test runs under both clocks.
class ConversationTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data();
    void hostileTagClosesTheConversationAndStartsTheFight();
    void talkingAgainResumesWithVariablesKept();
    void leavingAndComingBackRepeatsTheLastWordsOnly();
    void tagsReachOtherUnitsAndUnknownOnesAreLogged();
    void storysCalmOutlastsTheSightOfTheHero();
    void speakerTagsNameWhoSpeaks();
    void refusalsSayWhy();
    void blowThatLandsEndsTheConversation();
    void walkingAwayEndsIt();
    void endlessChoiceIsRefusedAndTheConversationGoesOn();
    void heroWalksUpAndTalksBeforeFighting();
    void heroTalksAgainToFinishItsList();
    void listsAndTagsAreChecked();
    void batchDrawsOnTheStorysLuckWithoutInk();
    void replayPlaysWithoutInkAndASavedFightGoesOnWithIt();
    void seekingRestoresTheConversation();
    void heldOverLinesSurviveASave();
    void farewellIsSaidAsTheHeroLeavesAndTheGreetingWaits();
    void threatAfterAHostileTagIsHeard();
    void heroGoesRoundAnExitToTalk();
    void sampleLetsTheHeroOutInPeace();
};

void ConversationTest::initTestCase_data()
{
    QTest::addColumn<QString>("clock");
    QTest::newRow("turns") << "turns";
    QTest::newRow("real time") << "realTime";
}

void ConversationTest::hostileTagClosesTheConversationAndStartsTheFight()
{
    Timeline timeline(Scene("A.b", {"A.ai=idle"}).scenario, {});
    QCOMPARE(enter(timeline, "talk A b; expect b hostile false; choose 2; expect b hostile true"), "");
    QVERIFY(!isTalking(timeline));
    VERIFY_CONTAINS(logOf(timeline),
                    "A chooses 2: Insult\nb: Right!\nb turns hostile at what was said\nThe conversation with b ends\n");
    QCOMPARE(runScript(timeline, "").status, Reply::Status::Done);
    QVERIFY(timeline.head().world().isKnockedOut(UnitId{0}));
}

void ConversationTest::talkingAgainResumesWithVariablesKept()
{
    Timeline timeline(Scene("Ab", {}).scenario, {});
    QCOMPARE(enter(timeline, "talk A b; choose 1; choose 3"), "");
    QVERIFY(!isTalking(timeline));
    QCOMPARE(wordsIn(timeline), "Halt. Asked 1. Bye.");
    QCOMPARE(enter(timeline, again(timeline) + "; choose 1"), "");
    QCOMPARE(wordsIn(timeline), "Halt. Asked 1. Bye. You again? Asked 2.");
}

void ConversationTest::leavingAndComingBackRepeatsTheLastWordsOnly()
{
    Timeline timeline(Scene("Ab", {}).scenario, {});
    QCOMPARE(enter(timeline, "talk A b; choose 1; leave;" + again(timeline) + "; choose 1"), "");
    QCOMPARE(wordsIn(timeline), "Halt. Asked 1. Asked 1. Asked 2.");
}

void ConversationTest::tagsReachOtherUnitsAndUnknownOnesAreLogged()
{
    Timeline timeline(Scene("Ab#c", {"c.hostile=false"}).scenario, {});
    QCOMPARE(enter(timeline, "talk A b; choose 1; choose 4; expect c hostile true; expect b hostile false"), "");
    VERIFY_CONTAINS(logOf(timeline), "The tag \"shrug\" in the story of b is ignored");
    QVERIFY(!isTalking(timeline));
}

void ConversationTest::storysCalmOutlastsTheSightOfTheHero()
{
    Timeline timeline(Scene("Ab../...c", {"A.ai=idle", "c.hostileOnSight=true", "c.sightAngle=360"}).scenario, {});
    QCOMPARE(enter(timeline, "talk A b; choose 5"), "");
    QCOMPARE(runScript(timeline, "").status, Reply::Status::Done);
    QVERIFY(!timeline.head().world().isHostile(UnitId{2}));
    QCOMPARE(timeline.head().world().healthLeft(UnitId{0}), 10);
}

void ConversationTest::speakerTagsNameWhoSpeaks()
{
    Timeline timeline(Scene("Ab", {}).scenario, {});
    QCOMPARE(enter(timeline, "talk A b; choose 7"), "");
    VERIFY_CONTAINS(logOf(timeline), "A chooses 7: Speak up.\nA: I did.\nb: So you did.\n");
}

void ConversationTest::refusalsSayWhy()
{
    Timeline timeline(Scene("A..b/.#../...c", {"c.ai=idle"}).scenario, {});
    QCOMPARE(enter(timeline, "choose 1"), "no conversation is open");
    QCOMPARE(enter(timeline, "talk A b"), "b is too far away to talk to: 3.0 tiles, and the talking range is 2");
    QCOMPARE(enter(timeline, "talk A c"), "c has no story to tell A");
    VERIFY_CONTAINS(enter(timeline, "place b 2 1; place A 0 1; talk A b"), "is blocked by wall 1,1");
    QCOMPARE(enter(timeline, "place b 0 0; hostile b; talk A b"), "b is hostile, and talks only while calm");
    QCOMPARE(enter(timeline, "calm b; talk A b; choose 9"), "the choices on offer are 1 to 8");
    QCOMPARE(enter(timeline, "choose 0"), "the choices on offer are 1 to 8");
    QCOMPARE(enter(timeline, "ko b;" + again(timeline)), "b is not standing, and cannot talk");
}

void ConversationTest::blowThatLandsEndsTheConversation()
{
    Timeline timeline(Scene("cAb", {"A.dodgeChance=0"}).scenario, {});
    QCOMPARE(enter(timeline, "talk A b; choose 1"), "");
    if (timeline.scenario().isRealTime()) {
        QCOMPARE(enter(timeline, "wait 950"), "");
        QVERIFY(isTalking(timeline));
    }
    QCOMPARE(enter(timeline, timeline.scenario().isRealTime() ? "wait 50" : "damage A 4"), "");
    QVERIFY(!isTalking(timeline));
    QCOMPARE(enter(timeline, "expect A health 6; expect b hostile false; choose 1"), "no conversation is open");
}

void ConversationTest::walkingAwayEndsIt()
{
    Timeline timeline(Scene("..Ab", {}).scenario, {});
    QCOMPARE(enter(timeline, "talk A b; move A 0 0"), "");
    QVERIFY(!isTalking(timeline));
}

void ConversationTest::endlessChoiceIsRefusedAndTheConversationGoesOn()
{
    Timeline timeline(Scene("Ab", {}).scenario, {});
    VERIFY_CONTAINS(enter(timeline, "talk A b; choose 8"), "endless");
    QCOMPARE(enter(timeline, "choose 1"), "");
    QCOMPARE(wordsIn(timeline), "Halt. Asked 1.");
}

void ConversationTest::heroWalksUpAndTalksBeforeFighting()
{
    const Scene scene("A.........b", {"b.story.choices=1,2", "A.weapon.maxRange=6"});
    const std::string log = logOf(playBattle(scene.scenario, {}));
    VERIFY_CONTAINS(log, "b turns hostile at what was said");
    QVERIFY(log.find("A chooses 2") < log.find("A hits"));
    QCOMPARE(wordsIn(playBattle(Scene("A.b", {}).scenario, {})), "");
}

void ConversationTest::heroTalksAgainToFinishItsList()
{
    const Timeline timeline = playBattle(Scene("A...b/.....", {"b.story.choices=3,1"}).scenario, {});
    QCOMPARE(wordsIn(timeline), "Halt. Bye. You again? Asked 1.");
    QVERIFY(timeline.head().state().outcome->winner);
}

void ConversationTest::listsAndTagsAreChecked()
{
    const auto problems = [](const Overrides& overrides, const std::string& ink = guardStory) {
        return linesOf(Scene("Ab.c", overrides, ink).diagnostics);
    };
    QCOMPARE(problems({}), "");
    QCOMPARE(
        problems({"b.story.choices=1,9"}),
        "error: units[1].story.choices: found 9 in place 2 of the list; allowed: 1 to 8, the choices on offer there\n");
    VERIFY_CONTAINS(problems({"b.story.choices=8"}), "endless");
    VERIFY_CONTAINS(problems({"b.hostile=true"}), "has a story but starts hostile");
    VERIFY_CONTAINS(problems({}, "Hi.\n* [a] Oi. # hostile:bb\n-> END"),
                    "b.ink: line 2: warning: units[1].story.file: the tag \"hostile:bb\" names no unit");
    VERIFY_CONTAINS(problems({"b.story.choices=2"}, "* [a] -> END\n* {RANDOM(1, 2) == 1} [b] -> END"),
                    "in 50% of battles the story's luck cuts the list short");
}

void ConversationTest::batchDrawsOnTheStorysLuckWithoutInk()
{
    const Scene scene("A.b/..>",
                      {"b.story.choices=6", "rules.objective=reachExit", "b.weapon.power=99", "b.stats.health=99",
                       "rules.hitRoll=always", "A.dodgeChance=0"});
    Diagnostics diagnostics;
    // A replay read with no narrator cannot run Ink, even if something asked it to.
    const Replay replay = readReplay(writeReplay(Timeline(scene.scenario, {})), diagnostics).value();
    const Tally tally = runBatch(replay.timeline.scenario(), {.runs = 400, .threads = 2});
    QCOMPARE(tally.wins, (std::vector<std::uint64_t>{300, 100}));
    QVERIFY(tally == runBatch(*scene.scenario, {.runs = 400, .threads = 1}));
}

void ConversationTest::replayPlaysWithoutInkAndASavedFightGoesOnWithIt()
{
    Timeline timeline(Scene("Ab", {}).scenario, {7, 3});
    QCOMPARE(enter(timeline, "talk A b; choose 1; choose 1"), "");
    const std::string text = writeReplay(timeline);
    Diagnostics diagnostics;
    Replay bare = readReplay(text, diagnostics).value();
    QVERIFY(!bare.differsAtStep && bare.stored == reportOf(timeline));
    QCOMPARE(writeReplay(bare.timeline), text);
    VERIFY_CONTAINS(enter(bare.timeline, "choose 1"), "cannot play Ink");

    Replay resumed = readReplay(text, diagnostics, makeInkNarrator).value();
    for (Timeline* each : {&resumed.timeline, &timeline})
        QCOMPARE(enter(*each, "choose 1; choose 6"), "");
    VERIFY_CONTAINS(wordsIn(resumed.timeline), "Asked 3.");
    QCOMPARE(logOf(resumed.timeline), logOf(timeline));

    QVERIFY(!readReplay(replaced(text, "\"after\":0", "\"after\":7"), diagnostics));
    QVERIFY(!readReplay(replaced(text, "\"files\":{", "\"files\":{\"../up.ink\":\"\","), diagnostics));
    VERIFY_CONTAINS(linesOf(diagnostics), "error: passages[1]");
    VERIFY_CONTAINS(linesOf(diagnostics), "error: stories.b.ink");
}

void ConversationTest::farewellIsSaidAsTheHeroLeavesAndTheGreetingWaits()
{
    for (const auto& [choice, farewell] :
         {std::pair("+ [Go] #exit_conversation\nBye.\n-> hub", " Bye."),
          {"+ Go #exit_conversation\nBye.\n-> hub", " Bye."},
          {"+ Go[.], I said. #exit_conversation\nBye.\n-> hub", " Go, I said. Bye."},
          {"+ [Go #exit_conversation] Bye.\nMind the step.\n-> hub", " Bye. Mind the step."},
          {"+ [Go]\n#exit_conversation\nBye.\n{true: Mind the step.}\n-> hub", " Bye. Mind the step."},
          {"+ [Go] #exit_conversation\n-> part\n=== part\nBye.\n-> hub", " Bye."},
          {"+ [Go] Bye.\n#exit_conversation\n-> hub", " Bye."},
          {"+ [Go] #exit_conversation\n-> hub", ""}}) {
        Timeline timeline(Scene("Ab", {}, std::string("Evening.\n-> hub\n=== hub\nWell?\n") + choice).scenario, {});
        QCOMPARE(enter(timeline, "talk A b; choose 1"), "");
        QVERIFY2(!isTalking(timeline), choice);
        QCOMPARE(wordsIn(timeline), std::string("Evening. Well?") + farewell);
        QCOMPARE(enter(timeline, again(timeline)), "");
        QCOMPARE(wordsIn(timeline), std::string("Evening. Well?") + farewell + " Well?");
    }
}

void ConversationTest::threatAfterAHostileTagIsHeard()
{
    const std::string ink = "-> hub\n=== hub\nWell?\n+ [Punch] #hostile\n#exit_conversation\nOw.\nGuards!\n-> hub";
    Timeline timeline(Scene("Ab", {}, ink).scenario, {});
    QCOMPARE(enter(timeline, "talk A b; choose 1; expect b hostile true"), "");
    QCOMPARE(wordsIn(timeline), "Well? Ow. Guards!");
}

void ConversationTest::heldOverLinesSurviveASave()
{
    Timeline timeline(Scene("Ab", {}, "Go. # exit_conversation\nI told you. # hostile").scenario, {});
    QCOMPARE(enter(timeline, "talk A b; expect b hostile false"), "");
    Diagnostics diagnostics;
    Replay resumed = readReplay(writeReplay(timeline), diagnostics, makeInkNarrator).value();
    QCOMPARE(enter(resumed.timeline, again(timeline) + "; expect b hostile true"), "");
}

void ConversationTest::heroGoesRoundAnExitToTalk()
{
    const Scene scene("........../A..>.....b/..........", {"b.story.choices=3", "rules.objective=reachExit"});
    QCOMPARE(wordsIn(playBattle(scene.scenario, {})), "Halt. Bye.");
}

void ConversationTest::seekingRestoresTheConversation()
{
    const Timeline timeline = playBattle(Scene("A...b", {"b.story.choices=1,1,2"}).scenario, {});
    int stepsInConversation = 0;
    for (std::size_t step = 0; step <= timeline.lastStep(); ++step) {
        QVERIFY(timeline.stateAt(step) == timeline.branchAt(step).head().state());
        stepsInConversation += timeline.stateAt(step).conversation ? 1 : 0;
    }
    QVERIFY(stepsInConversation >= 3);
}

void ConversationTest::sampleLetsTheHeroOutInPeace()
{
    QFETCH_GLOBAL(const QString, clock);
    for (const std::string choices : {"2,1", "1,6", "6", "5"}) {
        Diagnostics diagnostics;
        const Overrides overrides{"rules.clock=" + clock.toStdString(), "units.marsh.story.choices=" + choices,
                                  std::string("units.marsh.story.values.has_badge=")
                                      + (choices == "6" ? "true" : "false")};
        const Timeline timeline = playBattle(
            loadScenario(sourcePath("resources/samples/night-desk.json"), overrides, diagnostics, makeInkNarrator), {});
        const bool callsOffTheDog = choices != "5";
        QCOMPARE(logOf(timeline).find("turns hostile") == std::string::npos, callsOffTheDog);
        QVERIFY(!callsOffTheDog || timeline.head().state().outcome->reason == EndReason::ExitReached);
    }
}

} // namespace conversation_test

SANDTABLE_SUITE(conversation_test, ConversationTest)
#include "conversation_test.moc"
