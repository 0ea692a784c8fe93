#pragma once

#include "core/base/described.h"
#include "core/base/ids.h"
#include "core/grid/gait.h"
#include "core/grid/lattice.h"
#include "core/grid/point.h"
#include "core/grid/terrain.h"
#include "core/grid/tile_map.h"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

namespace sandtable {

/// A tile's index in one Grid. The map has a border of wall, so every tile on it has all its neighbours.
enum class Cell : std::uint32_t { };

/// How ranges are measured under the turn clock.
SANDTABLE_ENUM(Metric, Manhattan, Chebyshev, Euclidean)

struct GridRules {
    bool diagonals = false;
    Metric metric = Metric::Manhattan;
    GridKind kind = GridKind::Square;
    bool solidDiagonals = false;
    /// Wall tiles and raised ground shield the units beside them.
    bool coverFromWalls = false;
    /// In levels.
    int wallHeight = 3;
    /// In steps of a move: for crossing a low wall, and for each level climbed.
    int vaultCost = 1;
    int climbCost = 0;
};

/// The square of cells that a unit fills, or would.
struct Footprint {
    /// Its top left.
    Cell at{};
    int size = 1;

    bool operator==(const Footprint&) const = default;
};

/// The board, as one gait finds it. With the Lattice, neighbours, distance and lines are defined here and nowhere else.
class Grid {
public:
    explicit Grid(const TileMap& map, Legend legend = {}, GridRules rules = {});

    /// The same cells, with the steps, costs and ground that a unit has when its top left is on each. Sight and cover
    /// are asked of the usual gait's.
    Grid walkedBy(const Gait& gait) const;
    /// Counts as open whatever that gait can enter.
    void admit(const Gait& gait);

    const GridRules& rules() const { return m_rules; }
    Lattice lattice() const { return Lattice(m_rules.kind); }
    /// The side of the gait's footprint.
    int walkerSize() const { return m_gait.size; }
    int width() const { return m_width; }
    int height() const { return m_height; }
    /// The size of a table indexed by Cell.
    std::size_t cellCount() const { return m_cells.size(); }
    /// The cells that some unit could be on, by y and then x.
    std::vector<Cell> openCells() const;

    bool contains(Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < m_width && tile.y < m_height; }
    Cell cellAt(Tile tile) const { return static_cast<Cell>((tile.y + 1) * stride() + tile.x + 1); }
    Tile tileAt(Cell cell) const { return {info(cell).x, info(cell).y}; }

    bool blocksMovement(Cell cell) const { return info(cell).blocksMovement; }
    bool blocksSight(Cell cell) const { return info(cell).blocksSight; }
    int moveCost(Cell cell) const { return info(cell).moveCost; }
    /// With any vault or climb.
    int stepCost(Cell from, Cell to) const { return moveCost(to) + (m_hasRelief ? tollOfStep(from, to) : 0); }
    /// Taken on entering.
    int harmAt(Cell cell) const { return m_gait.flies ? 0 : terrainAt(cell).damage; }
    int heightAt(Cell cell) const { return m_reliefs.empty() ? 0 : m_reliefs[indexOf(cell)].height; }
    /// The highest of its cells'.
    int heightOf(Footprint print) const { return print.size == 1 ? heightAt(print.at) : heightOfLarge(print); }
    /// `side` is a place in the lattice's sides.
    std::optional<EdgeKind> edgeAt(Cell cell, std::size_t side) const
    {
        return m_reliefs.empty() ? std::nullopt : m_reliefs[indexOf(cell)].edges[side];
    }
    /// Empty too for cells that share no side.
    std::optional<EdgeKind> edgeBetween(Cell one, Cell other) const;
    const Terrain& terrainAt(Cell cell) const { return m_legend.all()[info(cell).terrain]; }
    const Legend& legend() const { return m_legend; }
    /// `terrain` is a place in the legend.
    void repaint(Cell cell, std::size_t terrain);
    std::size_t terrainIndexAt(Cell cell) const { return info(cell).terrain; }
    bool hasDiagonals() const { return m_rules.diagonals; }
    /// Whether it has heights or edges.
    bool hasRelief() const { return m_hasRelief; }
    /// Whether it has squares and no relief, and the gait fills one tile: walls are then all that stop a step.
    bool isFlatAndSquare() const { return m_reliefs.empty(); }
    /// Whether anything could shield a unit from one side.
    bool hasCover() const { return m_hasCover; }
    /// Whether every step of a move goes straight from square to square, costs 1 and does no harm.
    bool isPlain() const { return m_isPlain; }
    /// Whether any of the user's own terrain is on the map.
    bool hasOwnTerrain() const { return m_hasOwnTerrain; }
    /// The most that one step of a move can change a distance.
    int spanOfAStep() const { return m_rules.diagonals && m_rules.metric != Metric::Chebyshev ? 2 : 1; }

