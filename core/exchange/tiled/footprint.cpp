#include "core/exchange/tiled/footprint.h"

#include "core/grid/shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sandtable::tiled {
namespace {

// In tiles. It settles ties, and is far more than rounding errors.
constexpr double hair = 1e-6;
constexpr double farOffTheMap = 4'000'000;

Vector operator+(Vector one, Vector other)
{
    return {one.x + other.x, one.y + other.y};
}

Vector tilesFromScreen(const Map& map, Vector pixels)
{
    const double across = pixels.x / map.tileSize.x;
    const double down = pixels.y / map.tileSize.y;
    return map.isIsometric ? Vector{down + across, down - across} : Vector{across, down};
}

// An isometric map measures its objects along the grid, with the tile height as the unit of both axes.
Vector tilesFromGrid(const Map& map, Vector pixels)
{
    return {pixels.x / (map.isIsometric ? map.tileSize.y : map.tileSize.x), pixels.y / map.tileSize.y};
}

Vector screenFromGrid(const Map& map, Vector pixels)
{
    const Vector tiles = tilesFromGrid(map, pixels);
    return map.isIsometric ? Vector{(tiles.x - tiles.y) * map.tileSize.x / 2, (tiles.x + tiles.y) * map.tileSize.y / 2}
                           : pixels;
}

// From a point of the object, counted from its position, to the encounter's tiles.
Vector placed(const Map& map, const Layer& layer, const Object& object, Vector local)
{
    const Vector arm = object.shape == Shape::Picture ? local : screenFromGrid(map, local);
    const double angle = object.rotation * std::numbers::pi / 180;
    const Vector turned{arm.x * std::cos(angle) - arm.y * std::sin(angle),
                        arm.x * std::sin(angle) + arm.y * std::cos(angle)};
    return tilesFromGrid(map, object.at) + tilesFromScreen(map, turned + layer.offset)
        + Vector{-1.0 * map.origin.x, -1.0 * map.origin.y};
}

Tile tileAt(Vector point)
{
    const auto whole = [](double value) {
        return static_cast<int>(std::floor(std::clamp(value, -farOffTheMap, farOffTheMap)));
    };
    return {whole(point.x), whole(point.y)};
}

std::vector<Vector> boxOutline(Vector corner, Vector size)
{
    return {corner, corner + Vector{size.x, 0}, corner + size, corner + Vector{0, size.y}};
}

std::vector<Vector> localOutline(const Map& map, const Object& object)
{
    if (!object.points.empty())
        return object.points;
    if (object.shape == Shape::Picture) {
        const Vector size = pictureSizeOf(map, object);
        const Vector anchor = anchorOf(map, object);
        return boxOutline({-anchor.x * size.x, -anchor.y * size.y}, size);
    }
    if (object.shape != Shape::Ellipse)
        return boxOutline({}, object.size);
    constexpr int corners = 32;
    std::vector<Vector> outline;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        outline.push_back({object.size.x * (1 + std::cos(angle)) / 2, object.size.y * (1 + std::sin(angle)) / 2});
    }
    return outline;
}

std::pair<Vector, Vector> boundsOf(std::span<const Vector> points)
{
    const auto [left, right] = std::ranges::minmax(points, {}, &Vector::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vector::y);
    return {{left.x, top.y}, {right.x, bottom.y}};
}

bool isInside(std::span<const Vector> outline, Vector point)
{
    bool inside = false;
    Vector from = outline.back();
    for (const Vector to : outline) {
        if ((from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y))
            inside = !inside;
        from = to;
    }
    return inside;
}

std::vector<Tile> tilesInside(const Map& map, std::span<const Vector> outline, std::int64_t& effort)
{
    const auto [least, most] = boundsOf(outline);
    const Region region{{std::max(0, tileAt(least).x), std::max(0, tileAt(least).y)},
                        {std::min(map.width - 1, tileAt(most).x), std::min(map.height - 1, tileAt(most).y)}};
    if (region.width() <= 0 || region.height() <= 0)
        return {};
    effort -= std::ssize(outline) * region.width() * region.height();
    std::vector<Tile> tiles = effort >= 0 ? filledTiles(region) : std::vector<Tile>();
    std::erase_if(tiles, [&](Tile tile) { return !isInside(outline, {tile.x + 0.5 + hair, tile.y + 0.5 + hair}); });
    return tiles;
}

std::vector<Tile> tilesAlong(const Map& map, std::span<const Vector> line, std::int64_t& effort)
{
    std::vector<Tile> tiles;
    for (std::size_t index = 1; index < line.size() && effort >= 0; ++index) {
        const Tile from = tileAt(line[index - 1] + Vector{hair, hair});
        const Tile to = tileAt(line[index] + Vector{hair, hair});
        // A step is stored, so it costs more than a test. This also keeps a stroke too short to overflow.
        effort -= std::int64_t{1000} * (std::abs(to.x - from.x) + std::abs(to.y - from.y) + 1);
        for (const Tile tile : effort >= 0 ? strokeTiles(from, to) : std::vector<Tile>())
            if (map.contains(tile))
                tiles.push_back(tile);
    }
    return tiles;
}

} // namespace

Vector pictureSizeOf(const Map& map, const Object& object)
{
    if (object.size.x > 0 && object.size.y > 0)
        return object.size;
    const Tileset* tileset = tilesetOf(map, object.gid);
    const TileInfo* tile = tileInfoOf(map, object.gid);
    Tile size = tileset != nullptr && tileset->tileSize.x > 0 ? tileset->tileSize : map.tileSize;
    if (tile != nullptr && tile->size.x > 0)
        size = tile->size;
    return {1.0 * size.x, 1.0 * size.y};
}

Vector anchorOf(const Map& map, const Object& object)
{
    const Tileset* tileset = tilesetOf(map, object.gid);
    return tileset != nullptr && tileset->anchor ? *tileset->anchor : Vector{map.isIsometric ? 0.5 : 0, 1};
}

Tile standingTile(const Map& map, const Layer& layer, const Object& object)
{
    const auto [least, most] = boundsOf(localOutline(map, object));
    Vector middle{(least.x + most.x) / 2, (least.y + most.y) / 2};
    if (object.shape == Shape::Picture)
        middle.y = std::max(middle.y, most.y - map.tileSize.y / 2.0);
    // A point that is snapped to the grid is at the top left corner of its tile.
    const Vector nudge{most.x > least.x ? -hair : hair, most.y > least.y ? -hair : hair};
    return tileAt(placed(map, layer, object, middle) + nudge);
}

std::optional<std::vector<Tile>> coveredTiles(const Map& map, const Layer& layer, const Object& object,
                                              std::int64_t& effort)
{
    std::vector<Vector> outline = localOutline(map, object);
    for (Vector& point : outline)
        point = placed(map, layer, object, point);
    std::vector<Tile> tiles;
    if (object.shape == Shape::Polyline)
        tiles = tilesAlong(map, outline, effort);
    else if (object.shape != Shape::Picture || !map.isIsometric)
        tiles = tilesInside(map, outline, effort);
    if (effort < 0)
        return std::nullopt;
    if (const Tile tile = standingTile(map, layer, object); tiles.empty() && map.contains(tile))
        tiles.push_back(tile);
    return tiles;
}

} // namespace sandtable::tiled
