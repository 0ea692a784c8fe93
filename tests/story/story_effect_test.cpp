#include "core/files/battles/replay_file.h"
#include "core/lab/batches/batch.h"
#include "core/lab/studies/variation.h"
#include "core/story/ink.h"
#include "core/wording/console.h"
#include "tests/story/talking.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace story_effect_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr const char* sentryStory = "VAR times = 0\nVAR friend = false\nEvening.\n-> hub\n=== hub\n"
                                    "+ [Befriend]\n~ friend = true\nGood.\n-> hub\n"
                                    "+ [Chat] Hm.\n-> hub\n"
                                    "=== spotted\n~ times += 1\n{friend: You again|Halt} {times}!\n"
                                    "+ [Sneer] Right! # hostile\n-> END\n"
                                    "+ [Wave] Pass. # calm\n-> END\n"
                                    "+ [Stall] Well?\n++ [Go] Off you go.\n-> END\n"
                                    "=== alarm\nHelp! # hostile\n-> END\n"
                                    "=== taunt\n+ [Jeer] Hush. # calm\nNo! # hostile\n-> END\n"
                                    "=== broken\n{1 % (times - 1)}\n-> END\n"
                                    "=== crash\n{1 % times}\n-> END";
constexpr const char* luckyStory = "Evening.\n-> END\n=== spotted\nHalt!\n"
                                   "+ [Bluff] {RANDOM(1, 4) == 1: Liar! # hostile|Pass. # calm}\n-> END";

constexpr UnitId hero{0};

// The unit b sees four tiles to its left, and has this trigger.
Overrides watching(const std::string& effect, const std::string& moment = "sees")
{
    return {"traits.watch.triggers=" + moment + "(effects = [" + effect + "])", "b.traits=watch", "b.facing=left",
            "b.sightRange=4", "b.chaseSightRange=4"};
}

ScenarioPtr staged(std::string_view picture, const Overrides& overrides, const std::string& ink = sentryStory)
{
    const Staging staging(picture, overrides, ink);
    if (!staging.scenario)
        throw std::invalid_argument(linesOf(staging.diagnostics));
    return staging.scenario;
}

std::string problemsOf(const Overrides& overrides, std::string_view picture = "A......b")
{
    return linesOf(Staging(picture, overrides, sentryStory, "Buy something.\n-> END").diagnostics);
}

// Out of b's sight and into it again.
constexpr const char* reappear = "place A 0 0; place A 6 0";

} // namespace

/// Each test runs under both clocks.
class StoryEffectTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data();
    void moveStopsWhereTheHeroIsSeenAndAPersonAnswers();
    void aiAnswersByTheListOrLeaves();
    void idleUnitAnswersInTheTellersTurn();
    void otherUnitTellsIfTheBearerHasNoStory();
    void conversationMayOpenBeforeOrBetweenTurns();
    void sightWaitsForTheAnswer();
    void nothingBeginsDuringAnotherConversation();
    void entryGoesOnFromWhatAPersonHasSaid();
    void passageFetchedElsewhereStillWaitsForItsEntrances();
    void onlyAFewEntriesInARowAreRemembered();
    void endlessEntriesEndTheBattleWithAFault();
    void knotsAndListsAreChecked();
    void effectWithNoTellerIsWarnedOf();
    void forecastLeavesTheBattleAlone();
    void batchNeedsNoInkOnAnyNumberOfThreads();
    void replayPlaysWithoutInkAndGoesOnWithIt();
    void studyMayAddAnEffectOrChangeItsKnot();
};

void StoryEffectTest::initTestCase_data()
{
    QTest::addColumn<QString>("clock");
    QTest::newRow("turns") << "turns";
    QTest::newRow("real time") << "realTime";
}

void StoryEffectTest::moveStopsWhereTheHeroIsSeenAndAPersonAnswers()
{
    Timeline timeline(staged("A......b", watching("story(knot = spotted)") + Overrides{"A.stats.movement=6"}), {});
    QCOMPARE(enter(timeline, "move A 6 0"), "");
    for (int tick = 0; timeline.scenario().isRealTime() && tick < 600; ++tick)
        QVERIFY(!timeline.submit(NextTurn{}));
    QCOMPARE(timeline.head().world().tileOf(hero), (Tile{3, 0}));
    QVERIFY(unitToAnswer(timeline.head().world()) == hero);
    QCOMPARE(enter(timeline, "choose 1; expect b hostile true"), "");
    QCOMPARE(wordsIn(timeline), "Halt 1! Right!");
    QVERIFY(!isTalking(timeline));
}

