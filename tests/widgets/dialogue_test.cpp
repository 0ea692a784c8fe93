#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/battle/battle_pane.h"
#include "widgets/battle/panels/dialogue_panel.h"
#include "widgets/battle/panels/summary_card.h"
#include "widgets/common/note_list.h"
#include "widgets/editor/story_window.h"
#include "widgets/models/support/bundled.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QStatusBar>

namespace dialogue_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

const Encounter& nightDesk()
{
    return *std::ranges::find(samples(), "Night Desk", [](const Encounter& sample) { return resolve(sample).name; });
}

QString wordsOf(const PassageView& view)
{
    QStringList words;
    for (const PassageView::Line& line : view.contents().lines)
        words << line.text;
    return words.join(" | ");
}

} // namespace

// Real-time fights are paused and stepped by key, so nothing here depends on how fast the machine is.
class DialogueTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_desk = std::make_unique<Desk>(); }
    void cleanup() { m_desk.reset(); }

    void conversationLeadsToAFightGameOverAndRestart();
    void clickWalksUpAndTalksAndAPeacefulAnswerOpensTheWay();
    void blowFromAHostileNearbyClosesThePanel();
    void promptNamesWhomSpaceWouldStrike();
    void talkingTakesTheActionOfATurn();
    void aPersonAnswersWhenAnEffectAsksInAFoesTurn();
    void watcherSeesTheConversationButCannotAnswer();
    void savedFightResumesInMidConversation();
    void longAndMarkedUpTextStaysTextAndScrolls();
    void endlessStoryLeavesTheWindowAlive();
    void consoleTalksAndChooses();
    void storyIsAttachedTriedAndReloadedWhenItsFileChanges();
    void clickOnAPathMakesItTheHerosListInOneUndoStep();
    void savingTheSampleWritesItsStoryBesideIt();

private:
    BattleView& board() const { return m_desk->board(); }
    const World& world() const { return m_desk->world(); }
    DialoguePanel& panel() const { return m_desk->find<DialoguePanel>(); }
    int health(const std::string& id) const { return world().healthLeft(m_desk->unit(id)); }
    const UnitLook& look(const std::string& id) const { return board().unitItem(indexOf(m_desk->unit(id))).look(); }

    void openSample() const
    {
        m_desk->workspace.document.reset(nightDesk(), {});
        m_desk->settle();
    }

    void openGate(const QByteArray& ink, QByteArray encounter = gate()) const
    {
        m_desk->write("guard.ink", ink);
        m_desk->open(
            encounter.replace("[1, 2]", "[5, 2]").replace("\"facing\"", R"("story": {"file": "guard.ink"}, "facing")"));
    }

    void playPaused() const
    {
        m_desk->key(Qt::Key_P, Qt::ControlModifier);
        m_desk->key(Qt::Key_P);
    }

    void press(Qt::Key key) const
    {
        m_desk->key(key);
        m_desk->settle();
    }

    template <typename Test>
    bool tickUntil(Test isDone) const
    {
        // No event is processed after the last tick, so its flashes and shakes have not begun to fade.
        for (int tick = 0; tick < 1000 && !isDone(); ++tick) {
            m_desk->settle();
            m_desk->key(Qt::Key_Period);
        }
        return isDone();
    }

    StoryWindow& openStoryWindow() const
    {
        m_desk->key(Qt::Key_I, Qt::ControlModifier);
        auto& story = m_desk->find<StoryWindow>();
        std::ignore = QTest::qWaitFor([&] { return story.isVisible() && !story.isBusy(); }, 60'000);
        return story;
    }

    std::unique_ptr<Desk> m_desk;
};

