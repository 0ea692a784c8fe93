#include "core/exchange/tiled/footprint.h"

#include "core/grid/shapes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace sandtable::tiled {
namespace {

// It settles ties, and is far more than rounding errors.
constexpr double hair = 1e-6;

// Shapes are compared with tiles on a plane. It is in pixels, but for squares it is in tiles, seen from above.
class Plane {
public:
    explicit Plane(const Map& map)
        : m_map(map)
        , m_tiling(map.lattice.isHex() ? tilingOf(map) : Tiling::regular(map.lattice))
    {
    }

    // Of the encounter's tiles, as are all of these.
    Lattice lattice() const { return latticeFrom(m_map.lattice, m_map.origin); }
    Tile tileAt(Vector point) const { return m_tiling.tileAt(point) - m_map.origin; }
    // A hair off, so that no line runs through it.
    Vector centreOf(Tile tile) const { return m_tiling.centreOf(tile + m_map.origin) + Vector{hair, hair}; }

    // Those on the map that are within `margin` tiles of a box. Its width or height is not positive if there are none.
    Region regionOver(Vector least, Vector most, int margin) const
    {
        // The corner of a box can be in a hex that is shifted away from the others inside it.
        const int spare = margin + (m_map.lattice.isHex() ? 1 : 0);
        const Tile first = tileAt(least) - Tile{spare, spare};
        const Tile last = tileAt(most) + Tile{spare, spare};
        return {{std::max(0, first.x), std::max(0, first.y)},
                {std::min(m_map.width - 1, last.x), std::min(m_map.height - 1, last.y)}};
    }

    // From a point of the object, counted from its position.
    Vector placed(const Layer& layer, const Object& object, Vector local) const
    {
        const Vector arm = object.shape == Shape::Picture ? local : screenFromGrid(local);
        const double angle = object.rotation * std::numbers::pi / 180;
        const Vector turned{arm.x * std::cos(angle) - arm.y * std::sin(angle),
                            arm.x * std::sin(angle) + arm.y * std::cos(angle)};
        if (m_map.lattice.isHex())
            return object.at + turned + layer.offset;
        return tilesFromGrid(object.at) + tilesFromScreen(turned + layer.offset);
    }

private:
    Vector tilesFromScreen(Vector pixels) const
    {
        const double across = pixels.x / m_map.tileSize.x;
        const double down = pixels.y / m_map.tileSize.y;
        return m_map.isIsometric ? Vector{down + across, down - across} : Vector{across, down};
    }

    // An isometric map measures its objects along the grid, with the tile height as the unit of both axes.
    Vector tilesFromGrid(Vector pixels) const
    {
        return {pixels.x / (m_map.isIsometric ? m_map.tileSize.y : m_map.tileSize.x), pixels.y / m_map.tileSize.y};
    }

    Vector screenFromGrid(Vector pixels) const
    {
        const auto [x, y] = tilesFromGrid(pixels);
        return m_map.isIsometric ? Vector{(x - y) * m_map.tileSize.x / 2, (x + y) * m_map.tileSize.y / 2} : pixels;
    }

