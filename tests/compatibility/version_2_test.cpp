#include "core/files/battles/json_output.h"
#include "core/files/battles/replay_file.h"
#include "core/files/campaigns/campaign_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/scenario/validation.h"
#include "core/story/ink.h"
#include "tests/compatibility/holds.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDirIterator>

namespace version_2_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

void addFilesOfFormat(const char* format)
{
    QTest::addColumn<QString>("path");
    const QDir folder(QString::fromStdString(sourcePath("tests/compatibility/version-2")));
    for (QDirIterator file(folder.path(), {"*.json"}, QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
        if (const QString path = file.next(); jsonOf(contentsOf(path.toStdString())).value("format") == format)
            QTest::newRow(qPrintable(folder.relativeFilePath(path))) << path;
}

bool keepsAllOf(const std::string& saved, const QString& path)
{
    QJsonObject original = jsonOf(contentsOf(path.toStdString()));
    // A migration may raise it.
    original.remove("version");
    return holds(jsonOf(saved), original);
}

} // namespace

/// Files that release 0.2 saved, which every later release must open. printed_test merges its parts and follows its
/// links.
class Version2Test : public QObject {
    Q_OBJECT

private slots:
    void encounterOpensPlaysAndSavesAsItWas_data() { addFilesOfFormat("sandtable-encounter"); }
    void encounterOpensPlaysAndSavesAsItWas()
    {
        QFETCH(const QString, path);
        Diagnostics found;
        const ScenarioPtr scenario = loadScenario(path.toStdString(), {}, found, makeInkNarrator);
        QVERIFY2(scenario, linesOf(found).c_str());
        // What it does not know it would keep, and warn of.
        QCOMPARE(linesOf(unknownKeyWarnings(scenario->source())), "");
        QVERIFY(keepsAllOf(writeEncounter(scenario->source()), path));
        QVERIFY(reportOf(playBattle(scenario, {})).outcome.value().reason != EndReason::FormulaFault);
    }

    void rulebookOpensAndSavesAsItWas_data() { addFilesOfFormat("sandtable-rulebook"); }
    void rulebookOpensAndSavesAsItWas()
    {
        QFETCH(const QString, path);
        const std::string text = contentsOf(path.toStdString());
        QCOMPARE(linesOf(checkRulebook(text, path.toStdString())), "");
        Diagnostics found;
        QVERIFY(keepsAllOf(writeRulebook(readRulebook(text, found).value()), path));
    }

    void projectOpensAndSavesAsItWas_data() { addFilesOfFormat("sandtable-project"); }
    void projectOpensAndSavesAsItWas()
    {
        QFETCH(const QString, path);
        Diagnostics found;
        const std::optional<Campaign> campaign = readCampaign(contentsOf(path.toStdString()), found);
        QCOMPARE(linesOf(found), "");
        QVERIFY(keepsAllOf(writeCampaign(campaign.value()), path));
    }

    void replayGivesItsRecordedEventsAgain_data() { addFilesOfFormat("sandtable-replay"); }
    void replayGivesItsRecordedEventsAgain()
    {
        QFETCH(const QString, path);
        Diagnostics found;
        const std::optional<Replay> replay = loadReplay(path.toStdString(), found, makeInkNarrator);
        QVERIFY2(replay && !replay->differsAtStep, linesOf(found).c_str());
        const QJsonObject recorded = jsonOf(contentsOf(path.toStdString()));
        QVERIFY(holds(jsonOf(toJson(replay->timeline.scenario(), reportOf(replay->timeline))), recorded["result"]));
        QCOMPARE(std::ssize(replay->bookmarks), recorded["bookmarks"].toArray().size());
    }
};

} // namespace version_2_test

SANDTABLE_SUITE(version_2_test, Version2Test)
#include "version_2_test.moc"
