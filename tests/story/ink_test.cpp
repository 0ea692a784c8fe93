#include "core/dialogue/story_search.h"
#include "core/files/encounters/story_files.h"
#include "core/story/ink.h"
#include "core/wording/story_text.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QFile>

#include <set>
#include <thread>

namespace ink_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

StorySource sourceOf(const std::string& text, const std::string& name = "a.ink")
{
    return {.main = name, .files = {{name, text}}};
}

std::unique_ptr<Dialogue> dialogueOf(const StorySource& source, const StorySetup& setup = {})
{
    return std::make_unique<Dialogue>(source, setup, makeInkNarrator(source));
}

const Exchange& play(const Dialogue& dialogue, const std::vector<int>& choices, int seed = 1)
{
    const auto next = [&](const Exchange* last, int input) { return dialogue.fetch(last, input, seed); };
    return *rehearse(choices, next, false).path.back();
}

std::string said(const std::string& ink, const std::vector<int>& choices = {beginStory}, const StorySetup& setup = {})
{
    const auto dialogue = dialogueOf(sourceOf(ink), setup);
    const Exchange& last = play(*dialogue, choices);
    return last.passage.fault ? toText(*last.passage.fault) : transcriptOf(last);
}

std::string problemsOf(const std::string& path)
{
    return linesOf(makeInkNarrator(readStory(path).value())->facts({}).value().diagnostics);
}

std::unique_ptr<Dialogue> nightDesk(const NamedValues& values = {})
{
    return dialogueOf(readStory(sourcePath("resources/samples/night-desk.ink")).value(), {.values = values});
}

std::string peace()
{
    return "[The conversation ends in peace.]\n";
}

} // namespace

class InkTest : public QObject {
    Q_OBJECT

private slots:
    void tagsAreReadWhateverTheirSpacing();
    void storyThatBeginsWithAKnotStartsAtStart();
    void knotOrStitchCanBeNamed();
    void tagsAfterTheLastLineArriveWithChoicesStillOnOffer();
    void linesAfterAClosingTagWaitUnlessTheStoryEnds();
    void fractionsStayFractions();
    void exitActsBeforeALaterClosingTag();
    void tagOnAChoiceCounts();
    void tagOnAChoiceCanBePutTogether();
    void namesMayHaveAccents();
    void valuesTakeTheDeclaredType();
    void errorInsideInkHasItsLine();
    void searchFollowsALongRunOfLikeChoices();
    void valuesReachVariablesAndExternalFunctions();
    void setupIsCheckedAgainstTheStory();
    void endedStoryBeginsAgainWithItsVariablesKept();
    void seedFixesTheLuckAndPassagesWithoutLuckAreShared();
    void compiledJsonPlays();
    void compiledJsonKeepsWholeFractions();
    void includesAreFoundInSubfoldersWithAnyLineEnds();
    void compileErrorNamesTheIncludedFileAndLine();
    void nothingOutsideTheStorysFolderIsRead();
    void endlessStoryIsStopped_data();
    void endlessStoryIsStopped();
    void stoppedPassageIsNotKeptAndTheStoryStillPlays();
    void searchSeesThroughLoopsAndVisitCounts();
    void searchSaysWhenItWasCutShort();
    void sampleHasTwoPathsToHostilityAndTheRestEndInPeace();
    void everyPathOfTheSampleLoopsExitsOrTurnsHostile();
};

void InkTest::tagsAreReadWhateverTheirSpacing()
{
    using enum StoryTag::Kind;
    const std::vector<std::pair<std::string, StoryTag>> cases{{"hostile", {Hostile}},
                                                              {" hostile : bob ", {Hostile, "bob"}},
                                                              {"hostile:true", {Hostile}},
                                                              {"hostile: false", {Calm}},
                                                              {"calm", {Calm}},
                                                              {"calm :bob", {Calm, "bob"}},
                                                              {"exit_conversation", {Exit}},
                                                              {"end_conversation", {Exit}},
                                                              {"speaker:bob", {Speaker, "bob"}},
                                                              {"hostility", {Unknown}},
                                                              {"mood:hostile", {Unknown}}};
    for (const auto& [text, tag] : cases)
        QVERIFY2(parseTag(text) == tag, text.c_str());
}