    /// `step` is a place in the lattice's sides and corners, and the cell is on the map.
    Cell beside(Cell cell, std::size_t step) const
    {
        return shifted(cell, m_offsets[lattice().isShifted(tileAt(cell)) ? 1 : 0][step]);
    }
    /// `way` is one of the lattice's steps.
    Cell moved(Cell cell, Tile way) const { return cellAt(lattice().moved(tileAt(cell), way)); }
    Tile wayBetween(Cell from, Cell to) const { return lattice().wayBetween(tileAt(from), tileAt(to)); }
    /// From middle to middle, and twice as long, so that it is whole.
    Tile wayBetween(Footprint from, Footprint to) const
    {
        const Tile way = wayBetween(from.at, to.at);
        return way + way + Tile{to.size - from.size, to.size - from.size};
    }

    /// Those on the map, by y and then x.
    template <typename Visit>
    void forEachCellOf(Footprint print, Visit visit) const
    {
        const Tile corner = tileAt(print.at);
        for (int y = std::max(0, corner.y); y < std::min(m_height, corner.y + print.size); ++y)
            for (int x = std::max(0, corner.x); x < std::min(m_width, corner.x + print.size); ++x)
                visit(cellAt({x, y}));
    }
    bool isUnder(Footprint print, Cell cell) const { return nearestOf(print, cell) == cell; }
    bool overlap(Footprint one, Footprint other) const { return isUnder(other, nearestOf(one, other.at)); }
    /// The footprint's cell that is nearest to that one.
    Cell nearestOf(Footprint print, Cell cell) const
    {
        if (print.size == 1) [[likely]]
            return print.at;
        const Tile corner = tileAt(print.at);
        return cellAt({std::clamp<int>(info(cell).x, corner.x, corner.x + print.size - 1),
                       std::clamp<int>(info(cell).y, corner.y, corner.y + print.size - 1)});
    }
    /// A cell of each, as near to each other as any.
    std::pair<Cell, Cell> nearestPair(Footprint one, Footprint other) const
    {
        const Cell ofOne = nearestOf(one, other.at);
        return {ofOne, nearestOf(other, ofOne)};
    }
    /// Whether a step from one could enter the other, were it not for height: no wall or window is between them.
    bool touch(Footprint one, Footprint other) const;

    /// On squares: up, down, left, right.
    std::array<Cell, 4> neighbours(Cell cell) const
    {
        return {shifted(cell, -stride()), shifted(cell, stride()), shifted(cell, -1), shifted(cell, 1)};
    }

    /// On squares: gives `use` the function from tiles across and down to a distance, so a loop need choose it only
    /// once.
    template <typename Use>
    [[gnu::always_inline]] auto withMetric(Use use) const
    {
        if (m_isManhattan) [[likely]]
            return use([](int across, int down) { return across + down; });
        if (m_rules.metric == Metric::Chebyshev)
            return use([](int across, int down) { return across < down ? down : across; });
        return use([](int across, int down) { return roundedRootOf(across * across + down * down); });
    }
    int distance(Cell from, Cell to) const
    {
        if (!m_isManhattan && lattice().isHex())
            return lattice().stepsAlong(wayBetween(from, to));
        const int across = std::abs(info(from).x - info(to).x);
        const int down = std::abs(info(from).y - info(to).y);
        return withMetric([=](auto metric) { return metric(across, down); });
    }
    /// Between their nearest cells.
    int distance(Footprint from, Footprint to) const
    {
        return from.size + to.size == 2 ? distance(from.at, to.at) : distanceOfLarge(from, to);
    }

    /// Calls `visit(cell, length)` for each step that the gait can take, with a square's diagonals unless they cut a
    /// corner.
    template <typename Visit>
    void forEachFreeStep(Cell cell, Visit visit) const
    {
        if (!isFlatAndSquare()) [[unlikely]] {
            for (unsigned exits = m_reliefs[indexOf(cell)].exits; exits != 0; exits &= exits - 1) {
                const auto step = static_cast<std::size_t>(std::countr_zero(exits));
                visit(beside(cell, step), step < m_sideCount ? stepsPerTile : stepsPerDiagonal);
            }
            return;
        }
        for (const Cell next : neighbours(cell))
            if (!blocksMovement(next))
                visit(next, stepsPerTile);
        for (const int down : {-stride(), stride()})
            for (const int across : {-1, 1})
                if (!blocksMovement(shifted(cell, down)) && !blocksMovement(shifted(cell, across))
                    && !blocksMovement(shifted(cell, down + across)))
                    visit(shifted(cell, down + across), stepsPerDiagonal);
    }

    /// The same steps as the turn clock allows them: `visit(cell)`, with diagonals only if the rules have them.
    template <typename Visit>
    void forEachStep(Cell cell, Visit visit) const
    {
        forEachFreeStep(cell, [&](Cell next, int length) {
            if (m_rules.diagonals || length == stepsPerTile)
                visit(next);
        });
    }

    /// The open cells from which such a step leads to this one. A drop may be one way.
    template <typename Visit>
    void forEachStepInto(Cell cell, Visit visit) const
    {
        if (isFlatAndSquare()) {
            forEachStep(cell, visit);
            return;
        }
        for (std::size_t step = 0; step < (m_rules.diagonals ? mostSteps : m_sideCount); ++step)
            if (const Cell from = beside(cell, step);
                !blocksMovement(from) && (m_reliefs[indexOf(from)].exits >> (step ^ 1U) & 1U) != 0)
                visit(from);
    }

