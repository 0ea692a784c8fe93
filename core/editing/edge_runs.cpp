#include "core/editing/edge_runs.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>

namespace sandtable {
namespace {

// A stroke that stops within this share of an edge from its corner is meant for the corner.
constexpr double cornerShare = 0.3;

Tile tileUnder(Lattice lattice, Point point)
{
    const auto distanceTo = [&](Tile tile) { return squaredDistance(Point::of(tile, lattice), point); };
    for (Tile tile{point.x / stepsPerTile, point.y / stepsPerTile};;) {
        const Tile next = lattice.moved(tile, std::ranges::min(lattice.sides(), {}, [&](Tile side) {
                                            return distanceTo(lattice.moved(tile, side));
                                        }));
        if (distanceTo(next) >= distanceTo(tile))
            return tile;
        tile = next;
    }
}

// The tile that the point is on, and then its neighbours, the nearest first.
std::vector<Tile> tilesNearest(Lattice lattice, Point point)
{
    const Tile under = tileUnder(lattice, point);
    std::vector<Tile> tiles{under};
    for (const Tile side : lattice.sides())
        tiles.push_back(lattice.moved(under, side));
    std::ranges::sort(tiles, {}, [&](Tile tile) {
        return std::tuple(squaredDistance(Point::of(tile, lattice), point), tile != under, tile.y, tile.x);
    });
    return tiles;
}

std::vector<Edge> straightRun(Point from, Point to)
{
    const bool isAcross = std::abs(to.x - from.x) >= std::abs(to.y - from.y);
    const auto tileOf = [&](int along, int beside) { return isAcross ? Tile{along, beside} : Tile{beside, along}; };
    const auto inTiles = [](int steps) { return static_cast<double>(steps) / stepsPerTile; };
    const double start = inTiles(isAcross ? from.x : from.y);
    const double end = inTiles(isAcross ? to.x : to.y);
    const auto line = static_cast<int>(std::floor(inTiles(isAcross ? from.y : from.x)));
    std::vector<Edge> edges;
    for (auto along = static_cast<int>(std::lround(std::min(start, end) + cornerShare));
         along <= std::lround(std::max(start, end) - cornerShare); ++along)
        edges.push_back({tileOf(along, line), tileOf(along, line + 1)});
    return edges;
}

// Where three hexes meet.
struct HexCorner {
    Lattice lattice;
    std::array<Tile, 3> tiles;

    static HexCorner nearest(Lattice lattice, Point point)
    {
        const std::vector<Tile> near = tilesNearest(lattice, point);
        const auto third = std::ranges::find_if(
            near.begin() + 2, near.end(), [&](Tile tile) { return lattice.sideBetween(near[1], tile).has_value(); });
        return {lattice, {near[0], near[1], *third}};
    }

    Point point() const
    {
        Point sum;
        for (const Tile tile : tiles)
            sum = {sum.x + Point::of(tile, lattice).x, sum.y + Point::of(tile, lattice).y};
        return {sum.x / 3, sum.y / 3};
    }

    // The three at the far ends of its edges. Each has the edge that leads to it between its first two tiles.
    std::array<HexCorner, 3> next() const
    {
        const auto awayFrom = [&](std::size_t left) {
            const Tile one = tiles[(left + 1) % 3];
            const Tile other = tiles[(left + 2) % 3];
            return HexCorner{lattice, {one, other, lattice.moved(one, lattice.wayBetween(tiles[left], other))}};
        };
        return {awayFrom(0), awayFrom(1), awayFrom(2)};
    }

    Edge edge() const { return Edge::between(tiles[0], tiles[1]); }
};

// The end of the edge under `point` that is further from `other`, if the stroke runs along enough of that edge.
HexCorner endOfRun(Lattice lattice, Point point, Point other)
{
    const HexCorner near = HexCorner::nearest(lattice, point);
    const HexCorner far = near.next().back();
    const double side = tilesBetween(near.point(), far.point());
    const bool leadsOn = tilesBetween(far.point(), other) - tilesBetween(near.point(), other) > 0.7 * side;
    return leadsOn && tilesBetween(far.point(), point) < (1 - cornerShare) * side ? far : near;
}

std::vector<Edge> zigzagRun(Lattice lattice, Point from, Point to)
{
    HexCorner at = endOfRun(lattice, from, to);
    const Point start = at.point();
    const Point goal = endOfRun(lattice, to, from).point();
    // Of the steps that come nearer, of which there is always one, the best keeps closest to the straight line.
    const auto faultOf = [&](const HexCorner& step) {
        const Point point = step.point();
        return std::pair(squaredDistance(point, goal) >= squaredDistance(at.point(), goal),
                         std::abs(std::int64_t{point.x - start.x} * (goal.y - start.y)
                                  - std::int64_t{point.y - start.y} * (goal.x - start.x)));
    };
    std::vector<Edge> edges;
    while (at.point() != goal) {
        at = std::ranges::min(at.next(), {}, faultOf);
        edges.push_back(at.edge());
    }
    return edges;
}

} // namespace

Edge edgeNearest(Lattice lattice, Point point)
{
    const std::vector<Tile> near = tilesNearest(lattice, point);
    return Edge::between(near[0], near[1]);
}

std::vector<Edge> edgesAlong(Lattice lattice, Point from, Point to)
{
    std::vector<Edge> edges;
    if (tilesBetween(from, to) >= 0.5)
        edges = lattice.isHex() ? zigzagRun(lattice, from, to) : straightRun(from, to);
    return edges.empty() ? std::vector{edgeNearest(lattice, from)} : edges;
}

std::vector<Edge> edgesRound(Lattice lattice, Region region)
{
    std::vector<Edge> edges;
    for (const Tile tile : borderTiles(region))
        for (const Tile side : lattice.sides())
            if (const Tile beyond = lattice.moved(tile, side); !region.contains(beyond))
                edges.push_back(Edge::between(tile, beyond));
    return edges;
}

} // namespace sandtable