    const Map& m_map;
    Tiling m_tiling;
};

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

std::vector<Vector> placedOutline(const Map& map, const Layer& layer, const Object& object)
{
    const Plane plane(map);
    std::vector<Vector> outline = localOutline(map, object);
    for (Vector& point : outline)
        point = plane.placed(layer, object, point);
    return outline;
}

// Each costs so many `tests` of the effort. There are none once that has run out.
std::vector<Tile> tilesToTest(Region region, std::int64_t tests, std::int64_t& effort)
{
    if (region.width() <= 0 || region.height() <= 0)
        return {};
    effort -= tests * region.width() * region.height();
    return effort >= 0 ? filledTiles(region) : std::vector<Tile>();
}

std::vector<Tile> tilesInside(const Plane& plane, std::span<const Vector> outline, std::int64_t& effort)
{
    const auto [least, most] = boundsOf(outline);
    std::vector<Tile> tiles = tilesToTest(plane.regionOver(least, most, 0), std::ssize(outline), effort);
    std::erase_if(tiles, [&](Tile tile) { return !isInside(outline, plane.centreOf(tile)); });
    return tiles;
}

std::vector<Tile> tilesAlong(const Map& map, std::span<const Vector> line, std::int64_t& effort)
{
    const Plane plane(map);
    std::vector<Tile> tiles;
    for (std::size_t index = 1; index < line.size() && effort >= 0; ++index) {
        const Tile from = plane.tileAt(line[index - 1] + Vector{hair, hair});
        const Tile to = plane.tileAt(line[index] + Vector{hair, hair});
        // A step is stored, so it costs more than a test. This also keeps a stroke too short to overflow.
        effort -= std::int64_t{1000} * (std::abs(to.x - from.x) + std::abs(to.y - from.y) + 1);
        for (const Tile tile : effort >= 0 ? strokeTiles(from, to, plane.lattice()) : std::vector<Tile>())
            if (map.contains(tile))
                tiles.push_back(tile);
    }
    return tiles;
}

using Segment = std::array<Vector, 2>;

bool separatesEnds(Segment line, Segment other)
{
    const Vector way = line[1] - line[0];
    const auto isToTheLeft = [&](Vector point) {
        return way.x * (point.y - line[0].y) < way.y * (point.x - line[0].x);
    };
    return isToTheLeft(other[0]) != isToTheLeft(other[1]);
}

void addEdgesCrossed(const Map& map, Segment segment, std::vector<Edge>& edges, std::int64_t& effort)
{
    const Plane plane(map);
    const Lattice lattice = plane.lattice();
    const auto [least, most] = boundsOf(segment);
    for (const Tile tile : tilesToTest(plane.regionOver(least, most, 1), std::ssize(lattice.sides()), effort)) {
        for (const Tile side : lattice.sides()) {
            const Tile next = lattice.moved(tile, side);
            const Segment step{plane.centreOf(tile), plane.centreOf(next)};
            if (tile < next && map.contains(next) && separatesEnds(segment, step) && separatesEnds(step, segment))
                edges.push_back({tile, next});
        }
    }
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

Tile standingTile(const Map& map, const Layer& layer, const Object& object, int size)
{
    const auto [least, most] = boundsOf(localOutline(map, object));
    const double unit = map.isIsometric && object.shape != Shape::Picture ? map.tileSize.y : map.tileSize.x;
    const double span = std::clamp(std::round((most.x - least.x) / unit), 1.0, map.lattice.isHex() ? 1.0 : size);
    Vector middle = (least + most) * 0.5;
    if (object.shape == Shape::Picture)
        middle.y = std::max(middle.y, most.y - span * map.tileSize.y / 2);
    // A point that is snapped to the grid is at the top left corner of its tile.
    const Vector nudge{most.x > least.x ? -hair : hair, most.y > least.y ? -hair : hair};
    const Plane plane(map);
    return plane.tileAt(plane.placed(layer, object, middle) + nudge - Vector{span - 1, span - 1} * 0.5);
}

std::vector<Tile> waypointsOf(const Map& map, const Layer& layer, const Object& object)
{
    const Plane plane(map);
    std::vector<Tile> tiles;
    for (const Vector point : placedOutline(map, layer, object))
        if (const Tile tile = plane.tileAt(point + Vector{hair, hair}); tiles.empty() || tile != tiles.back())
            tiles.push_back(tile);
    return tiles;
}

std::optional<std::vector<Tile>> coveredTiles(const Map& map, const Layer& layer, const Object& object,
                                              std::int64_t& effort)
{
    const std::vector<Vector> outline = placedOutline(map, layer, object);
    std::vector<Tile> tiles;
    if (object.shape == Shape::Polyline)
        tiles = tilesAlong(map, outline, effort);
    else if (object.shape != Shape::Picture || !map.isIsometric)
        tiles = tilesInside(Plane(map), outline, effort);
    if (effort < 0)
        return std::nullopt;
    if (const Tile tile = standingTile(map, layer, object); tiles.empty() && map.contains(tile))
        tiles.push_back(tile);
    return tiles;
}

std::optional<std::vector<Edge>> edgesAlong(const Map& map, const Layer& layer, const Object& object,
                                            std::int64_t& effort)
{
    std::vector<Vector> line = placedOutline(map, layer, object);
    if (object.shape != Shape::Polyline)
        line.push_back(line.front());
    // Out of step with the centres' own hair, so that a diagonal through centres passes them all on one side.
    constexpr Vector aside{0, -hair / 7};
    std::vector<Edge> edges;
    for (std::size_t index = 1; index < line.size() && effort >= 0; ++index)
        addEdgesCrossed(map, {line[index - 1] + aside, line[index] + aside}, edges, effort);
    return effort >= 0 ? std::optional(std::move(edges)) : std::nullopt;
}

} // namespace sandtable::tiled
