#include "core/battle/legal_orders.h"
#include "core/grid/shapes.h"
#include "core/model/board.h"
#include "core/players/ai.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/actions/threat.h"
#include "tests/support/checks.h"
#include "tests/support/consistency.h"
#include "tests/support/mixed_play.h"
#include "tests/support/mixer.h"
#include "tests/support/suites.h"

#include <set>

namespace random_positions_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string firstBoardFailure(int seeds, const std::function<void(std::uint64_t)>& check)
{
    return firstFailure(seeds, [&](std::uint64_t seed) {
        if (seed >= firstBoardSeed)
            check(seed);
    });
}

std::vector<Tile> allTilesOf(const Grid& grid)
{
    return filledTiles({{}, {grid.width() - 1, grid.height() - 1}});
}

// Left for right, or top for bottom.
struct Mirror {
    const TileMap& map;
    bool isAcross;

    Tile of(Tile tile, int size = 1) const
    {
        return isAcross ? Tile{map.width() - size - tile.x, tile.y} : Tile{tile.x, map.height() - size - tile.y};
    }

    // A mirror along the shifted axis turns the shift round, which is to shift the other ranks instead. One across it
    // renumbers the ranks.
    GridKind of(GridKind kind) const
    {
        const Lattice lattice(kind);
        const bool swaps =
            lattice.shiftsColumns() == isAcross ? (isAcross ? map.width() : map.height()) % 2 == 0 : true;
        constexpr std::array others{GridKind::Square, GridKind::HexEvenColumns, GridKind::HexOddColumns,
                                    GridKind::HexEvenRows, GridKind::HexOddRows};
        return swaps ? others[indexOf(kind)] : kind;
    }

    Encounter of(const Encounter& encounter) const
    {
        Encounter image = encounter;
        image.settings.values["map.grid"] = nameOf(of(latticeOf(encounter).kind()));
        image.map.edges.clear();
        for (const Tile tile : filledTiles({{}, {map.width() - 1, map.height() - 1}})) {
            image.map.glyphAt(of(tile)) = map.glyphAt(tile);
            image.map.setLevel(of(tile), map.levelAt(tile));
        }
        for (const auto& [edge, kind] : map.edges)
            image.map.edges[Edge::between(of(edge.first), of(edge.second))] = kind;
        for (UnitEntry& unit : image.units) {
            Value& at = unit.settings.values.at("at");
            at = of(std::get<Tile>(at), sizeOf(encounter, unit));
        }
        return image;
    }
};

// Without what names tiles, or would keep a unit in one.
Encounter bareBoardOf(std::uint64_t seed)
{
    Encounter encounter = Mixer(seed).scenario(ClockKind::Turns)->source();
    encounter.settings.values["rules.sight"] = std::string("mutual");
    for (UnitEntry& unit : encounter.units)
        for (const char* key : {"patrol", "staysInRoom", "story.file", "story.choices"})
            unit.settings.values.erase(key);
    return encounter;
}

std::map<Tile, int> movesLeftOf(const Battle& battle, UnitId unit)
{
    std::map<Tile, int> moves;
    const Reach& reach = battle.reach(unit);
    for (std::size_t place = 0; const int left : reach.movesLeft())
        moves[battle.world().grid().tileAt(reach.destinations()[place++])] = left;
    return moves;
}

void checkMirrored(const Battle& battle, const Battle& image, const Mirror& mirror, UnitId unit)
{
    const World& world = battle.world();
    const World& other = image.world();
    std::map<Tile, int> moves;
    for (const auto& [tile, left] : movesLeftOf(battle, unit))
        moves[mirror.of(tile, world.sizeOf(unit))] = left;
    insist(moves == movesLeftOf(image, unit), "reach and moves left are mirrored");
    for (const Tile tile : allTilesOf(world.grid())) {
        const SightLine line = traceSight(world, world.cellOf(unit), world.grid().cellAt(tile));
        const SightLine twin = traceSight(other, other.cellOf(unit), other.grid().cellAt(mirror.of(tile)));
        insist(line.clear == twin.clear, "mutual sight is mirrored");
        insist(line.clear == line.returnClear || world.rules().board.sightBlockers == SightBlockers::Opponents,
               "mutual sight is the same both ways");
        insist(line.shield.cover == twin.shield.cover && line.above == twin.above, "cover and height are mirrored");
    }
}

