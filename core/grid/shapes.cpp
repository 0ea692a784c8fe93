#include "core/grid/shapes.h"

#include "core/grid/grid.h"

#include <algorithm>
#include <cstdlib>

namespace sandtable {

Region Region::spanning(Tile one, Tile other)
{
    return {{std::min(one.x, other.x), std::min(one.y, other.y)}, {std::max(one.x, other.x), std::max(one.y, other.y)}};
}

Tile clampedTo(const TileMap& map, Tile tile)
{
    return {std::clamp(tile.x, 0, map.width() - 1), std::clamp(tile.y, 0, map.height() - 1)};
}

std::vector<Tile> strokeTiles(Tile from, Tile to, Lattice lattice)
{
    std::vector<Tile> tiles{from};
    if (lattice.isHex()) {
        for (int index = 1; index <= lattice.lineLength(from, to); ++index)
            tiles.push_back(lattice.onLine(from, to, index, Lean::One));
        return tiles;
    }
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    for (Tile at = from; at != to; tiles.push_back(at)) {
        // Steps along whichever axis has fallen further behind the true line.
        if ((2 * std::abs(at.x - from.x) + 1) * down < (2 * std::abs(at.y - from.y) + 1) * across)
            at.x += to.x > from.x ? 1 : -1;
        else
            at.y += to.y > from.y ? 1 : -1;
    }
    return tiles;
}

std::vector<Tile> filledTiles(Region region)
{
    std::vector<Tile> tiles;
    for (int y = region.first.y; y <= region.last.y; ++y)
        for (int x = region.first.x; x <= region.last.x; ++x)
            tiles.push_back({x, y});
    return tiles;
}

std::vector<Tile> borderTiles(Region region)
{
    const Region inside{region.first + Tile{1, 1}, region.last - Tile{1, 1}};
    std::vector<Tile> tiles = filledTiles(region);
    std::erase_if(tiles, [&](Tile tile) { return inside.contains(tile); });
    return tiles;
}

std::vector<Tile> connectedTiles(const TileMap& map, Tile start, Lattice lattice)
{
    if (!map.contains(start))
        return {};
    const Grid grid(map, {}, {.kind = lattice.kind()});
    std::vector<bool> isFound(grid.cellCount());
    isFound[indexOf(grid.cellAt(start))] = true;
    std::vector<Tile> tiles{start};
    for (std::size_t head = 0; head < tiles.size(); ++head) {
        const Cell from = grid.cellAt(tiles[head]);
        for (std::size_t side = 0; side < lattice.sides().size(); ++side) {
            const Cell cell = grid.beside(from, side);
            const Tile tile = grid.tileAt(cell);
            if (isFound[indexOf(cell)] || !map.contains(tile) || map.glyphAt(tile) != map.glyphAt(start)
                || grid.heightAt(cell) != grid.heightAt(from) || grid.edgeAt(from, side))
                continue;
            isFound[indexOf(cell)] = true;
            tiles.push_back(tile);
        }
    }
    return tiles;
}

} // namespace sandtable
