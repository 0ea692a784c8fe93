#include "core/editing/clip.h"
#include "core/editing/edge_runs.h"
#include "core/editing/entry_edits.h"
#include "core/editing/facing_edits.h"
#include "core/editing/field_edits.h"
#include "core/editing/field_use.h"
#include "core/editing/map_edits.h"
#include "core/editing/relief_edits.h"
#include "core/editing/start_tiles.h"
#include "core/files/encounters/encounter_file.h"
#include "core/model/board.h"
#include "tests/support/suites.h"

#include <QRandomGenerator>
#include <QTest>

#include <set>

namespace board_edits_test {

using namespace sandtable;

namespace {

constexpr std::array hexLayouts{GridKind::HexOddColumns, GridKind::HexEvenColumns, GridKind::HexOddRows,
                                GridKind::HexEvenRows};

Encounter fieldOn(GridKind kind = GridKind::Square)
{
    Encounter encounter = blankEncounter(9, 9, false);
    setField(encounter, {}, "map.grid", nameOf(kind));
    return encounter;
}

UnitEntry foe(const std::string& id, FieldValues values = {})
{
    values.emplace("side", "foes");
    return {id, {}, {values, {}}};
}

UnitEntry giant()
{
    return foe("giant", {{"size", std::int64_t{2}}});
}

void addWater(Encounter& encounter)
{
    entriesOf(encounter, Owner::ofEntry(Catalog::Terrain, {}))["water"].values = {
        {"glyph", "~"}, {"blocksMovement", true}, {"costs", NamedValues{{"swimmer", 1.0}}}};
}

// A guard on a mound, with a low wall all round it and doors beyond that.
void buildPost(Encounter& encounter, Tile at)
{
    const Lattice lattice = latticeOf(encounter);
    std::vector<Tile> ring;
    for (const Tile side : lattice.sides())
        ring.push_back(lattice.moved(at, side));
    paint(encounter, ring, doorGlyph);
    setLevels(encounter.map, std::array{at}, 3);
    setEdges(encounter, edgesRound(lattice, {at, at}), EdgeKind::LowWall);
    addUnit(encounter, foe("guard"), at);
}

bool holdsOnlyAPostAt(const Encounter& encounter, Tile at)
{
    Encounter wanted = blankEncounter(encounter.map.width(), encounter.map.height(), false);
    wanted.settings = encounter.settings;
    buildPost(wanted, at);
    return encounter.map == wanted.map && encounter.units == wanted.units;
}

Point middleOf(Lattice lattice, Edge edge)
{
    const Point one = Point::of(edge.first, lattice);
    const Point other = Point::of(edge.second, lattice);
    return {(one.x + other.x) / 2, (one.y + other.y) / 2};
}

bool shows(const Encounter& encounter, const Owner& like, std::string_view key)
{
    return isInPlay(encounter, like, *fieldOf(encounter, like, key));
}

} // namespace

class BoardEditsTest : public QObject {
    Q_OBJECT

private slots:
    void heightsStayInRangeAndVanishWhenFlat()
    {
        TileMap map = blankEncounter(2, 1, false).map;
        const std::vector<Tile> tiles{{0, 0}, {5, 5}};
        raiseTiles(map, tiles, 99);
        QCOMPARE(map.heights, std::vector<std::string>{"z0"});
        raiseTiles(map, tiles, -99);
        QVERIFY(map.heights.empty());
    }

    void edgeNeedsTwoTilesThatShareASide()
    {
        Encounter encounter = fieldOn();
        setEdges(encounter, {{{-1, 0}, {0, 0}}, {{0, 0}, {1, 1}}, {{0, 0}, {1, 0}}}, EdgeKind::Door);
        QCOMPARE(encounter.map.edges.size(), 1U);
        setEdges(encounter, {{{0, 0}, {1, 0}}}, std::nullopt);
        QVERIFY(encounter == fieldOn());
    }

    void erasingAlsoDropsEdgesThatAnotherGridLeft()
    {
        Encounter encounter = fieldOn(GridKind::HexOddRows);
        buildPost(encounter, {3, 3});
        setField(encounter, {}, "map.grid", "square");
        setEdges(encounter, {}, std::nullopt);
        QCOMPARE(encounter.map.edges.size(), 4U);
    }

    void wobblyRunOnSquaresIsStraight()
    {
        const std::vector<Edge> wanted{{{1, 0}, {1, 1}}, {{2, 0}, {2, 1}}, {{3, 0}, {3, 1}}};
        QVERIFY(edgesAlong(Lattice(), {4'000, 6'000}, {36'000, 14'000}) == wanted);
        QVERIFY(edgesAlong(Lattice(), {30'000, 4'000}, {10'000, 5'000}) == wanted);
    }