void StoryEffectTest::aiAnswersByTheListOrLeaves()
{
    for (const auto& [list, words] : {std::pair("", "Halt 1!"),
                                      {"; choices = [2]", "Halt 1! Pass."},
                                      {"; choices = [3]", "Halt 1! Well?"},
                                      {"; choices = [3, 1]", "Halt 1! Well? Off you go."},
                                      {"; choices = [3, 9]", "Halt 1! Well?"}}) {
        for (const char* ai : {"A.ai=classic", "A.ai=tactician"}) {
            const Overrides overrides = watching(std::string("story(knot = spotted") + list + ')')
                + Overrides{ai, "traits.watch.triggers[0].limit=1", "A.stats.movement=6"};
            const Timeline timeline = playBattle(staged("A......b", overrides), {});
            QCOMPARE(wordsIn(timeline), words);
            QVERIFY(timeline.head().state().outcome->winner);
        }
    }
}

void StoryEffectTest::idleUnitAnswersInTheTellersTurn()
{
    const Overrides overrides = watching("story(knot = spotted; choices = [2])")
        + Overrides{"A.ai=idle", "b.hostile=true", "b.patrol=1,0 7,0", "traits.watch.triggers[0].limit=1"};
    const Timeline timeline = playBattle(staged("A......b", overrides), {});
    VERIFY_CONTAINS(logOf(timeline), "b: Halt 1!\n");
    VERIFY_CONTAINS(logOf(timeline), "A chooses 2: Wave\nb: Pass.\n");
    QCOMPARE(timeline.head().world().healthLeft(hero), 10);
}

void StoryEffectTest::otherUnitTellsIfTheBearerHasNoStory()
{
    const Overrides overrides = watching("story(knot = alarm)", "seen") + Overrides{"b.traits=", "A.traits=watch"};
    Timeline timeline(staged("A......b", overrides), {});
    QCOMPARE(enter(timeline, "place A 4 0; expect b hostile true"), "");
    VERIFY_CONTAINS(logOf(timeline), "b: Help!\n");
    QVERIFY(!isTalking(timeline));
}

void StoryEffectTest::conversationMayOpenBeforeOrBetweenTurns()
{
    QFETCH_GLOBAL(const QString, clock);
    for (const char* moment : {"battleStart", "roundStart", "roundEnd", clock == "turns" ? "turnEnd" : "roundEnd"}) {
        const ScenarioPtr scenario =
            staged("A..................b",
                   watching("story(knot = spotted; choices = [1]; to = opponents; within = 0)", moment)
                       + Overrides{"traits.watch.triggers[0].limit=1"});
        const Timeline timeline = playBattle(scenario, {});
        QCOMPARE(wordsIn(timeline), "Halt 1! Right!");
        Timeline scripted(scenario, {});
        QCOMPARE(runScript(scripted, "").status, Reply::Status::Done);
        QCOMPARE(logOf(scripted), logOf(timeline));
    }
}

void StoryEffectTest::sightWaitsForTheAnswer()
{
    const Overrides overrides =
        watching("story(knot = spotted; choices = [2])") + Overrides{"b.hostileOnSight=true", "A.ai=idle"};
    Timeline timeline(staged("A......b", overrides), {});
    QCOMPARE(enter(timeline, "place A 4 0"), "");
    QCOMPARE(runScript(timeline, "").status, Reply::Status::Done);
    QCOMPARE(wordsIn(timeline), "Halt 1! Pass.");
    QVERIFY(!timeline.head().world().isHostile(UnitId{1}));
}

void StoryEffectTest::nothingBeginsDuringAnotherConversation()
{
    const Timeline timeline(staged("A..b", watching("story(knot = spotted), story(knot = alarm)")), {});
    QCOMPARE(wordsIn(timeline), "Halt 1!");
}

