#include "core/editing/unit_edits.h"
#include "core/files/encounters/rulebook_file.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/project_desk.h"
#include "widgets/models/project/new_files.h"
#include "widgets/project/sample_gallery.h"

#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QStatusBar>
#include <QTableWidget>

namespace project_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr int patience = 30'000;

Dialogs::Answer named(const QString& name)
{
    return [name](QWidget& dialog) { QTest::keyClicks(dialog.findChild<QLineEdit*>(), name + '\r'); };
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_desk = std::make_unique<ProjectDesk>(); }
    void cleanup() { m_desk.reset(); }

    // Only mouse and key events act here. The list is read, as a designer reads the screen.
    void sharedTypeIsEditedAndTheOddsOfBothEncountersMove()
    {
        QCOMPARE(m_desk->tabTitles(), QStringList{"Start"});
        const auto makeProject = [this](QWidget& dialog) {
            auto* place = dialog.findChild<QLineEdit*>("projectPlace");
            QTest::keyClick(place, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(place, m_desk->profile->path(""));
            QTest::keyClicks(dialog.findChild<QLineEdit*>("projectName"), "game\r");
        };
        const Dialogs dialogs({makeProject, named("Gate"), named("Moor")});
        QTest::mouseClick(&m_desk->find<QPushButton>("newProjectButton"), Qt::LeftButton);
        QTRY_COMPARE_WITH_TIMEOUT(m_desk->tabTitles(), QStringList{"Gate"}, patience);
        m_desk->activate();
        m_desk->showTab("formTabs", "Types");
        m_desk->press("newType");
        m_desk->type("brute");
        m_desk->key(Qt::Key_Return);
        m_desk->fillIn("typeForm", "stats.health", "2*3");
        place("knight", "party", {3, 4});
        place("brute", "foes", {8, 4});

        m_desk->key(Qt::Key_N, Qt::ControlModifier);
        QTRY_COMPARE(m_desk->tabTitles(), (QStringList{"Gate •", "Moor"}));
        m_desk->activate();
        m_desk->showTab("formTabs", "Types");
        place("knight", "party", {3, 4});
        place("brute", "foes", {8, 3});
        place("brute", "foes", {8, 5});
        for (const char* name : {"gate.json", "moor.json"})
            QTRY_VERIFY_WITH_TIMEOUT(shownOdds(name) > 90, patience);

        m_desk->fillIn("typeForm", "stats.health", "400");
        for (const char* name : {"gate.json", "moor.json"})
            QTRY_VERIFY_WITH_TIMEOUT(shownOdds(name) >= 0 && shownOdds(name) < 10, patience);
        m_desk->key(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(m_desk->tabTitles(), (QStringList{"Gate", "Moor"}));
        QCOMPARE(QDir(m_desk->pathOf("")).entryList({"*.json"}), (QStringList{"gate.json", "moor.json", "rules.json"}));
        QVERIFY(m_desk->onDisk("rules.json").contains("400") && !m_desk->onDisk("moor.json").contains("400"));
    }

    void missingBrokenAndForeignFilesAreListedWithTheirProblems()
    {
        m_desk->putThreeEncounters();
        m_desk->put("lost.json", m_desk->onDisk("fort.json").replace("rules.json", "nowhere.json"));
        m_desk->put("cut.json", m_desk->onDisk("fort.json").first(60));
        m_desk->put("future.json", m_desk->onDisk("fort.json").replace("\"version\": 1", "\"version\": 99"));
        m_desk->put("web/package.json", R"({"name": "site"})");
        m_desk->put("noise.JSON", QByteArray("\x89PNG\0\xff", 6));
        m_desk->put(".git/hidden.json", "{");
        m_desk->put("campaign.json", R"({"format": "sandtable-project", "version": 1,
            "encounters": [{"file": "moor.json"}, {"file": "gone.json"}]})");
        m_desk->openProject();
        QCOMPARE(m_desk->tabTitles(), QStringList{"Moor"});
        QVERIFY(m_desk->listed("moor.json").startsWith("1. Moor"));
        QVERIFY(m_desk->listed("campaign.json").contains("gone.json is missing"));
        QVERIFY(m_desk->listed("cut.json").contains("line 1"));
        QVERIFY(m_desk->listed("future.json").contains("99"));
        QVERIFY(m_desk->listed("web/package.json").contains("not a Sandtable"));
        QVERIFY(!m_desk->listed("noise.JSON").isEmpty());
        QVERIFY(m_desk->listed(".git/hidden.json").isEmpty());
        QTRY_VERIFY_WITH_TIMEOUT(m_desk->listed("lost.json").contains("nowhere.json"), patience);
        QVERIFY(m_desk->settledOdds("fort.json") > 0);

        const Dialogs dialogs({Dialogs::button("OK")});
        m_desk->clickListed("cut.json");
        QVERIFY(dialogs.said().contains("cut.json: line 1"));
        QCOMPARE(m_desk->tabTitles(), QStringList{"Moor"});
    }

    void campaignThatNamesARulebookIsFaultyAndDoesNotStopARenaming()
    {
        m_desk->putThreeEncounters();
        m_desk->put("campaign.json", R"({"format": "sandtable-project", "version": 1, "encounters": ["rules.json"]})");
        m_desk->openProject();
        QVERIFY(m_desk->listed("campaign.json").contains("rules.json cannot be opened as an encounter"));
        const Dialogs dialogs({Dialogs::button("Leave Them")});
        m_desk->document().edit("Rename", [](Encounter& edited) { renameType(edited, "imp", "devil"); });
        QTRY_VERIFY(dialogs.said().contains("2 of them"));
    }

    void linkedFileIsListedWhereTheLinkIs()
    {
        m_desk->putThreeEncounters();
        QVERIFY(QFile::link(m_desk->write("outside.json", m_desk->onDisk("fort.json")), m_desk->pathOf("link.json")));
        QVERIFY(QFile::link(m_desk->profile->path("nothing.json"), m_desk->pathOf("dangling.json")));
        m_desk->openProject();
        QCOMPARE(m_desk->settledOdds("link.json"), m_desk->settledOdds("fort.json"));
        QVERIFY(m_desk->listed("dangling.json").contains("cannot be read"));
    }

    void listTakesACampaignsOrderBeforeItIsSaved()
    {
        m_desk->putThreeEncounters();
        m_desk->put("campaign.json", R"({"format": "sandtable-project", "version": 1, "encounters": ["fort.json"]})");
        m_desk->openProject();
        m_desk->clickListed("campaign.json");
        m_desk->find<CampaignTab>().document().edit("Add",
                                                    [](Campaign& edited) { edited.stages.push_back({"moor.json"}); });
        QTRY_VERIFY(m_desk->listed("moor.json").startsWith("2. Moor") && m_desk->listed("campaign.json").contains("•"));
        const Dialogs dialogs({Dialogs::button("Discard")});
        m_desk->key(Qt::Key_W, Qt::ControlModifier);
        QTRY_VERIFY(m_desk->listed("moor.json").startsWith("Moor"));
    }

    void listFollowsOtherProgramsChanges()
    {
        m_desk->putThreeEncounters();
        m_desk->openProject();
        const double before = m_desk->settledOdds("moor.json");
        m_desk->put("act2/keep.json", m_desk->onDisk("fort.json").replace("Fort", "Keep").replace("rules", "../rules"));
        QVERIFY(QFile::remove(m_desk->pathOf("gate.json")));
        m_desk->put("moor.json", m_desk->onDisk("moor.json").replace("\"id\": \"a\",", R"("id": "a", "wounds": 9,)"));
        QTRY_VERIFY(m_desk->listed("act2/keep.json").startsWith("Keep"));
        QTRY_VERIFY(m_desk->listed("gate.json").isEmpty());
        QTRY_VERIFY_WITH_TIMEOUT(m_desk->settledOdds("moor.json") < before - 0.2, patience);
        QCOMPARE(m_desk->listed("rules.json"), "rules Used by 3 encounters");
    }

    void listedOddsAreThoseOfTheCorner()
    {
        m_desk->putThreeEncounters();
        m_desk->openProject();
        const Tally tally = runBatch(*m_desk->document().scenario(), {.runs = ProjectOdds::fullRuns});
        QCOMPARE(m_desk->settledOdds("fort.json"), tally.winRate(m_desk->document().scenario()->party()).rate);
    }

    void renamingMovesTheFileAndTheCampaignFollows()
    {
        m_desk->putThreeEncounters();
        m_desk->put("campaign.json",
                    R"({"format": "sandtable-project", "version": 1, "encounters": [{"file": "fort.json"}]})");
        m_desk->openProject();
        const auto tryATakenName = [](QWidget& dialog) {
            named("Gate")(dialog);
            QVERIFY(dialog.findChild<QLabel*>("renameFault")->text().contains("gate.json already"));
            QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_A, Qt::ControlModifier);
            named("Old Keep")(dialog);
        };
        const Dialogs dialogs({tryATakenName});
        m_desk->choose("renameFile");
        QVERIFY(m_desk->onDisk("old-keep.json").contains("Old Keep") && !QFile::exists(m_desk->pathOf("fort.json")));
        QVERIFY(m_desk->onDisk("campaign.json").contains("old-keep.json"));
        QVERIFY(m_desk->onDisk("gate.json").contains("Gate"));
        QTRY_VERIFY(m_desk->listed("old-keep.json").startsWith("1. Old Keep"));
        QVERIFY(!m_desk->window.isWindowModified());
    }

    void contextMenuDuplicatesTheFileThatWasPointedAt()
    {
        m_desk->putThreeEncounters();
        m_desk->openProject();
        for (const char* copy : {"moor-copy.json", "moor-copy-2.json"}) {
            QTimer::singleShot(
                0, [] { clickEntry(*qobject_cast<QMenu*>(QApplication::activePopupWidget()), "&Duplicate"); });
            m_desk->clickListed("moor.json", Qt::RightButton);
            QVERIFY(m_desk->onDisk(copy).contains("Moor copy"));
            QCOMPARE(rulebookNameOf(m_desk->encounter()), "rules.json");
        }
    }

    void usesOfATypeAreFoundAndLeadToItsUnits()
    {
        m_desk->putThreeEncounters();
        m_desk->put("gate.json", m_desk->onDisk("gate.json").replace("imp", "hero"));
        m_desk->openProject();
        const Dialogs dialogs({[](QWidget& dialog) {
            QTest::keyClick(dialog.findChild<QComboBox*>("soughtType"), Qt::Key_End);
            auto& uses = *dialog.findChild<NoteList*>("typeUses");
            QCOMPARE(uses.notes().size(), 2U);
            clickRow(uses, 1);
        }});
        m_desk->choose("findInProject");
        QCOMPARE(m_desk->document().title(), "Moor");
        QCOMPARE(m_desk->tab().workspace().selection.units(), UnitIds{"b"});
    }

    void rowOfCheckOpensItsEncounter()
    {
        m_desk->putThreeEncounters();
        m_desk->openProject();
        m_desk->setShared("imp", "stats.health", 900);
        QTRY_VERIFY(m_desk->listed("rules.json").contains("•"));
        m_desk->choose("studyCheck");
        const Lab& lab = m_desk->tab().workspace().lab;
        QTRY_VERIFY_WITH_TIMEOUT(!lab.isBusy(), patience);
        QTest::keyClick(&m_desk->find<QComboBox>("checkScope"), Qt::Key_End);
        QTest::mouseClick(&m_desk->find<QPushButton>("startStudy"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!lab.isBusy(), patience);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        auto& table = *m_desk->find<QWidget>("findings").findChild<QTableWidget*>();
        QVERIFY2(table.item(2, 2)->text().startsWith("0"), "The unsaved rulebook counts for the others too");
        clickRow(table, 2);
        QCOMPARE(m_desk->tabTitles(), (QStringList{"Fort •", "Moor"}));
    }

    void sampleCampaignIsCopiedFromTheStartPage()
    {
        const auto chooseThePlace = [this](QWidget& dialog) {
            dialog.findChild<QLineEdit*>("projectPlace")->setText(m_desk->profile->path(""));
            QTest::keyClicks(dialog.findChild<QLineEdit*>("projectName"), "game\r");
        };
        const Dialogs dialogs({chooseThePlace});
        clickRow(m_desk->find<SampleGallery>(), 0);
        QTRY_VERIFY_WITH_TIMEOUT(m_desk->window.opener().lastEncounter() != nullptr, patience);
        const Project& project = m_desk->workbench.project;
        QCOMPARE(std::ranges::count(project.files(), ProjectFile::Kind::Encounter, &ProjectFile::kind), 5);
        QCOMPARE(project.stageOf(canonicalPath(m_desk->document().path())), 1);
    }

    void blankProjectHasNoExamplesAndItsEncountersOverrideNothing()
    {
        const auto makeProject = [this](QWidget& dialog) {
            dialog.findChild<QLineEdit*>("projectPlace")->setText(m_desk->profile->path(""));
            dialog.findChild<QComboBox*>("projectStart")->setCurrentText("Rules: Blank");
            QTest::keyClicks(dialog.findChild<QLineEdit*>("projectName"), "game\r");
        };
        const Dialogs dialogs({makeProject, named("Gate")});
        m_desk->choose("newProject");
        QTRY_COMPARE_WITH_TIMEOUT(m_desk->tabTitles(), QStringList{"Gate"}, patience);
        const Encounter& encounter = m_desk->document().encounter();
        QVERIFY(encounter.rulebook->unitTypes.empty());
        QVERIFY(entriesIn(encounter, Catalog::KnownAttacks).empty());
        QVERIFY(resolve(encounter).rules.sight == SightRule::Mutual);
        QVERIFY(!encounter.settings.values.contains("rules.sight"));
    }

    void fileNamesSuitWindowsToo()
    {
        for (const char* unfit : {"a/b", "a\\b", "what?", "C:", ".hidden", "CON", "nul.json", "lpt1 "})
            QVERIFY2(!faultOfFileName(unfit).isEmpty(), unfit);
        for (const char* fit : {"console", "act 1.2", "Брод", "com"})
            QCOMPARE(faultOfFileName(fit), "");
        QCOMPARE(fileStemFor("Aux"), "aux-1");
    }

    void newProjectNeverGoesIntoAFolderThatHasFiles()
    {
        m_desk->put("rules.json", "ours");
        const Dialogs dialogs({[this](QWidget& dialog) {
            dialog.findChild<QLineEdit*>("projectPlace")->setText(m_desk->profile->path(""));
            QTest::keyClicks(dialog.findChild<QLineEdit*>("projectName"), "game\r");
            QVERIFY(dialog.findChild<QLabel*>("aboutTheProject")->text().contains("has files in it already"));
            dialog.close();
        }});
        m_desk->choose("newProject");
        QCOMPARE(m_desk->onDisk("rules.json"), "ours");
    }

private:
    void place(const QString& type, const QString& side, Tile tile) const
    {
        auto& palette = m_desk->find<QListWidget>("palette");
        clickRow(palette, palette.row(palette.findItems(type, Qt::MatchExactly).value(0)));
        QTest::keyClick(&m_desk->find<QComboBox>("placingSide"), side == "party" ? Qt::Key_Home : Qt::Key_End);
        click(m_desk->map(), tile);
    }

    /// In percent; -1 while the list shows none.
    int shownOdds(const QString& name) const
    {
        static const QRegularExpression figure(R"((\d+)(\.\d+)?%)");
        const QRegularExpressionMatch match = figure.match(m_desk->listed(name));
        return match.hasMatch() ? match.captured(1).toInt() : -1;
    }

    std::unique_ptr<ProjectDesk> m_desk;
};

} // namespace project_test

SANDTABLE_SUITE(project_test, ProjectTest)
#include "project_test.moc"