    void runOnHexesIsUnbrokenAndNeverForks()
    {
        QRandomGenerator random(1);
        const auto anyPoint = [&] { return Point{random.bounded(-20'000, 90'000), random.bounded(-20'000, 90'000)}; };
        for (int trial = 0; trial < 400; ++trial) {
            const Lattice lattice(hexLayouts[static_cast<std::size_t>(trial) % 4]);
            const Point from = anyPoint();
            const Point to = anyPoint();
            const std::vector<Edge> run = edgesAlong(lattice, from, to);
            QVERIFY(tilesBetween(middleOf(lattice, run.front()), from) < 1);
            QVERIFY(tilesBetween(middleOf(lattice, run.back()), to) < 1);
            for (std::size_t one = 0; one < run.size(); ++one)
                for (std::size_t other = 0; other < one; ++other)
                    QCOMPARE(tilesBetween(middleOf(lattice, run[one]), middleOf(lattice, run[other])) < 0.6,
                             other + 1 == one);
        }
    }

    void resizeKeepsShapesOnEveryGrid()
    {
        for (const std::string& name : enumeratorNames<GridKind>()) {
            Encounter encounter = fieldOn();
            setField(encounter, {}, "map.grid", name);
            buildPost(encounter, {3, 3});
            resize(encounter, 10, 12, {2, 2});
            QVERIFY2(holdsOnlyAPostAt(encounter, {4, 6}), name.c_str());
        }
    }

    void resizeDropsEdgesThatLeaveTheMap()
    {
        Encounter encounter = fieldOn();
        buildPost(encounter, {3, 3});
        resize(encounter, 4, 4, {});
        QCOMPARE(encounter.map.edges.size(), 2U);
        resize(encounter, 3, 3, {});
        QVERIFY(encounter.map.edges.empty() && encounter.map.heights.empty());
    }

    void movedAndPastedHexesKeepTheirShape()
    {
        for (const GridKind kind : hexLayouts) {
            Encounter encounter = fieldOn(kind);
            buildPost(encounter, {2, 2});
            const Region region{{1, 1}, {3, 3}};
            const Shift shift(Lattice(kind), {2, 2}, {5, 5});
            Diagnostics diagnostics;
            const std::optional<Encounter> travelled =
                readEncounter(writeEncounter(copyRegion(encounter, region).piece), diagnostics);
            Encounter other = fieldOn(kind);
            paste(other, {travelled.value_or(fieldOn())}, shift(region.first));
            QVERIFY(holdsOnlyAPostAt(other, {5, 5}));
            moveRegion(encounter, region, shift);
            QVERIFY(holdsOnlyAPostAt(encounter, {5, 5}));
        }
    }

    void hexesAreNeverPushedOffTheMap()
    {
        for (const GridKind kind : hexLayouts) {
            const Encounter encounter = fieldOn(kind);
            for (const Region region : {Region{{0, 0}, {2, 8}}, Region{{0, 0}, {8, 2}}, Region{{1, 1}, {3, 3}}})
                for (const Tile to : filledTiles({{-2, -2}, {10, 10}})) {
                    const Shift shift = heldOnMap(encounter, region, {Lattice(kind), region.first, to});
                    QVERIFY(std::ranges::all_of(filledTiles(region),
                                                [&](Tile tile) { return encounter.map.contains(shift(tile)); }));
                }
        }
    }

    void roomIsCopiedAndClearedWithTheWallsRoundIt()
    {
        Encounter encounter = fieldOn();
        const Region room{{1, 1}, {2, 3}};
        setEdges(encounter, edgesRound(Lattice(), room), EdgeKind::Wall);
        const Clip clip = copyRegion(encounter, room);
        clearRegion(encounter, room);
        QVERIFY(encounter == fieldOn());
        paste(encounter, clip, {5, 5});
        QCOMPARE(encounter.map.edges.size(), 10U);
        QVERIFY(encounter.map.edges.contains({{4, 5}, {5, 5}}));
    }

    void hexesPastedOnSquaresLoseTheirSlantedEdges()
    {
        Encounter hexes = fieldOn(GridKind::HexOddRows);
        buildPost(hexes, {3, 3});
        Encounter squares = fieldOn();
        paste(squares, copyRegion(hexes, {{3, 3}, {3, 3}}), {5, 5});
        QCOMPARE(squares.map.edges.size(), 4U);
        QVERIFY(!latticeOf(squares).isHex());
    }

    void largeUnitNeedsAllOfItsSquare()
    {
        Encounter encounter = fieldOn();
        paint(encounter, {{1, 1}}, wallGlyph);
        setEdges(encounter, {{{4, 0}, {5, 0}}}, EdgeKind::Window);
        addUnit(encounter, foe("imp"), {1, 5});
        for (const Tile tile : {Tile{0, 0}, Tile{4, 0}, Tile{0, 4}, Tile{8, 3}})
            QVERIFY(!addUnit(encounter, giant(), tile));
        QVERIFY(addUnit(encounter, giant(), {5, 0}));
        QVERIFY(!addUnit(encounter, foe("imp"), {6, 1}));
        QVERIFY(canShiftUnits(encounter, {"giant"}, Tile{1, 0}) && !canShiftUnits(encounter, {"giant"}, Tile{-1, 0}));
        QCOMPARE(unitsIn(encounter, {{6, 1}, {6, 1}}), UnitIds{"giant"});
        duplicateUnits(encounter, {"giant"});
        QVERIFY(positionOf(encounter, encounter.units.back()) == (Tile{7, 0}));
    }

