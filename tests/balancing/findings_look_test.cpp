#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "widgets/lab/findings_view.h"

#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSpontaneKeyEvent>
#include <QTableWidget>
#include <QToolButton>

namespace findings_look_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Datum linked(double value, const char* title)
{
    return {value, {{value - 5, value + 5}}, Link{title, std::uint64_t{0}}};
}

Chart twoLines()
{
    return {.kind = Chart::Kind::Lines,
            .placeTitle = "Round",
            .isPercentage = true,
            .places = {1, 2},
            .series = {{"Ada", Hue::Party, {linked(90, "Ada 1"), linked(80, "Ada 2")}},
                       {"Bea", Hue::Party, {linked(20, "Bea 1"), linked(10, "Bea 2")}}}};
}

Table tableOf(std::size_t rows, std::size_t columns, const std::string& text)
{
    return {std::vector<std::string>(columns, "Heading"), std::vector(rows, std::vector(columns, TableCell{text}))};
}

/// Findings on their own, as the pane shows them.
class Page : public QScrollArea {
public:
    explicit Page(const Findings& findings, int width = 600)
    {
        setWidgetResizable(true);
        setWidget(
            makeFindingsView(findings, [this](const Link& link) { followed << QString::fromStdString(link.title); }));
        show();
        widen(width);
    }

    void widen(int width)
    {
        resize(width, 400);
        QTest::qWait(30);
    }

    QWidget& chart() const { return *findChild<QWidget*>("chart"); }
    QList<QRect> boxesOf(const QString& name) const
    {
        QList<QRect> boxes;
        for (const QWidget* card : findChildren<QWidget*>(name))
            boxes << card->geometry();
        return boxes;
    }

    QStringList followed;
};

QByteArray duel()
{
    return R"({"format": "sandtable-encounter", "version": 1, "rules": {"baseHitChance": 70}, "map": {"rows": ["...."]},
    "units": [{"id": "ada", "name": "Ada", "side": "party", "at": [0, 0], "weapon": {"power": 4}},
              {"id": "bat", "name": "Bat", "side": "foes", "at": [3, 0], "weapon": {"power": 4}}]})";
}

QString askForReport(const Desk& desk)
{
    const QString path = desk.profile->path("report.html");
    const Dialogs dialogs({Dialogs::file(path)});
    desk.choose("exportReport");
    return path;
}

} // namespace

class FindingsLookTest : public QObject {
    Q_OBJECT

private slots:
    void clickFollowsTheNearestPoint()
    {
        Page page({{.title = "Health", .chart = twoLines()}});
        QWidget& chart = page.chart();
        QTest::mouseClick(&chart, Qt::LeftButton, {}, {chart.width() - 30, 30});
        QCOMPARE(chart.accessibleDescription(), "Round = 2\nAda: 80% (75% to 85%)");
        QTest::mouseClick(&chart, Qt::LeftButton, {}, {80, chart.height() * 2 / 3});
        QTest::mouseClick(&chart, Qt::LeftButton, {}, {2, chart.height() - 2});
        QCOMPARE(page.followed, (QStringList{"Ada 2", "Bea 1"}));
    }

    void keysWalkThePointsAndEnterFollows()
    {
        Page page({{.title = "Health", .chart = twoLines()}});
        for (const Qt::Key key :
             {Qt::Key_Home, Qt::Key_Right, Qt::Key_Return, Qt::Key_Down, Qt::Key_Right, Qt::Key_Return})
            QTest::keyClick(&page.chart(), key);
        QCOMPARE(page.followed, (QStringList{"Ada 2", "Bea 2"}));
    }

    void barOfNoLengthCanBeClicked()
    {
        const Chart bars{.isPercentage = true,
                         .labels = {"Won", "Drawn"},
                         .series = {{"", Hue::Party, {linked(90, "Wins"), {0, {}, Link{"Draws", std::uint64_t{0}}}}}}};
        Page page({{.title = "Outcomes", .chart = bars}});
        for (const int y : {14, 52})
            QTest::mouseClick(&page.chart(), Qt::LeftButton, {}, {300, y});
        QCOMPARE(page.followed, (QStringList{"Wins", "Draws"}));
    }

