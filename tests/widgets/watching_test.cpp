#include "app/gui/panes.h"
#include "core/files/battles/replay_file.h"
#include "core/lab/batches/batch.h"
#include "core/rules/perception/sight.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/battle/panels/log_table.h"
#include "widgets/battle/panels/summary_card.h"
#include "widgets/battle/panels/timeline_slider.h"

#include <QDockWidget>
#include <QLineEdit>
#include <QProcess>
#include <QRandomGenerator>
#include <QTextDocumentFragment>

namespace watching_test {

using namespace sandtable;
using namespace sandtable::test;

class WatchingTest : public QObject {
    Q_OBJECT

private slots:
    void firstStartShowsEveryPaneWithSomethingInIt()
    {
        Desk desk;
        for (const QDockWidget* dock : desk.window.findChildren<QDockWidget*>())
            QVERIFY2(dock->isVisible() && dock->width() > 200 && dock->height() > 100, qPrintable(dock->objectName()));
        QVERIFY(desk.text("decisionHeadline").startsWith("Next: "));
        QVERIFY(desk.notes("sightList").contains("blocked"));
        QVERIFY(desk.find<LogTable>().model()->rowCount() > 50);
        const QRectF map = desk.board().viewportTransform().mapRect(desk.board().terrain().boundingRect());
        QVERIFY(QRectF(desk.board().viewport()->rect()).contains(map));
        desk.window.resize(1280, 720);
        QTRY_COMPARE(desk.window.size(), QSize(1280, 720));
    }

