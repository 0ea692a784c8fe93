#include "tests/support/cli.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/battle/panels/log_table.h"
#include "widgets/battle/panels/timeline_slider.h"

#include <QDir>
#include <QLineEdit>
#include <QMenu>
#include <QProcess>
#include <QToolButton>

namespace log_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

QStringList linesIn(const Desk& desk)
{
    const LogModel& model = desk.find<LogTable>().lines();
    QStringList lines;
    for (int row = 0; row < model.rowCount(); ++row)
        lines << model.index(row, 1).data().toString().trimmed();
    return lines;
}

QStringList entriesOfFilter(const Desk& desk, const QString& button)
{
    QMenu& menu = *desk.find<QToolButton>(button).menu();
    emit menu.aboutToShow();
    QStringList entries;
    for (const QAction* action : menu.actions())
        entries << action->text();
    return entries;
}

void tick(const Desk& desk, const QString& button, const QString& entry)
{
    clickEntry(*desk.find<QToolButton>(button).menu(), entry);
}

Dialogs::Answer typedNote(const QString& text)
{
    return [text](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), text);
        QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
    };
}

void noteStep(Desk& desk, std::size_t step, const QString& text)
{
    desk.workspace.playback.seek(step);
    desk.board().setFocus();
    const Dialogs dialogs({typedNote(text)});
    desk.key(Qt::Key_N, Qt::ShiftModifier);
}

void setPowerOfAda(Desk& desk, std::int64_t power)
{
    desk.workspace.document.edit(
        "Edit", [&](Encounter& edited) { edited.units[0].settings.values["stats.physicalPower"] = power; });
    desk.settle();
}

/// Saves the shown branch, and runs the command in the script's first line, in its folder.
Finished saveAndRunScript(const Desk& desk)
{
    const QString path = desk.profile->path("checks/a test.txt");
    QDir().mkpath(QFileInfo(path).path());
    QFile::remove(path);
    const Dialogs dialogs({Dialogs::file(path)});
    desk.choose("saveTestScript");
    QProcess shell;
    shell.setWorkingDirectory(QFileInfo(path).path());
    shell.start(
        "sh",
        {"-c", QString(contentsOf(path)).section('\n', 0, 0).replace("# sandtable-cli", "\"$0\""), SANDTABLE_CLI});
    shell.waitForFinished();
    return {shell.exitCode(), shell.readAllStandardOutput().toStdString(), shell.readAllStandardError().toStdString()};
}

} // namespace

class LogTest : public QObject {
    Q_OBJECT

private slots:
    void searchNarrowsTheLogAndEnterWalksIt();
    void filtersByUnitAndKindCombine();
    void noFilterGivesAFaceDownUnitAway();
    void bookmarksShowInTheLogAndOnTheTimeline();
    void notesAreUnsavedWorkUntilAReplayKeepsThem();
    void editThatChangesTheBattleSetsItsBookmarksAside();
    void orderBeforeABookmarkStartsABranch();
    void savedScriptPassesUntilTheEncounterChanges_data();
    void savedScriptPassesUntilTheEncounterChanges();
    void scriptOfUnsavedEditsSaysSo();
};

void LogTest::searchNarrowsTheLogAndEnterWalksIt()
{
    Desk desk;
    desk.open(yard());
    const QStringList all = linesIn(desk);
    desk.showTab("bottomTabs", "Matchups");
    desk.workspace.preferences.setMode(Mode::Design);
    desk.key(Qt::Key_F3);
    desk.type("OUT knocked");
    QCOMPARE(linesIn(desk), (QStringList{"Bat is knocked out", "Cob is knocked out", "Dog is knocked out"}));
    QCOMPARE(desk.text("logCount"), "3 found");
    desk.key(Qt::Key_Return);
    desk.key(Qt::Key_Return);
    QVERIFY(desk.world().isKnockedOut(desk.unit("cob")) && !desk.world().isKnockedOut(desk.unit("dog")));
    desk.key(Qt::Key_Return, Qt::ShiftModifier);
    QVERIFY(desk.world().isKnockedOut(desk.unit("bat")) && !desk.world().isKnockedOut(desk.unit("cob")));
    desk.key(Qt::Key_Escape);
    QCOMPARE(linesIn(desk), all);
    QVERIFY(desk.find<QWidget>("logSearch").isHidden());
}

