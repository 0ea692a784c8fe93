#include "core/files/battles/replay_file.h"
#include "core/files/battles/test_script.h"
#include "core/files/encounters/encounter_file.h"
#include "core/story/ink.h"
#include "core/wording/console.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QJsonArray>
#include <QTest>

namespace bookmarks_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

ScenarioPtr sampleNamed(const std::string& file)
{
    Diagnostics unused;
    return loadScenario(sourcePath("resources/samples/" + file), {}, unused, makeInkNarrator);
}

Timeline duel()
{
    return playBattle(sampleNamed("duel.json"), {});
}

} // namespace

class BookmarksTest : public QObject {
    Q_OBJECT

private slots:
    void replayKeepsBookmarksAndOnlyThenNeedsVersion2();
    void badBookmarksAreRefusedWithTheirPlace_data();
    void badBookmarksAreRefusedWithTheirPlace();
    void bookmarksOutlastAChangeOfRules();
    void replayCommandListsBookmarks();
    void scriptOfEverySampleGivesTheSameBattle();
    void scriptKeepsNotesAndPathsInItsComments();
};

void BookmarksTest::replayKeepsBookmarksAndOnlyThenNeedsVersion2()
{
    const Timeline played = duel();
    const Bookmarks bookmarks{
        {0, ""}, {3, "\"Ünfair\"\n<b>"}, {played.lastStep(), std::string(limits::noteLetters, 'x')}};
    const std::string text = writeReplay(played, 0, {}, bookmarks);
    Diagnostics found;
    QVERIFY(readReplay(text, found).value().bookmarks == bookmarks);
    QCOMPARE(jsonOf(text)["version"].toInt(), 2);
    QCOMPARE(jsonOf(writeReplay(played))["version"].toInt(), 1);
    QVERIFY(!jsonOf(writeReplay(played)).contains("bookmarks"));
}

void BookmarksTest::badBookmarksAreRefusedWithTheirPlace_data()
{
    QTest::addColumn<QString>("list");
    QTest::addColumn<QString>("path");
    QTest::newRow("no list") << "7" << "bookmarks";
    QTest::newRow("too many") << '[' + QString("0,").repeated(limits::bookmarks) + "0]" << "bookmarks";
    QTest::newRow("no object") << "[3]" << "bookmarks[0]";
    QTest::newRow("negative") << R"([{"step": -1}])" << "bookmarks[0].step";
    QTest::newRow("past the end") << R"([{"step": 9999}])" << "bookmarks[0].step";
    QTest::newRow("twice") << R"([{"step": 1}, {"step": 1}])" << "bookmarks[1].step";
    QTest::newRow("no text") << R"([{"step": 1, "note": 2}])" << "bookmarks[0].note";
    QTest::newRow("too long") << QString(R"([{"step": 1, "note": "%1"}])").arg(QString(limits::noteLetters + 1, 'x'))
                              << "bookmarks[0].note";
}

void BookmarksTest::badBookmarksAreRefusedWithTheirPlace()
{
    QFETCH(const QString, list);
    QFETCH(const QString, path);
    Diagnostics found;
    QVERIFY(!readReplay(replaced(writeReplay(duel()), "\"step\": 0,", "\"bookmarks\": " + list.toStdString() + ","),
                        found));
    QCOMPARE(found.back().path, path.toStdString());
}

void BookmarksTest::bookmarksOutlastAChangeOfRules()
{
    const Timeline played = duel();
    const Bookmarks bookmarks{{played.lastStep(), "The end"}};
    Diagnostics found;
    const Replay replay =
        readReplay(replaced(writeReplay(played, 0, {}, bookmarks), "\"power\": 2", "\"power\": 3"), found).value();
    QVERIFY(replay.differsAtStep && replay.timeline.lastStep() < played.lastStep());
    QVERIFY(replay.bookmarks == bookmarks);
}

void BookmarksTest::replayCommandListsBookmarks()
{
    const ScratchFolder folder;
    const std::string marked = folder.write("marked.json", writeReplay(duel(), 0, {}, {{0, ""}, {2, "Sling\nagain"}}));
    const std::string plain = folder.write("plain.json", writeReplay(duel()));
    QCOMPARE(cli({"replay", marked}).out,
             cli({"replay", plain}).out + "\nBookmarks:\n  Step 0, turn 1\n  Step 2, turn 2: Sling again\n");
    QCOMPARE(jsonFrom({"replay", marked})["bookmarks"].toArray().last().toObject(),
             (QJsonObject{{"step", 2}, {"note", "Sling\nagain"}}));
    QVERIFY(!jsonFrom({"replay", plain}).contains("bookmarks"));
}

void BookmarksTest::scriptOfEverySampleGivesTheSameBattle()
{
    const QStringList samples = QDir(QString::fromStdString(sourcePath("resources/samples"))).entryList({"*.json"});
    QVERIFY(samples.size() > 10);
    for (const QString& sample : samples) {
        const ScenarioPtr scenario = sampleNamed(sample.toStdString());
        for (const std::uint64_t seed : {1U, 2U, 3U}) {
            const Timeline played = playBattle(scenario, {seed, 0});
            Timeline scripted(scenario, played.seed());
            const ScriptResult result = runScript(scripted, writeTestScript(played, {}, {}));
            QVERIFY2(result.status == Reply::Status::Done, qPrintable(sample + ": " + result.failure.message.c_str()));
            QVERIFY2(std::ranges::equal(scripted.events(), played.events()), qPrintable(sample));
        }
    }
}

void BookmarksTest::scriptKeepsNotesAndPathsInItsComments()
{
    const Timeline played = playBattle(sampleNamed("duel.json"), {1, 0});
    const std::string script =
        writeTestScript(played, {{1, "Look\nko aldric"}, {played.lastStep(), "Done"}}, {"../Bo's duel.json", "-x.txt"});
    QVERIFY(script.starts_with(R"(# sandtable-cli run '../Bo'\''s duel.json' --seed 1 --script ./-x.txt)"));
    QVERIFY(script.find("\nmove aldric 4 4\n# Step 1, turn 1: Look ko aldric\nend aldric\n") != std::string::npos);
    QVERIFY(script.find(": Done\n\n# Victory for party") != std::string::npos);
    QVERIFY(script.find("expect orc knockedOut true\n") != std::string::npos);
}

} // namespace bookmarks_test

SANDTABLE_SUITE(bookmarks_test, BookmarksTest)
#include "bookmarks_test.moc"
