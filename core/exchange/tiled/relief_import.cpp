#include "core/exchange/tiled/relief_import.h"

#include "core/base/strings.h"
#include "core/exchange/tiled/footprint.h"
#include "core/exchange/tiled/terrain_import.h"
#include "core/grid/shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable::tiled {
namespace {

std::vector<Tile> everyTileOf(const TileMap& board)
{
    return filledTiles({{}, {board.width() - 1, board.height() - 1}});
}

int levelOf(const Map& map, Gid gid)
{
    const Tileset* tileset = tilesetOf(map, gid);
    return statedLevelOf(map, gid).value_or(tileset != nullptr ? static_cast<int>(gid - tileset->firstGid) : 0);
}

// Returns how many tiles had a level that no board can hold.
int raiseTiles(const Map& map, const Layer& layer, TileMap& board)
{
    int outOfRange = 0;
    std::map<Gid, int> levels;
    const std::vector<Gid> cells = landedCells(map, layer);
    for (const Tile tile : cells.empty() ? std::vector<Tile>() : everyTileOf(board)) {
        const Gid gid = withoutFlips(cells[map.indexOf(tile)]);
        if (gid == 0)
            continue;
        const auto [known, isNew] = levels.try_emplace(gid);
        if (isNew)
            known->second = levelOf(map, gid);
        outOfRange += known->second < 0 || known->second > highestLevel ? 1 : 0;
        board.setLevel(tile, known->second);
    }
    return outOfRange;
}

void importHeights(const Map& map, const Mapping& mapping, TileMap& board, std::vector<std::string>& notes)
{
    const std::vector<std::string> uses = usesOfLayers(map, mapping);
    int outOfRange = 0;
    for (std::size_t index = 0; index < uses.size(); ++index)
        if (uses[index] == heightsOfTiles)
            outOfRange += raiseTiles(map, map.layers[index], board);
    board.dropFlatHeights();
    if (outOfRange > 0)
        notes.push_back(fmt::format("Heights outside 0 to {}, which were cut to fit: {}", highestLevel, outOfRange));
}

// A narrow door can miss every line between two centres, and its room would then have no way in.
Object aTileLong(const Map& map, Object line)
{
    const Vector middle = (line.points[0] + line.points[1]) * 0.5;
    const Vector way = line.points[1] - line.points[0];
    const double tiles = std::max({std::abs(way.x) / map.tileSize.x, std::abs(way.y) / map.tileSize.y, 0.01});
    line.points = {middle - way * (0.5 / tiles), middle + way * (0.5 / tiles)};
    return line;
}

} // namespace

std::optional<int> statedLevelOf(const Map& map, Gid gid)
{
    constexpr double farOutOfRange = 1000;
    const TileInfo* tile = tileInfoOf(map, gid);
    if (tile == nullptr)
        return std::nullopt;
    for (const auto& [name, property] : tile->properties)
        if (const std::string word = asciiLower(name); word == "height" || word == "level" || word == "elevation")
            if (const std::optional<double> level = parseNumber(trimmed(property.text)))
                return static_cast<int>(std::lround(std::clamp(*level, -farOutOfRange, farOutOfRange)));
    return std::nullopt;
}

TileMap reliefPaintedOn(TileMap board, const Mapping& mapping)
{
    if (std::ranges::any_of(mapping.layers, [](const auto& choice) { return choice.second == heightsOfTiles; }))
        board.heights.clear();
    for (const auto& [name, role] : mapping.objects)
        if (const std::optional<EdgeKind> kind = edgeKindOf(roleOf(mapping, name)))
            std::erase_if(board.edges, [&](const auto& edge) { return edge.second == kind; });
    return board;
}

void layPaintedRelief(const TileMap& painted, Tile shift, TileMap& board, std::vector<std::string>& notes)
{
    int lost = 0;
    for (const Tile tile : painted.heights.empty() ? std::vector<Tile>() : everyTileOf(painted)) {
        if (board.contains(tile + shift))
            board.setLevel(tile + shift, painted.levelAt(tile));
        else if (painted.levelAt(tile) > 0)
            ++lost;
    }
    board.dropFlatHeights();
    for (const auto& [edge, kind] : painted.edges) {
        if (board.contains(edge.first + shift) && board.contains(edge.second + shift))
            board.edges.emplace(Edge{edge.first + shift, edge.second + shift}, kind);
        else
            ++lost;
    }
    if (lost > 0)
        notes.push_back(fmt::format("Heights and edges that are now outside the map: {}", lost));
}

Result<void> importRelief(const Map& map, const Mapping& mapping, TileMap& board, std::vector<std::string>& notes)
{
    importHeights(map, mapping, board, notes);
    std::int64_t effort = effortForAMap;
    int idle = 0;
    for (const Layer& layer : map.layers) {
        for (const Object& object : layer.objects) {
            const std::optional<EdgeKind> kind = edgeKindOf(roleOf(mapping, classOf(map, layer, object)));
            if (!kind)
                continue;
            auto edges = edgesAlong(map, layer, object, effort);
            if (edges && edges->empty() && (kind == EdgeKind::Door || kind == EdgeKind::Window)
                && object.points.size() == 2)
                edges = edgesAlong(map, layer, aTileLong(map, object), effort);
            if (!edges)
                return tooManyShapes(layer);
            idle += edges->empty() ? 1 : 0;
            for (const Edge edge : *edges)
                board.edges.insert_or_assign(edge, *kind);
        }
    }
    if (idle > 0)
        notes.push_back(fmt::format("Lines for edges that run between no two tiles: {}", idle));
    return {};
}

} // namespace sandtable::tiled