void DialogueTest::conversationLeadsToAFightGameOverAndRestart()
{
    QTest::failOnWarning(QRegularExpression("^(?!This plugin does not support)"));
    openSample();
    QVERIFY(m_desk->workspace.document.problems().empty());
    playPaused();
    click(board(), {8, 3});
    QVERIFY(tickUntil([&] { return world().pointOf(m_desk->unit("hero")) == Point::of({8, 3}); }));
    QVERIFY(!panel().isVisible() && !look("marsh").showsHealth && !board().feedback().halfHearts());

    press(Qt::Key_E);
    QVERIFY(panel().isVisible());
    QCOMPARE(m_desk->text("dialogueSpeaker"), "Marsh");
    QCOMPARE(panel().passage().contents().choices.size(), 5);
    press(Qt::Key_4);
    QVERIFY(world().isHostile(m_desk->unit("marsh")) && !world().state().conversation);
    QVERIFY(panel().passage().contents().choices.isEmpty());
    QVERIFY(wordsOf(panel().passage()).endsWith("the hard way."));
    QVERIFY(look("marsh").showsHealth);
    QCOMPARE(board().feedback().halfHearts(), 10);

    // He winds up, misses a hero who has run, gives chase and hits.
    click(board(), {4, 4});
    QVERIFY(tickUntil([&] { return board().animator().numbers().showing().contains("MISS"); }));
    QVERIFY(tickUntil([&] { return world().blow(m_desk->unit("marsh")).target.has_value(); }));
    QVERIFY(world().tileOf(m_desk->unit("marsh")).x < 7 && !board().targetMarks().isEmpty());
    QCOMPARE(board().feedback().flashColor().rgb(), qRgb(0xff, 0xaa, 0));
    QVERIFY(tickUntil([&] { return health("hero") < 75; }));
    QCOMPARE(board().feedback().flashColor().rgb(), qRgb(0xff, 0, 0));
    QCOMPARE(board().feedback().shakeOffset(), 4);
    QCOMPARE(board().feedback().halfHearts(), 6);
    QVERIFY(tickUntil([&] { return !panel().isVisible(); }));

    m_desk->key(Qt::Key_Space);
    QVERIFY(tickUntil([&] { return health("marsh") < 100; }));
    QVERIFY(board().animator().numbers().showing().contains("20"));
    QCOMPARE(look("marsh").healthLeft, 80);
    QCOMPARE(m_desk->workspace.branches.run("set-health marsh 20").status, Reply::Status::Done);
    QVERIFY(tickUntil([&] {
        m_desk->key(Qt::Key_Space);
        return health("marsh") == 0;
    }));
    QVERIFY(look("marsh").fallen == 1.0 && look("marsh").knockOut.style == KnockOutLook::Style::Fallen);

    click(board(), {13, 4});
    QVERIFY(tickUntil([&] { return health("hero") == 0; }));
    QTRY_VERIFY(m_desk->find<SummaryCard>().isVisible());
    QCOMPARE(m_desk->find<SummaryCard>().accessibleName(), "GAME OVER");
    QVERIFY(m_desk->text("summaryReason").startsWith("Defeated by: Bruno"));
    QTest::mouseClick(&m_desk->find<QPushButton>("restart"), Qt::LeftButton);
    QVERIFY(health("hero") == 75 && !world().isHostile(m_desk->unit("marsh")));
    QVERIFY(world().unit(m_desk->unit("marsh")).story == nullptr);
}

void DialogueTest::clickWalksUpAndTalksAndAPeacefulAnswerOpensTheWay()
{
    openSample();
    playPaused();
    click(board(), {9, 3});
    QVERIFY(tickUntil([&] { return panel().isVisible(); }));
    for (const char* choice : {"choice2", "choice1"}) {
        QTest::mouseClick(panel().passage().widget()->findChild<QPushButton*>(choice), Qt::LeftButton);
        m_desk->settle();
    }
    QVERIFY(wordsOf(panel().passage()).contains("Bruno! Bed."));
    click(board(), {15, 4});
    QVERIFY(tickUntil([&] { return world().state().outcome.has_value(); }));
    QCOMPARE(world().state().outcome->reason, EndReason::ExitReached);
    QVERIFY(!world().isHostile(m_desk->unit("bruno")));
}

void DialogueTest::blowFromAHostileNearbyClosesThePanel()
{
    openGate("Halt.\n* [Hello] -> END",
             gate().replace("10}}]", R"(10}}, {"id": "thug", "side": "foes", "at": [1, 0], "weapon": {"power": 5}}])"));
    playPaused();
    press(Qt::Key_E);
    QVERIFY(tickUntil([&] { return world().blow(m_desk->unit("thug")).target.has_value(); }));
    QVERIFY(panel().isVisible());
    QVERIFY(tickUntil([&] { return health("hero") < 100; }));
    QVERIFY(!panel().isVisible());
    press(Qt::Key_E);
    QCOMPARE(wordsOf(panel().passage()), "Halt.");
    press(Qt::Key_Escape);
    QVERIFY(!panel().isVisible());
}

void DialogueTest::promptNamesWhomSpaceWouldStrike()
{
    openGate("Halt.");
    playPaused();
    QCOMPARE(m_desk->text("handPrompt"), "E talks to Guard. Space would start a fight with Guard.");
    openGate("Halt.", gate().replace(R"("units": [)", R"("units": [{"id": "Thug", "side": "foes", "at": [4, 2]},)"));
    playPaused();
    QCOMPARE(m_desk->text("handPrompt"), "E talks to Guard. Space punches Thug.");
}