void InkTest::storyThatBeginsWithAKnotStartsAtStart()
{
    QCOMPARE(said("=== other\nNo.\n-> END\n=== start\nYes.\n-> END"), "Yes.\n" + peace());
    VERIFY_CONTAINS(said("=== other\nNo.\n-> END"), "name the knot to begin at, such as other");
}

void InkTest::knotOrStitchCanBeNamed()
{
    const std::string ink = "Top.\n=== a\nKnot.\n-> END\n= b\nStitch.\n-> END";
    QCOMPARE(said(ink, {0}, {"a"}), "Knot.\n" + peace());
    QCOMPARE(said(ink, {0}, {"a.b"}), "Stitch.\n" + peace());
}

void InkTest::tagsAfterTheLastLineArriveWithChoicesStillOnOffer()
{
    QCOMPARE(said("Go.\n#  hostile : bob\n* [Sorry] -> END"),
             "Go.\n# hostile : bob\n[The conversation ends in hostility.]\n  1. Sorry\n");
}

void InkTest::linesAfterAClosingTagWaitUnlessTheStoryEnds()
{
    Passage passage{{{"Bye.", {"exit_conversation"}}, {"", {"calm"}}, {"Again?", {}}}, {"Yes"}};
    QCOMPARE(spokenLineCount(passage), 2U);
    passage.choices.clear();
    QCOMPARE(spokenLineCount(passage), 3U);
}

void InkTest::exitActsBeforeALaterClosingTag()
{
    const std::string ink = "Go away. # exit_conversation\nI told you. # hostile\n* [Sorry] Fine. -> END";
    QCOMPARE(said(ink), "Go away.  # exit_conversation\n" + peace());
    VERIFY_CONTAINS(said(ink, {0, 1}),
                    peace() + "I told you.  # hostile\n[The conversation ends in hostility.]\n> 1. Sorry\nFine.\n");
    QCOMPARE(said("* [Go] #exit_conversation\n-> again\n=== again\nI told you. #hostile\n-> END", {1}),
             "> 1. Go\n# exit_conversation\n" + peace());
}

void InkTest::tagOnAChoiceCounts()
{
    VERIFY_CONTAINS(said("* [Punch # hostile] Ow. -> END", {1}),
                    "Ow.  # hostile\n[The conversation ends in hostility.]");
}

void InkTest::tagOnAChoiceCanBePutTogether()
{
    VERIFY_CONTAINS(said("VAR who = \"bruno\"\nStop.\n* [Kick the dog # hostile:{who}]\nGrr.\n-> END", {1}),
                    "Grr.  # hostile:bruno\n[The conversation ends in hostility.]");
}

void InkTest::namesMayHaveAccents()
{
    QCOMPARE(said("VAR größe = 1\n-> café\n=== café ===\nHallo {größe}.\n-> END"), "Hallo 1.\n" + peace());
}

void InkTest::valuesTakeTheDeclaredType()
{
    const std::string ink =
        "LIST bag = key, badge, pen\nVAR rate = 0.5\nVAR name = \"x\"\n{bag ? badge} {bag ? pen} {rate / 2} {name + 1}";
    QCOMPARE(said(ink, {0}, {.values = {{"bag", std::string("key, badge")}, {"rate", 3.0}, {"name", 7.0}}}),
             "true false 1.5 71\n" + peace());
    VERIFY_CONTAINS(said(ink, {0}, {.values = {{"bag", std::string("cat")}}}), "names cat, which is in no LIST");
}

void InkTest::errorInsideInkHasItsLine()
{
    VERIFY_CONTAINS(said("VAR x = 0\nFine.\n{10 % x}"), "a.ink: line 3: error: Ink cannot work this out");
}

