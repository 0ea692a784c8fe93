#include "core/editing/field_edits.h"
#include "core/editing/map_edits.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "widgets/art/terrain_art.h"
#include "widgets/board/still_board.h"
#include "widgets/board/tile_pixels.h"

#include <set>

namespace board_drawing_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr std::array layouts{GridKind::Square, GridKind::HexOddColumns, GridKind::HexEvenColumns, GridKind::HexOddRows,
                             GridKind::HexEvenRows};

Encounter field(const char* grid, int side)
{
    Encounter encounter = blankEncounter(side, side, false);
    setField(encounter, {}, "map.grid", grid);
    return encounter;
}

QImage pictureOf(StillBoard& board, const Encounter& encounter)
{
    board.display(encounter, {});
    return wholePictureOf(board);
}

QColor colorAt(const StillBoard& board, const QImage& picture, QPointF point)
{
    return picture.pixelColor((point * picture.width() / board.terrain().boundingRect().width()).toPoint());
}

} // namespace

class BoardDrawingTest : public QObject {
    Q_OBJECT

private slots:
    void tilesCoverThePlaneOnceAndAreFoundUnderEachPixel()
    {
        for (const GridKind kind : layouts) {
            const BoardGeometry geometry{Lattice(kind)};
            QCOMPARE(std::ssize(pixelsOfTile(geometry)), geometry.pitch().width() * geometry.pitch().height());
            for (const Tile tile : filledTiles({{-2, -2}, {2, 2}})) {
                QCOMPARE(geometry.centreOf(Point::of(tile, geometry.lattice())), geometry.centreOf(tile));
                for (const TilePixel& pixel : pixelsOfTile(geometry)) {
                    const QPointF point = geometry.rectOf(tile).topLeft() + pixel.at + QPointF(0.51, 0.503);
                    QCOMPARE(geometry.tileUnder(point), tile);
                    QVERIFY(geometry.tilesIn({point, point}).contains(tile));
                }
            }
        }
    }

    void neighboursShareTheSideBetweenThem()
    {
        for (const GridKind kind : layouts) {
            const BoardGeometry geometry{Lattice(kind)};
            for (const Tile tile : filledTiles({{0, 0}, {1, 1}})) {
                for (std::size_t side = 0; side < geometry.sideCount(); ++side) {
                    const Tile next = geometry.beside(tile, side);
                    const QLineF segment = geometry.segmentOf(tile, side);
                    QCOMPARE(geometry.segmentOf(next, side ^ 1U), QLineF(segment.p2(), segment.p1()));
                    QVERIFY(geometry.edgeNear(segment.pointAt(0.3)) == Edge::between(tile, next));
                }
            }
        }
    }

    void higherGroundIsLighterAndASheerDropIsDarkest()
    {
        for (const char* grid : {"square", "hexOddColumns"}) {
            Encounter encounter = field(grid, 7);
            encounter.map.setLevel({1, 1}, 1);
            encounter.map.setLevel({3, 1}, 3);
            StillBoard board;
            const QImage picture = pictureOf(board, encounter);
            const BoardGeometry& geometry = board.boardGeometry();
            const auto middle = [&](Tile tile) { return colorAt(board, picture, geometry.centreOf(tile)).lightness(); };
            const auto foot = [&](Tile tile) {
                return colorAt(board, picture, geometry.segmentOf(tile, 1).center() - QPointF(0, 0.5)).lightness();
            };
            QVERIFY(middle({5, 1}) < middle({1, 1}) && middle({1, 1}) < middle({3, 1}));
            QVERIFY(foot({3, 1}) < foot({1, 1}));
        }
    }

    void eachKindOfEdgeLooksDifferent()
    {
        for (const char* grid : {"square", "hexEvenRows"}) {
            Encounter encounter = field(grid, 4);
            const Edge edge = Edge::between({1, 1}, {1, 2});
            StillBoard board;
            const auto middle = [&] {
                const QImage picture = pictureOf(board, encounter);
                return colorAt(board, picture, board.boardGeometry().segmentOf(edge).center()).rgb();
            };
            std::set<QRgb> colors{middle()};
            for (const EdgeKind kind : {EdgeKind::Wall, EdgeKind::LowWall, EdgeKind::Window, EdgeKind::Door}) {
                encounter.map.edges[edge] = kind;
                colors.insert(middle());
            }
            QCOMPARE(colors.size(), 5U);
        }
    }

    // The tiles are where cached chunks meet.
    void editedBoardLooksLikeOneThatIsDrawnAfresh()
    {
        for (const char* grid : {"square", "hexEvenColumns", "hexOddRows"}) {
            Encounter encounter = field(grid, 18);
            encounter.map.setLevel({0, 0}, 4);
            StillBoard edited;
            pictureOf(edited, field("hexOddColumns", 18));
            pictureOf(edited, encounter);
            encounter.map.glyphAt({12, 3}) = encounter.map.glyphAt({3, 15}) = wallGlyph;
            encounter.map.setLevel({15, 6}, 2);
            encounter.map.setLevel({6, 12}, 2);
            encounter.map.edges[Edge::between({15, 9}, {15, 10})] = EdgeKind::Wall;
            StillBoard fresh;
            QVERIFY(pictureOf(edited, encounter) == pictureOf(fresh, encounter));
        }
    }

    void terrainFindsArtByItsName()
    {
        for (const auto& [name, art] : {std::pair("high hill", "hills"),
                                        {"mountain", "mountains"},
                                        {"marsh", "swamp"},
                                        {"plain", "grass"},
                                        {"town", "village"},
                                        {"crate", "crates"}}) {
            const QImage picture = terrainArt({.name = name}, {}).toImage();
            QVERIFY(terrainArtNames().contains(art) && !picture.isNull());
            QVERIFY(picture == terrainArt({.name = {}, .art = art}, {}).toImage());
        }
    }
};

} // namespace board_drawing_test

SANDTABLE_SUITE(board_drawing_test, BoardDrawingTest)
#include "board_drawing_test.moc"
