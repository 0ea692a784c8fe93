#include "core/editing/relief_edits.h"

#include "core/editing/unit_edits.h"
#include "core/model/board.h"

namespace sandtable {
namespace {

bool isOnMap(const TileMap& map, Edge edge)
{
    return map.contains(edge.first) && map.contains(edge.second);
}

bool touches(Region region, Edge edge)
{
    return region.contains(edge.first) || region.contains(edge.second);
}

// On any grid: a file can hold no other edge.
bool joinsNeighbours(Edge edge)
{
    return edge.second - edge.first == signsOf(edge.second - edge.first);
}

} // namespace

void setLevels(TileMap& map, std::span<const Tile> tiles, int level)
{
    for (const Tile tile : tiles)
        if (map.contains(tile))
            map.setLevel(tile, level);
    map.dropFlatHeights();
}

void raiseTiles(TileMap& map, std::span<const Tile> tiles, int levels)
{
    for (const Tile tile : tiles)
        if (map.contains(tile))
            map.setLevel(tile, map.levelAt(tile) + levels);
    map.dropFlatHeights();
}

std::vector<Edge> drawableEdges(const Encounter& encounter, std::vector<Edge> edges, std::optional<EdgeKind> kind)
{
    const Lattice lattice = latticeOf(encounter);
    std::erase_if(edges, [&](Edge edge) {
        return !isOnMap(encounter.map, edge) || !lattice.sideBetween(edge.first, edge.second);
    });
    for (const UnitEntry& unit : encounter.units)
        if (const std::optional<Region> filled = footprintOf(encounter, unit); filled && dividesUnits(kind))
            std::erase_if(edges,
                          [&](Edge edge) { return filled->contains(edge.first) && filled->contains(edge.second); });
    return edges;
}

void setEdges(Encounter& encounter, std::vector<Edge> edges, std::optional<EdgeKind> kind)
{
    for (const Edge edge : drawableEdges(encounter, std::move(edges), kind)) {
        if (kind)
            encounter.map.edges[edge] = *kind;
        else
            encounter.map.edges.erase(edge);
    }
    // Those that another grid has left behind are not drawn, so they could never be pointed at.
    if (!kind)
        std::erase_if(encounter.map.edges, [lattice = latticeOf(encounter)](const auto& entry) {
            return !lattice.sideBetween(entry.first.first, entry.first.second);
        });
}

void clearRelief(TileMap& map, Region region)
{
    setLevels(map, filledTiles(region), 0);
    std::erase_if(map.edges, [&](const auto& entry) { return touches(region, entry.first); });
}

void copyRelief(const TileMap& from, Region region, Shift shift, TileMap& to)
{
    for (const Tile tile : filledTiles(region))
        if (from.contains(tile) && to.contains(shift(tile)))
            to.setLevel(shift(tile), from.levelAt(tile));
    to.dropFlatHeights();
    const Shift back = shift.back();
    std::erase_if(to.edges, [&](const auto& entry) {
        return region.contains(back(entry.first.first)) && region.contains(back(entry.first.second));
    });
    for (const auto& [edge, kind] : from.edges)
        if (const Edge landed = Edge::between(shift(edge.first), shift(edge.second));
            touches(region, edge) && isOnMap(to, landed) && joinsNeighbours(landed))
            to.edges[landed] = kind;
}

} // namespace sandtable
