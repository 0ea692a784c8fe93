#include "core/grid/grid.h"

namespace sandtable {

Grid::Grid(const TileMap& map, Legend legend, GridRules rules)
    : m_width(map.width())
    , m_height(map.height())
    , m_rules(rules)
    , m_isManhattan(rules.metric == Metric::Manhattan && !lattice().isHex())
    , m_isPlain(!rules.diagonals)
    , m_hasCover(rules.coverFromWalls)
    , m_sideCount(lattice().sides().size())
    , m_legend(std::move(legend))
    , m_gait(Gait::usualOn(m_legend))
{
    m_rules.diagonals = rules.diagonals && !lattice().isHex();
    for (const Tile tile : {Tile{0, 0}, Tile{1, 1}})
        for (std::size_t step = 0; const Tile way : lattice().sidesAndCorners()) {
            const Tile offset = lattice().moved(tile, way) - tile;
            m_offsets[lattice().isShifted(tile) ? 1 : 0][step++] = offset.y * stride() + offset.x;
        }
    m_cells.resize(static_cast<std::size_t>(stride()) * static_cast<std::size_t>(m_height + 2));
    for (int y = -1; y <= m_height; ++y) {
        for (int x = -1; x <= m_width; ++x) {
            const Terrain& terrain = m_legend.at(map, {x, y});
            m_hasOwnTerrain = m_hasOwnTerrain || &terrain >= m_legend.usersOwn().data();
            CellInfo& cell = m_cells[indexOf(cellAt({x, y}))];
            cell.x = static_cast<std::int16_t>(x);
            cell.y = static_cast<std::int16_t>(y);
            setTerrain(cellAt({x, y}), static_cast<std::size_t>(&terrain - m_legend.all().data()));
        }
    }
    m_hasCover = m_hasCover
        || std::ranges::any_of(m_legend.all(), [](const Terrain& terrain) { return terrain.shields != Cover::None; });
    if (lattice().isHex() || !map.heights.empty() || !map.edges.empty())
        layRelief(map);
}

void Grid::layRelief(const TileMap& map)
{
    m_reliefs.resize(m_cells.size());
    m_hasRelief = !map.heights.empty() || !map.edges.empty();
    m_hasCover = m_hasCover || !map.edges.empty();
    for (std::size_t index = 0; index < m_cells.size() && !map.heights.empty(); ++index)
        m_reliefs[index].height = static_cast<std::uint8_t>(map.levelAt(tileAt(static_cast<Cell>(index))));
    for (const auto& [edge, kind] : map.edges) {
        if (!contains(edge.first) || !contains(edge.second))
            continue;
        if (const std::optional<std::size_t> side = lattice().sideBetween(edge.first, edge.second)) {
            m_reliefs[indexOf(cellAt(edge.first))].edges[*side] = kind;
            m_reliefs[indexOf(cellAt(edge.second))].edges[*side ^ 1U] = kind;
        }
    }
    findAllExits();
}

void Grid::setTerrain(Cell cell, std::size_t terrain)
{
    const Terrain& laid = m_legend.all()[terrain];
    const int cost = contains(tileAt(cell)) ? m_gait.costs[terrain] : 0;
    CellInfo& changed = m_cells[indexOf(cell)];
    changed.blocksMovement = cost == 0;
    changed.blocksSight = laid.blocksSight;
    changed.moveCost = static_cast<std::uint8_t>(cost > 0 ? cost : laid.moveCost);
    changed.terrain = static_cast<std::uint8_t>(terrain);
    m_isPlain = m_isPlain && changed.moveCost == 1 && laid.damage == 0;
}

void Grid::repaint(Cell cell, std::size_t terrain)
{
    setTerrain(cell, terrain);
    m_hasOwnTerrain = true;
    for (std::size_t step = 0; step < lattice().sidesAndCorners().size() && !isFlatAndSquare(); ++step)
        findExits(beside(cell, step));
}

void Grid::admit(const Gait& gait)
{
    for (std::size_t terrain = 0; terrain < gait.costs.size(); ++terrain)
        m_admitted[terrain] = m_admitted[terrain] || gait.costs[terrain] > 0;
}

int Grid::distanceOfLarge(Footprint from, Footprint to) const
{
    const auto [one, other] = nearestPair(from, to);
    return distance(one, other);
}

int Grid::heightOfLarge(Footprint print) const
{
    int height = 0;
    forEachCellOf(print, [&](Cell cell) { height = std::max(height, heightAt(cell)); });
    return height;
}

std::optional<EdgeKind> Grid::edgeBetween(Cell one, Cell other) const
{
    for (std::size_t side = 0; side < m_sideCount && m_hasRelief; ++side)
        if (beside(one, side) == other)
            return edgeAt(one, side);
    return std::nullopt;
}

std::vector<Cell> Grid::openCells() const
{
    std::vector<Cell> open;
    for (int y = 0; y < m_height; ++y)
        for (int x = 0; x < m_width; ++x)
            if (isOpen(cellAt({x, y})))
                open.push_back(cellAt({x, y}));
    return open;
}

std::vector<Cell> Grid::openCellsAround(Cell centre, int radius) const
{
    std::vector<Cell> cells;
    forEachOpenCellAround(centre, radius, [&](Cell cell) { cells.push_back(cell); });
    return cells;
}

std::vector<Cell> Grid::cellsBetween(Cell from, Cell to, Lean lean) const
{
    std::vector<Cell> between;
    for (int index = 1; index < lattice().lineLength(tileAt(from), tileAt(to)); ++index)
        between.push_back(cellAt(lattice().onLine(tileAt(from), tileAt(to), index, lean)));
    return between;
}

} // namespace sandtable
