#include "core/files/encounters/encounter_file.h"
#include "core/story/ink.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "widgets/battle/battle_pane.h"
#include "widgets/battle/panels/clamped_label.h"
#include "widgets/battle/panels/decision_panel.h"
#include "widgets/battle/panels/log_view.h"
#include "widgets/battle/panels/sight_panel.h"
#include "widgets/battle/panels/summary_card.h"
#include "widgets/battle/panels/transport_bar.h"
#include "widgets/battle/panels/turn_order_strip.h"
#include "widgets/look/theme.h"

#include <QAbstractButton>
#include <QDir>

namespace small_screen_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

/// One pane at a size of its own, as the window would give it.
template <typename Pane>
struct Framed {
    FreshProfile profile;
    Workbench workbench;
    Workspace workspace{workbench.preferences, workbench.project};
    QWidget frame;
    Pane* pane = new Pane(workspace);

    explicit Framed(QSize size)
    {
        applyTheme(Theme::Dark, frame);
        workspace.preferences.set(Setting::Sounds, false);
        pane->setParent(&frame);
        pane->resize(size);
        frame.resize(1400, 800);
        frame.show();
        frame.activateWindow();
    }

    void open(const QString& sample)
    {
        Diagnostics unused;
        const std::string path = sourcePath("resources/samples/" + sample.toStdString());
        show(loadScenario(path, {}, unused, makeInkNarrator)->source(), toQt(path));
    }

    void show(Encounter encounter, const QString& path = {})
    {
        workspace.document.reset(std::move(encounter), path);
        settle();
    }