void DialogueTest::talkingTakesTheActionOfATurn()
{
    openGate("Halt.\n* [Insult] Right! # hostile\n-> END", gate().replace("realTime", "turns"));
    m_desk->key(Qt::Key_P, Qt::ControlModifier);
    m_desk->awaitMyTurn();
    hover(board(), {6, 2});
    QVERIFY(m_desk->text("handPrompt").startsWith("Talk to Guard"));
    click(board(), {6, 2});
    m_desk->settle();
    QCOMPARE(panel().passage().contents().choices, QStringList{"Insult"});
    press(Qt::Key_1);
    QVERIFY(world().isHostile(m_desk->unit("guard")));
    QVERIFY(world().state().turn->acted && !world().state().turn->moved);
}

void DialogueTest::aPersonAnswersWhenAnEffectAsksInAFoesTurn()
{
    m_desk->write("guard.ink", "Hello.\n-> END\n== alarm ==\nWho goes there?\n* [A friend] Pass. # calm\n-> END");
    m_desk->open(
        R"({"format": "sandtable-encounter", "version": 2, "map": {"rows": ["........"]}, "rules": {"turnOrder": "sides"},
        "traits": {"wary": {"triggers": [{"when": "turnStart", "limit": 1, "effects": [{"do": "story", "knot": "alarm", "to": "opponents", "within": 0}]}]}},
        "units": [{"id": "hero", "side": "party", "at": [0, 0]},
                  {"id": "guard", "side": "foes", "at": [7, 0], "traits": ["wary"], "story": {"file": "guard.ink"}}]})");
    m_desk->key(Qt::Key_P, Qt::ControlModifier);
    m_desk->awaitMyTurn();
    m_desk->workspace.branches.say(EndTurn{m_desk->unit("hero")});
    QTRY_VERIFY(m_desk->workspace.talker.canAnswer());
    QCOMPARE(world().state().turn->unit, m_desk->unit("guard"));
    m_desk->settle();
    press(Qt::Key_1);
    m_desk->awaitMyTurn();
    QVERIFY(!world().isHostile(m_desk->unit("guard")));
}

void DialogueTest::watcherSeesTheConversationButCannotAnswer()
{
    openSample();
    m_desk->workspace.playback.seek(40);
    QVERIFY(panel().isVisible() && !panel().passage().contents().canChoose);
    press(Qt::Key_4);
    QCOMPARE(m_desk->workspace.branches.all().size(), 1U);
    m_desk->key(Qt::Key_Home);
    QVERIFY(!panel().isVisible());
}

void DialogueTest::savedFightResumesInMidConversation()
{
    openGate("VAR n = 0\n-> hub\n=== hub\n~ n += 1\nTime {n}.\n+ [More] -> hub");
    playPaused();
    press(Qt::Key_E);
    press(Qt::Key_1);
    const QString path = m_desk->profile->path("saved.json");
    {
        const Dialogs dialogs({Dialogs::file(path)});
        m_desk->choose("saveFight");
    }
    QVERIFY(QFile::remove(m_desk->profile->path("guard.ink")));
    QVERIFY(!hasErrors(m_desk->load(path)));
    m_desk->settle();
    QVERIFY(m_desk->workspace.document.problems().empty());
    QCOMPARE(wordsOf(panel().passage()), "More | Time 2.");
    QTest::keyClick(&board(), Qt::Key_1);
    m_desk->settle();
    QCOMPARE(wordsOf(panel().passage()), "More | Time 3.");
}

void DialogueTest::longAndMarkedUpTextStaysTextAndScrolls()
{
    openGate("<b>Halt</b> " + QByteArray(300, 'x') + QByteArray(" word").repeated(500) + "\n* [<i>Yes</i>] -> END");
    playPaused();
    press(Qt::Key_E);
    QVERIFY(board().rect().contains(panel().geometry()));
    QVERIFY(panel().passage().verticalScrollBar()->maximum() > 0);
    QVERIFY(panel().passage().widget()->width() <= panel().passage().viewport()->width());
    for (const QLabel* label : panel().findChildren<QLabel*>())
        QCOMPARE(label->textFormat(), Qt::PlainText);
}

void DialogueTest::endlessStoryLeavesTheWindowAlive()
{
    openGate("Halt.\n* [Spin] -> a\n* [Stop] Fine. -> END\n=== a\n-> b\n=== b\n-> a");
    playPaused();
    press(Qt::Key_E);
    QString notice;
    const QObject listener;
    connect(m_desk->window.statusBar(), &QStatusBar::messageChanged, &listener,
            [&](const QString& text) { notice = text; });
    m_desk->key(Qt::Key_1);
    // The key has been dealt with, and the fight can be stepped, while the story is still running.
    QVERIFY(m_desk->workspace.branches.isBusy() && notice.isEmpty());
    m_desk->key(Qt::Key_Period);
    QCOMPARE(countOf(world().state().tick), 1);
    m_desk->settle();
    QVERIFY2(notice.contains("guard.ink") && notice.contains("endless"), qPrintable(notice));
    press(Qt::Key_2);
    QCOMPARE(wordsOf(panel().passage()), "Stop | Fine.");
}