    void wheelScrollsThePage()
    {
        const Page page({{"Health", "", twoLines(), tableOf(30, 9, "0123456789")}});
        for (QWidget* part : {&page.chart(), page.findChild<QTableWidget*>()->viewport()}) {
            const int before = page.verticalScrollBar()->value();
            QWheelEvent turn({50, 50}, {50, 50}, {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
            // Only an event from the system is passed on to the parents.
            QSpontaneKeyEvent::setSpontaneous(&turn);
            qApp->notify(part, &turn);
            QVERIFY(page.verticalScrollBar()->value() > before);
        }
    }

    void eachMarkIsDrawnOnEachKind()
    {
        using enum Chart::Kind;
        for (const Chart::Kind kind : {Columns, Bars, Curve, Lines}) {
            Chart chart{.kind = kind, .labels = {"one"}, .places = {0}, .series = {{"", Hue::Party, {linked(30, "")}}}};
            // Within the plot, and so not the key.
            const auto picture = [&] { return Page({{"One", "", chart}}).chart().grab({0, 20, 600, 8}).toImage(); };
            chart.isPercentage = true;
            chart.target = 1;
            QImage last = picture();
            chart.expected = {{50, std::numeric_limits<double>::infinity()}};
            QVERIFY(picture() != last);
            last = picture();
            chart.present = 0;
            QVERIFY(picture() != last);
        }
    }

    void chartWithNoPointsIsLeftOut()
    {
        const Page page(
            {{"No series", "", Chart{}}, {"No data", "", Chart{.kind = Chart::Kind::Curve, .series = {{}}}}});
        QCOMPARE(page.boxesOf("finding").size(), 2);
        QVERIFY(page.boxesOf("chart").isEmpty());
    }

    void cardsUseTheWidthAndNeverOverlap()
    {
        Findings findings(6, {"Plain", "A note", twoLines()});
        findings[2].table = tableOf(3, 9, "0123456789");
        findings.insert(findings.end(), 3, {.title = "A main finding", .note = "Evidence", .isMainFinding = true});
        Page page(findings);
        for (const auto& [width, columns] : {std::pair(380, 1), std::pair(800, 2), std::pair(1500, 4)}) {
            page.widen(width);
            const QList<QRect> opening = page.boxesOf("mainFinding");
            const QList<QRect> rest = page.boxesOf("finding");
            QCOMPARE(page.widget()->width() / rest[0].width(), columns);
            QCOMPARE(rest[2].width() > rest[0].width(), columns > 1);
            QCOMPARE(opening[2].y() == opening[0].y(), columns > 1);
            QVERIFY(opening.last().bottom() < rest[0].top());
            for (const QRect& card : opening + rest) {
                QVERIFY(page.widget()->rect().contains(card));
                QCOMPARE(
                    std::ranges::count_if(opening + rest, [&](const QRect& other) { return other.intersects(card); }),
                    1);
            }
        }
    }

    void sentencesWrapAndLongTablesFold()
    {
        const std::string sentence = "a sentence that is a good deal longer than any column that a narrow pane has";
        const Page page({{"First"}, {.title = "Long", .table = tableOf(40, 2, sentence)}}, 420);
        auto& table = *page.findChild<QTableWidget*>();
        QVERIFY(table.horizontalHeader()->length() <= table.width());
        QVERIFY(table.rowHeight(0) > 2 * table.fontMetrics().height() && table.isRowHidden(39));
        page.findChild<QToolButton*>("showAllRows")->click();
        QTRY_VERIFY(!table.isRowHidden(39) && table.viewport()->height() >= table.verticalHeader()->length());
    }

    void sectionsLinkIsClickedAndStaysText()
    {
        Page page({{.title = "Why", .isMainFinding = true, .links = {{"<b>Ada</b> falls", std::uint64_t{0}}}}});
        auto& link = *page.findChild<QLabel*>("findingLink");
        QVERIFY(link.text().contains("&lt;b&gt;Ada"));
        QTest::mouseClick(&link, Qt::LeftButton, {}, {25, link.height() / 2});
        QCOMPARE(page.followed, QStringList{"<b>Ada</b> falls"});
    }

    void studiesThatNeedSettingsWaitForThem()
    {
        Desk desk;
        desk.open(duel());
        for (const char* study : {"studyVariants", "studyDesign", "studyTune"}) {
            desk.choose(study);
            QVERIFY2(!desk.workspace.lab.isBusy() && desk.text("studyNotice").isEmpty(), study);
        }
        desk.workspace.selection.select({"bat"});
        desk.choose("studyWhatIf");
        QVERIFY(desk.workspace.lab.isBusy() || desk.workspace.lab.result(StudyKind::WhatIf) != nullptr);
    }

    void settingsGiveWayToFindingsInALowPane()
    {
        Desk desk;
        desk.window.resize(1366, 768);
        desk.open(duel());
        desk.choose("studyBatch");
        QTRY_VERIFY_WITH_TIMEOUT(desk.workspace.lab.result(StudyKind::Batch) != nullptr, 60'000);
        const auto& settings = desk.find<QScrollArea>("settingsShelf");
        QTRY_VERIFY(settings.isVisible() && settings.verticalScrollBar()->maximum() == 0);
        desk.workspace.preferences.setMode(Mode::Test);
        desk.showTab("bottomTabs", "Balance");
        QTRY_VERIFY(desk.find<QWidget>("findings").isVisible() && !settings.isVisible());
        desk.press("showStudySettings");
        QVERIFY(settings.isVisible());
    }

    void reportNeedsNoStudyFirst()
    {
        Desk desk;
        desk.open(duel());
        const QString path = askForReport(desk);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(path), 60'000);
        QVERIFY(contentsOf(path).contains("Post-mortem") && !contentsOf(path).contains("What changed"));
    }

    void reportAfterTuningGivesBeforeAndAfter()
    {
        Desk desk;
        desk.open(duel());
        emit desk.workspace.lab.requested(StudyKind::Tune, "units.bat.stats.health");
        desk.find<QDoubleSpinBox>("tuneTarget").setValue(15);
        desk.find<QPushButton>("startStudy").click();
        QTRY_VERIFY_WITH_TIMEOUT(desk.workspace.lab.result(StudyKind::Tune) != nullptr, 60'000);
        desk.find<QPushButton>("applyProposal").click();
        desk.settle();
        const QString path = askForReport(desk);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(path), 60'000);
        const QByteArray page = contentsOf(path);
        QVERIFY(page.contains("Bat: Health from 10 to " + QByteArray::number(desk.spec("bat").stats.health)));
        QVERIFY(page.contains("Before: Tune") && !page.contains("After: Tune"));
    }

    void reportWaitsForTheStudyThatIsRunning()
    {
        Desk desk;
        desk.open(duel());
        Lab& lab = desk.workspace.lab;
        const auto isReleased = std::make_shared<std::atomic<bool>>(false);
        lab.start(StudyKind::Difficulty, 1, [isReleased](const ScenarioPtr&, const Study& study) {
            while (!*isReleased && !study.stop.stop_requested())
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
            return StudyResult{{{"Waited for"}}};
        });
        const QString path = askForReport(desk);
        *isReleased = true;
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(path), 60'000);
        QVERIFY(contentsOf(path).contains("Waited for"));
    }

    void cancelledReportIsNotSaved()
    {
        Desk desk;
        desk.open(duel());
        desk.find<QSpinBox>("studyRuns").setValue(2'000'000);
        desk.choose("studyBatch");
        const QString path = askForReport(desk);
        QVERIFY(desk.text("studyNotice").contains("report"));
        desk.find<QPushButton>("startStudy").click();
        QTest::qWait(100);
        QVERIFY(!desk.workspace.lab.isBusy() && !QFile::exists(path));
        QCOMPARE(desk.text("studyNotice"), "");
    }
};

} // namespace findings_look_test

SANDTABLE_SUITE(findings_look_test, FindingsLookTest)
#include "findings_look_test.moc"