    void nothingIsBuiltThroughALargeUnit()
    {
        Encounter encounter = fieldOn();
        addUnit(encounter, giant(), {0, 0});
        QVERIFY(paintableTiles(encounter, {{1, 1}}, wallGlyph).empty());
        QVERIFY(drawableEdges(encounter, {{{0, 1}, {1, 1}}}, EdgeKind::Wall).empty());
        QCOMPARE(drawableEdges(encounter, {{{0, 1}, {1, 1}}}, EdgeKind::LowWall).size(), 1U);
        entriesOf(encounter, Owner::ofEntry(Catalog::Zones, {}))["start"].values = {
            {"startFor", "party"}, {"tiles", std::vector<Tile>{{1, 1}, {2, 1}}}};
        QCOMPARE(freeStartTiles(encounter).size(), 1U);
    }

    void fliersAndSwimmersMayBeginOnWater()
    {
        Encounter encounter = fieldOn();
        addWater(encounter);
        paint(encounter, {{0, 0}, {1, 0}}, '~');
        QVERIFY(!addUnit(encounter, foe("walker"), {0, 0}));
        QVERIFY(addUnit(encounter, foe("bat", {{"flies", true}}), {0, 0}));
        QVERIFY(addUnit(encounter, foe("eel", {{"movementType", "swimmer"}}), {1, 0}));
        QCOMPARE(paintableTiles(encounter, {{0, 0}}, '~').size(), 1U);
        QVERIFY(paintableTiles(encounter, {{0, 0}}, wallGlyph).empty());
    }

    void costsFollowTheirTerrain()
    {
        Encounter encounter = fieldOn();
        addWater(encounter);
        addUnit(encounter, foe("eel", {{"terrainCosts", NamedValues{{"water", 1.0}, {"floor", 3.0}}}}), {0, 0});
        const auto costs = [&] { return resolve(encounter, encounter.units.front()).mobility.terrainCosts; };
        renameEntry(encounter, Owner::ofEntry(Catalog::Terrain, "water"), "deep sea");
        QVERIFY(costs() == (NamedValues{{"deep sea", 1.0}, {"floor", 3.0}}));
        removeEntry(encounter, Owner::ofEntry(Catalog::Terrain, "deep sea"));
        QVERIFY(costs() == (NamedValues{{"floor", 3.0}}));
    }

    void newDefaultsGiveWayToARulebook()
    {
        Encounter encounter = fieldOn();
        giveNewDefaults(encounter);
        QVERIFY(resolve(encounter).rules.sight == SightRule::Mutual);
        encounter.rulebook.emplace().settings.values["rules.sight"] = "oneWay";
        yieldNewDefaults(encounter);
        giveNewDefaults(encounter);
        QVERIFY(resolve(encounter).rules.sight == SightRule::OneWay && resolve(encounter).rules.board.solidDiagonals);
    }

    void turningVisitsEachHeadingOfTheGrid()
    {
        for (const auto& [kind, count] :
             {std::pair(GridKind::Square, 4U), {GridKind::HexOddColumns, 6U}, {GridKind::HexEvenRows, 6U}}) {
            Encounter encounter = fieldOn(kind);
            addUnit(encounter, foe("imp"), {0, 0});
            std::set<Facing> seen;
            for (int turn = 0; turn < 12; ++turn) {
                turnUnits(encounter, {"imp"});
                seen.insert(resolve(encounter, encounter.units.front()).facing);
            }
            QCOMPARE(seen.size(), count);
            QCOMPARE(seen.contains(Facing::Down), kind != GridKind::HexEvenRows);
        }
    }

    void fieldsComeIntoPlayWithTheBoard()
    {
        Encounter encounter = fieldOn();
        const Owner type = Owner::ofType({});
        addWater(encounter);
        QVERIFY(shows(encounter, type, "movementType") && !shows(encounter, type, "terrainCosts"));
        QVERIFY(!shows(encounter, type, "climb") && !shows(encounter, {}, "rules.halfCover"));
        QVERIFY(!shows(encounter, type, "holdsZone"));
        buildPost(encounter, {3, 3});
        setField(encounter, {}, "rules.zonesOfControl", true);
        QVERIFY(shows(encounter, type, "climb") && shows(encounter, {}, "rules.halfCover"));
        QVERIFY(shows(encounter, type, "holdsZone") && shows(encounter, {}, "rules.vaultCost"));
        QVERIFY(!shows(encounter, {}, "rules.facing"));
        setField(encounter, {}, "rules.formulas.damage", "3 + attacker.behind");
        QVERIFY(shows(encounter, {}, "rules.facing"));
    }
};

} // namespace board_edits_test

SANDTABLE_SUITE(board_edits_test, BoardEditsTest)
#include "board_edits_test.moc"
