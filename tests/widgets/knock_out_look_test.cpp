#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/battle/panels/turn_order_strip.h"

namespace knock_out_look_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

QRect redIn(const QImage& image)
{
    QRect found;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (image.pixel(x, y) == qRgb(255, 0, 0))
                found |= QRect(x, y, 1, 1);
    return found;
}

// The share of the sprite's own pixels that are grey in a picture of it. Those under the label do not count.
double greyShare(const QImage& picture, const QPixmap& sprite)
{
    const QImage mask = sprite.toImage().scaled(picture.size());
    int grey = 0;
    int all = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            if (qAlpha(mask.pixel(x, y)) == 0 || picture.pixel(x, y) == qRgb(255, 0, 0))
                continue;
            ++all;
            grey += picture.pixelColor(x, y).saturation() == 0 ? 1 : 0;
        }
    }
    return static_cast<double>(grey) / all;
}

} // namespace

class KnockOutLookTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_desk = std::make_unique<Desk>();
        m_desk->open(yard());
        m_desk->workspace.preferences.set(Setting::ShowDecision, false);
        m_desk->workspace.preferences.set(Setting::ShowSight, false);
        m_desk->workspace.selection.select({});
    }

    void cleanup() { m_desk.reset(); }

    void greyIsSaturationZeroAtSevenTenthsBrightness()
    {
        QPixmap white(1, 1);
        white.fill(Qt::white);
        QCOMPARE(greyed(white).toImage().pixel(0, 0), qRgb(178, 178, 178));
    }

    void fallenUnitIsGreyOnTheBoard()
    {
        const QPixmap sprite = m_desk->workspace.battleArt()[indexOf(m_desk->unit("bat"))].standing;
        QVERIFY(greyShare(pictureOf(m_desk->board(), {3, 0}), sprite) < 0.2);
        m_desk->seekToFirstKnockOut();
        QVERIFY(greyShare(pictureOf(m_desk->board(), {3, 0}), sprite) > 0.95);
    }

    void redLabelIsCentredOnTheFallenUnitsTile()
    {
        QVERIFY(redIn(pictureOf(m_desk->board(), {3, 0})).isEmpty());
        m_desk->seekToFirstKnockOut();
        const QImage tile = pictureOf(m_desk->board(), {3, 0});
        const QRect label = redIn(tile);
        QVERIFY(label.width() > tile.width() / 4);
        QVERIFY((label.center() - tile.rect().center()).manhattanLength() <= tile.width() / 12);
    }

    void fallenUnitIsGreyInTheTurnOrderWithTheLabelBelow()
    {
        m_desk->seekToFirstKnockOut();
        auto& strip = m_desk->find<TurnOrderStrip>();
        const std::size_t last = strip.cards().size() - 1;
        const auto picture = [&](QRect rect) { return strip.grab(rect).toImage(); };
        const QPixmap sprite = m_desk->workspace.battleArt()[indexOf(m_desk->unit("bat"))].standing;
        QVERIFY(greyShare(picture(strip.portraitRect(last)), sprite) > 0.95);
        QVERIFY(greyShare(picture(strip.portraitRect(last - 1)), sprite) < 0.2);
        QVERIFY(strip.waitRect(last).top() > strip.portraitRect(last).bottom());
        QVERIFY(!redIn(picture(strip.waitRect(last))).isEmpty());
        QVERIFY(redIn(picture(strip.waitRect(last - 1))).isEmpty());
    }

    void fallenUnitsComeLastInListOrder()
    {
        QCOMPARE(stripText(), "Ada 0, Bat 15, Cob 15, Dog 15");
        m_desk->seekToFirstKnockOut();
        QCOMPARE(stripText(), "Ada 0, Cob 15, Dog 15, Bat KO");
        m_desk->press("toEnd");
        QCOMPARE(stripText(), "Ada 0, Cob KO, Bat KO, Dog KO");
    }

    void blowIsActedOutBeforeItsVictimFalls()
    {
        m_desk->seekToFirstKnockOut();
        m_desk->press("stepBack");
        m_desk->press("stepForward");
        const UnitItem& bat = m_desk->board().unitItem(indexOf(m_desk->unit("bat")));
        QVERIFY(m_desk->world().isKnockedOut(m_desk->unit("bat")));
        QCOMPARE(bat.look().fallen, 0.0);
        QCOMPARE(bat.look().healthLeft, 5);
        QTRY_COMPARE(m_desk->board().animator().numbers().showing(), QStringList{"5"});
        QTRY_VERIFY(!m_desk->board().animator().isRunning());
        QCOMPARE(bat.look().fallen, 1.0);
    }

    void steppingBackStandsTheUnitUpAtOnce()
    {
        m_desk->seekToFirstKnockOut();
        m_desk->press("stepBack");
        QVERIFY(!m_desk->board().animator().isRunning());
        QCOMPARE(m_desk->board().unitItem(indexOf(m_desk->unit("bat"))).look().fallen, 0.0);
    }

private:
    QString stripText() const { return m_desk->find<TurnOrderStrip>().accessibleDescription(); }

    std::unique_ptr<Desk> m_desk;
};

} // namespace knock_out_look_test

SANDTABLE_SUITE(knock_out_look_test, KnockOutLookTest)
#include "knock_out_look_test.moc"
