#include "core/exchange/maps/map_file.h"
#include "core/exchange/tiled/guess.h"
#include "core/exchange/tiled/reader.h"
#include "core/files/encounters/encounter_file.h"
#include "core/grid/shapes.h"
#include "core/model/board.h"
#include "core/model/owner.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/support/tiled_maps.h"

#include <random>

namespace tiled_board_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

using Rows = std::vector<std::string>;
using Edges = std::map<Edge, EdgeKind>;

Result<tiled::Map> read(const std::string& text)
{
    return readTiledMap(text, [](const std::string&) { return Result<std::string>(failure("no such file")); });
}

tiled::Imported imported(const std::string& text, const std::optional<tiled::Mapping>& mapping = {})
{
    const tiled::Map map = read(text).value();
    return tiled::importMap(map, {.file = "m", .mapping = mapping.value_or(tiled::guessMapping(map, {}, {}))}, {})
        .value();
}

tiled::Imported reloaded(const std::string& text, const Encounter& encounter)
{
    return tiled::reloadMap(read(text).value(), tiled::linkOf(encounter), encounter).value();
}

std::string placesIn(const Encounter& encounter)
{
    std::string places;
    for (const UnitEntry& unit : encounter.units)
        places += (places.empty() ? "" : " ") + toText(resolve(encounter, unit).at);
    return places;
}

std::string orcsAt(const std::vector<Tile>& pixels)
{
    std::string objects;
    for (const Tile at : pixels)
        objects += R"(<object type="orc" x=")" + std::to_string(at.x) + R"(" y=")" + std::to_string(at.y)
            + R"("><point/></object>)";
    return objectLayer(objects);
}

// Walls on cells of the rows 0 to 3 and the columns 0 to 2.
std::string infiniteHexes(const std::string& cells, const std::string& more = {})
{
    return replaced(hexTmx("y", "odd",
                           R"(<layer name="walls"><data encoding="csv"><chunk x="0" y="0" width="3" height="4">)"
                               + cells + "</chunk></data></layer>" + more),
                    R"(infinite="0")", R"(infinite="1")");
}

std::string edgeLayer(const std::string& objects)
{
    return replaced(objectLayer(objects), "things", "Edges");
}

Encounter randomBoard(const std::string& grid, unsigned seed)
{
    Encounter encounter = encounterFrom("A.....#/..#..../......./+....b.", {"map.grid=" + grid});
    std::mt19937 dice(seed);
    const Lattice lattice = latticeOf(encounter);
    std::vector<Tile> zone;
    for (const Tile tile : filledTiles({{}, {6, 3}})) {
        encounter.map.setLevel(tile, dice() % 2 == 0 ? 0 : static_cast<int>(dice() % 36));
        if (dice() % 2 == 0)
            zone.push_back(tile);
        for (const Tile side : lattice.sides())
            if (const Tile next = lattice.moved(tile, side); encounter.map.contains(next) && dice() % 4 == 0)
                encounter.map.edges[Edge::between(tile, next)] = static_cast<EdgeKind>(dice() % (1 + seed % 4));
    }
    std::ranges::sort(zone);
    entriesOf(encounter, Owner::ofEntry(Catalog::Zones, {}))["keep"].values["tiles"] = zone;
    return encounter;
}

} // namespace

class TiledBoardTest : public QObject {
    Q_OBJECT

private slots:
    void pointIsInTheHexThatTiledDrawsItIn_data()
    {
        QTest::addColumn<QString>("axis");
        QTest::addColumn<QString>("index");
        QTest::addColumn<QString>("grid");
        QTest::addColumn<QString>("places");
        QTest::newRow("odd rows") << "y" << "odd" << "hexOddRows" << "0,0 0,1 1,0 0,1 2,2";
        QTest::newRow("even rows") << "y" << "even" << "hexEvenRows" << "0,0 1,1 0,0 1,1 1,2";
        QTest::newRow("odd columns") << "x" << "odd" << "hexOddColumns" << "0,0 1,0 1,0 1,0 2,1";
        QTest::newRow("even columns") << "x" << "even" << "hexEvenColumns" << "0,0 1,1 1,0 1,1 2,1";
    }

    void pointIsInTheHexThatTiledDrawsItIn()
    {
        QFETCH(const QString, axis);
        QFETCH(const QString, index);
        QFETCH(const QString, grid);
        QFETCH(const QString, places);
        const Encounter encounter = imported(hexTmx(axis.toStdString(), index.toStdString(),
                                                    orcsAt({{20, 20}, {40, 40}, {40, 20}, {34, 36}, {66, 60}})))
                                        .encounter;
        QCOMPARE(std::string(nameOf(latticeOf(encounter).kind())), grid.toStdString());
        QCOMPARE(placesIn(encounter), places.toStdString());
    }

