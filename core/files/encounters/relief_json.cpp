#include "core/files/encounters/relief_json.h"

#include "core/base/strings.h"
#include "core/grid/lattice.h"
#include "core/model/value.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

tl::unexpected<Diagnostic> refusedAt(std::string path, std::string_view found, std::string_view allowed)
{
    return tl::make_unexpected(errorAt(std::move(path), foundButAllowed(found, allowed)));
}

// Also as two pairs, which is how a tile is written everywhere else.
std::optional<std::array<int, 4>> endsOf(const Json& edge)
{
    std::vector<Json> numbers;
    for (const Json& part : edge.is_array() && edge.size() <= 4 ? edge : Json::array())
        for (const Json& number : part.is_array() && part.size() == 2 ? part : Json::array({part}))
            numbers.push_back(number);
    std::array<int, 4> ends{};
    if (numbers.size() != ends.size())
        return std::nullopt;
    for (std::size_t place = 0; place < ends.size(); ++place) {
        const auto whole = numbers[place].is_number() ? asWhole(numbers[place].get<double>()) : std::nullopt;
        if (!whole || std::abs(*whole) > 1'000'000)
            return std::nullopt;
        ends[place] = static_cast<int>(*whole);
    }
    return ends;
}

Result<void> readEdge(const Json& json, EdgeKind kind, const std::string& path, TileMap& map)
{
    const std::optional<std::array<int, 4>> ends = endsOf(json);
    if (!ends)
        return refusedAt(path, foundText(json), "[x1, y1, x2, y2], the two tiles that it is between");
    const Edge edge = Edge::between({(*ends)[0], (*ends)[1]}, {(*ends)[2], (*ends)[3]});
    const std::string found = fmt::format("{} and {}", toText(edge.first), toText(edge.second));
    if (!map.contains(edge.first) || !map.contains(edge.second))
        return refusedAt(path, found, fmt::format("two tiles of the map, which is {} x {}", map.width(), map.height()));
    if (const Tile way = edge.second - edge.first; way == Tile{} || way != signsOf(way))
        return refusedAt(path, found, "two tiles that are side by side");
    if (const auto [held, isNew] = map.edges.emplace(edge, kind); held->second != kind)
        return refusedAt(path, fmt::format("{}, which already have a {} between them", found, nameOf(held->second)),
                         "one kind to an edge");
    return {};
}

} // namespace

Result<void> readHeights(const Json& heights, TileMap& map)
{
    if (!heights.is_array() || (!heights.empty() && heights.size() != map.rows.size()))
        return refusedAt("map.heights", heights.is_array() ? counted(std::ssize(heights), "row") : foundText(heights),
                         fmt::format("a list of strings, one for each of the map's {}", counted(map.height(), "row")));
    std::vector<std::string> rows;
    for (const Json& json : heights) {
        const std::string path = fmt::format("map.heights[{}]", rows.size());
        if (!json.is_string() || std::ssize(json.get_ref<const std::string&>()) != map.width())
            return refusedAt(path, foundText(json),
                             fmt::format("a string of {}, as in map.rows", counted(map.width(), "tile")));
        const std::string& row = rows.emplace_back(asciiLower(json.get_ref<const std::string&>()));
        if (const std::size_t odd = row.find_first_not_of(heightGlyphs); odd != std::string::npos)
            return refusedAt(path, fmt::format("{} at x = {}", foundText(json), odd),
                             "0 to 9, and a to z for 10 to 35");
    }
    map.heights = std::move(rows);
    map.dropFlatHeights();
    return {};
}

Result<void> readEdges(const Json& edges, TileMap& map)
{
    const std::vector<std::string>& kinds = enumeratorNames<EdgeKind>();
    const std::string allowed = fmt::format("a list for any of {}", fmt::join(kinds, ", "));
    if (!edges.is_object())
        return refusedAt("map.edges", foundText(edges), "an object with " + allowed);
    for (const auto& [name, list] : edges.get_ref<const Json::object_t&>()) {
        const std::string path = "map.edges." + excerpt(name);
        const auto kind = std::ranges::find(kinds, name);
        if (kind == kinds.end())
            return refusedAt(path, "the key " + inQuotes(name), allowed + suggestion(name, kinds));
        if (!list.is_array())
            return refusedAt(path, foundText(list), "a list of [x1, y1, x2, y2]");
        for (std::size_t place = 0; const Json& edge : list)
            if (Result<void> read = readEdge(edge, static_cast<EdgeKind>(kind - kinds.begin()),
                                             fmt::format("{}[{}]", path, place++), map);
                !read)
                return read;
    }
    return {};
}

std::string edgesJson(const TileMap& map)
{
    std::map<EdgeKind, std::vector<std::string>> byKind;
    for (const auto& [edge, kind] : map.edges)
        byKind[kind].push_back(
            fmt::format("[{}, {}, {}, {}]", edge.first.x, edge.first.y, edge.second.x, edge.second.y));
    std::vector<std::string> lists;
    lists.reserve(byKind.size());
    for (const auto& [kind, edges] : byKind)
        lists.push_back(fmt::format(R"("{}": [{}])", nameOf(kind), fmt::join(edges, ", ")));
    return fmt::format("{{\n    {}\n  }}", fmt::join(lists, ",\n    "));
}

} // namespace sandtable
