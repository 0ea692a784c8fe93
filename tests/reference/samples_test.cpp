#include "core/files/encounters/encounter_file.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "core/lab/findings/tally_text.h"
#include "core/story/ink.h"
#include "core/wording/report_text.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>

namespace samples_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string sampleName()
{
    QFETCH_GLOBAL(QString, name);
    return name.toStdString();
}

std::string samplePath()
{
    return sourcePath("resources/samples/") + sampleName() + ".json";
}

ScenarioPtr loadSample()
{
    Diagnostics diagnostics;
    return loadScenario(samplePath(), {}, diagnostics, makeInkNarrator);
}

} // namespace

/// Each test runs once for each sample.
class SamplesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data();
    void loadsWithoutWarnings();
    void isWrittenAsASaveWouldWriteIt();
    void isAFightThatEitherSideCanWin();
    void playsAsItsTranscriptSays();
    void reachesAWinnerInRealTime();
};

void SamplesTest::initTestCase_data()
{
    QTest::addColumn<QString>("name");
    const QDir folder(QString::fromStdString(sourcePath("resources/samples")));
    const QFileInfoList files = folder.entryInfoList({"*.json"}, QDir::Files, QDir::Name);
    QVERIFY(files.size() >= 3);
    for (const QFileInfo& file : files)
        QTest::newRow(qPrintable(file.completeBaseName())) << file.completeBaseName();
}

void SamplesTest::loadsWithoutWarnings()
{
    Diagnostics diagnostics;
    loadScenario(samplePath(), {}, diagnostics, makeInkNarrator);
    QCOMPARE(linesOf(diagnostics), "");
}

void SamplesTest::isWrittenAsASaveWouldWriteIt()
{
    const ScenarioPtr scenario = loadSample();
    QVERIFY(scenario);
    QCOMPARE(contentsOf(samplePath()), writeEncounter(scenario->source()));
}

void SamplesTest::isAFightThatEitherSideCanWin()
{
    const ScenarioPtr scenario = loadSample();
    QVERIFY(scenario);
    // With traits the AI tries its deeds out, which is some hundred times slower.
    const Rate party =
        runBatch(*scenario, {.runs = scenario->hasMechanics() ? 500U : 4000U}).winRate(scenario->party());
    QVERIFY2(party.rate >= 0.35 && party.rate <= 0.80, toText(party).c_str());
}

void SamplesTest::playsAsItsTranscriptSays()
{
    const ScenarioPtr scenario = loadSample();
    QVERIFY(scenario);
    const std::string played = toText(*scenario, reportOf(playBattle(scenario, {})));
    const std::string path = sourcePath("tests/reference/transcripts/") + sampleName() + ".txt";
    if (qEnvironmentVariableIntValue("SANDTABLE_UPDATE_TRANSCRIPTS") == 1)
        QVERIFY(writeTextFile(path, played));
    QVERIFY2(readTextFile(path, played.size()) == played,
             "If the battle is meant to change, run with SANDTABLE_UPDATE_TRANSCRIPTS=1, read the diff and give the "
             "reason in the commit");
}

void SamplesTest::reachesAWinnerInRealTime()
{
    Diagnostics diagnostics;
    const ScenarioPtr scenario =
        loadScenario(samplePath(), std::vector<std::string>{"rules.clock=realTime"}, diagnostics, makeInkNarrator);
    if (sampleName() == "heron-marsh" || sampleName() == "trolls-stair") {
        QVERIFY(!scenario);
        VERIFY_CONTAINS(linesOf(diagnostics), "real time cannot support");
        return;
    }
    // Their rulebooks have triggers on turns, and must be refused for that.
    if (sampleName() == "drakes-den" || sampleName() == "two-fords") {
        QVERIFY(!scenario);
        QVERIFY(std::ranges::any_of(diagnostics, [](const Diagnostic& found) {
            return found.message.starts_with("there are no turns in real time");
        }));
        return;
    }
    QVERIFY(scenario);
    QCOMPARE(runBatch(*scenario, {.runs = 500}).draws, 0U);
}

} // namespace samples_test

SANDTABLE_SUITE(samples_test, SamplesTest)
#include "samples_test.moc"
