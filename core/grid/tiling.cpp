#include "core/grid/tiling.h"

#include "core/base/portable_math.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sandtable {
namespace {

// Hexes in columns are hexes in rows, with the axes swapped.
PlaneVector asInRows(Lattice lattice, PlaneVector vector)
{
    return lattice.shiftsColumns() ? PlaneVector{vector.y, vector.x} : vector;
}

int stepsBelow(double length, double step)
{
    constexpr double farOffAnyMap = 4'000'000;
    return static_cast<int>(std::floor(std::clamp(length / step, -farOffAnyMap, farOffAnyMap)));
}

} // namespace

Tiling::Tiling(Lattice lattice, PlaneVector box, double side)
    : m_lattice(lattice)
    , m_box(box)
    , m_side(side)
{
}

Tiling Tiling::regular(Lattice lattice)
{
    constexpr double side = std::numbers::inv_sqrt3;
    return {lattice, asInRows(lattice, {1, lattice.isHex() ? 2 * side : 1}), side};
}

PlaneVector Tiling::pitch() const
{
    const PlaneVector box = asInRows(m_lattice, m_box);
    return m_lattice.isHex() ? asInRows(m_lattice, {box.x, (box.y + m_side) / 2}) : m_box;
}

PlaneVector Tiling::extentOf(int columns, int rows) const
{
    const PlaneVector shift = asInRows(m_lattice, {m_lattice.isHex() ? asInRows(m_lattice, m_box).x / 2 : 0, 0});
    return m_box + shift + PlaneVector{(columns - 1) * pitch().x, (rows - 1) * pitch().y};
}

PlaneVector Tiling::centreOf(Tile tile) const
{
    const Tile centre = m_lattice.centreOf(tile);
    return PlaneVector{centre.x * pitch().x / (m_lattice.shiftsRows() ? 2 : 1),
                       centre.y * pitch().y / (m_lattice.shiftsColumns() ? 2 : 1)}
    + m_box * 0.5;
}

std::vector<PlaneVector> Tiling::cornersOf(Tile tile) const
{
    const auto [x, y] = asInRows(m_lattice, m_box * 0.5);
    const double end = m_side / 2;
    std::vector<PlaneVector> corners{{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    if (m_lattice.isHex())
        corners = {{0, -y}, {x, -end}, {x, end}, {0, y}, {-x, end}, {-x, -end}};
    if (m_lattice.shiftsColumns())
        std::ranges::reverse(corners);
    for (PlaneVector& corner : corners)
        corner = centreOf(tile) + asInRows(m_lattice, corner);
    return corners;
}

std::pair<PlaneVector, PlaneVector> Tiling::endsOf(Edge edge) const
{
    const PlaneVector between = (centreOf(edge.first) + centreOf(edge.second)) * 0.5;
    const std::vector<PlaneVector> corners = cornersOf(edge.first);
    std::vector<std::pair<PlaneVector, PlaneVector>> sides;
    sides.reserve(corners.size());
    for (PlaneVector from = corners.back(); const PlaneVector to : corners)
        sides.emplace_back(std::exchange(from, to), to);
    return std::ranges::min(sides, {}, [&](const auto& side) {
        const PlaneVector gap = (side.first + side.second) * 0.5 - between;
        return portable::lengthOf(gap.x, gap.y);
    });
}

Tile Tiling::tileAt(PlaneVector point) const
{
    const Tile rough{stepsBelow(point.x, pitch().x), stepsBelow(point.y, pitch().y)};
    if (!m_lattice.isHex())
        return rough;
    // Shifts and points reach only rightwards and down.
    return std::ranges::min({rough, rough - Tile{1, 0}, rough - Tile{0, 1}, rough - Tile{1, 1}}, {},
                            [&](Tile hex) { return remotenessOf(point, hex); });
}

double Tiling::remotenessOf(PlaneVector point, Tile hex) const
{
    const PlaneVector way = asInRows(m_lattice, point - centreOf(hex));
    const PlaneVector half = asInRows(m_lattice, m_box * 0.5);
    const double across = std::abs(way.x) / half.x;
    return std::max(across, (std::abs(way.y) + across * (half.y - m_side / 2)) / half.y);
}

} // namespace sandtable
