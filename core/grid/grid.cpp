#include "core/grid/grid.h"

namespace sandtable {

Grid::Grid(const TileMap& map, Legend legend, GridRules rules)
    : m_width(map.width())
    , m_height(map.height())
    , m_rules(rules)
    , m_isPlain(!rules.diagonals)
    , m_legend(std::move(legend))
{
    m_cells.reserve(static_cast<std::size_t>(stride()) * static_cast<std::size_t>(m_height + 2));
    for (int y = -1; y <= m_height; ++y) {
        for (int x = -1; x <= m_width; ++x) {
            const Terrain& terrain = m_legend.at(map, {x, y});
            m_isPlain = m_isPlain && terrain.moveCost == 1 && terrain.damage == 0;
            m_hasOwnTerrain = m_hasOwnTerrain || &terrain >= m_legend.usersOwn().data();
            m_cells.push_back({static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), terrain.blocksMovement,
                               terrain.blocksSight, static_cast<std::uint8_t>(terrain.moveCost),
                               static_cast<std::uint8_t>(&terrain - m_legend.all().data())});
        }
    }
}

void Grid::repaint(Cell cell, std::size_t terrain)
{
    const Terrain& painted = m_legend.all()[terrain];
    CellInfo& changed = m_cells[indexOf(cell)];
    changed = {changed.x,
               changed.y,
               painted.blocksMovement,
               painted.blocksSight,
               static_cast<std::uint8_t>(painted.moveCost),
               static_cast<std::uint8_t>(terrain)};
    m_isPlain = m_isPlain && painted.moveCost == 1 && painted.damage == 0;
    m_hasOwnTerrain = true;
}

std::vector<Cell> Grid::openCells() const
{
    std::vector<Cell> open;
    for (std::size_t index = 0; index < m_cells.size(); ++index)
        if (!m_cells[index].blocksMovement)
            open.push_back(static_cast<Cell>(index));
    return open;
}

std::vector<Cell> Grid::openCellsAround(Cell centre, int radius) const
{
    std::vector<Cell> cells;
    forEachOpenCellAround(centre, radius, [&](Cell cell) { cells.push_back(cell); });
    return cells;
}

std::vector<Cell> Grid::cellsBetween(Cell from, Cell to) const
{
    std::vector<Cell> between;
    findOnLine(from, to, [&](Cell cell) {
        between.push_back(cell);
        return false;
    });
    return between;
}

} // namespace sandtable