void InkTest::searchFollowsALongRunOfLikeChoices()
{
    std::string ink;
    for (int beat = 0; beat < 7; ++beat)
        ink += "On.\n+ [Continue]\n-\n";
    const auto dialogue = dialogueOf(sourceOf(ink + "Die. # hostile"));
    QCOMPARE(choicesLeadingTo(*searchStory(*dialogue, 1).endings.at(0)), std::vector(7, 1));
}

void InkTest::fractionsStayFractions()
{
    QCOMPARE(said("VAR x = 7.0\n* [a] {x / 2} -> END", {1}), "> 1. a\n3.5\n" + peace());
}

void InkTest::valuesReachVariablesAndExternalFunctions()
{
    const std::string ink =
        "EXTERNAL rank(who)\nEXTERNAL mood()\nEXTERNAL bare()\nVAR badge = false\nVAR name = \"x\"\n"
        "{badge} {name} {rank(1)} {mood()} {bare()}\n=== function mood\n~ return \"own\"";
    QCOMPARE(said(ink), "false x 0 own 0\n" + peace());
    const NamedValues values{
        {"badge", true}, {"name", std::string("\u00C9o")}, {"rank", 3.0}, {"mood", std::string("ours")}};
    QCOMPARE(said(ink, {0}, {.values = values}), "true \u00C9o 3 ours 0\n" + peace());
}

void InkTest::setupIsCheckedAgainstTheStory()
{
    const StoryFacts facts =
        makeInkNarrator(sourceOf("EXTERNAL rank()\nVAR badge = 0\n=== desk\n{rank()}\n-> END"))->facts({}).value();
    QCOMPARE(linesOf(checkSetup(facts, {"dsk", {{"bdge", true}}})),
             "error: story.knot: the story has no knot \"dsk\"; did you mean \"desk\"?\n"
             "warning: story.values: the story has no variable or EXTERNAL function \"bdge\"; did you mean \"badge\"?\n"
             "warning: story.values: the EXTERNAL function \"rank\" has no value, so it gives 0\n");
}

void InkTest::endedStoryBeginsAgainWithItsVariablesKept()
{
    QCOMPARE(said("VAR n = 0\n~ n += 1\nVisit {n}.\n-> END", {0, 0}), "Visit 1.\n" + peace() + "Visit 2.\n" + peace());
}

void InkTest::seedFixesTheLuckAndPassagesWithoutLuckAreShared()
{
    const StorySource source = sourceOf("Hello.\n* [Roll] {RANDOM(1, 6)} {~a|b|c|d} -> END");
    const auto first = dialogueOf(source);
    const auto second = dialogueOf(source);
    std::set<std::string> outcomes;
    for (int seed = 1; seed <= 12; ++seed) {
        QCOMPARE(&play(*first, {0}, seed), &play(*first, {0}, 1));
        outcomes.insert(transcriptOf(play(*first, {1}, seed)));
    }
    for (int seed = 12; seed >= 1; --seed)
        QCOMPARE(transcriptOf(play(*second, {1}, seed)), transcriptOf(play(*first, {1}, seed)));
    QVERIFY(outcomes.size() >= 6);
}

void InkTest::compiledJsonPlays()
{
    const std::string json =
        "{\"inkVersion\":21,\"root\":[[\"^Halt. \",\"#\",\"^hostile:bob\",\"/#\",\"\\n\",\"end\",null],"
        "\"done\",null],\"listDefs\":{}}";
    const StorySource source = sourceOf(json, "a.ink.json");
    QCOMPARE(transcriptOf(play(*dialogueOf(source), {0})),
             "Halt.  # hostile:bob\n[The conversation ends in hostility.]\n");
    QCOMPARE(makeInkNarrator(source)->facts({})->tags, std::vector<std::string>{"hostile:bob"});
    VERIFY_CONTAINS(linesOf(makeInkNarrator(sourceOf("{}", "b.json"))->facts({})->diagnostics),
                    "b.json: error: not a compiled Ink story");
}

