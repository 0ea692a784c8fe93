#include "core/rules/perception/hostility.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/battle/battle_pane.h"
#include "widgets/battle/panels/summary_card.h"
#include "widgets/battle/panels/turn_order_strip.h"

#include <QPainter>
#include <QPushButton>
#include <QStatusBar>

namespace live_fight_test {

using namespace sandtable;
using namespace sandtable::test;

// Fights are paused and stepped by key, a tick at a time, so nothing here depends on how fast the machine is.
class LiveFightTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_desk = std::make_unique<Desk>();
        begin(gate());
    }

    void cleanup() { m_desk.reset(); }

    void fightRunsFromTheFirstBlowToGameOverAndRestart()
    {
        QVERIFY(!board().feedback().halfHearts());
        QVERIFY(!look("guard").showsHealth);
        walkUpToTheGuard();
        QVERIFY(!board().targetMarks().isEmpty());
        m_desk->key(Qt::Key_Space);
        ticks(1);
        QCOMPARE(look("hero").flashColor, QColor(Qt::red));
        ticks(9);
        QCOMPARE(health("guard"), 80);
        QVERIFY(world().isHostile(m_desk->unit("guard")));
        QVERIFY(look("guard").showsHealth && look("guard").healthLeft == 80);
        QCOMPARE(board().animator().numbers().showing(), QStringList{"20"});
        QCOMPARE(board().feedback().halfHearts(), 10);

        ticks(1);
        QCOMPARE(strip(), "Guard wind-up, Hero 0.9 s");
        QCOMPARE(board().feedback().flashColor().rgb(), qRgb(0xff, 0xaa, 0));
        ticks(19);
        QCOMPARE(health("hero"), 90);
        QCOMPARE(board().feedback().halfHearts(), 9);
        QCOMPARE(board().feedback().flashColor().rgb(), qRgb(0xff, 0, 0));
        QCOMPARE(board().feedback().shakeOffset(), 4);

        while (!world().state().outcome)
            ticks(1);
        QTRY_VERIFY(card().isVisible());
        QCOMPARE(card().accessibleName(), "GAME OVER");
        QCOMPARE(m_desk->text("summaryReason"), "Defeated by: Guard\nDamage dealt: 20\nTime survived: 29.40 s");
        QCOMPARE(board().feedback().halfHearts(), 0);

        m_desk->key(Qt::Key_R, Qt::AltModifier);
        QTRY_VERIFY(!card().isVisible());
        QCOMPARE(health("hero"), 100);
        QVERIFY(!world().isHostile(m_desk->unit("guard")));
        QVERIFY(m_desk->workspace.playback.isPlaying());
    }

    void resumingGivesTheHeroTheKeys()
    {
        m_desk->window.focusWidget()->clearFocus();
        QVERIFY(!m_desk->find<BattlePane>().hasFocus() && !board().hasFocus());
        m_desk->workspace.playback.play();
        QVERIFY(m_desk->find<BattlePane>().hasFocus() || board().hasFocus());
    }

    void refusalGoesAgain()
    {
        m_desk->key(Qt::Key_E);
        QVERIFY(m_desk->window.statusBar()->currentMessage().contains("near enough to talk to"));
        QTRY_VERIFY_WITH_TIMEOUT(m_desk->window.statusBar()->currentMessage().isEmpty(), 60'000);
    }

    void fivePunchesLayTheGuardDown()
    {
        walkUpToTheGuard();
        while (health("guard") > 0) {
            m_desk->key(Qt::Key_Space);
            ticks(1);
        }
        QCOMPARE(look("guard").fallen, 1.0);
        QCOMPARE(look("guard").knockOut.style, KnockOutLook::Style::Fallen);
        QVERIFY(strip().endsWith("Guard KO"));
        QTRY_COMPARE(card().accessibleName(), "VICTORY");
    }

    void mashingSpaceGivesOnePunchForEachCooldown()
    {
        walkUpToTheGuard();
        for (int tick = 0; tick < 39; ++tick) {
            m_desk->key(Qt::Key_Space);
            ticks(1);
        }
        QCOMPARE(health("guard"), 80);
        ticks(1);
        QCOMPARE(health("guard"), 60);
    }

    void steppingAwayFromATelegraphShowsAMiss()
    {
        walkUpToTheGuard();
        enter("hostile guard");
        ticks(1);
        const QImage telegraphed = board().viewport()->grab().toImage();
        m_desk->workspace.preferences.set(Setting::Telegraphs, false);
        QVERIFY(board().viewport()->grab().toImage() != telegraphed);
        m_desk->key(Qt::Key_A);
        ticks(19);
        QCOMPARE(health("hero"), 100);
        QCOMPARE(board().animator().numbers().showing(), QStringList{"MISS"});
    }

    void arrowsGoDiagonallyAndAClickWalksThere()
    {
        QTest::keyPress(&board(), Qt::Key_Right);
        QTest::keyPress(&board(), Qt::Key_Up);
        ticks(2);
        QTest::keyRelease(&board(), Qt::Key_Right);
        QTest::keyRelease(&board(), Qt::Key_Up);
        ticks(10);
        QCOMPARE(world().tileOf(m_desk->unit("hero")), (Tile{2, 1}));
        click(board(), {4, 4});
        ticks(25);
        QCOMPARE(world().pointOf(m_desk->unit("hero")), Point::of({4, 4}));
    }

    void noInputIsTakenOnceTheHeroIsDown()
    {
        begin(
            gate().replace("\"units\": [", R"("units": [{"id": "pal", "side": "party", "at": [0, 0], "ai": "idle"},)"),
            "hero");
        enter("ko hero");
        const std::size_t entries = m_desk->workspace.playback.timeline()->entries().size();
        for (const Qt::Key key : {Qt::Key_D, Qt::Key_Space, Qt::Key_W})
            m_desk->key(key);
        click(board(), {3, 3});
        ticks(5);
        QCOMPARE(m_desk->workspace.playback.timeline()->entries().size(), entries + 5);
        QCOMPARE(m_desk->workspace.editor.tool(), ToolKind::Select);
    }

    void fightRunsByItselfUntilPaused()
    {
        m_desk->key(Qt::Key_P);
        QTRY_VERIFY_WITH_TIMEOUT(countOf(world().state().tick) >= 5, 30'000);
        m_desk->key(Qt::Key_P);
        const Tick paused = world().state().tick;
        QTest::qWait(150);
        QCOMPARE(world().state().tick, paused);
    }

    void savedFightResumesExactly()
    {
        walkUpToTheGuard();
        m_desk->key(Qt::Key_Space);
        ticks(15);
        const State saved = world().state();
        const QString path = m_desk->profile->path("half.json");
        const Dialogs dialogs({Dialogs::file(path)});
        m_desk->choose("saveFight");
        ticks(60);
        const State later = world().state();
        enter("ko hero");
        QTRY_VERIFY(card().isVisible());
        QTest::mouseClick(&m_desk->find<QPushButton>("loadSave"), Qt::LeftButton);
        QVERIFY(world().state() == saved);

        m_desk = std::make_unique<Desk>(m_desk->profile);
        m_desk->load(path);
        QVERIFY(world().state() == saved);
        QCOMPARE(m_desk->workspace.pilot.hero(), m_desk->unit("hero"));
        ticks(60);
        QVERIFY(world().state() == later);
    }

    void mainMenuGoesBackToEditing()
    {
        enter("ko hero");
        QTRY_VERIFY(card().isVisible());
        QTest::mouseClick(&m_desk->find<QPushButton>("mainMenu"), Qt::LeftButton);
        QCOMPARE(m_desk->workspace.branches.currentIndex(), 0U);
        QVERIFY(!card().isVisible());
    }

    void conesOnTheBoardAreThoseOfTheRules()
    {
        const UnitId guard = m_desk->unit("guard");
        const auto agrees = [&](const TileSetItem& drawn) {
            return std::ranges::all_of(world().grid().openCells(), [&](Cell cell) {
                return drawn.hasTile(world().grid().tileAt(cell))
                    == isInCone(world(), guard, *coneOf(world(), guard), cell);
            });
        };
        const UnitOverlays& overlays = board().overlays();
        QVERIFY(agrees(overlays.calmCones()) && overlays.calmCones().hasTile({3, 2})
                && !overlays.calmCones().hasTile({8, 2}));
        QVERIFY(m_desk->notes("decisionList").contains("Guard | calm | An attack would rouse it"));
        enter("hostile guard");
        ticks(1);
        QVERIFY(agrees(overlays.hostileCones()) && overlays.hostileCones().hasTile({8, 2}));
        QVERIFY(m_desk->notes("decisionList").contains("Guard | chasing | Made hostile by a command"));
    }

    void heartsAreNeverEmptyWhileTheHeroStands()
    {
        enter("set-health hero 1");
        QCOMPARE(board().feedback().halfHearts(), 1);
        enter("heal hero 98");
        QTRY_COMPARE(board().feedback().flashColor().rgb(), qRgb(0, 0xff, 0));
        QCOMPARE(board().feedback().halfHearts(), 9);
    }

    void effectsSwitchedOffShowNothingAndChangeNothing()
    {
        const auto trade = [this] {
            walkUpToTheGuard();
            m_desk->key(Qt::Key_Space);
            ticks(30);
            return world().state();
        };
        m_desk->workspace.preferences.set(Setting::Sounds, true);
        std::vector<Sound> heard;
        connect(&board().feedback().speaker(), &Speaker::played, this, [&](Sound sound) { heard.push_back(sound); });
        const State withEffects = trade();
        QVERIFY(heard == (std::vector{Sound::Swing, Sound::Hit, Sound::Alarm, Sound::Warning, Sound::Hurt}));

        heard.clear();
        for (const SettingInfo& effect : effectSettings())
            if (effect.kind == FieldKind::Flag)
                m_desk->workspace.preferences.set(effect.which, false);
        begin(gate());
        QVERIFY(trade() == withEffects);
        QVERIFY(heard.empty() && board().animator().numbers().showing().isEmpty());
        QVERIFY(!board().feedback().halfHearts() && board().feedback().shakeOffset() == 0);
        QCOMPARE(board().feedback().flashColor().alpha(), 0);
        QVERIFY(look("hero").flash == 0 && !look("guard").showsHealth);
    }

    void damageNumbersComeFromAPoolOfTwenty()
    {
        begin(gate().replace("\"power\": 20", "\"power\": 1, \"hits\": 50"));
        walkUpToTheGuard();
        const qsizetype items = board().scene()->items().size();
        m_desk->key(Qt::Key_Space);
        ticks(10);
        QCOMPARE(board().animator().numbers().showing().size(), 20);
        QCOMPARE(board().scene()->items().size(), items);
    }

    void conesStatesHeartsAndFlashesServeTheTurnClockToo()
    {
        m_desk->open(gate().replace("realTime", "turns"));
        QVERIFY(board().overlays().calmCones().hasTile({3, 2}));
        QVERIFY(m_desk->notes("decisionList").startsWith("Guard | calm"));
        enter("damage hero 30");
        QCOMPARE(board().feedback().halfHearts(), 7);
        QTRY_COMPARE(board().feedback().flashColor().rgb(), qRgb(0xff, 0, 0));
    }

    void everySoundIsAudibleAndEndsWithoutAClick()
    {
        for (int index = 0; index <= static_cast<int>(Sound::Defeat); ++index) {
            const std::vector<std::int16_t> samples = synthesise(static_cast<Sound>(index));
            QVERIFY(std::ranges::max(samples) > 1000 && std::ranges::max(samples) < 20'000);
            QVERIFY(std::abs(samples.back()) < 50);
        }
    }

    void healthBarIsAboveTheGuard()
    {
        enter("hostile guard");
        const auto isBarIn = [this](Tile tile) {
            const QImage picture = pictureOf(board(), tile);
            const QColor color =
                picture.pixelColor(picture.width() / 2, picture.height() * (tile.y == 2 ? 92 : 83) / 100);
            return color.green() > 150 && color.green() > color.red() + 40;
        };
        QVERIFY(isBarIn({6, 1}));
        QVERIFY(!isBarIn({6, 2}));
    }

    // The animation's own clock is moved by hand.
    void hailOfBlowsFlashesGentlyAndUnderThreeTimesASecond()
    {
        ScreenFeedback feedback(m_desk->workspace);
        const Hit blow{m_desk->unit("guard"), m_desk->unit("hero"), 1, 99, {}, {}, false};
        auto* flash = feedback.findChild<QVariantAnimation*>();
        int flashes = 0;
        int clearMs = 0;
        for (int ms = 0, before = 0; ms < 3000; ms += 50) {
            feedback.react(blow);
            const int now = feedback.flashColor().alpha();
            flashes += now > std::exchange(before, now) ? 1 : 0;
            clearMs += now == 0 ? 50 : 0;
            flash->setCurrentTime(flash->currentTime() + 50);
        }
        QCOMPARE(flashes, 6);
        QVERIFY(clearMs >= 1500);

        feedback.react(blow);
        QImage picture(200, 100, QImage::Format_RGB32);
        picture.fill(Qt::black);
        QPainter painter(&picture);
        feedback.paint(painter, picture.rect());
        QCOMPARE(picture.pixelColor(100, 50), QColor(Qt::black));
        QVERIFY(picture.pixelColor(199, 0).red() > 40 && picture.pixelColor(199, 0).red() < 90);
    }

private:
    BattleView& board() const { return m_desk->board(); }
    const World& world() const { return m_desk->world(); }
    SummaryCard& card() const { return m_desk->find<SummaryCard>(); }
    QString strip() const { return m_desk->find<TurnOrderStrip>().accessibleDescription(); }
    int health(const std::string& id) const { return world().healthLeft(m_desk->unit(id)); }
    const UnitLook& look(const std::string& id) const { return board().unitItem(indexOf(m_desk->unit(id))).look(); }

    void begin(const QByteArray& encounter, const std::string& hero = "hero") const
    {
        m_desk->open(encounter);
        m_desk->workspace.selection.select({hero});
        m_desk->key(Qt::Key_P, Qt::ControlModifier);
        m_desk->key(Qt::Key_P);
    }

    void ticks(int count) const
    {
        for (int tick = 0; tick < count; ++tick)
            m_desk->key(Qt::Key_Period);
    }

    void walkUpToTheGuard() const
    {
        QTest::keyPress(&board(), Qt::Key_D);
        ticks(18);
        QTest::keyRelease(&board(), Qt::Key_D);
    }

    void enter(const QString& line) const
    {
        m_desk->key(Qt::Key_K, Qt::ControlModifier);
        m_desk->type(line + '\r');
        board().setFocus();
    }

    std::unique_ptr<Desk> m_desk;
};

} // namespace live_fight_test

SANDTABLE_SUITE(live_fight_test, LiveFightTest)
#include "live_fight_test.moc"
