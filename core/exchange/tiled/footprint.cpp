#include "core/exchange/tiled/footprint.h"

#include "core/base/portable_math.h"
#include "core/grid/shapes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace sandtable::tiled {
namespace {

// It settles ties, and is far more than rounding errors.
constexpr double hair = 1e-6;

// Clockwise, in degrees.
Vector turnedBy(double rotation, Vector arm)
{
    if (rotation == 0)
        return arm;
    const double cosine = portable::cosineOfDegrees(rotation);
    const double sine = portable::sineOfDegrees(rotation);
    return {arm.x * cosine - arm.y * sine, arm.x * sine + arm.y * cosine};
}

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
        const Vector turned = turnedBy(object.rotation, object.shape == Shape::Picture ? local : screenFromGrid(local));
        if (m_map.lattice.isHex())
            return object.at + turned + layer.offset;
        return tilesFromGrid(object.at) + tilesFromScreen(turned + layer.offset);
    }

    // Of a tile that is drawn so many pixels from its cell. One that is half way stays.
    Tile landingOf(Tile cell, Vector pixels) const
    {
        const Vector shift = m_map.lattice.isHex() ? pixels : tilesFromScreen(pixels);
        return tileAt(m_tiling.centreOf(cell + m_map.origin) + shift * (1 - hair));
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

Vector naturalSizeOf(const Map& map, Gid gid)
{
    const Tileset* tileset = tilesetOf(map, gid);
    const TileInfo* tile = tileInfoOf(map, gid);
    Tile size =
        tileset != nullptr && tileset->tileSize.x > 0 && tileset->tileSize.y > 0 ? tileset->tileSize : map.tileSize;
    if (tile != nullptr && tile->size.x > 0 && tile->size.y > 0)
        size = tile->size;
    return {1.0 * size.x, 1.0 * size.y};
}

// Its tileset's, which is stretched with it.
Vector drawnOffsetOf(const Map& map, const Object& object)
{
    const Tileset* tileset = tilesetOf(map, object.gid);
    const Vector size = pictureSizeOf(map, object);
    const Vector natural = naturalSizeOf(map, object.gid);
    return tileset != nullptr ? Vector{tileset->offset.x * size.x / natural.x, tileset->offset.y * size.y / natural.y}
                              : Vector();
}

std::vector<Vector> localOutline(const Map& map, const Object& object)
{
    if (!object.points.empty())
        return object.points;
    if (object.shape == Shape::Picture) {
        const Vector size = pictureSizeOf(map, object);
        const Vector anchor = anchorOf(map, object);
        return boxOutline(drawnOffsetOf(map, object) - Vector{anchor.x * size.x, anchor.y * size.y}, size);
    }
    if (object.shape != Shape::Ellipse)
        return boxOutline({}, object.size);
    constexpr int corners = 32;
    std::vector<Vector> outline;
    for (int corner = 0; corner < corners; ++corner) {
        const Vector rim = turnedBy(360.0 * corner / corners, {1, 0});
        outline.push_back({object.size.x * (1 + rim.x) / 2, object.size.y * (1 + rim.y) / 2});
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

// Where a shape lies between two centres and covers neither, the tile under the middle of what it cuts off that step.
void addThinParts(const Map& map, std::span<const Vector> outline, std::vector<Tile>& tiles, std::int64_t& effort)
{
    const Plane plane(map);
    std::map<Edge, std::vector<Vector>> cuts;
    Vector from = outline.back();
    for (const Vector to : outline) {
        std::vector<Edge> crossed;
        addEdgesCrossed(map, {from, to}, crossed, effort);
        const Vector way = to - from;
        const auto aside = [&](Vector point) { return way.x * (point.y - from.y) - way.y * (point.x - from.x); };
        for (const Edge edge : crossed) {
            const Vector one = plane.centreOf(edge.first);
            const Vector other = plane.centreOf(edge.second);
            cuts[edge].push_back(one + (other - one) * (aside(one) / (aside(one) - aside(other))));
        }
        from = to;
    }
    const std::set<Tile> inside(tiles.begin(), tiles.end());
    for (const auto& [edge, points] : cuts) {
        if (inside.contains(edge.first) || inside.contains(edge.second))
            continue;
        const auto [least, most] = boundsOf(points);
        tiles.push_back(plane.tileAt((least + most) * 0.5 + Vector{hair, hair}) == edge.first ? edge.first
                                                                                              : edge.second);
    }
}

std::vector<Tile> tilesOfOutline(const Map& map, std::span<const Vector> outline, Shape shape, std::int64_t& effort)
{
    if (shape == Shape::Polyline)
        return tilesAlong(map, outline, effort);
    std::vector<Tile> tiles = tilesInside(Plane(map), outline, effort);
    addThinParts(map, outline, tiles, effort);
    return tiles;
}

// From 0 to 1 across and down the tile as it is drawn, after its flips.
std::vector<Vector> outlineInTile(const Map& map, Gid gid, const Object& shape)
{
    const Vector natural = naturalSizeOf(map, gid);
    std::vector<Vector> outline = localOutline(map, shape);
    for (Vector& point : outline) {
        point = shape.at + turnedBy(shape.rotation, point);
        point = {point.x / natural.x, point.y / natural.y};
        if ((gid & flippedDiagonally) != 0 && !map.lattice.isHex())
            std::swap(point.x, point.y);
        point = {(gid & flippedAcross) != 0 ? 1 - point.x : point.x, (gid & flippedDown) != 0 ? 1 - point.y : point.y};
    }
    return outline;
}

// The pixels that a cell's tile is moved by. A large tile's own offset only centres it on its cell.
Vector offsetOfCell(const Map& map, const Layer& layer, Gid gid)
{
    const Tileset* tileset = tilesetOf(map, gid);
    return tileset != nullptr && tileset->tileSize == map.tileSize ? layer.offset + tileset->offset : layer.offset;
}

} // namespace

Vector pictureSizeOf(const Map& map, const Object& object)
{
    return object.size.x > 0 && object.size.y > 0 ? object.size : naturalSizeOf(map, object.gid);
}

Vector anchorOf(const Map& map, const Object& object)
{
    const Tileset* tileset = tilesetOf(map, object.gid);
    return tileset != nullptr && tileset->anchor ? *tileset->anchor : Vector{map.isIsometric ? 0.5 : 0, 1};
}

Tile standingTile(const Map& map, const Layer& layer, const Object& object, int size)
{
    if (object.foot)
        return Plane(map).tileAt(Plane(map).placed(layer, object, *object.foot - object.at));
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
    if (object.shape != Shape::Picture || !map.isIsometric)
        tiles = tilesOfOutline(map, outline, object.shape, effort);
    if (effort < 0)
        return std::nullopt;
    if (const Tile tile = standingTile(map, layer, object); tiles.empty() && map.contains(tile))
        tiles.push_back(tile);
    return tiles;
}

std::optional<std::vector<Tile>> tilesUnderShapes(const Map& map, const Layer& layer, Tile cell, std::int64_t& effort)
{
    const Gid gid = layer.cells[map.indexOf(cell)];
    // Shapes on an upright picture say little of the ground, seen from above.
    if (map.isIsometric) {
        const Tile tile = Plane(map).landingOf(cell, offsetOfCell(map, layer, gid));
        return map.contains(tile) ? std::vector{tile} : std::vector<Tile>();
    }
    const Tiling cells = tilingOf(map);
    Object drawn;
    drawn.shape = Shape::Picture;
    drawn.gid = gid;
    drawn.size = tilesetOf(map, gid)->scalesToGrid ? cells.box() : naturalSizeOf(map, gid);
    if ((gid & flippedDiagonally) != 0 && !map.lattice.isHex())
        std::swap(drawn.size.x, drawn.size.y);
    // A tile stands on the bottom left corner of its cell.
    const Vector anchor = anchorOf(map, drawn);
    drawn.at = cells.centreOf(cell + map.origin)
        + Vector{anchor.x * drawn.size.x - cells.box().x / 2, cells.box().y / 2 - (1 - anchor.y) * drawn.size.y};
    return tilesUnderShapes(map, layer, drawn, effort);
}

std::optional<std::vector<Tile>> tilesUnderShapes(const Map& map, const Layer& layer, const Object& object,
                                                  std::int64_t& effort)
{
    if (map.isIsometric)
        return coveredTiles(map, layer, object, effort);
    const Plane plane(map);
    const auto [least, most] = boundsOf(localOutline(map, object));
    std::vector<Tile> tiles;
    for (const Object& shape : tileInfoOf(map, object.gid)->shapes) {
        std::vector<Vector> outline = outlineInTile(map, object.gid, shape);
        effort -= std::ssize(outline);
        for (Vector& point : outline)
            point =
                plane.placed(layer, object, least + Vector{point.x * (most.x - least.x), point.y * (most.y - least.y)});
        std::ranges::copy(tilesOfOutline(map, outline, shape.shape, effort), std::back_inserter(tiles));
    }
    return effort >= 0 ? std::optional(std::move(tiles)) : std::nullopt;
}

std::vector<Gid> landedCells(const Map& map, const Layer& layer)
{
    const Plane plane(map);
    std::vector<Gid> cells(layer.cells.size());
    for (int index = 0; const Gid gid : layer.cells) {
        const Tile cell{index % map.width, index / map.width};
        ++index;
        if (withoutFlips(gid) == 0)
            continue;
        const Vector offset = offsetOfCell(map, layer, gid);
        if (const Tile tile = offset == Vector() ? cell : plane.landingOf(cell, offset); map.contains(tile))
            cells[map.indexOf(tile)] = gid;
    }
    return cells;
}

Vector pixelsBetween(const Map& map, Tile fromCell, Tile toCell)
{
    if (map.isIsometric)
        return Vector{1.0 * (toCell.x - fromCell.x), 1.0 * (toCell.y - fromCell.y)} * map.tileSize.y;
    return tilingOf(map).centreOf(toCell) - tilingOf(map).centreOf(fromCell);
}

Object boxOnCell(const Map& map, const Layer& layer, Tile cell)
{
    Object box;
    box.size = map.isIsometric ? Vector{1, 1} * map.tileSize.y : tilingOf(map).box();
    if (!map.isIsometric)
        box.at = tilingOf(map).centreOf({}) - box.size * 0.5 - layer.offset;
    box.at = box.at + pixelsBetween(map, standingTile(map, layer, box) + map.origin, cell);
    return box;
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