void InkTest::compiledJsonKeepsWholeFractions()
{
    // The divert skips one line by counting places.
    const std::string json = R"json({"inkVersion": 21, "listDefs": {}, "root": [
        ["ev", 7.0, 2, "/", "out", "/ev", {"->": "0.8"}, "^Skipped.", "^ \", 7.0 ", "ev", 7, 2, "/", "out", "/ev", "^ ",
         "ev", {"VAR?": "debt"}, 2, "/", "out", "/ev", "\n", "end", null],
        "done", {"global decl": ["ev", -3.0, {"VAR=": "debt"}, "/ev", "end", null]}]})json";
    QCOMPARE(transcriptOf(play(*dialogueOf(sourceOf(json, "a.json")), {0})), "3.5 \", 7.0 3 -1.5\n" + peace());
}

void InkTest::includesAreFoundInSubfoldersWithAnyLineEnds()
{
    const ScratchFolder folder;
    QVERIFY(QDir().mkpath(QString::fromStdString(folder.path("acts"))));
    folder.write("acts/one.ink", "\xEF\xBB\xBFINCLUDE two.ink\r=== one\rOne.\r-> two");
    folder.write("two.ink", "=== two\nTwo.\n-> END");
    const std::string path = folder.write("main.ink", "INCLUDE acts\\one.ink // first\r\n-> one");
    QCOMPARE(transcriptOf(play(*dialogueOf(readStory(path).value()), {0})), "One.\nTwo.\n" + peace());
}

void InkTest::compileErrorNamesTheIncludedFileAndLine()
{
    const ScratchFolder folder;
    folder.write("part.ink", "=== part\nFine.\n-> nowhere");
    QCOMPARE(problemsOf(folder.write("main.ink", "INCLUDE part.ink\n-> part")),
             folder.path("part.ink") + ": line 3: error: Divert target not found: '-> nowhere'\n");
}

void InkTest::nothingOutsideTheStorysFolderIsRead()
{
    const ScratchFolder folder;
    const std::string outside = folder.write("outside.ink", "Private.");
    QVERIFY(QDir().mkpath(QString::fromStdString(folder.path("story/deep"))));
    QVERIFY(QFile::link(QString::fromStdString(outside), QString::fromStdString(folder.path("story/link.ink"))));
    for (const std::string& name :
         std::vector<std::string>{"../outside.ink", "deep/../../outside.ink", outside, "link.ink"}) {
        // On Windows, QFile::link makes a shortcut, which is only a file.
        if (name == "link.ink" && !QFileInfo(QString::fromStdString(folder.path("story/link.ink"))).isSymbolicLink())
            continue;
        const std::string path = folder.write("story/main.ink", "Hello.\nINCLUDE " + name);
        QCOMPARE(readStory(path)->files.size(), 1U);
        VERIFY_CONTAINS(problemsOf(path),
                        "line 2: error: cannot INCLUDE '" + name + "': it is outside the story's own folder");
    }
    // An EXTERNAL is only ever a value, whatever it is called.
    QCOMPARE(said("EXTERNAL XMLHttpRequest()\nEXTERNAL eval(x)\n{XMLHttpRequest()} {eval(\"1+1\")}"),
             "0 0\n" + peace());
}

void InkTest::endlessStoryIsStopped_data()
{
    QTest::addColumn<QString>("ink");
    QTest::newRow("silent loop") << "-> a\n=== a\n-> b\n=== b\n-> a";
    QTest::newRow("talking loop") << "-> a\n=== a\nAgain.\n-> a";
    QTest::newRow("growing text") << "VAR s = \"ab\"\n-> a\n=== a\n~ s = s + s\n-> a";
    QTest::newRow("recursion") << "{f(1)}\n=== function f(x)\n~ return f(x + 1)";
}

void InkTest::endlessStoryIsStopped()
{
    QFETCH(const QString, ink);
    const std::string message = said(ink.toStdString());
    VERIFY_CONTAINS(message, "a.ink: ");
    VERIFY_CONTAINS(message, "endless");
}