void checkOverlaysAgainstTheGate(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    const Grid& grid = world.grid();
    const bool mayMove = !checkCosts(world, unit, world.arsenal().moveCosts);
    const std::vector<Cell> seen = visibleCells(world, world.cellOf(unit));
    for (const Tile tile : allTilesOf(grid)) {
        const Cell cell = grid.cellAt(tile);
        const bool isInReach = battle.reach(unit).contains(cell);
        insist(!mayMove || isInReach == !battle.check(Move{unit, tile}), "reach is where a move is accepted");
        const SightLine line = traceSight(world, world.cellOf(unit), cell);
        insist(line.clear == canSee(world, world.cellOf(unit), cell), "the pane's line agrees with sight");
        insist(line.clear || !line.blockers.empty(), "a line that is blocked names what blocks it");
        if (world.occupant(cell).value_or(unit) != unit)
            insist(line.clear == (std::ranges::count(seen, cell) > 0), "the sight overlay shows whoever is seen");
    }
    const std::vector<Cell> inRange = cellsInRange(world, unit, world.cellOf(unit));
    for (const UnitId target : world.scenario().unitIds()) {
        const std::optional<Refusal> refusal = battle.check(Attack{unit, target});
        const bool isOfAim = refusal == Refusal::TooFar || refusal == Refusal::TooNear || refusal == Refusal::TooHigh
            || refusal == Refusal::NoLineOfSight;
        if (world.scenario().unit(unit).weapons.size() == 1 && (!refusal || isOfAim))
            grid.forEachCellOf(world.footprintOf(target), [&](Cell cell) {
                insist(!refusal == (std::ranges::count(inRange, cell) > 0), "range is where an attack is accepted");
            });
    }
}

void checkThreatsCoverTheAttacks(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    for (const Command& order : legalOrders(battle)) {
        const Attack* attack = std::get_if<Attack>(&order);
        if (attack != nullptr && world.sideOf(attack->target) != world.sideOf(unit) && !world.scenario().hasMechanics())
            insist(
                std::ranges::count(threatenedCells(world, world.sideOf(attack->target)), world.cellOf(attack->target))
                    > 0,
                "whoever can be struck is on a threatened tile");
    }
}

} // namespace

class RandomPositionsTest : public QObject {
    Q_OBJECT

private slots:
    void mirroringABoardMirrorsReachSightAndCover();
    void overlaysPlayersAndTheGateAgree();
    void everyKindOfBoardIsTried();
    void aHexLineGoesFromSideToSideAndBackTheSameWay();
};

void RandomPositionsTest::mirroringABoardMirrorsReachSightAndCover()
{
    const auto check = [](std::uint64_t seed) {
        const Encounter encounter = bareBoardOf(seed);
        const ScenarioPtr scenario = compiled(encounter);
        const Battle battle(*scenario, World(*scenario, {}).state());
        for (const bool isAcross : {true, false}) {
            const Mirror mirror{encounter.map, isAcross};
            const ScenarioPtr mirrored = compiled(mirror.of(encounter));
            const Battle image(*mirrored, World(*mirrored, {}).state());
            for (const UnitId unit : scenario->unitIds())
                if (battle.world().isStanding(unit))
                    checkMirrored(battle, image, mirror, unit);
        }
    };
    QCOMPARE(firstBoardFailure(300, check), "");
}

// playMixed itself insists that the gate accepts every order of a player's.
void RandomPositionsTest::overlaysPlayersAndTheGateAgree()
{
    const auto watch = [](const Timeline& timeline, const State&, const Command&, std::optional<Refusal> refusal) {
        const std::optional<UnitId> unit = timeline.head().activeUnit();
        if (refusal || !unit || timeline.head().isOver() || timeline.entries().size() % 8 != 1)
            return;
        checkOverlaysAgainstTheGate(timeline.head(), *unit);
        checkThreatsCoverTheAttacks(timeline.head(), *unit);
    };
    QCOMPARE(firstBoardFailure(300, [&](std::uint64_t seed) { playMixed(seed, watch); }), "");
}

void RandomPositionsTest::everyKindOfBoardIsTried()
{
    std::map<std::string, int> counts;
    for (std::uint64_t seed = firstBoardSeed; seed < firstBoardSeed + 150; ++seed) {
        const ScenarioPtr scenario = Mixer(seed).scenario(ClockKind::Turns);
        ++counts[nameOf(scenario->grid().lattice().kind())];
        counts["heights"] += scenario->source().map.heights.empty() ? 0 : 1;
        counts["edges"] += scenario->source().map.edges.empty() ? 0 : 1;
        counts["large"] += scenario->hasLargeUnits() ? 1 : 0;
    }
    QCOMPARE(counts.size(), 8U);
    for (const auto& [kind, count] : counts)
        QVERIFY2(count >= 10, kind.c_str());
}

void RandomPositionsTest::aHexLineGoesFromSideToSideAndBackTheSameWay()
{
    for (const GridKind kind :
         {GridKind::HexOddColumns, GridKind::HexEvenColumns, GridKind::HexOddRows, GridKind::HexEvenRows}) {
        const Lattice lattice(kind);
        for (const Tile from : filledTiles({{-1, -1}, {0, 0}})) {
            for (const Tile to : filledTiles({{-7, -7}, {7, 7}})) {
                const int length = lattice.lineLength(from, to);
                for (int index = 1; index <= length; ++index) {
                    const Tile tile = lattice.onLine(from, to, index, Lean::One);
                    QVERIFY(lattice.sideBetween(lattice.onLine(from, to, index - 1, Lean::One), tile));
                    QCOMPARE(lattice.onLine(to, from, length - index, Lean::Other), tile);
                    QCOMPARE(tile == to, index == length);
                }
            }
        }
    }
}

} // namespace random_positions_test

SANDTABLE_SUITE(random_positions_test, RandomPositionsTest)
#include "random_positions_test.moc"