void LogTest::filtersByUnitAndKindCombine()
{
    Desk desk;
    desk.open(yard());
    desk.press("searchLog");
    tick(desk, "logUnits", "Dog");
    QVERIFY(linesIn(desk).size() > 3);
    QCOMPARE(linesIn(desk).filter("Dog"), linesIn(desk));
    tick(desk, "logKinds", "Knock-outs and revivals");
    QCOMPARE(linesIn(desk), QStringList{"Dog is knocked out"});
    tick(desk, "logUnits", "All units");
    QCOMPARE(linesIn(desk).size(), 3);
    clickRow(desk.find<LogTable>(), 2, 1);
    QVERIFY(desk.world().isKnockedOut(desk.unit("dog")));
}

void LogTest::noFilterGivesAFaceDownUnitAway()
{
    Desk desk;
    desk.open(yard().replace(R"("at": [2, 2])", R"("at": [2, 2], "faceDown": true)"));
    desk.workspace.viewpoint.set("party");
    desk.key(Qt::Key_F3);
    QVERIFY(entriesOfFilter(desk, "logUnits").contains("Cob") && !entriesOfFilter(desk, "logUnits").contains("Dog"));
    tick(desk, "logKinds", "Knock-outs and revivals");
    QCOMPARE(linesIn(desk).size(), 2);
    desk.find<QLineEdit>("logWords").setText("dog");
    QCOMPARE(linesIn(desk), QStringList());
    desk.press("toEnd");
    QCOMPARE(linesIn(desk), QStringList{"Dog is knocked out"});
}

void LogTest::bookmarksShowInTheLogAndOnTheTimeline()
{
    Desk desk;
    desk.open(yard());
    const Playback& playback = desk.workspace.playback;
    auto& log = desk.find<LogTable>();
    clickRow(log, 2, 1);
    desk.key(Qt::Key_B, Qt::ShiftModifier);
    const std::size_t first = playback.step();
    QVERIFY(linesIn(desk).indexOf("Bookmark") > linesIn(desk).indexOf("Bat is knocked out"));
    noteStep(desk, 6, "<b>Slow");
    QVERIFY(linesIn(desk).contains("<b>Slow"));

    desk.key(Qt::Key_BracketRight, Qt::ControlModifier);
    QCOMPARE(playback.step(), first);
    desk.key(Qt::Key_BracketLeft, Qt::ControlModifier);
    QCOMPARE(playback.step(), 6U);
    auto& slider = desk.find<TimelineSlider>();
    QTest::mouseClick(&slider, Qt::LeftButton, {}, slider.bookmarkRect(first).center().toPoint());
    QCOMPARE(playback.step(), first);

    const QPoint line =
        log.visualRect(log.model()->index(static_cast<int>(linesIn(desk).indexOf("Bookmark")), 1)).center();
    clickEntry(menuAt(*log.viewport(), line), desk.find<QAction>("bookmark").text());
    QVERIFY(desk.workspace.branches.current().bookmarks == (Bookmarks{{6, "<b>Slow"}}));
}

void LogTest::notesAreUnsavedWorkUntilAReplayKeepsThem()
{
    Desk desk;
    desk.open(yard());
    noteStep(desk, 2, "Too easy");
    QVERIFY(desk.workspace.branches.current().hasUnsavedOrders);
    QVERIFY(desk.workspace.branches.fightText(1).find("Too easy") == std::string::npos);
    const QString path = desk.profile->path("yard.replay.json");
    {
        const Dialogs dialogs({Dialogs::file(path)});
        desk.key(Qt::Key_E, Qt::ControlModifier);
    }
    QVERIFY(!desk.workspace.branches.current().hasUnsavedOrders);

    Desk other;
    other.open(contentsOf(path));
    QVERIFY(linesIn(other).contains("Too easy"));
    QVERIFY(!other.workspace.branches.current().hasUnsavedOrders);
}

