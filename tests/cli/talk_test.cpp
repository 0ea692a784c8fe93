#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QFile>
#include <QJsonArray>

namespace talk_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string sample(const std::string& suffix)
{
    return sourcePath("resources/samples/night-desk" + suffix);
}

} // namespace

class TalkTest : public QObject {
    Q_OBJECT

private slots:
    void talkGivesLinesTagsAndChoices();
    void badStoryOrUsageIsStatusTwo();
    void storyErrorsAreListedWithFileAndLine();
    void scriptedConversationReplaysAfterItsFilesAreGone();
};

void TalkTest::talkGivesLinesTagsAndChoices()
{
    const QJsonObject opening =
        jsonFrom({"talk", sample(".ink"), "--value", "visitor=Sam", "--value", "has_badge=true"});
    QVERIFY(opening["lines"][0]["text"].toString().contains("nine, Sam,"));
    QCOMPARE(opening["choices"][5].toString(), "Here is my badge.");
    QVERIFY(opening["ending"].isNull());

    const QJsonObject fight = jsonFrom({"talk", sample(".ink"), "--knot", "bribe", "--choices", "3"});
    QCOMPARE(fight["lines"].toArray().last().toObject()["tags"].toArray(), QJsonArray{"hostile"});
    QCOMPARE(fight["ending"].toString(), "hostility");
    VERIFY_CONTAINS(cli({"talk", sample(".ink")}).out, "\n  5. Good night.\n");
}

void TalkTest::badStoryOrUsageIsStatusTwo()
{
    const ScratchFolder folder;
    const std::vector<std::pair<Words, std::string>> cases{
        {{"talk", sample(".ink"), "--choices", "1,7"}, "--choices: found 7 in place 2 of the list; allowed: 1 to 6"},
        {{"talk", sample(".ink"), "--choices", "one"}, "--choices: found \"one\""},
        {{"talk", sample(".ink"), "--knot", "hb"}, "did you mean \"hub\"?"},
        {{"talk", sample(".ink"), "--value", "x"}, "--value: found \"x\""},
        {{"talk", folder.path("none.ink")}, "none.ink: error: cannot be read"},
        {{"talk", folder.write("loop.ink", "-> a\n=== a\nHi.\n-> a")}, "endless"}};
    for (const auto& [words, complaint] : cases) {
        const Finished finished = cli(words);
        QCOMPARE(finished.status, 2);
        QCOMPARE(finished.out, "");
        VERIFY_CONTAINS(finished.err, complaint);
    }
}

void TalkTest::storyErrorsAreListedWithFileAndLine()
{
    const ScratchFolder folder;
    const std::string story = folder.write("night-desk.ink", "Hello.\n-> nowhere");
    const std::string encounter = folder.write("desk.json", contentsOf(sample(".json")));
    const QJsonObject error = jsonFrom({"validate", encounter})["errors"].toArray().first().toObject();
    QCOMPARE(error["file"].toString().toStdString(), story);
    QCOMPARE(error["line"].toInt(), 2);
    QCOMPARE(error["path"].toString(), "units[1].story.file");
    QCOMPARE(cli({"batch", encounter}).status, 2);
}

void TalkTest::scriptedConversationReplaysAfterItsFilesAreGone()
{
    const ScratchFolder folder;
    const std::string story = folder.write("night-desk.ink", contentsOf(sample(".ink")));
    const std::string encounter = folder.write("desk.json", contentsOf(sample(".json")));
    const std::string script =
        folder.write("s.txt", "place hero 8 3\ntalk hero marsh\nchoose 4\nexpect marsh hostile true\n");
    const Finished played = cli({"run", encounter, "--script", script, "--record", folder.path("r.json"), "--json"});
    QCOMPARE(played.status, 0);
    VERIFY_CONTAINS(played.out, "\"cause\":\"story\"");
    QVERIFY(QFile::remove(QString::fromStdString(story)) && QFile::remove(QString::fromStdString(encounter)));
    QCOMPARE(cli({"replay", folder.path("r.json"), "--json"}).out, played.out);
}

} // namespace talk_test

SANDTABLE_SUITE(talk_test, TalkTest)
#include "talk_test.moc"