    void slopesFollowTheSideLength()
    {
        // The slope from the tip at 16,32 up to the right ends at 32,24, at 32,16, or is level.
        const std::string map = hexTmx("y", "odd", orcsAt({{23, 27}, {25, 29}, {30, 22}}));
        QCOMPARE(placesIn(imported(map).encounter), "0,0 0,1 0,0");
        QCOMPARE(placesIn(imported(replaced(map, R"(length="16")", R"(length="0")")).encounter), "0,1 0,1 0,1");
        QCOMPARE(placesIn(imported(replaced(map, R"(length="16")", R"(length="32")")).encounter), "0,0 0,0 0,0");
    }

    void oddSizesAreRoundedDownAsTiledDoes()
    {
        const std::string map = replaced(hexTmx("y", "odd", orcsAt({{97, 16}})), R"(th="32")", R"(th="33")");
        QCOMPARE(placesIn(imported(map).encounter), "3,0");
    }

    void jsonMapAndTurnedTilesAreRead()
    {
        const Encounter encounter = imported(R"({"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "even",
            "hexsidelength": 16, "tilewidth": 32, "tileheight": 28, "width": 3, "height": 1,
            "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "type": "wall"}]}],
            "layers": [{"type": "tilelayer", "name": "a", "data": [268435457, 2, 805306369]}]})")
                                        .encounter;
        QCOMPARE(latticeOf(encounter).kind(), GridKind::HexEvenColumns);
        QCOMPARE(encounter.map.rows, Rows{"#.#"});
    }

    void badLayoutIsNamed()
    {
        VERIFY_CONTAINS(toText(read(hexTmx("z", "odd", {})).error()), R"(staggeraxis: found "z")");
        VERIFY_CONTAINS(toText(read(hexTmx("x", "1", {})).error()), R"(staggerindex: found "1")");
        VERIFY_CONTAINS(toText(read(replaced(hexTmx("x", "odd", {}), R"(length="16")", R"(length="-1")")).error()),
                        "hexsidelength");
    }

    void shapesCoverTheHexesWhoseCentresTheyHold()
    {
        const auto rowsOf = [](const std::string& shape) {
            return imported(hexTmx("y", "odd", replaced(objectLayer(shape), "things", "Collisions")))
                .encounter.map.rows;
        };
        QCOMPARE(rowsOf(R"(<object x="20" y="0" width="40" height="80"/>)"), (Rows{".#..", "#...", ".#.."}));
        QCOMPARE(rowsOf(R"(<object x="70" y="0"><polygon points="0,0 80,0 0,80"/></object>)"),
                 (Rows{"..##", "..#.", "..#."}));
        QCOMPARE(rowsOf(R"(<object x="16" y="16"><polyline points="0,0 32,48 96,48"/></object>)"),
                 (Rows{"#...", "#...", ".###"}));
    }

    void patrolCanNameAPolyline()
    {
        const tiled::Imported done = imported(hexTmx("y", "odd", objectLayer(R"(
            <object type="orc" x="16" y="16"><properties><property name="patrol" type="object" value="7"/></properties></object>
            <object id="7" type="route" x="16" y="16"><polyline points="0,0 2,2 48,24 0,48"/></object>)")));
        QCOMPARE(resolve(done.encounter, done.encounter.units.at(0)).patrol,
                 (std::vector<Tile>{{0, 0}, {1, 1}, {0, 2}}));
        QVERIFY(std::ranges::count(done.ignored, R"(1 object of class "route")") == 0);
    }

    void oddOriginSwapsTheLayoutAndReliefStaysOnItsCells()
    {
        Encounter encounter = imported(infiniteHexes("0,0,0,3,0,0,0,0,0,0,0,3", orcsAt({{48, 64}}))).encounter;
        QCOMPARE(latticeOf(encounter).kind(), GridKind::HexEvenRows);
        QCOMPARE(placesIn(encounter), "1,1");
        encounter.map.setLevel({2, 0}, 4);
        encounter.map.edges[Edge::between({0, 0}, {1, 1})] = EdgeKind::Window;

        const Encounter grown = reloaded(infiniteHexes("3,0,0,3,0,0,0,0,0,0,0,3"), encounter).encounter;
        QCOMPARE(latticeOf(grown).kind(), GridKind::HexOddRows);
        QCOMPARE(placesIn(grown), "1,2");
        QCOMPARE(grown.map.heights, (Rows{"000", "004", "000", "000"}));
        QVERIFY(grown.map.edges == (Edges{{Edge::between({0, 1}, {1, 2}), EdgeKind::Window}}));

        const tiled::Imported shrunk = reloaded(infiniteHexes("0,0,0,0,0,0,3,0,0,0,0,3"), grown);
        QVERIFY(shrunk.encounter.map.heights.empty() && shrunk.encounter.map.edges.empty());
        QCOMPARE(shrunk.ignored.at(0), "Heights and edges that are now outside the map: 2");
    }

    void lineThatIsDrawnByHandTakesTheNearestSides()
    {
        const std::string line =
            R"(<object type="Low wall" x="14" y="-3"><polyline points="0,0 5,33 -20,37"/></object>)";
        const Encounter encounter = imported(tmx(edgeLayer(line))).encounter;
        QVERIFY(encounter.map.edges
                == (Edges{{{{0, 0}, {1, 0}}, EdgeKind::LowWall},
                          {{{0, 1}, {1, 1}}, EdgeKind::LowWall},
                          {{{0, 1}, {0, 2}}, EdgeKind::LowWall}}));
        const std::string room = R"(<object type="wall" x="16" y="16" width="32" height="16"/>)";
        QCOMPARE(imported(tmx(edgeLayer(room))).encounter.map.edges.size(), 6U);
        QCOMPARE(imported(tmx(objectLayer(room))).encounter.map.rows[1], ".##.");
    }

    void reloadReplacesOnlyTheKindsOfEdgeThatTheMapGives()
    {
        const auto wallAt = [](const std::string& x) {
            return tmx(
                edgeLayer(R"(<object type="wall" y="0" x=")" + x + R"("><polyline points="0,0 0,16"/></object>)"));
        };
        Encounter encounter = imported(wallAt("16")).encounter;
        encounter.map.edges[{{0, 2}, {1, 2}}] = EdgeKind::Door;
        QVERIFY(reloaded(wallAt("32"), encounter).encounter.map.edges
                == (Edges{{{{1, 0}, {2, 0}}, EdgeKind::Wall}, {{{0, 2}, {1, 2}}, EdgeKind::Door}}));
    }

    void heightsWithNoPropertyAreTheTilesNumbers()
    {
        const std::string map = tmx(csvLayer("elevation", "0,1,2,3,0,0,0,0,0,0,0,99"));
        QVERIFY(imported(map).encounter.map.heights.empty());
        const tiled::Imported done =
            imported(map, tiled::Mapping{{{"elevation", "height:tile"}}, {{"water", "water"}}, {}});
        QCOMPARE(done.encounter.map.heights, (Rows{"0012", "0000", "000z"}));
        QCOMPARE(done.encounter.map.rows.front(), "....");
        QCOMPARE(done.ignored, Rows{"Heights outside 0 to 35, which were cut to fit: 1"});
    }

    void tileWithNoClassIsMappedByItsNumber()
    {
        const tiled::Imported done = imported(tmx(csvLayer("ground", "3,4,0,0,0,0,0,0,0,0,0,268435460")),
                                              tiled::Mapping{{}, {{"t#3", "wall"}, {"t#9", "mud"}}, {}});
        QCOMPARE(done.encounter.map.rows, (Rows{".#..", "....", "...#"}));
        QCOMPARE(done.ignored, Rows{R"(The mapping of class "t#9": no tile has it)"});
    }

    void largeUnitFillsItsObjectButAnObjectMakesNoUnitLarge()
    {
        const auto ogre = [](const std::string& shape, const std::string& size) {
            const Encounter encounter = imported(tmx(objectLayer(R"(<object type="ogre" x="16" y="16" )" + shape
                                                                 + R"(><properties><property name="size" value=")"
                                                                 + size + R"("/></properties></object>)")))
                                            .encounter;
            return placesIn(encounter) + " x" + std::to_string(sizeOf(encounter, encounter.units.at(0)));
        };
        QCOMPARE(ogre(R"(width="48" height="48")", "3"), "1,1 x3");
        QCOMPARE(ogre(R"(width="16" height="16")", "2"), "1,1 x2");
        QCOMPARE(ogre(R"(width="48" height="48")", "48"), "2,2 x1");
        QCOMPARE(ogre(R"(width="32" height="32")", "Large"), "1,1 x1");
    }

    void exportedBoardComesBackTheSame()
    {
        for (const std::string& grid : enumeratorNames<GridKind>()) {
            for (unsigned seed = 0; seed < 8; ++seed) {
                Encounter board = randomBoard(grid, seed);
                board.units.front().settings.values["size"] = std::int64_t{grid == "square" ? 1 + seed % 3 : 1};
                const Encounter back = imported(writeTiledMap(board, {"t.png", "h.png"})).encounter;
                QVERIFY2(back.map == board.map && latticeOf(back) == latticeOf(board), writeEncounter(back).c_str());
                QCOMPARE(placesIn(back), placesIn(board));
                QCOMPARE(sizeOf(back, back.units.front()), sizeOf(board, board.units.front()));
                QVERIFY(back.catalogs == board.catalogs);
            }
        }
    }
};

} // namespace tiled_board_test

SANDTABLE_SUITE(tiled_board_test, TiledBoardTest)
#include "tiled_board_test.moc"
