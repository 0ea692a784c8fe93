#include "core/rules/actions/strikes.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/battle/panels/summary_card.h"

#include <QListWidget>
#include <QPlainTextEdit>

namespace hand_play_test {

using namespace sandtable;
using namespace sandtable::test;

class HandPlayTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_desk = std::make_unique<Desk>();
        for (int i = 0; i < 4; ++i)
            m_desk->key(Qt::Key_BracketRight);
    }

    void cleanup() { m_desk.reset(); }

    // Only mouse and key events act here. The workspace is read, as a player reads the screen.
    void encounterIsBuiltSavedReopenedAndWonByHand()
    {
        const QString path = m_desk->profile->path("gate.json");
        const Dialogs dialogs({[](QWidget& dialog) { QTest::keyClicks(dialog.findChild<QLineEdit*>(), "Gate\r"); },
                               Dialogs::file(path), Dialogs::file(path)});
        m_desk->key(Qt::Key_N, Qt::ControlModifier);
        m_desk->key(Qt::Key_L);
        drag(m_desk->map(), {6, 1}, {6, 8});
        m_desk->key(Qt::Key_E);
        click(m_desk->map(), {6, 4});
        m_desk->key(Qt::Key_U);
        placeFromPalette("knight", {3, 4});
        placeFromPalette("goblin", {9, 3});
        placeFromPalette("goblin", {10, 6});
        m_desk->key(Qt::Key_V);
        click(m_desk->map(), {3, 4});
        m_desk->fillIn("unitForm", "stats.health", "90");
        m_desk->key(Qt::Key_S, Qt::ControlModifier);
        const Encounter built = m_desk->encounter();

        m_desk->choose("sample");
        QVERIFY(m_desk->encounter() != built);
        m_desk->key(Qt::Key_O, Qt::ControlModifier);
        QVERIFY(dialogs.allAnswered());
        QVERIFY(m_desk->encounter() == built);
        QCOMPARE(built.map.rows[3], "#.....#......#");
        QCOMPARE(built.map.rows[4], "#............#");
        m_desk->settle();

        m_desk->press("playByHand");
        m_desk->awaitMyTurn();
        click(m_desk->board(), {5, 4});
        for (m_desk->awaitMyTurn(); !playback().battle()->isOver(); m_desk->awaitMyTurn()) {
            const World& world = m_desk->world();
            const std::vector<UnitId> targets = targetsOf(world, m_desk->unit("knight"));
            if (!targets.empty() && !world.state().turn->acted)
                click(m_desk->board(), world.tileOf(targets.front()));
            else if (const std::optional<Cell> cell = tileBesideAFoe(); cell && !world.state().turn->acted)
                click(m_desk->board(), world.grid().tileAt(*cell));
            else
                m_desk->press("endTurn");
        }
        QTRY_VERIFY(m_desk->find<SummaryCard>().isVisible());
        QCOMPARE(m_desk->find<SummaryCard>().accessibleName(), "VICTORY");
        for (const Entry& entry : playback().timeline()->entries())
            QVERIFY(orderedUnit(entry.command) != m_desk->unit("knight") || !entry.origin.behavior);
    }

    void moveIsPreviewedAndCanBeTakenBackUntilTheUnitActs()
    {
        playYard();
        hover(board(), {2, 1});
        QCOMPARE(m_desk->text("handPrompt"), "Move to 2,1: 3 steps");
        QVERIFY(!board().pointerMarks().isEmpty());
        click(board(), {5, 2});
        QCOMPARE(tileOf("ada"), (Tile{0, 0}));
        click(board(), {2, 1});
        QVERIFY(!m_desk->find<QAction>("delay").isEnabled());
        m_desk->press("takeBack");
        QCOMPARE(tileOf("ada"), (Tile{0, 0}));
        click(board(), {2, 1});
        hover(board(), {2, 2});
        QCOMPARE(m_desk->text("handPrompt"), "Attack Dog: 100% for 5. It has 12 left; KO in 3 hits");
        click(board(), {2, 2});
        m_desk->awaitMyTurn();
        QCOMPARE(m_desk->world().healthLeft(m_desk->unit("dog")), 7);
        QCOMPARE(m_desk->world().state().turnsBegun, 2);
    }

    void wholeTurnsArePlayedByKeyboard()
    {
        playYard();
        m_desk->key(Qt::Key_D);
        m_desk->awaitMyTurn();
        QCOMPARE(countOf(m_desk->world().state().tick), 15);
        for (const Qt::Key key :
             {Qt::Key_Right, Qt::Key_Return, Qt::Key_Backspace, Qt::Key_Right, Qt::Key_Right, Qt::Key_Return})
            m_desk->key(key);
        QCOMPARE(tileOf("ada"), (Tile{2, 0}));
        m_desk->key(Qt::Key_N);
        m_desk->key(Qt::Key_Return);
        m_desk->awaitMyTurn();
        QVERIFY(m_desk->world().isKnockedOut(m_desk->unit("bat")));
        const int turn = m_desk->world().state().turnsBegun;
        m_desk->key(Qt::Key_T);
        m_desk->awaitMyTurn();
        QVERIFY(m_desk->world().state().turnsBegun > turn);
    }

    void fallenUnitIsInspectedButNeverHoveredOrPickedAsATarget()
    {
        playYard();
        click(board(), {2, 0});
        click(board(), {3, 0});
        m_desk->awaitMyTurn();
        const std::size_t step = playback().step();
        hover(board(), {4, 0});
        hover(board(), {3, 0});
        QVERIFY(board().pointerMarks().isEmpty());
        QCOMPARE(m_desk->text("handPrompt"), "Bat is knocked out and cannot be attacked");
        m_desk->workspace.selection.point({});
        m_desk->key(Qt::Key_N);
        QVERIFY(!m_desk->workspace.selection.pointer());
        click(board(), {3, 0}, Qt::ShiftModifier);
        QCOMPARE(playback().step(), step);
        QVERIFY(m_desk->workspace.selection.contains("bat"));
        QVERIFY(m_desk->text("sightHeadline").startsWith("Bat (KO)"));
    }

    void twoPeopleShareTheScreenAndAlliesAreStruckOnlyOnPurpose()
    {
        playYard();
        clickEntry(m_desk->find<QMenu>("playersMenu"), "A person plays foes");
        for (int turn = 0; turn < 2; ++turn) {
            m_desk->press("endTurn");
            m_desk->awaitMyTurn();
        }
        QCOMPARE(m_desk->workspace.hand.actor(), m_desk->unit("bat"));
        click(board(), {3, 1});
        QVERIFY(!m_desk->world().state().turn->acted);
        click(board(), {3, 1}, Qt::ShiftModifier);
        QVERIFY(m_desk->world().state().turn->acted);

        clickEntry(m_desk->find<QMenu>("playersMenu"), "A person plays foes");
        QTRY_COMPARE(m_desk->workspace.hand.actor(), m_desk->unit("ada"));
    }

    void takingOverStartsABranchAndKeepsTheOriginal()
    {
        m_desk->open(yard());
        const TimelinePtr original = playback().timeline();
        m_desk->press("turnForward");
        const State moment = m_desk->world().state();
        m_desk->press("takeOver");
        QVERIFY(m_desk->world().state() == moment);
        click(board(), {0, 0});
        QCOMPARE(branches().all().size(), 2U);

        // An order in the past keeps the person's first line of play too.
        m_desk->press("stepBack");
        click(board(), {1, 0});
        QCOMPARE(branches().all().size(), 3U);
        QCOMPARE(branches().all()[1].timeline->head().world().tileOf(m_desk->unit("ada")), (Tile{0, 0}));
        m_desk->key(Qt::Key_W, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(playback().timeline(), original);
    }

    void aiThatKeepsItsSideFinishesTheBattleAsBefore()
    {
        const TimelinePtr original = playback().timeline();
        for (std::size_t step = 0; step < original->lastStep(); step += 7) {
            m_desk->workspace.branches.switchTo(0);
            m_desk->workspace.playback.seek(step);
            m_desk->workspace.branches.takeOver({});
            m_desk->settle();
            QVERIFY(std::ranges::equal(playback().timeline()->events(), original->events()));
        }
    }

    void editDoesNotThrowAwayABattlePlayedByHand()
    {
        playYard();
        click(board(), {2, 1});
        m_desk->fillIn("unitForm", "stats.physicalPower", "50");
        m_desk->settle();
        QCOMPARE(tileOf("ada"), (Tile{2, 1}));
        QVERIFY(m_desk->text("battleBanner").contains("before your edit"));
        click(board(), {2, 2});
        QCOMPARE(m_desk->world().healthLeft(m_desk->unit("dog")), 7);
    }

    void turnThatComesDoesNotMoveTheFormUnderATypist()
    {
        m_desk->press("playByHand");
        m_desk->workspace.selection.select({"rook"});
        m_desk->fillIn("unitForm", "stats.health", "9");
        m_desk->awaitMyTurn();
        m_desk->type("9");
        QCOMPARE(m_desk->spec("rook").stats.health, 99);
    }

    void closingOffersToSaveABattlePlayedByHand()
    {
        playYard();
        click(board(), {2, 1});
        const QString path = m_desk->profile->path("kept.json");
        const Dialogs dialogs({Dialogs::button("Cancel"), Dialogs::button("Save Replay…"), Dialogs::file(path)});
        QVERIFY(!m_desk->window.close());
        QVERIFY(m_desk->window.close());
        QVERIFY(contentsOf(path).contains("move ada 2 1"));
    }

    void oddsFromHereStartAtTheShownMoment()
    {
        for (const char* id : {"aldric", "bryn", "wren"})
            enter(QString("ko ") + id);
        m_desk->press("oddsFromHere");
        const Odds& odds = m_desk->workspace.oddsFromHere;
        QTRY_VERIFY_WITH_TIMEOUT(!odds.isRunning(), 60'000);
        QCOMPARE(odds.figures()->tally.runs, Odds::fullRuns);
        QVERIFY(odds.figures()->partyWins().high < 0.05);
        QVERIFY(m_desk->find<QWidget>("oddsFromHerePanel").isVisible());

        m_desk->key(Qt::Key_W, Qt::ControlModifier | Qt::ShiftModifier);
        m_desk->press("toStart");
        m_desk->press("oddsFromHere");
        QTRY_VERIFY_WITH_TIMEOUT(!odds.isRunning() && !m_desk->workspace.odds.isRunning(), 60'000);
        QVERIFY(odds.figures()->tally == m_desk->workspace.odds.figures()->tally);
    }

    void runUntilStopsAtAKnockOutAUnitOrABehaviour()
    {
        m_desk->open(yard());
        m_desk->key(Qt::Key_K);
        QCOMPARE(playback().step(), 2U);
        click(board(), {2, 2});
        m_desk->choose("untilSelected");
        QCOMPARE(playback().battle()->activeUnit(), m_desk->unit("dog"));
        m_desk->choose("untilAttackNearestOpponent");
        QCOMPARE(playback().reasons()->explanation.decision.behavior, Behavior::AttackNearestOpponent);
    }

    void consoleCompletesRecallsAndRefusesWithoutChangingAnything()
    {
        m_desk->open(yard());
        m_desk->key(Qt::Key_K, Qt::ControlModifier);
        auto& input = m_desk->find<QLineEdit>("consoleInput");
        m_desk->type("dam\td\t3\r");
        QCOMPARE(m_desk->world().healthLeft(m_desk->unit("dog")), 9);
        m_desk->key(Qt::Key_Up);
        QCOMPARE(input.text(), "damage dog 3");
        m_desk->key(Qt::Key_Down);
        m_desk->settle();
        const TimelinePtr before = playback().timeline();
        m_desk->type("move dog 1 1\r");
        QCOMPARE(playback().timeline(), before);
        QVERIFY(m_desk->find<QPlainTextEdit>("consoleOutput").toPlainText().endsWith("1,1 is a wall"));
    }

    void consoleOrderWaitsForItsUnitAndHoldsTheTurnOpen()
    {
        m_desk->open(yard());
        enter("move dog 5 2");
        QCOMPARE(playback().battle()->activeUnit(), m_desk->unit("dog"));
        QVERIFY(playback().isAtEnd());
        enter("end dog");
        QVERIFY(playback().timeline()->head().isOver());
        QCOMPARE(branches().all().size(), 2U);
    }

    void replayWithCheatsOpensAtTheStepWhereItWasSaved()
    {
        m_desk->open(yard());
        for (const char* line : {"force miss", "place ada 2 0", "set-health dog 1", "attack ada bat"})
            enter(line);
        const State saved = m_desk->world().state();
        QCOMPARE(m_desk->world().healthLeft(m_desk->unit("bat")), 5);
        const QString path = m_desk->profile->path("bug.json");
        const Dialogs dialogs({Dialogs::file(path), Dialogs::file(path)});
        m_desk->press("saveReplay");
        m_desk->loadFirstSample();
        m_desk->press("open");
        m_desk->settle();
        QCOMPARE(playback().step(), 4U);
        QVERIFY(m_desk->world().state() == saved);
    }

private:
    BattleView& board() const { return m_desk->board(); }
    const Playback& playback() const { return m_desk->workspace.playback; }
    const Branches& branches() const { return m_desk->workspace.branches; }
    Tile tileOf(const std::string& id) const { return m_desk->world().tileOf(m_desk->unit(id)); }

    void playYard() const
    {
        m_desk->open(yard());
        m_desk->press("playByHand");
        m_desk->awaitMyTurn();
    }

    void enter(const QString& line) const
    {
        m_desk->key(Qt::Key_K, Qt::ControlModifier);
        m_desk->type(line + '\r');
        m_desk->settle();
    }

    void placeFromPalette(const QString& type, Tile tile) const
    {
        auto& palette = m_desk->find<QListWidget>("palette");
        m_desk->find<QLineEdit>("typeSearch").setText(type);
        clickRow(palette, palette.row(palette.findItems(type, Qt::MatchExactly).front()));
        click(m_desk->map(), tile);
    }

    std::optional<Cell> tileBesideAFoe() const
    {
        const World& world = m_desk->world();
        const UnitId knight = m_desk->unit("knight");
        if (world.state().turn->moved)
            return std::nullopt;
        for (const Cell cell : playback().battle()->reach(knight).destinations())
            for (const UnitId foe : world.scenario().rivalsOf(world.sideOf(knight)))
                if (!checkTarget(world, knight, cell, foe))
                    return cell;
        return std::nullopt;
    }

    std::unique_ptr<Desk> m_desk;
};

} // namespace hand_play_test

SANDTABLE_SUITE(hand_play_test, HandPlayTest)
#include "hand_play_test.moc"
