#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "widgets/common/controls.h"

#include <QComboBox>
#include <QContextMenuEvent>
#include <QDoubleSpinBox>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QTableWidget>

namespace balance_pane_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

QByteArray duel()
{
    return R"({"format": "sandtable-encounter", "version": 1, "rules": {"baseHitChance": 70}, "map": {"rows": ["...."]},
    "units": [{"id": "ada", "name": "Ada", "side": "party", "at": [0, 0], "weapon": {"power": 4},
               "stats": {"physicalEvade": 20}},
              {"id": "bat", "name": "Bat", "side": "foes", "at": [3, 0], "weapon": {"power": 4}}]})";
}

const StudyResult& awaited(const Desk& desk, StudyKind kind)
{
    if (!QTest::qWaitFor([&] { return !desk.workspace.lab.isBusy(); }, 60'000)
        || desk.workspace.lab.result(kind) == nullptr)
        qFatal("The study gave nothing: %s", qPrintable(desk.text("studyNotice")));
    QTest::qWait(20);
    return *desk.workspace.lab.result(kind);
}

void clickCell(const Desk& desk, const QString& title, int row, int column)
{
    for (QTableWidget* table : desk.find<QWidget>("findings").findChildren<QTableWidget*>())
        if (table->accessibleName() == title)
            clickRow(*table, row, column);
}

void chooseForField(const Desk& desk, const QString& key, const QString& entry)
{
    QContextMenuEvent request(QContextMenuEvent::Mouse, {}, {});
    QApplication::sendEvent(&desk.row("unitForm", key).input(), &request);
    clickEntry(*qobject_cast<QMenu*>(QApplication::activePopupWidget()), entry);
}

} // namespace

class BalancePaneTest : public QObject {
    Q_OBJECT

private slots:
    void batchGivesTheFiguresOfTheCommandLine();
    void figureListsItsBattlesAndOneIsWatched();
    void heatMapTileListsItsBattles();
    void editMakesFindingsStale();
    void studyCanBeCancelled();
    void formNumberIsSwept();
    void gameWithoutDiceHasItsCurvesDrawn();
    void tuningIsAppliedAsOneStep();
    void editIsComparedWithTheSavedFile();
    void rulebookImpactFollowsAnEdit();
    void reportIsSaved();
};

void BalancePaneTest::batchGivesTheFiguresOfTheCommandLine()
{
    Desk desk;
    desk.open(duel());
    desk.choose("studyBatch");
    const StudyResult& result = awaited(desk, StudyKind::Batch);
    QVERIFY(result.tally
            == runBatch(*desk.workspace.document.scenario(), {.runs = 5000, .threads = 1, .withDetails = true}));
}

void BalancePaneTest::figureListsItsBattlesAndOneIsWatched()
{
    Desk desk;
    desk.open(duel());
    desk.choose("studyBatch");
    const std::uint64_t closest = awaited(desk, StudyKind::Batch).tally.value().details.value().closestWin.value().run;
    clickCell(desk, "Units", 0, 0);
    QTRY_COMPARE(desk.text("runListTitle"), "Battles in which Ada is knocked out");
    clickRow(desk.find<QListView>("runList"), 1);
    desk.settle();
    QCOMPARE(desk.workspace.branches.seed().run, desk.workspace.lab.listing().value().runs[1].result.run);
    QVERIFY(desk.workspace.playback.timeline()->head().world().isKnockedOut(desk.unit("ada")));
    clickCell(desk, "Worth watching", 1, 0);
    QTRY_COMPARE(desk.workspace.branches.seed().run, closest);
    QCOMPARE(desk.workspace.branches.current().name, QString("AI battle, run %1").arg(closest));
}

void BalancePaneTest::heatMapTileListsItsBattles()
{
    Desk desk;
    desk.open(duel());
    desk.choose("studyBatch");
    awaited(desk, StudyKind::Batch);
    const QImage plain = pictureOf(desk.board(), {2, 0});
    desk.find<QComboBox>("heatMap").setCurrentIndex(3);
    QVERIFY(pictureOf(desk.board(), {2, 0}) != plain);
    click(desk.board(), {2, 0});
    QTRY_COMPARE(desk.text("runListTitle"), "Battles in which a unit stands on 2,0");
}

void BalancePaneTest::editMakesFindingsStale()
{
    Desk desk;
    desk.open(duel());
    desk.choose("studyDifficulty");
    awaited(desk, StudyKind::Difficulty);
    desk.fillIn("unitForm", "stats.health", "30");
    QCOMPARE(desk.spec("ada").stats.health, 30);
    QCOMPARE(desk.text("studyNotice").left(11), "Out of date");
    desk.choose("undo");
    QCOMPARE(desk.text("studyNotice"), "");
}

void BalancePaneTest::studyCanBeCancelled()
{
    Desk desk;
    desk.open(duel());
    desk.find<QSpinBox>("studyRuns").setValue(2'000'000);
    desk.choose("studyBatch");
    QCOMPARE(desk.find<QPushButton>("startStudy").text(), "Cancel");
    desk.find<QPushButton>("startStudy").click();
    QTest::qWait(200);
    QVERIFY(!desk.workspace.lab.isBusy() && desk.workspace.lab.result(StudyKind::Batch) == nullptr);
}

