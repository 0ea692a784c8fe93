#pragma once

#include "core/grid/grid.h"

// What stands in the way of a line, on any board.
namespace sandtable {

struct Obstacle {
    enum class Kind : std::uint8_t {
        /// What is on the cell: its terrain, or a unit.
        Filling,
        /// The ground itself is too high.
        Height,
        /// Between the cell and `other`.
        Edge,
        /// The cell and `other` meet at a corner, and the line would slip between them.
        Diagonal
    };

    Kind kind = Kind::Filling;
    Cell cell{};
    Cell other{};
};

/// In half levels above the ground. An eye is at 2, so on level ground whatever has any height is in the way.
constexpr int statureOf(int levels)
{
    return 2 * levels + 1;
}

inline int statureOfTerrain(const Grid& grid, Cell cell)
{
    const int tall = grid.terrainAt(cell).tall;
    return statureOf(tall > 0 ? tall : grid.rules().wallHeight);
}

/// Follows a line from eye to eye. `terrainAt(cell)` gives the stature of terrain that stops it, or 0, and
/// `unitAt(cell)` the same of a unit.
template <typename TerrainAt, typename UnitAt>
class LineTracer {
public:
    LineTracer(const Grid& grid, Cell from, Cell to, TerrainAt terrainAt, UnitAt unitAt)
        : m_grid(grid)
        , m_from(from)
        , m_to(to)
        , m_length(grid.lattice().lineLength(grid.tileAt(from), grid.tileAt(to)))
        , m_terrainAt(terrainAt)
        , m_unitAt(unitAt)
    {
    }

    /// Shows `isEnough` each obstacle, nearest first, until it gives true. Gives whether it did.
    template <typename Visit>
    bool trace(Lean lean, Visit isEnough) const
    {
        const Lattice lattice = m_grid.lattice();
        Cell last = m_from;
        for (int index = 1; index <= m_length; ++index) {
            const Cell cell = m_grid.cellAt(lattice.onLine(m_grid.tileAt(m_from), m_grid.tileAt(m_to), index, lean));
            if (const std::optional<Obstacle> met = obstacleBetween(last, cell, 2 * index - 1); met && isEnough(*met))
                return true;
            if (const std::optional<Obstacle> met = index < m_length ? obstacleOn(cell, 2 * index) : std::nullopt;
                met && isEnough(*met))
                return true;
            last = cell;
        }
        return false;
    }

    bool isClear(Lean lean) const
    {
        return !trace(lean, [](const Obstacle& /*met*/) { return true; });
    }

    /// On hexes a line that runs between two tiles always has the choice of them.
    bool isClearEitherWay(bool isMutual) const
    {
        return isClear(Lean::One) || ((isMutual || m_grid.lattice().isHex()) && isClear(Lean::Other));
    }

private:
    // `top` is in half levels, and `halves` in half tiles along the line.
    bool isAbove(int top, int halves) const
    {
        return top * m_length
            > (m_grid.heightAt(m_from) + 1) * (2 * m_length - halves) + (m_grid.heightAt(m_to) + 1) * halves;
    }

    bool isFilled(Cell cell, int stature, int halves) const
    {
        return stature > 0 && isAbove(2 * m_grid.heightAt(cell) + stature, halves);
    }

    std::optional<Obstacle> obstacleOn(Cell cell, int halves) const
    {
        if (m_grid.hasRelief() && isAbove(2 * m_grid.heightAt(cell), halves))
            return Obstacle{Obstacle::Kind::Height, cell};
        if (isFilled(cell, std::max(m_terrainAt(cell), m_unitAt(cell)), halves))
            return Obstacle{Obstacle::Kind::Filling, cell};
        return std::nullopt;
    }

    std::optional<Obstacle> edgeBetween(Cell one, Cell other, int halves) const
    {
        // Only a cell of the map has edges.
        const auto edge = m_grid.contains(m_grid.tileAt(one)) ? m_grid.edgeBetween(one, other) : std::nullopt;
        const bool isShut = edge == EdgeKind::Door && one != m_from && one != m_to && other != m_from && other != m_to;
        const int foot = 2 * std::max(m_grid.heightAt(one), m_grid.heightAt(other));
        if ((edge == EdgeKind::Wall || isShut) && isAbove(foot + statureOf(m_grid.rules().wallHeight), halves))
            return Obstacle{Obstacle::Kind::Edge, one, other};
        return std::nullopt;
    }

    // A diagonal passes a corner, and needs one side of it open.
    std::optional<Obstacle> obstacleBetween(Cell one, Cell other, int halves) const
    {
        const Tile way = m_grid.wayBetween(one, other);
        if (m_grid.lattice().isHex() || way.x == 0 || way.y == 0)
            return m_grid.hasRelief() ? edgeBetween(one, other, halves) : std::nullopt;
        const std::array corners{m_grid.moved(one, {way.x, 0}), m_grid.moved(one, {0, way.y})};
        std::optional<Obstacle> edge;
        for (const Cell corner : corners) {
            std::optional<Obstacle> met = edgeBetween(one, corner, halves);
            met = met ? met : edgeBetween(corner, other, halves);
            if (!met && !isFilled(corner, m_terrainAt(corner), halves) && !isAbove(2 * m_grid.heightAt(corner), halves))
                return std::nullopt;
            edge = edge ? edge : met;
        }
        if (edge || !m_grid.rules().solidDiagonals)
            return edge;
        return Obstacle{Obstacle::Kind::Diagonal, corners.front(), corners.back()};
    }

    const Grid& m_grid;
    Cell m_from;
    Cell m_to;
    int m_length;
    TerrainAt m_terrainAt;
    UnitAt m_unitAt;
};

inline constexpr auto noUnitAt = [](Cell /*cell*/) { return 0; };

/// Whether `Grid::findOnLine` finds all that could be in the way.
inline bool hasPlainLines(const Grid& grid)
{
    return grid.isFlatAndSquare() && !grid.rules().solidDiagonals;
}

} // namespace sandtable
