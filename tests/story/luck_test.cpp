#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/story_files.h"
#include "core/story/ink.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <set>

namespace luck_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string openingOf(const Dialogue& dialogue, int seed)
{
    std::string words;
    for (const StoryLine& line : dialogue.fetch(nullptr, beginStory, seed)->passage.lines)
        words += line.text;
    return words;
}

std::unique_ptr<Dialogue> dialogueOf(const std::string& ink)
{
    const StorySource source{.main = "a.ink", .files = {{"a.ink", ink}}};
    return std::make_unique<Dialogue>(source, StorySetup{}, makeInkNarrator(source));
}

// How many of the story seeds give each opening.
std::map<std::string, int> openingsOf(const std::string& ink)
{
    const auto dialogue = dialogueOf(ink);
    std::map<std::string, int> counts;
    for (int seed = 1; seed <= storySeedCount; ++seed)
        ++counts[openingOf(*dialogue, seed)];
    return counts;
}

ScenarioPtr guardsTelling(const std::string& ink, const std::string& secondFile)
{
    const Encounter encounter = encounterFrom("Abc",
                                              {"b.hostile=false", "b.story.file=guard.ink", "b.story.choices=0",
                                               "c.hostile=false", "c.story.file=" + secondFile});
    const auto read = [&](const std::string&) { return ink; };
    Diagnostics found;
    return checkEncounter(encounter, found,
                          StoryShelf(makeInkNarrator).open(encounter, readStories(encounter, {}, read)).dialogues);
}

} // namespace

class LuckTest : public QObject {
    Q_OBJECT

private slots:
    void everyCombinationOfDrawsComesEquallyOften_data()
    {
        QTest::addColumn<QString>("ink");
        QTest::addColumn<int>("outcomes");
        QTest::newRow("two shuffles and a number") << "{~Rain|Sun}.\n{~Drunk|Sober}.\n{RANDOM(1,2)}\n-> END" << 8;
        QTest::newRow("knots whose names are anagrams")
            << "-> ab\n=== ab\n{~a|b|c}\n-> ba\n=== ba\n{~a|b|c}\n-> END" << 9;
        QTest::newRow("a list and a die") << "LIST l = a, b\n{LIST_RANDOM(LIST_ALL(l))} {RANDOM(-2, 3)}" << 12;
        QTest::newRow("two rounds of one shuffle") << "{f()}{f()}{f()}{f()}\n=== function f\n{~a|b}" << 4;
        QTest::newRow("a rare branch") << "{RANDOM(1, 20)}" << 20;
    }

    void everyCombinationOfDrawsComesEquallyOften()
    {
        QFETCH(const QString, ink);
        QFETCH(const int, outcomes);
        const std::map<std::string, int> counts = openingsOf(ink.toStdString());
        QCOMPARE(std::ssize(counts), outcomes);
        for (const auto& [words, count] : counts)
            QVERIFY2(std::abs(count - static_cast<double>(storySeedCount) / outcomes) < 2, words.c_str());
    }

    void drawsStayFairOnceTheSeedsAreSharedOut()
    {
        const auto counts = openingsOf("~ temp early = RANDOM(1, 1000000)\n{~a|b}{~a|b}");
        QCOMPARE(counts.size(), 4U);
        for (const auto& [words, count] : counts)
            QVERIFY2(count >= 12 && count <= 38, words.c_str());
    }

    void shuffleGivesEachPartOnceBeforeAnyAgain()
    {
        for (const auto& [words, count] :
             openingsOf("- (top) {~a|b|c|d}\n~ temp n = RANDOM(1, 6)\n{top < 8: -> top}")) {
            QCOMPARE(words.size(), 8U);
            for (const std::string& round : {words.substr(0, 4), words.substr(4)})
                QCOMPARE(std::set(round.begin(), round.end()).size(), 4U);
        }
    }

    // The answer is that of inkjs 2.4.0 under Node.js.
    void storyThatSeedsItselfGetsInksOwnDraws()
    {
        const auto counts = openingsOf("~ SEED_RANDOM(42)\n{RANDOM(1, 100)} {RANDOM(1, 100)} {~a|b|c|d}");
        QCOMPARE(counts.size(), 1U);
        QCOMPARE(counts.begin()->first, "83 90 c");
    }

    void eachTellerHasLuckOfItsOwn()
    {
        for (const char* secondFile : {"guard.ink", "other.ink", "act2/guard.ink"}) {
            const ScenarioPtr scenario = guardsTelling("{RANDOM(1, 2)}", secondFile);
            int alike = 0;
            for (int seed = 1; seed <= storySeedCount; ++seed) {
                const auto heard = [&](const char* id) {
                    return openingOf(*scenario->unit(scenario->findUnit(id).value()).dialogue, seed);
                };
                alike += heard("b") == heard("c") ? 1 : 0;
            }
            QVERIFY2(alike >= 35 && alike <= 65, secondFile);
        }
    }

    void replayIsOfVersion2OnlyIfItHoldsLuck()
    {
        QCOMPARE(jsonOf(writeReplay(Timeline(guardsTelling("Halt.", "guard.ink"), {})))["version"].toInt(), 1);
        const ScenarioPtr lucky = guardsTelling("{RANDOM(1, 1000000)}", "guard.ink");
        const std::string text = writeReplay(Timeline(lucky, {}));
        QCOMPARE(jsonOf(text)["version"].toInt(), 2);

        // The second guard's opening is in no recorded passage.
        Diagnostics found;
        const Replay replay = readReplay(text, found, makeInkNarrator).value();
        const UnitId second = lucky->findUnit("c").value();
        QCOMPARE(openingOf(*replay.timeline.scenario().unit(second).dialogue, 7),
                 openingOf(*lucky->unit(second).dialogue, 7));
    }
};

} // namespace luck_test

SANDTABLE_SUITE(luck_test, LuckTest)
#include "luck_test.moc"