void BalancePaneTest::formNumberIsSwept()
{
    Desk desk;
    desk.open(duel());
    chooseForField(desk, "stats.health", "&Sweep This");
    const Section section = awaited(desk, StudyKind::Sweep).findings.front();
    QCOMPARE(section.chart.value().places.size(), 11U);
    QCOMPARE(toQt(section.chart->placeTitle), toQt(desk.spec("ada").name) + ": Health");
    QVERIFY(!toQt(toText(Findings{section})).contains("units."));
    clickCell(desk, toQt(section.title), 0, 1);
    QTRY_VERIFY(desk.workspace.lab.listing().has_value());
    clickRow(desk.find<QListView>("runList"), 0);
    QTRY_COMPARE(desk.world().spec(desk.unit("ada")).stats.health, 5);
    QCOMPARE(desk.spec("ada").stats.health, 10);
}

void BalancePaneTest::gameWithoutDiceHasItsCurvesDrawn()
{
    Desk desk;
    desk.open(duel().replace(R"("baseHitChance": 70)", R"("formulas": {"hitChance": "100", "damage": "4"})"));
    const auto checkCurve = [&](StudyKind kind) {
        const Chart chart = awaited(desk, kind).findings.front().chart.value();
        QVERIFY(chart.kind == Chart::Kind::Curve && !chart.series.front().data.at(0).interval);
        const auto* view = desk.find<QWidget>("findings").findChild<QWidget*>("chart");
        QVERIFY(view != nullptr && view->isVisible());
    };
    chooseForField(desk, "stats.health", "&Sweep This");
    checkCurve(StudyKind::Sweep);
    chooseForField(desk, "stats.health", "Tu&ne This");
    desk.find<QPushButton>("startStudy").click();
    checkCurve(StudyKind::Tune);
}

void BalancePaneTest::tuningIsAppliedAsOneStep()
{
    Desk desk;
    desk.open(duel());
    chooseForField(desk, "stats.physicalEvade", "Tu&ne This");
    desk.find<QDoubleSpinBox>("tuneTarget").setValue(85);
    desk.find<QPushButton>("startStudy").click();
    const Proposal proposal = proposalsIn(awaited(desk, StudyKind::Tune).findings).at(0);
    desk.find<QPushButton>("applyProposal").click();
    QVERIFY(desk.encounter() == proposal.scenario->source());
    QVERIFY(desk.spec("ada").stats.physicalEvade > 20);
    QVERIFY(desk.text("studyNotice").startsWith("These changes are applied"));
    desk.choose("undo");
    QVERIFY(!desk.workspace.document.isModified());
}

void BalancePaneTest::editIsComparedWithTheSavedFile()
{
    Desk desk;
    desk.open(duel());
    desk.fillIn("unitForm", "stats.health", "30");
    desk.settle();
    desk.choose("studyCompare");
    QVERIFY(awaited(desk, StudyKind::Compare).findings.front().title.starts_with("Difference: +"));
}

void BalancePaneTest::rulebookImpactFollowsAnEdit()
{
    Desk desk;
    desk.write("book.json", R"({"format": "sandtable-rulebook", "version": 1, "rules": {"baseHitChance": 70}})");
    const QByteArray mission = duel().replace(R"("rules": {"baseHitChance": 70})", R"("rulebook": "book.json")");
    desk.write("other.json", mission);
    desk.write("apart.json", duel());
    desk.open(mission);
    desk.choose("studyRulebook");
    const auto rows = [&] { return awaited(desk, StudyKind::Rulebook).findings.front().table.value().rows; };
    QCOMPARE(rows().size(), 2U);
    QCOMPARE(rows()[1][0].text, "other.json");
    QCOMPARE(rows()[1][3].text, "no detectable effect");

    // Only Ada evades, so a lower base chance costs Bat a larger share of its hits.
    desk.showTab("formTabs", "Rules");
    desk.fillIn("rulesForm", "rules.baseHitChance", "30");
    QTRY_VERIFY(rows()[1][3].text.starts_with('+'));
    QVERIFY(contentsOf(desk.profile->path("book.json")).contains("70"));
}

void BalancePaneTest::reportIsSaved()
{
    Desk desk;
    desk.open(duel());
    desk.choose("studyDifficulty");
    awaited(desk, StudyKind::Difficulty);
    desk.choose("studyBatch");
    awaited(desk, StudyKind::Batch);
    const Dialogs dialogs({Dialogs::file(desk.profile->path("duel.html"))});
    desk.press("exportReport");
    QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(desk.profile->path("duel.html")), 60'000);
    QVERIFY(contentsOf(desk.profile->path("duel.html")).contains("A careless player wins"));
}

} // namespace balance_pane_test

SANDTABLE_SUITE(balance_pane_test, BalancePaneTest)
#include "balance_pane_test.moc"