void StoryEffectTest::entryGoesOnFromWhatAPersonHasSaid()
{
    Timeline timeline(staged("......Ab", watching("story(knot = spotted)")), {});
    QCOMPARE(enter(timeline, "choose 2; talk A b; choose 2; choose 1; leave"), "");
    QCOMPARE(enter(timeline, reappear), "");
    QCOMPARE(wordsIn(timeline), "Halt 1! Pass. Evening. Hm. Good. You again 2!");
}

void StoryEffectTest::passageFetchedElsewhereStillWaitsForItsEntrances()
{
    // A text of its own, of which the shelf has played nothing.
    QFETCH_GLOBAL(const QString, clock);
    Timeline timeline(
        staged("......Ab", watching("story(knot = spotted)"), sentryStory + ("\n// " + clock.toStdString())), {});
    const World& world = timeline.head().world();
    // As the Story window's search does.
    world.scenario().unit(UnitId{1}).dialogue->fetch(world.unit(UnitId{1}).story, 2, world.state().storySeed);
    QCOMPARE(timeline.head().check(Choose{2}), Refusal::StoryNotReady);
    QCOMPARE(enter(timeline, std::string("choose 2;") + reappear), "");
    QCOMPARE(wordsIn(timeline), "Halt 1! Pass. Halt 2!");
}

void StoryEffectTest::onlyAFewEntriesInARowAreRemembered()
{
    Timeline timeline(staged("A......b", watching("story(knot = spotted)")), {});
    for (int entry = 0; entry < 6; ++entry)
        QCOMPARE(enter(timeline, reappear), "");
    QCOMPARE(wordsIn(timeline), "Halt 1! Halt 2! Halt 3! Halt 4! Halt 4! Halt 4!");
    QCOMPARE(enter(timeline, std::string("choose 2;") + reappear), "");
    VERIFY_CONTAINS(wordsIn(timeline), "Halt 4! Pass. Halt 5!");

    Diagnostics diagnostics;
    QVERIFY(!readReplay(writeReplay(timeline), diagnostics).value().differsAtStep);
}

void StoryEffectTest::endlessEntriesEndTheBattleWithAFault()
{
    const Overrides overrides = watching("story(knot = taunt; choices = [1]; to = opponents; within = 0)", "roused")
        + Overrides{"A.ai=idle", "rules.timeLimitSeconds=10"};
    Timeline timeline(staged("A......b", overrides), {});
    QCOMPARE(enter(timeline, "hostile b"), "");
    QCOMPARE(runScript(timeline, "").status, Reply::Status::Done);
    // In real time each answer takes a while, so the battle goes on.
    if (timeline.scenario().isRealTime())
        QCOMPARE(timeline.head().state().outcome->reason, EndReason::TimeLimit);
    else
        VERIFY_CONTAINS(toText(timeline.head().state().fault.value()), "the story is entered again and again");
}

void StoryEffectTest::knotsAndListsAreChecked()
{
    const std::string path = "traits.watch.triggers[0].effects[0]";
    QCOMPARE(problemsOf(watching("story(knot = spotted; choices = [2])") + Overrides{"b.hostile=true"}), "");
    const std::string misspelt = problemsOf(watching("story(knot = spoted)"));
    VERIFY_CONTAINS(misspelt, "error: " + path + R"(.knot: in "b.ink", the story has no knot "spoted")");
    VERIFY_CONTAINS(misspelt, "\"spotted\"");
    VERIFY_CONTAINS(problemsOf(watching("story(knot = crash)")),
                    "error: " + path + R"(: in "b.ink", Ink cannot work this out)");
    VERIFY_CONTAINS(problemsOf(watching("story(knot = spotted; choices = [3, 9])")),
                    "warning: " + path + R"(.choices: in "b.ink", the AI may leave early: found 9 in place 2)");
    VERIFY_CONTAINS(problemsOf(watching("story(knot = spotted), story(knot = broken)")),
                    "warning: units[1].story.file: after an earlier conversation");

    const Overrides merchant = watching("story(knot = spotted)") + Overrides{"c.story.file=c.ink", "c.hostile=false"};
    QCOMPARE(problemsOf(merchant, "A.....bc"), "");
    VERIFY_CONTAINS(problemsOf(merchant + Overrides{"A.traits=watch"}, "A.....bc"),
                    "warning: " + path + R"(.knot: in "c.ink", the story has no knot "spotted")");
}