void InkTest::stoppedPassageIsNotKeptAndTheStoryStillPlays()
{
    const auto dialogue = dialogueOf(sourceOf("* [Loop] -> a\n* [Fine] Fine. -> END\n=== a\n-> b\n=== b\n-> a"));
    const Exchange& opening = play(*dialogue, {0});
    std::stop_source stopper;
    stopper.request_stop();
    QVERIFY(dialogue->fetch(&opening, 1, 1, stopper.get_token()) == nullptr);
    QVERIFY(dialogue->find(&opening, 1, 1) == nullptr);
    QVERIFY(play(*dialogue, {1}).passage.fault);
    QCOMPARE(transcriptOf(play(*dialogue, {2})), "> 2. Fine\nFine.\n" + peace());
}

void InkTest::searchSeesThroughLoopsAndVisitCounts()
{
    const auto dialogue = dialogueOf(sourceOf("-> hub\n=== hub\n+ [Poke] -> poke\n+ [Bye] Bye. -> END\n"
                                              "=== poke\n{poke < 3: -> hub}\nEnough! # hostile\n-> END"));
    const StorySurvey survey = searchStory(*dialogue, 1);
    QVERIFY(survey.isThorough);
    QCOMPARE(survey.endings.size(), 2U);
    QCOMPARE(choicesLeadingTo(*survey.endings[0]), std::vector{2});
    QCOMPARE(choicesLeadingTo(*survey.endings[1]), (std::vector{1, 1, 1}));
    QCOMPARE(survey.endings[1]->ending, Ending::Hostility);
}

void InkTest::searchSaysWhenItWasCutShort()
{
    const auto dialogue = dialogueOf(sourceOf("VAR n = 0\n-> hub\n=== hub\n~ n += 1\n+ [On] -> hub"));
    const StorySurvey survey = searchStory(*dialogue, 1);
    QVERIFY(!survey.isThorough && survey.endings.empty());
    QCOMPARE(survey.passagesTried, StorySurvey::mostChoices + 1);
}

void InkTest::sampleHasTwoPathsToHostilityAndTheRestEndInPeace()
{
    const auto dialogue = nightDesk();
    std::map<Ending, std::set<std::vector<int>>> paths;
    for (const Exchange* end : searchStory(*dialogue, 1).endings)
        paths[end->ending].insert(choicesLeadingTo(*end));
    QVERIFY(paths[Ending::Hostility] == (std::set<std::vector<int>>{{4}, {3, 3}}));
    QVERIFY(paths[Ending::Peace] == (std::set<std::vector<int>>{{5}, {1, 6}, {2, 1}}));
}

// Its variables and the choices on offer are all that the sample turns on, so this covers paths of any length.
void InkTest::everyPathOfTheSampleLoopsExitsOrTurnsHostile()
{
    for (const bool hasBadge : {false, true}) {
        const auto dialogue = nightDesk({{"has_badge", hasBadge}});
        std::set<std::pair<std::string, std::vector<std::string>>> met;
        std::vector<const Exchange*> waiting{dialogue->fetch(nullptr, beginStory, 1)};
        int loops = 0;
        while (!waiting.empty()) {
            const Exchange* exchange = waiting.back();
            waiting.pop_back();
            const Passage& passage = exchange->passage;
            QVERIFY(!passage.fault && !passage.usedLuck && !passage.lines.empty());
            if (passage.choices.empty() && exchange->ending == Ending::Peace) {
                waiting.push_back(dialogue->fetch(exchange, beginStory, 1));
                QVERIFY(waiting.back()->passage.isHeldOver);
                continue;
            }
            QCOMPARE(passage.choices.empty(), exchange->ending == Ending::Hostility);
            if (!met.emplace(passage.situation, passage.choices).second) {
                ++loops;
                continue;
            }
            for (int choice = 1; choice <= std::ssize(passage.choices); ++choice)
                waiting.push_back(dialogue->fetch(exchange, choice, 1));
        }
        QVERIFY(met.size() >= 12 && loops > 0);
    }
}

} // namespace ink_test

SANDTABLE_SUITE(ink_test, InkTest)
#include "ink_test.moc"
