#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"

#include <QSet>

namespace display_test {

using namespace sandtable;
using namespace sandtable::test;

// Run at the scale factors 1, 1.5 and 2.
class DisplayTest : public QObject {
    Q_OBJECT

private slots:
    void scaleFactorIsTheOneAskedFor()
    {
        const Desk desk;
        QCOMPARE(desk.window.devicePixelRatio(), qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
    }

    // Smoothing would blend neighbouring pixels into colours that the art does not have.
    void spritesAreEnlargedWithoutBlur()
    {
        Desk desk;
        desk.open(yard());
        desk.workspace.selection.select({});
        const QImage sprite = desk.workspace.document.unitArt()[1].standing.toImage();
        QSet<QRgb> palette;
        for (int y = 0; y < sprite.height(); ++y)
            for (int x = 0; x < sprite.width(); ++x)
                if (qAlpha(sprite.pixel(x, y)) != 0)
                    palette << sprite.pixel(x, y);

        for (const int notches : {0, -1, 3}) {
            desk.map().zoomBy(notches);
            desk.map().centerOn(BoardGeometry().centreOf(Tile{3, 1}));
            const QImage view = desk.map().viewport()->grab().toImage();
            const QRectF tile = desk.map().viewportRectOf({3, 1});
            const qreal ratio = desk.window.devicePixelRatio();
            QCOMPARE(tile.width() * ratio, static_cast<qreal>(desk.map().tileSize()));
            // The goblin's face, where every pixel is its own.
            const QRect face =
                QRectF((tile.topLeft() + QPointF(0.4, 0.3) * tile.width()) * ratio, tile.size() * 0.2 * ratio).toRect();
            QSet<QRgb> seen;
            for (int y = face.top(); y <= face.bottom(); ++y)
                for (int x = face.left(); x <= face.right(); ++x)
                    seen << view.pixel(x, y);
            QVERIFY(seen.size() > 1);
            QVERIFY(palette.contains(seen));
        }
    }

    void clickInATilesCornerHitsThatTile()
    {
        Desk desk;
        desk.open(yard());
        for (const int notches : {0, -1, -2}) {
            desk.board().zoomBy(notches);
            const qreal pixel = 1 / desk.window.devicePixelRatio();
            const QRectF tile = desk.board().viewportRectOf({4, 1}).adjusted(0, 0, -pixel, -pixel);
            for (const QPointF corner : {tile.topLeft(), tile.topRight(), tile.bottomLeft(), tile.bottomRight()}) {
                desk.workspace.selection.ask({});
                QMouseEvent press(QEvent::MouseButtonPress, corner, corner, Qt::LeftButton, Qt::LeftButton, {});
                QCoreApplication::sendEvent(desk.board().viewport(), &press);
                QVERIFY(desk.workspace.selection.question() == Selection::Question(Tile{4, 1}));
            }
            QCOMPARE(desk.board().tileAt(tile.topLeft() - QPointF(pixel, pixel)), (Tile{3, 0}));
        }
    }
};

} // namespace display_test

SANDTABLE_SUITE(display_test, DisplayTest)
#include "display_test.moc"