void StoryEffectTest::effectWithNoTellerIsWarnedOf()
{
    VERIFY_CONTAINS(problemsOf(watching("story(knot = spotted)") + Overrides{"b.story.file="}),
                    "warning: traits.watch.triggers[0].effects[0]: no conversation can begin, since no unit");
    VERIFY_CONTAINS(problemsOf(watching("story(knot = spotted)", "battleStart")), "there is no other unit here");
}

void StoryEffectTest::forecastLeavesTheBattleAlone()
{
    const Overrides overrides = watching("story(knot = spotted)", "isHit") + Overrides{"rules.hitRoll=always"};
    Timeline timeline(staged("Ab", overrides), {});
    const auto seen = timeline.head().foresee(Attack{hero, UnitId{1}});
    QCOMPARE(seen.value().value().units[1].health.at(6), 1.0);
    QVERIFY(!isTalking(timeline));
}

void StoryEffectTest::batchNeedsNoInkOnAnyNumberOfThreads()
{
    const Overrides overrides = watching("story(knot = spotted; choices = [1])")
        + Overrides{"traits.watch.triggers[0].limit=1",
                    "rules.objective=reachExit",
                    "b.weapon.power=99",
                    "b.weapon.maxRange=4",
                    "b.stats.health=99",
                    "rules.hitRoll=always",
                    "A.dodgeChance=0"};
    const ScenarioPtr scenario = staged("A......b........./................>", overrides, luckyStory);
    Diagnostics diagnostics;
    const Replay bare = readReplay(writeReplay(Timeline(scenario, {})), diagnostics).value();
    const Tally tally = runBatch(bare.timeline.scenario(), {.runs = 100, .threads = 2});
    QCOMPARE(tally.wins, (std::vector<std::uint64_t>{75, 25}));
    QVERIFY(tally == runBatch(*scenario, {.runs = 100, .threads = 1}));
}

void StoryEffectTest::replayPlaysWithoutInkAndGoesOnWithIt()
{
    const Overrides overrides = watching("story(knot = spotted; choices = [2])")
        + Overrides{"A.traits=watch", "c.story.file=c.ink", "c.hostile=false"};
    Timeline timeline(Staging("A......b#c", overrides, sentryStory, "Buy something.\n-> END").scenario, {7, 3});
    QCOMPARE(enter(timeline, std::string("choose 3; choose 1;") + reappear), "");
    const std::string text = writeReplay(timeline);
    Diagnostics diagnostics;
    const Replay bare = readReplay(text, diagnostics).value();
    QVERIFY(!bare.differsAtStep);
    QCOMPARE(writeReplay(bare.timeline), text);

    Replay resumed = readReplay(text, diagnostics, makeInkNarrator).value();
    for (Timeline* each : {&resumed.timeline, &timeline})
        QCOMPARE(enter(*each, std::string("choose 3;") + reappear), "");
    VERIFY_CONTAINS(wordsIn(resumed.timeline), "Halt 2! Well? Halt 3!");
    QCOMPARE(logOf(resumed.timeline), logOf(timeline));

    QVERIFY(!readReplay(replaced(text, R"("heldOver":false,"knot":"spotted")", R"("knot":7)"), diagnostics));
    VERIFY_CONTAINS(linesOf(diagnostics), "error: passages[0]");
}

void StoryEffectTest::studyMayAddAnEffectOrChangeItsKnot()
{
    const auto opening = [](const Result<ScenarioPtr>& scenario) { return wordsIn(Timeline(scenario.value(), {})); };
    const ScenarioPtr plain = staged("A..b", watching("heal"), sentryStory + std::string("\n// for a study"));
    const Result<ScenarioPtr> added = varied(*plain, {watching("story(knot = spotted)").front()});
    QCOMPARE(opening(added), "Halt 1!");
    const std::string knot = "traits.watch.triggers[0].effects[0].knot=";
    QCOMPARE(opening(varied(**added, {knot + "alarm"})), "Help!");
    QCOMPARE(opening(varied(**added, {knot})), "Evening.");
    VERIFY_CONTAINS(std::string(varied(**added, {knot + "alrm"}).error().message), "no knot \"alrm\"");
    QCOMPARE(opening(added), "Halt 1!");
    QCOMPARE(opening(plain), "");
}

} // namespace story_effect_test

SANDTABLE_SUITE(story_effect_test, StoryEffectTest)
#include "story_effect_test.moc"