    void playingRunsToTheSummary()
    {
        Desk desk;
        desk.open(yard());
        for (int i = 0; i < 4; ++i)
            desk.key(Qt::Key_BracketRight);
        QCOMPARE(desk.workspace.playback.speed(), 16.0);
        desk.key(Qt::Key_Space);
        QVERIFY(desk.workspace.playback.isPlaying());
        QTRY_VERIFY_WITH_TIMEOUT(desk.find<SummaryCard>().isVisible(), 30'000);
        QCOMPARE(desk.find<SummaryCard>().accessibleName(), "VICTORY");
        QVERIFY(!desk.workspace.playback.isPlaying());
        desk.press("stepBack");
        QVERIFY(!desk.find<SummaryCard>().isVisible());
    }

    void summaryTellsDefeatFromADraw()
    {
        Desk desk;
        desk.open(yard()
                      .replace(R"("side": "foes")", R"("side": "party")")
                      .replace(R"("Ada", "side": "party")", R"("Ada", "side": "foes")"));
        desk.key(Qt::Key_End);
        QCOMPARE(desk.find<SummaryCard>().accessibleName(), "DEFEAT");
        desk.open(yard().replace("maxHitChance\": 100", "turnLimit\": 2"));
        desk.key(Qt::Key_End);
        QCOMPARE(desk.find<SummaryCard>().accessibleName(), "DRAW");
    }

    void stepsGoByActionAndByTurnInBothDirections()
    {
        Desk desk;
        desk.open(yard());
        const UnitId ada = desk.unit("ada");
        desk.press("stepForward");
        QCOMPARE(desk.world().tileOf(ada), (Tile{2, 0}));
        QVERIFY(desk.board().animator().isRunning());
        desk.press("turnForward");
        QCOMPARE(desk.world().state().turnsBegun, 2);
        desk.press("stepBack");
        QCOMPARE(desk.world().state().turnsBegun, 1);
        desk.press("turnBack");
        QCOMPARE(desk.workspace.playback.step(), 0U);
        QCOMPARE(desk.world().tileOf(ada), (Tile{0, 0}));
    }

    void restartsDuringAnimationsAndSeeksEqualStraightPlay()
    {
        Desk desk;
        Playback& playback = desk.workspace.playback;
        std::vector<State> straight{playback.battle()->state()};
        while (!playback.isAtEnd()) {
            playback.stepForward();
            straight.push_back(playback.battle()->state());
        }
        QRandomGenerator random(7);
        for (int i = 0; i < 20; ++i) {
            desk.press("toStart");
            desk.press("stepForward");
            QVERIFY(desk.board().animator().isRunning());
            QTest::qWait(random.bounded(30));
        }
        for (int i = 0; i < 40; ++i) {
            const std::size_t step = random.bounded(static_cast<quint32>(straight.size()));
            playback.seek(step);
            QVERIFY(playback.battle()->state() == straight[step]);
            for (const UnitId unit : desk.world().scenario().unitIds())
                QCOMPARE(desk.board().unitItem(indexOf(unit)).pos(),
                         BoardGeometry().rectOf(desk.world().tileOf(unit)).topLeft());
        }
    }

    void reducedMotionMovesNothingAndChangesNothing()
    {
        Desk desk;
        desk.open(yard());
        desk.workspace.preferences.set(Setting::ReduceMotion, true);
        desk.press("stepForward");
        QVERIFY(!desk.board().animator().isRunning());
        QCOMPARE(desk.board().unitItem(0).pos(), BoardGeometry().rectOf(Tile{2, 0}).topLeft());
    }

    void timelineMarksSeekToKnockOuts()
    {
        Desk desk;
        desk.open(yard());
        auto& slider = desk.find<TimelineSlider>();
        QCOMPARE(slider.marks().size(), 3U);
        QTest::mouseClick(&slider, Qt::LeftButton, {}, slider.markRect(slider.marks()[0]).center().toPoint());
        QCOMPARE(desk.workspace.playback.step(), 2U);
        QVERIFY(desk.world().isKnockedOut(desk.unit("bat")));
    }

    void logLinesShowRollsAndSeek()
    {
        Desk desk;
        desk.open(yard());
        auto& log = desk.find<LogTable>();
        const QString line = log.model()->index(2, 1).data().toString();
        QVERIFY2(
            line.contains(QRegularExpression(R"(Ada hits Bat for 5, leaving 0 \(rolled \d+\.\d\d against 100%\))")),
            qPrintable(line));
        clickRow(log, 2, 1);
        QVERIFY(desk.world().isKnockedOut(desk.unit("bat")));
        clickRow(log, 0, 1);
        QCOMPARE(desk.workspace.playback.step(), 0U);
    }

    void reachAndRangeFollowWhatIsLeftOfTheTurn()
    {
        Desk desk;
        desk.open(yard());
        const UnitOverlays& overlays = desk.board().overlays();
        QVERIFY(overlays.reach().hasTile({2, 1}) && !overlays.reach().hasTile({3, 0}));
        QVERIFY(overlays.range().hasTile({1, 0}) && !overlays.range().hasTile({2, 0}));
        desk.workspace.playback.seek(1);
        QVERIFY(!overlays.reach().hasTile({2, 1}));
        QVERIFY(overlays.range().hasTile({3, 0}));
    }

    void sightPanelNamesWhatBlocksEachLine()
    {
        Desk desk;
        desk.open(yard());
        QVERIFY(desk.notes("sightList").contains("Dog | blocked | Blocked by wall 1,1"));
        QVERIFY(desk.notes("sightList").contains("Bat | clear"));
        hover(desk.board(), {5, 0});
        QCOMPARE(desk.text("sightPointed"), "To 5,0: Blocked by Bat 3,0");
        QVERIFY(!desk.board().pointerMarks().isEmpty());
        desk.seekToFirstKnockOut();
        QCOMPARE(desk.text("sightPointed"), "To 5,0: Clear");
    }

    void shadeAgreesWithTheRulesForEveryUnitAndTile()
    {
        Desk desk;
        desk.seekToFirstKnockOut();
        for (const UnitId unit : desk.world().scenario().unitIds()) {
            click(desk.board(), desk.world().tileOf(unit));
            for (const Cell cell : desk.world().grid().openCells())
                QCOMPARE(desk.board().overlays().unseen().hasTile(desk.world().grid().tileAt(cell)),
                         !canSee(desk.world(), desk.world().cellOf(unit), cell));
        }
    }

    void hoveringARowPointsAtTheBoard()
    {
        Desk desk;
        desk.open(yard());
        auto& list = desk.find<NoteList>("sightList");
        hover(*list.viewport(), list.visualRect(list.model()->index(0, 0)).center());
        QCOMPARE(desk.workspace.selection.pointer()->tile, (Tile{3, 1}));
    }

    void aiPanelGivesItsReasonsAndAnswersWhyNot()
    {
        Desk desk;
        desk.open(yard());
        QCOMPARE(desk.text("decisionHeadline"), "Next: Ada moves to 2,0 and attacks Bat");
        QVERIFY(desk.notes("decisionList").contains("Decided by reach order"));
        QVERIFY(desk.notes("decisionList").contains("Attack nearest | not tried"));
        QVERIFY(!desk.board().decisionMarks().isEmpty());
        click(desk.board(), {2, 2});
        QVERIFY(desk.notes("decisionList")
                    .startsWith("Why not Dog? | Esc | Defeat nearby: Dog has 12 left and a hit does 5"));
        click(desk.board(), {5, 2});
        QVERIFY(desk.notes("decisionList").startsWith("Why not 5,2? | Esc | 5,2 is out of reach"));
        desk.press("stepForward");
        QCOMPARE(desk.text("decisionHeadline"), "Ada moves to 2,0 and attacks Bat: the move is made");
    }

    void oddsAreThoseOfABatchOnTheSameSeed()
    {
        Desk desk;
        auto& seed = desk.find<QLineEdit>("seed");
        QTRY_VERIFY_WITH_TIMEOUT(desk.workspace.odds.figures() != nullptr, 60'000);
        QTest::mouseDClick(&seed, Qt::LeftButton);
        seed.selectAll();
        QTest::keyClicks(&seed, "42\r");
        QVERIFY(desk.workspace.odds.isStale());
        QTRY_VERIFY_WITH_TIMEOUT(!desk.workspace.odds.isRunning(), 60'000);
        const Scenario& scenario = *desk.workspace.document.scenario();
        const Tally expected = runBatch(scenario, {.seed = 42, .runs = Odds::fullRuns, .threads = 16});
        QVERIFY(desk.workspace.odds.figures()->tally == expected);
        QCOMPARE(desk.text("winRate"), QString::number(expected.winRate(scenario.party()).rate * 100, 'f', 1) + '%');
        QCOMPARE(desk.workspace.playback.timeline()->seed().seed, 42U);
    }

    void replayOpensWhereItWasSavedWithoutItsEncounter()
    {
        Desk desk;
        const QString encounter = desk.open(yard());
        desk.seekToFirstKnockOut();
        const State saved = desk.world().state();
        const QString replay = desk.profile->path("fight.json");
        const Dialogs dialogs({Dialogs::file(replay), Dialogs::file(replay)});
        desk.press("saveReplay");
        desk.loadFirstSample();
        QVERIFY(QFile::remove(encounter));
        desk.choose("openReplay");
        desk.settle();
        QVERIFY(dialogs.allAnswered());
        QVERIFY(desk.world().state() == saved);
    }

    void replayThatNowPlaysDifferentlyShowsItsRecordedEvents()
    {
        Desk desk;
        desk.open(yard());
        const int rows = desk.find<LogTable>().model()->rowCount();
        desk.open(QByteArray::fromStdString(writeReplay(*desk.workspace.playback.timeline()))
                      .replace("\"physicalPower\": 5", "\"physicalPower\": 4"));
        QVERIFY(desk.text("battleBanner").contains("after step 1"));
        QCOMPARE(desk.find<LogTable>().model()->rowCount(), rows);
    }

    void brokenFileIsRefusedAndTheOpenOneStays()
    {
        Desk desk;
        const Dialogs dialogs({Dialogs::file(desk.write("bad.json", "{\n  \"format\": oops")), Dialogs::button("OK")});
        desk.press("open");
        QVERIFY2(dialogs.said().contains("bad.json: line 2, column 13"), qPrintable(dialogs.said()));
        QVERIFY(desk.workspace.playback.battle() != nullptr);
    }

    void encounterWithErrorsOpensOnItsProblems()
    {
        Desk desk;
        desk.open(yard().replace("[2, 2]", "[1, 1]").replace("\"sprite\": \"knight\"", "\"spirte\": \"knight\""));
        QVERIFY(desk.workspace.playback.battle() == nullptr);
        QVERIFY(desk.find<NoteList>("problems").isVisible());
        QVERIFY(desk.notes("problems").contains("which is a wall"));
        QVERIFY(desk.notes("problems").contains("did you mean \"sprite\""));
    }

    void namesAreNeverReadAsMarkup()
    {
        Desk desk;
        desk.open(yard().replace("\"Ada\"", "\"<b>x</b>\""));
        const QString tip = desk.find<LogTable>().model()->index(0, 1).data(Qt::ToolTipRole).toString();
        QCOMPARE(QTextDocumentFragment::fromHtml(tip).toPlainText(), "Turn 1: <b>x</b>");
        desk.key(Qt::Key_End);
        for (const QLabel* label : desk.window.findChildren<QLabel*>())
            QVERIFY(!label->text().contains("<b>") || label->textFormat() == Qt::PlainText);
    }

    void zoomKeepsTheTileUnderThePointer()
    {
        Desk desk;
        BattleView& board = desk.board();
        const int size = board.tileSize();
        const QPoint point = pointOn(board, {3, 2});
        QWheelEvent wheel(point, board.mapToGlobal(point), {}, {0, 240}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(board.viewport(), &wheel);
        QVERIFY(board.tileSize() > size);
        QCOMPARE(board.tileAt(point), (Tile{3, 2}));
        desk.press("zoomFit");
        QCOMPARE(board.tileSize(), size);
    }

    void layoutsAreRememberedAndOneKeyMaximises()
    {
        const auto profile = std::make_shared<FreshProfile>();
        {
            Desk desk(profile);
            desk.key(Qt::Key_F11);
            QVERIFY(!desk.find<QDockWidget>("sightDock").isVisible());
            desk.key(Qt::Key_F11);
            QVERIFY(desk.find<QDockWidget>("sightDock").isVisible());
            desk.find<QDockWidget>("sightDock").toggleViewAction()->trigger();
            desk.window.close();
        }
        Desk desk(profile);
        QVERIFY(!desk.find<QDockWidget>("sightDock").isVisible());
        desk.choose("resetLayout");
        QVERIFY(desk.find<QDockWidget>("sightDock").isVisible());
    }

    void realEncountersOpenAndPlay()
    {
        const QDir folder(SANDTABLE_SOURCE_DIR "/../shared/outside/vibedc");
        if (!folder.exists())
            QSKIP("The folder of other people's encounters is absent");
        for (const char* name : {"forest.json", "dungeon.json"}) {
            Desk desk;
            desk.open(contentsOf(folder.filePath(name)));
            desk.workspace.playback.setSpeed(16);
            desk.press("play");
            QTRY_VERIFY_WITH_TIMEOUT(desk.find<SummaryCard>().isVisible(), 60'000);
        }
    }

    void programSavesAScreenshotOrRefusesBadInput()
    {
        const FreshProfile profile;
        const QString picture = profile.path("end.png");
        QCOMPARE(QProcess::execute(SANDTABLE_WINDOW, {"--seed", "3", "--step", "end", "--screenshot", picture}), 0);
        QCOMPARE(QImage(picture).size(), QSize(1440, 900));
        QCOMPARE(QProcess::execute(SANDTABLE_WINDOW, {"--step", "-1", "--screenshot", picture}), 2);
        QCOMPARE(QProcess::execute(SANDTABLE_WINDOW, {profile.path("absent.json"), "--screenshot", picture}), 2);
    }
};

} // namespace watching_test

SANDTABLE_SUITE(watching_test, WatchingTest)
#include "watching_test.moc"
