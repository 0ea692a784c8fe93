#pragma once

#include "core/base/diagnostic.h"
#include "core/exchange/tiled/map.h"
#include "core/model/encounter.h"

namespace sandtable::tiled {

using Choices = std::map<std::string, std::string, std::less<>>;

/// As the terrain of a tile class: its tiles count as empty cells.
inline constexpr std::string_view noTerrain = "none";
/// As a tile class: the cells that no layer has a tile in.
inline constexpr std::string_view emptyCells = "(empty)";
/// In place of a layer's terrain: each of its tiles gives a height.
inline constexpr std::string_view heightsOfTiles = "height:tile";
/// Of each of a mapping's lists.
inline constexpr std::size_t mostChoices = 1024;

/// What the parts of a map stand for. Whatever it does not name is ignored.
struct Mapping {
    /// The terrain of all in a layer. Upper layers cover lower ones.
    Choices layers;
    /// The terrain of a class of tile, in place of its layer's.
    Choices tiles;
    /// The Role of a class of object, as text.
    Choices objects;

    bool operator==(const Mapping&) const = default;
};

struct Role {
    enum class Kind : std::uint8_t { Ignored, Unit, Start, Zone, Terrain, Edge };

    Kind kind = Kind::Ignored;
    /// The side, the terrain or the kind of edge.
    std::string name = {};
    /// Of a unit; empty to go by each object's name.
    std::string type = {};
};

/// `ignore`, `unit:SIDE`, `unit:SIDE:TYPE`, `start:SIDE`, `zone`, `terrain:NAME` or `edge:KIND`.
std::optional<Role> parseRole(std::string_view text);
std::string toText(const Role& role);
Role roleOf(const Mapping& mapping, std::string_view objectClass);
/// A line or an area that has no class of its own is no unit, whatever its layer is called.
Role roleOf(const Mapping& mapping, const Map& map, const Layer& layer, const Object& object);
/// Empty for any other role than an edge's.
std::optional<EdgeKind> edgeKindOf(const Role& role);

/// The field that holds what its units were, when they last agreed with the map.
inline constexpr std::string_view ledgerKey = "map.tiled.synced";

/// The encounter's other `map.tiled` fields.
struct Link {
    /// Empty for none.
    std::string file;
    bool art = true;
    Tile origin = {};
    Mapping mapping = {};
    std::string level = {};

    bool operator==(const Link&) const = default;
};

Link linkOf(const Encounter& encounter);
/// With no file, its units also forget their objects.
void setLink(Encounter& encounter, const Link& link);

/// The layers with that path; failing that, those with that name or in that group; failing that, the same in any case.
std::vector<std::size_t> layersNamed(const Map& map, std::string_view name);
/// By layer, what the mapping says of it; empty for nothing. A layer's own path comes before its group's.
std::vector<std::string> usesOfLayers(const Map& map, const Mapping& mapping);

/// Refuses a mapping that would silently give another map than was meant, as one that names a layer that is gone.
Result<void> checkMapping(const Map& map, const Mapping& mapping);

using Counts = std::map<std::string, int, std::less<>>;

/// How many cells each label of a tile is on, with `emptyCells` and `collisionShapes` if there are any.
Counts tileClassesIn(const Map& map);
Counts objectClassesIn(const Map& map);
/// Its tiles or its objects.
int sizeOf(const Layer& layer);

} // namespace sandtable::tiled