void LogTest::editThatChangesTheBattleSetsItsBookmarksAside()
{
    Desk desk;
    desk.open(yard());
    const Branches& branches = desk.workspace.branches;
    noteStep(desk, 2, "One blow");
    desk.workspace.document.edit(
        "Edit", [](Encounter& edited) { edited.units[3].settings.values["stats.health"] = std::int64_t{30}; });
    desk.settle();
    QCOMPARE(branches.all().size(), 1U);
    QVERIFY(linesIn(desk).contains("One blow"));

    setPowerOfAda(desk, 1);
    QVERIFY(!linesIn(desk).contains("One blow") && !branches.current().hasUnsavedOrders);
    QCOMPARE(branches.all().back().name, "Bookmarked battle 1");
    QVERIFY(branches.all().back().hasUnsavedOrders && branches.all().back().bookmarks.at(2) == "One blow");

    desk.workspace.document.history().undo();
    desk.settle();
    QCOMPARE(branches.all().size(), 1U);
    QVERIFY(linesIn(desk).contains("One blow") && branches.current().hasUnsavedOrders);
}

void LogTest::orderBeforeABookmarkStartsABranch()
{
    Desk desk;
    desk.open(yard());
    const Branches& branches = desk.workspace.branches;
    noteStep(desk, 0, "Shared");
    desk.key(Qt::Key_P, Qt::ControlModifier);
    desk.awaitMyTurn();
    QVERIFY(branches.current().isByHand && linesIn(desk).contains("Shared"));
    desk.workspace.branches.takeOver({});
    desk.settle();
    noteStep(desk, 4, "Later");
    desk.workspace.playback.seek(0);
    desk.key(Qt::Key_T, Qt::ControlModifier);
    QCOMPARE(branches.all().size(), 3U);
    QVERIFY(branches.all()[1].bookmarks.contains(4) && !linesIn(desk).contains("Later"));
}

void LogTest::savedScriptPassesUntilTheEncounterChanges_data()
{
    QTest::addColumn<bool>("isRealTime");
    QTest::addColumn<bool>("isByHand");
    QTest::newRow("turns, AI") << false << false;
    QTest::newRow("turns, by hand") << false << true;
    QTest::newRow("real time, AI") << true << false;
    QTest::newRow("real time, by hand") << true << true;
}

void LogTest::savedScriptPassesUntilTheEncounterChanges()
{
    QFETCH(const bool, isRealTime);
    QFETCH(const bool, isByHand);
    Desk desk;
    QByteArray encounter = isRealTime ? gate() : skirmish();
    desk.open(encounter);
    desk.workspace.branches.setSeed({7, 2});
    desk.settle();
    if (isByHand) {
        desk.key(Qt::Key_P, Qt::ControlModifier);
        if (!isRealTime)
            desk.awaitMyTurn();
        click(desk.board(), {2, 1});
        QTRY_VERIFY(desk.world().tileOf(UnitId{0}) == (Tile{2, 1}));
        desk.key(isRealTime ? Qt::Key_P : Qt::Key_T);
        desk.settle();
    }
    noteStep(desk, 1, "Watch this");
    const Finished passed = saveAndRunScript(desk);
    QVERIFY2(passed.status == 0, passed.err.c_str());
    QVERIFY(passed.out.find("seed 7, run 2") != std::string::npos);
    const QString script = desk.profile->path("checks/a test.txt");
    QVERIFY(contentsOf(script).contains(": Watch this\n"));

    const QString changed = desk.write("changed.json", encounter.replace(R"("health": )", R"("health": 1)"));
    const Finished failed =
        cli({"run", changed.toStdString(), "--seed", "7", "--run", "2", "--script", script.toStdString()});
    QVERIFY2(failed.status > 0 && failed.err.find("a test.txt") != std::string::npos, failed.err.c_str());
}

void LogTest::scriptOfUnsavedEditsSaysSo()
{
    Desk desk;
    desk.open(yard());
    setPowerOfAda(desk, 3);
    const Dialogs dialogs({Dialogs::file(desk.profile->path("yard.txt")), Dialogs::button("OK")});
    desk.choose("saveTestScript");
    QVERIFY(dialogs.said().contains("Save the encounter too"));
}

} // namespace log_test

SANDTABLE_SUITE(log_test, LogTest)
#include "log_test.moc"
