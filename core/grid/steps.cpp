#include "core/grid/grid.h"

// The part of Grid that says which steps a gait can take.
namespace sandtable {
namespace {

bool barsSteps(std::optional<EdgeKind> edge)
{
    return edge == EdgeKind::Wall || edge == EdgeKind::Window;
}

} // namespace

Grid Grid::walkedBy(const Gait& gait) const
{
    Grid walked = *this;
    walked.m_gait = gait;
    walked.m_admitted.reset();
    for (std::size_t index = 0; index < m_cells.size(); ++index)
        walked.setTerrain(static_cast<Cell>(index), m_cells[index].terrain);
    if (gait.size > 1) {
        const Grid small = walked;
        walked.m_reliefs.assign(m_cells.size(), {});
        for (std::size_t index = 0; index < m_cells.size(); ++index)
            walked.fitFootprint(small, static_cast<Cell>(index));
    }
    if (!walked.isFlatAndSquare())
        walked.findAllExits();
    return walked;
}

// It pays for the dearest of its tiles, and stands on the highest and the most harmful. Any edge that it crosses is
// under it on the way, so its cells need none of their own.
void Grid::fitFootprint(const Grid& usual, Cell cell)
{
    CellInfo& fitted = m_cells[indexOf(cell)];
    const Footprint print{cell, m_gait.size};
    const Tile last = tileAt(cell) + Tile{print.size - 1, print.size - 1};
    fitted.blocksMovement = fitted.blocksMovement || !contains(last);
    if (!contains(tileAt(cell)) || !contains(last))
        return;
    const auto gravityOf = [&](std::size_t terrain) { return std::pair(m_legend.all()[terrain].damage, terrain); };
    const int top = usual.heightOf(print);
    bool vaults = false;
    forEachCellOf(print, [&](Cell under) {
        fitted.blocksMovement = fitted.blocksMovement || usual.blocksMovement(under)
            || (!m_gait.flies && top - usual.heightAt(under) > std::max(m_gait.climb, m_gait.jump));
        fitted.moveCost = std::max(fitted.moveCost, usual.info(under).moveCost);
        if (gravityOf(usual.terrainIndexAt(under)) > gravityOf(fitted.terrain))
            fitted.terrain = usual.info(under).terrain;
        for (std::size_t side = 0; side < m_sideCount; ++side) {
            const auto edge = isUnder(print, beside(under, side)) ? usual.edgeAt(under, side) : std::nullopt;
            fitted.blocksMovement = fitted.blocksMovement || barsSteps(edge);
            vaults = vaults || (edge == EdgeKind::LowWall && !m_gait.flies);
        }
    });
    fitted.blocksMovement = fitted.blocksMovement || (vaults && m_rules.vaultCost >= impassable);
    fitted.moveCost = static_cast<std::uint8_t>(fitted.moveCost + (vaults ? m_rules.vaultCost : 0));
    m_reliefs[indexOf(cell)].height = static_cast<std::uint8_t>(top);
}

void Grid::findAllExits()
{
    m_isPlain = false;
    for (std::size_t index = 0; index < m_cells.size(); ++index)
        findExits(static_cast<Cell>(index));
}

void Grid::findExits(Cell cell)
{
    if (!contains(tileAt(cell)))
        return;
    unsigned exits = 0;
    for (std::size_t step = 0; const Tile way : lattice().sidesAndCorners()) {
        const int rise = heightAt(beside(cell, step)) - heightAt(cell);
        if ((m_gait.flies || (rise <= m_gait.climb && -rise <= m_gait.jump))
            && (step < m_sideCount ? isOpenAcross(cell, step) : isOpenRoundCorner(cell, way)))
            exits |= 1U << step;
        ++step;
    }
    m_reliefs[indexOf(cell)].exits = static_cast<std::uint8_t>(exits);
}

bool Grid::isOpenAcross(Cell from, std::size_t side) const
{
    const std::optional<EdgeKind> edge = edgeAt(from, side);
    return !blocksMovement(beside(from, side)) && !barsSteps(edge)
        && (edge != EdgeKind::LowWall || m_gait.flies || m_rules.vaultCost < impassable);
}

// Neither tile at the corner is a wall or stands above both ends, and no edge meets there.
bool Grid::isOpenRoundCorner(Cell from, Tile way) const
{
    const Cell to = moved(from, way);
    const auto isClear = [&](Cell corner) {
        return !blocksMovement(corner) && !edgeBetween(from, corner) && !edgeBetween(corner, to)
            && (m_gait.flies || heightAt(corner) <= std::max(heightAt(from), heightAt(to)));
    };
    return !blocksMovement(to) && isClear(moved(from, {way.x, 0})) && isClear(moved(from, {0, way.y}));
}

int Grid::tollOfStep(Cell from, Cell to) const
{
    if (m_gait.flies)
        return 0;
    return m_rules.climbCost * std::max(0, heightAt(to) - heightAt(from))
        + (edgeBetween(from, to) == EdgeKind::LowWall ? m_rules.vaultCost : 0);
}

bool Grid::canBeShoved(Cell from, Tile way) const
{
    const Cell to = moved(from, way);
    if (!m_gait.flies && heightAt(to) > heightAt(from))
        return false;
    if (!lattice().isHex() && way.x != 0 && way.y != 0)
        return isOpenRoundCorner(from, way);
    const std::optional<EdgeKind> edge = edgeBetween(from, to);
    return !blocksMovement(to) && !barsSteps(edge) && (edge != EdgeKind::LowWall || m_gait.flies);
}

bool Grid::touch(Footprint one, Footprint other) const
{
    bool isTouching = false;
    forEachCellOf(one, [&](Cell cell) {
        const Cell near = nearestOf(other, cell);
        const Tile way = wayBetween(cell, near);
        const auto isOpenBy = [&](Cell corner) {
            return !barsSteps(edgeBetween(cell, corner)) && !barsSteps(edgeBetween(corner, near));
        };
        if (lattice().stepsAlong(way) == 1)
            isTouching = isTouching || !barsSteps(edgeBetween(cell, near));
        else if (m_rules.diagonals && std::abs(way.x) == 1 && std::abs(way.y) == 1)
            isTouching = isTouching || isOpenBy(moved(cell, {way.x, 0})) || isOpenBy(moved(cell, {0, way.y}));
    });
    return isTouching;
}

} // namespace sandtable