    /// Whether a push can take a unit one step, `way`: down any drop, but not up, nor over a low wall.
    bool canBeShoved(Cell from, Tile way) const;

    /// The length of the shortest walk with diagonals, were there no walls.
    int freeDistance(Cell from, Cell to) const
    {
        if (lattice().isHex()) [[unlikely]]
            return distance(from, to) * stepsPerTile;
        const int across = std::abs(info(from).x - info(to).x);
        const int down = std::abs(info(from).y - info(to).y);
        return std::min(across, down) * stepsPerDiagonal + std::abs(across - down) * stepsPerTile;
    }

    /// The cells that some unit could be on in a square round one, by y and then x.
    template <typename Visit>
    void forEachOpenCellAround(Cell centre, int radius, Visit visit) const
    {
        const Tile middle = tileAt(centre);
        for (int y = std::max(0, middle.y - radius); y <= std::min(m_height - 1, middle.y + radius); ++y)
            for (int x = std::max(0, middle.x - radius); x <= std::min(m_width - 1, middle.x + radius); ++x)
                if (const Cell cell = cellAt({x, y}); isOpen(cell))
                    visit(cell);
    }
    std::vector<Cell> openCellsAround(Cell centre, int radius) const;

    /// Orders cells by x and then y.
    int scanRank(Cell cell) const { return info(cell).x * m_height + info(cell).y; }

    /// On squares: the first cell strictly between the ends, walking from `from`, that passes the test. It is the
    /// lattice's line, only quicker.
    template <typename Test>
    std::optional<Cell> findOnLine(Cell from, Cell to, Test test) const
    {
        const int dx = info(to).x - info(from).x;
        const int dy = info(to).y - info(from).y;
        const int longer = std::max(std::abs(dx), std::abs(dy));
        const int shorter = std::min(std::abs(dx), std::abs(dy));
        int along = dx > 0 ? 1 : -1;
        int across = dy > 0 ? stride() : -stride();
        if (std::abs(dx) < std::abs(dy))
            std::swap(along, across);
        // Tile i is floor((2im + n - 1) / 2n) steps across; the remainder is carried to avoid the division.
        int remainder = longer - 1;
        Cell cell = from;
        for (int i = 1; i < longer; ++i) {
            cell = shifted(cell, along);
            remainder += 2 * shorter;
            if (remainder >= 2 * longer) {
                remainder -= 2 * longer;
                cell = shifted(cell, across);
            }
            if (test(cell))
                return cell;
        }
        return std::nullopt;
    }

    std::vector<Cell> cellsBetween(Cell from, Cell to, Lean lean = Lean::One) const;

private:
    struct CellInfo {
        std::int16_t x;
        std::int16_t y;
        bool blocksMovement;
        bool blocksSight;
        std::uint8_t moveCost;
        /// Its place in the legend.
        std::uint8_t terrain;
    };

    static constexpr std::size_t mostSteps = 8;

    struct Relief {
        std::uint8_t height = 0;
        /// A bit for each of the lattice's steps that the gait can take from here.
        std::uint8_t exits = 0;
        std::array<std::optional<EdgeKind>, 6> edges = {};
    };

    /// Quicker than std::lround, and the same, since no such root ends in a half.
    static int roundedRootOf(int square) { return (static_cast<int>(2 * std::sqrt(square)) + 1) / 2; }
    int heightOfLarge(Footprint print) const;
    int distanceOfLarge(Footprint from, Footprint to) const;
    void layRelief(const TileMap& map);
    void setTerrain(Cell cell, std::size_t terrain);
    void fitFootprint(const Grid& usual, Cell cell);
    void findExits(Cell cell);
    void findAllExits();
    bool isOpenAcross(Cell from, std::size_t side) const;
    bool isOpenRoundCorner(Cell from, Tile way) const;
    int tollOfStep(Cell from, Cell to) const;
    /// The cell is on the map.
    bool isOpen(Cell cell) const { return !blocksMovement(cell) || m_admitted[info(cell).terrain]; }
    static Cell shifted(Cell cell, int offset) { return static_cast<Cell>(static_cast<int>(cell) + offset); }
    int stride() const { return m_width + 2; }
    const CellInfo& info(Cell cell) const { return m_cells[indexOf(cell)]; }

    int m_width;
    int m_height;
    GridRules m_rules;
    bool m_isManhattan;
    bool m_isPlain;
    bool m_hasOwnTerrain = false;
    bool m_hasRelief = false;
    bool m_hasCover = false;
    std::size_t m_sideCount;
    Legend m_legend;
    Gait m_gait;
    std::vector<CellInfo> m_cells;
    /// By Cell; empty where it is flat and square.
    std::vector<Relief> m_reliefs;
    /// From a cell to the next, by whether it is shifted and then by step.
    std::array<std::array<int, mostSteps>, 2> m_offsets{};
    /// By place in the legend.
    std::bitset<256> m_admitted;
};

} // namespace sandtable
