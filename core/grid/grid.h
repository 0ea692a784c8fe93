#pragma once

#include "core/base/described.h"
#include "core/base/ids.h"
#include "core/grid/point.h"
#include "core/grid/terrain.h"
#include "core/grid/tile_map.h"

#include <algorithm>
#include <array>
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
};

/// The shape of the board. Neighbours, distance and lines are defined here and nowhere else.
class Grid {
public:
    explicit Grid(const TileMap& map, Legend legend = {}, GridRules rules = {});

    int width() const { return m_width; }
    int height() const { return m_height; }
    /// The size of a table indexed by Cell.
    std::size_t cellCount() const { return m_cells.size(); }
    /// The cells that are not walls, by y and then x.
    std::vector<Cell> openCells() const;

    bool contains(Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < m_width && tile.y < m_height; }
    Cell cellAt(Tile tile) const { return static_cast<Cell>((tile.y + 1) * stride() + tile.x + 1); }
    Tile tileAt(Cell cell) const { return {info(cell).x, info(cell).y}; }

    bool blocksMovement(Cell cell) const { return info(cell).blocksMovement; }
    bool blocksSight(Cell cell) const { return info(cell).blocksSight; }
    int moveCost(Cell cell) const { return info(cell).moveCost; }
    const Terrain& terrainAt(Cell cell) const { return m_legend.all()[info(cell).terrain]; }
    const Legend& legend() const { return m_legend; }
    /// `terrain` is a place in the legend.
    void repaint(Cell cell, std::size_t terrain);
    std::size_t terrainIndexAt(Cell cell) const { return info(cell).terrain; }
    bool hasDiagonals() const { return m_rules.diagonals; }
    /// Whether every step of a move goes straight, costs 1 and does no harm.
    bool isPlain() const { return m_isPlain; }
    /// Whether any of the user's own terrain is on the map.
    bool hasOwnTerrain() const { return m_hasOwnTerrain; }
    /// The most that one step of a move can change a distance.
    int spanOfAStep() const { return m_rules.diagonals && m_rules.metric != Metric::Chebyshev ? 2 : 1; }

    /// Up, down, left, right.
    std::array<Cell, 4> neighbours(Cell cell) const
    {
        return {shifted(cell, -stride()), shifted(cell, stride()), shifted(cell, -1), shifted(cell, 1)};
    }

    int distance(Cell from, Cell to) const
    {
        const int across = std::abs(info(from).x - info(to).x);
        const int down = std::abs(info(from).y - info(to).y);
        if (m_rules.metric == Metric::Manhattan) [[likely]]
            return across + down;
        return m_rules.metric == Metric::Chebyshev
            ? std::max(across, down)
            : static_cast<int>(std::lround(std::sqrt(across * across + down * down)));
    }

    /// Calls `visit(cell, length)` for each of the eight steps that enters no wall and cuts no wall's corner.
    template <typename Visit>
    void forEachFreeStep(Cell cell, Visit visit) const
    {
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

    /// The length of the shortest walk with diagonals, were there no walls.
    int freeDistance(Cell from, Cell to) const
    {
        const int across = std::abs(info(from).x - info(to).x);
        const int down = std::abs(info(from).y - info(to).y);
        return std::min(across, down) * stepsPerDiagonal + std::abs(across - down) * stepsPerTile;
    }

    /// The cells that are not walls in a square round one, by y and then x.
    template <typename Visit>
    void forEachOpenCellAround(Cell centre, int radius, Visit visit) const
    {
        const Tile middle = tileAt(centre);
        for (int y = std::max(0, middle.y - radius); y <= std::min(m_height - 1, middle.y + radius); ++y)
            for (int x = std::max(0, middle.x - radius); x <= std::min(m_width - 1, middle.x + radius); ++x)
                if (const Cell cell = cellAt({x, y}); !blocksMovement(cell))
                    visit(cell);
    }
    std::vector<Cell> openCellsAround(Cell centre, int radius) const;

    /// Orders cells by x and then y.
    int scanRank(Cell cell) const { return info(cell).x * m_height + info(cell).y; }

    /// The first cell strictly between the ends, walking from `from`, that passes the test.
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

    std::vector<Cell> cellsBetween(Cell from, Cell to) const;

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

    static Cell shifted(Cell cell, int offset) { return static_cast<Cell>(static_cast<int>(cell) + offset); }
    int stride() const { return m_width + 2; }
    const CellInfo& info(Cell cell) const { return m_cells[indexOf(cell)]; }

    int m_width;
    int m_height;
    GridRules m_rules;
    bool m_isPlain;
    bool m_hasOwnTerrain = false;
    Legend m_legend;
    std::vector<CellInfo> m_cells;
};

} // namespace sandtable