void DialogueTest::consoleTalksAndChooses()
{
    openGate("Halt.\n* [Insult] Right! # hostile\n-> END");
    m_desk->key(Qt::Key_K, Qt::ControlModifier);
    m_desk->type("talk hero guard\r");
    const auto& output = m_desk->find<QPlainTextEdit>("consoleOutput");
    QVERIFY(output.toPlainText().endsWith("Guard: Halt.\n  1. Insult"));
    m_desk->type("choose 1\r");
    QTRY_VERIFY_WITH_TIMEOUT(output.toPlainText().contains("Guard turns hostile"), 60'000);
    QCOMPARE(QApplication::focusWidget()->objectName(), "consoleInput");
    m_desk->key(Qt::Key_Escape);
    QVERIFY(m_desk->find<BattlePane>().isAncestorOf(QApplication::focusWidget())
            || m_desk->find<BattlePane>().hasFocus());
}

void DialogueTest::storyIsAttachedTriedAndReloadedWhenItsFileChanges()
{
    m_desk->open(gate().replace("\"hostile\": false, ", ""));
    const QString path = m_desk->write("guard.ink", "INCLUDE more.ink\nTop.\n=== desk\nHalt.\n* [Hello] -> more");
    m_desk->write("more.ink", "=== more\nFirst draft.\n-> END");
    m_desk->workspace.selection.select({"guard"});
    {
        const Dialogs dialogs({Dialogs::file(path)});
        auto& box = static_cast<QComboBox&>(m_desk->row("unitForm", "story.file").input());
        emit box.activated(box.count() - 1);
    }
    QCOMPARE(m_desk->spec("guard").story.file, "guard.ink");
    QVERIFY(!m_desk->spec("guard").hostile);
    m_desk->settle();
    QVERIFY(static_cast<QComboBox&>(m_desk->row("unitForm", "story.knot").input()).findText("desk") > 0);
    m_desk->fillIn("unitForm", "story.knot", "desk");

    StoryWindow& story = openStoryWindow();
    const auto& tried = *story.findChild<PassageView*>();
    QTest::keyClick(&story, Qt::Key_1);
    QTRY_VERIFY_WITH_TIMEOUT(wordsOf(tried).startsWith("Halt. | Hello | First draft."), 60'000);

    m_desk->write("more.ink", "=== more\nSecond draft.\n-> lost");
    QTRY_VERIFY_WITH_TIMEOUT(m_desk->notes("problems").contains("more.ink, line 3: Divert target not found"), 60'000);
    QVERIFY(!m_desk->workspace.document.scenario());
    m_desk->write("more.ink", "=== more\nThird draft.\n-> END");
    QTRY_VERIFY_WITH_TIMEOUT(wordsOf(tried).startsWith("Halt. | Hello | Third draft."), 60'000);
    QVERIFY(m_desk->workspace.document.scenario());
}

void DialogueTest::clickOnAPathMakesItTheHerosListInOneUndoStep()
{
    openSample();
    const StoryWindow& story = openStoryWindow();
    QVERIFY2(m_desk->notes("hostilePaths").contains("the hero's: 3, 3"), qPrintable(m_desk->notes("hostilePaths")));
    clickRow(m_desk->find<NoteList>("peacefulPaths"), 2);
    QCOMPARE(m_desk->spec("marsh").story.choices, (std::vector{2, 1}));
    QTRY_VERIFY_WITH_TIMEOUT(!story.isBusy() && !m_desk->workspace.odds.isStale(), 60'000);
    QCOMPARE(m_desk->workspace.odds.figures()->partyWins().rate, 1.0);
    m_desk->workspace.document.history().undo();
    QVERIFY(m_desk->encounter() == nightDesk());
}

void DialogueTest::savingTheSampleWritesItsStoryBesideIt()
{
    openSample();
    const QString path = m_desk->profile->path("mine.json");
    {
        const Dialogs dialogs({Dialogs::file(path)});
        m_desk->choose("save");
    }
    QCOMPARE(m_desk->spec("marsh").story.file, "mine-story/night-desk.ink");
    QVERIFY(!hasErrors(m_desk->load(path)));
    m_desk->settle();
    QVERIFY(m_desk->workspace.document.scenario() && m_desk->workspace.document.problems().empty());
}

} // namespace dialogue_test

SANDTABLE_SUITE(dialogue_test, DialogueTest)
#include "dialogue_test.moc"