    void settle()
    {
        QCoreApplication::processEvents();
        QVERIFY(QTest::qWaitFor([this] { return !workspace.branches.isBusy(); }, 60'000));
        workspace.playback.pause();
        for (int pass = 0; pass < 3; ++pass)
            QCoreApplication::processEvents();
    }
};

Encounter crowdOf(int units)
{
    QStringList list;
    for (int unit = 0; unit < units; ++unit)
        list << QString(R"({"id": "u%1", "name": "Goblin Archer %1", "side": "%2", "ai": "idle", "at": [%3, %4]})")
                    .arg(unit)
                    .arg(unit == 0 ? "party" : "foes")
                    .arg(unit % 8)
                    .arg(unit / 8);
    const QString rows = QString(R"("........",)").repeated(8).chopped(1);
    Diagnostics unused;
    return readEncounter(
               QString(R"({"format": "sandtable-encounter", "version": 1, "map": {"rows": [%1]}, "units": [%2]})")
                   .arg(rows, list.join(','))
                   .toStdString(),
               unused)
        .value();
}

/// The buttons, labels and cards that are cut off by their parent, or are smaller than their text.
QStringList clippedIn(const QWidget& pane)
{
    QStringList clipped;
    for (const QWidget* part : pane.findChildren<QWidget*>()) {
        const auto* label = qobject_cast<const QLabel*>(part);
        const bool isButton = qobject_cast<const QAbstractButton*>(part) != nullptr;
        if (!part->isVisible() || (!isButton && label == nullptr && part->property("role") != "card"))
            continue;
        QSize needed = isButton ? QSize(part->sizeHint().width() - 4, part->fontMetrics().height()) : QSize(0, 0);
        if (label != nullptr && label->wordWrap() && dynamic_cast<const ClampedLabel*>(label) == nullptr)
            needed = {0, label->heightForWidth(label->width())};
        if (!part->parentWidget()->rect().contains(part->geometry()) || needed.expandedTo(part->size()) != part->size())
            clipped << part->metaObject()->className() + (' ' + part->objectName()) + ' '
                    + part->property("text").toString();
    }
    return clipped;
}

} // namespace

class SmallScreenTest : public QObject {
    Q_OBJECT

private slots:
    void turnCardsAreWholeOrCountedAtAnyWidth();
    void countAtTheEndBringsInTheOtherCards();
    void longNameKeepsItsNumber();
    void everySampleFitsASmallBattlePane();
    void sidePanesFitASmallWindow();
    void previewShowsOnlyTheBoardAndItsTimeline();
    void textThatDoesNotFitEndsInDots();
};

void SmallScreenTest::turnCardsAreWholeOrCountedAtAnyWidth()
{
    Framed<TurnOrderStrip> framed({400, 82});
    TurnOrderStrip& strip = *framed.pane;
    for (const int units : {2, 21, 60}) {
        framed.show(crowdOf(units));
        for (int width = 240; width <= 1366; width += 7) {
            strip.resize(width, strip.height());
            std::size_t shown = 0;
            for (; strip.isShown(shown); ++shown)
                QVERIFY(strip.rect().contains(strip.cardRect(shown))
                        && strip.cardRect(shown).contains(strip.portraitRect(shown))
                        && !strip.cardRect(shown).intersects(strip.moreRect(true)));
            QCOMPARE(strip.moreRect(true).isEmpty(), std::cmp_equal(shown, units));
        }
        QCOMPARE(strip.moreRect(true).isEmpty(), units <= 21);
    }
}

void SmallScreenTest::countAtTheEndBringsInTheOtherCards()
{
    Framed<TurnOrderStrip> framed({420, 82});
    TurnOrderStrip& strip = *framed.pane;
    framed.show(crowdOf(21));
    QVERIFY(strip.moreRect(false).isEmpty() && !strip.isShown(20));
    for (int clicks = 0; clicks < 2; ++clicks)
        QTest::mouseClick(&strip, Qt::LeftButton, {}, strip.moreRect(true).center());
    QVERIFY(strip.moreRect(true).isEmpty() && strip.isShown(20));
    QTest::mouseClick(&strip, Qt::LeftButton, {}, strip.cardRect(20).center());
    QCOMPARE(framed.workspace.focusUnit(), strip.cards()[20].unit);
    for (int clicks = 0; clicks < 2; ++clicks)
        QTest::mouseClick(&strip, Qt::LeftButton, {}, strip.moreRect(false).center());
    QVERIFY(strip.isShown(0));
}

void SmallScreenTest::longNameKeepsItsNumber()
{
    const QFontMetrics metrics(QApplication::font());
    QCOMPARE(shortenedName("Goblin Archer 12", metrics, 500), "Goblin Archer 12");
    QCOMPARE(shortenedName("Goblin Archer 12", metrics, metrics.horizontalAdvance("Archer 12") + 2), "Archer 12");
    QCOMPARE(shortenedName("Goblin Archer 12", metrics, metrics.horizontalAdvance("Arch 12") + 2), "Arch 12");
}

void SmallScreenTest::everySampleFitsASmallBattlePane()
{
    Framed<BattlePane> framed({420, 300});
    Workspace& workspace = framed.workspace;
    QCOMPARE(framed.pane->minimumSizeHint().boundedTo({300, 220}), framed.pane->minimumSizeHint());
    for (const QString& sample : QDir(toQt(sourcePath("resources/samples"))).entryList({"*.json"})) {
        const auto faults = [&] {
            framed.settle();
            return clippedIn(*framed.pane).join("; ") + (framed.pane->view().height() < 100 ? "a low board" : "");
        };
        framed.open(sample);
        workspace.playback.seek(workspace.playback.timeline()->lastStep());
        QVERIFY2(faults().isEmpty(), qPrintable(sample + " at its end: " + faults()));
        QVERIFY(framed.pane->findChild<SummaryCard*>()->isVisible());
        workspace.playback.seek(0);
        workspace.branches.takeOver({workspace.playback.battle()->scenario().party()});
        QVERIFY2(faults().isEmpty(), qPrintable(sample + " by hand: " + faults()));
    }
}

void SmallScreenTest::sidePanesFitASmallWindow()
{
    const auto check = []<typename Pane>(Framed<Pane>&& framed) {
        framed.open("dragons-hoard.json");
        for (std::size_t step = 0; step < 12; ++step) {
            framed.workspace.playback.seek(step);
            framed.settle();
            QCOMPARE(clippedIn(*framed.pane), QStringList());
            QVERIFY(2 * framed.pane->template findChild<QAbstractItemView*>()->height() >= framed.pane->height());
        }
    };
    check(Framed<DecisionPanel>({230, 200}));
    check(Framed<SightPanel>({230, 200}));
    check(Framed<LogView>({420, 80}));
}

void SmallScreenTest::previewShowsOnlyTheBoardAndItsTimeline()
{
    Framed<BattlePane> framed({300, 200});
    BattlePane& pane = *framed.pane;
    pane.setCompact(true);
    framed.open("hold-the-ford.json");
    QVERIFY(QTest::qWaitForWindowActive(&framed.frame));
    QTest::keyClick(&pane.view(), Qt::Key_End);
    framed.settle();
    QVERIFY(framed.workspace.playback.isAtEnd() && !pane.findChild<SummaryCard*>()->isVisible());
    QCOMPARE(pane.view().height() + pane.transport().height(), pane.height());
    QCOMPARE(std::ranges::count_if(pane.findChildren<QAbstractButton*>(), &QWidget::isVisible), 1);
    pane.setCompact(false);
    QVERIFY(pane.findChild<SummaryCard*>()->isVisible() && pane.findChild<TurnOrderStrip*>()->isVisible());
}

void SmallScreenTest::textThatDoesNotFitEndsInDots()
{
    ClampedLabel label("label");
    label.setText("one two three four five six seven");
    label.resize(label.fontMetrics().horizontalAdvance("one two th"), 2 * label.fontMetrics().height() + 5);
    QCOMPARE(label.shownLines().size(), 2);
    QVERIFY(label.shownLines().front() == "one two" && label.shownLines().back().endsWith("…"));
}

} // namespace small_screen_test

SANDTABLE_SUITE(small_screen_test, SmallScreenTest)
#include "small_screen_test.moc"
