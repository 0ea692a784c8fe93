#pragma once

#include "core/grid/tiling.h"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

// A map of the Tiled editor, as much of it as an encounter and its picture need. Other editors' maps are read into it
// too.
namespace sandtable::tiled {

inline constexpr std::size_t longestName = 200;

/// A tile of any tileset, with its flips in the top bits. 0 is an empty cell.
using Gid = std::uint32_t;
inline constexpr Gid flippedAcross = 0x80000000U;
inline constexpr Gid flippedDown = 0x40000000U;
inline constexpr Gid flippedDiagonally = 0x20000000U;
/// On a hexagonal map: clockwise, after the flips. The first takes the place of the diagonal flip.
inline constexpr Gid turnedBy60 = flippedDiagonally;
inline constexpr Gid turnedBy120 = 0x10000000U;

constexpr Gid withoutFlips(Gid gid)
{
    return gid & 0x0FFFFFFFU;
}

/// As a tile class: the shapes that tiles have for collisions.
inline constexpr std::string_view collisionShapes = "(collision)";
/// The class of every text object.
inline constexpr std::string_view textObjects = "(text)";

/// A property of a class type, which holds others.
struct Holder {
    std::string name;
    std::string className;
};

struct Property {
    /// An enum's value is its name, and a file is counted from the map's folder.
    std::string text;
    /// As Tiled stores it.
    std::string type = "string";
    std::string enumName = {};
    /// From the outermost.
    std::vector<Holder> holders = {};
    /// It is only what the class gives all its members.
    bool isDefault = false;
};

/// A member of a class goes by a name such as `stats.health`.
using Properties = std::map<std::string, Property, std::less<>>;

struct Enumeration {
    std::vector<std::string> values;
    /// Each is a bit.
    bool holdsFlags = false;
};

using Vector = PlaneVector;

struct Picture {
    /// Counted from the map's folder; empty for none.
    std::string file;
    /// A colour to leave out, as RRGGBB; empty for none.
    std::string transparent;
    /// Of one that is in the map's own file; `file` is then only its name.
    std::shared_ptr<const std::string> bytes = {};
};

struct Object;

struct TileInfo {
    std::string className;
    /// What a mapping can call it by, the strongest first: its class, each property that is true, its terrain.
    std::vector<std::string> labels;
    Properties properties;
    /// In a tileset that is a collection of pictures.
    Picture picture;
    /// The part of that picture, in pixels. A size of 0 is all of it.
    Tile corner;
    Tile size;
    /// For collisions, in pixels from the picture's top left.
    std::vector<Object> shapes;
};

struct Tileset {
    Gid firstGid = 1;
    /// An external one goes by its file's, which is known even when the file is missing. No two have the same.
    std::string name;
    /// Counted from the map's folder; empty for an embedded one.
    std::string file;
    bool isMissing = false;
    /// In pixels, as are the next three.
    Tile tileSize;
    int spacing = 0;
    int margin = 0;
    Vector offset;
    Picture picture;
    /// The point of a tile object that its position names, from 0 to 1 across and down. Empty for the map's default.
    std::optional<Vector> anchor;
    bool scalesToGrid = false;
    std::map<Gid, TileInfo> tiles;
};

enum class Shape : std::uint8_t { Rectangle, Ellipse, Polygon, Polyline, Picture, Text };

struct Object {
    /// As it is written, which is how a property refers to it.
    std::string id;
    std::string name;
    std::string className;
    /// In pixels. A point is a rectangle of no size.
    Vector at;
    Vector size;
    /// Degrees clockwise round `at`.
    double rotation = 0;
    Shape shape = Shape::Rectangle;
    Gid gid = 0;
    std::vector<Vector> points;
    bool isVisible = true;
    /// Its own, over those of its template, its tile and its class.
    Properties properties;
    bool hasTemplate = false;
    /// In pixels: what it stands on, where the editor says so.
    std::optional<Vector> foot;
};

/// A tile that is drawn anywhere, by its top left in pixels.
struct Stamp {
    Vector at;
    Gid gid = 0;
    double opacity = 1;
};

/// Groups are flattened: a layer has its groups' names, visibility, opacity and offsets worked in.
struct Layer {
    enum class Kind : std::uint8_t { Tiles, Objects, Picture };

    Kind kind = Kind::Tiles;
    std::string name;
    /// `Group/Layer`.
    std::string path;
    std::string className;
    bool isVisible = true;
    double opacity = 1;
    /// In pixels.
    Vector offset;
    Properties properties;
    /// Row by row over the whole map.
    std::vector<Gid> cells;
    std::vector<Object> objects;
    Picture picture;
    /// In pixels; empty for the picture's own size.
    std::optional<Vector> pictureSize;
    /// With these, its cells are not drawn.
    std::optional<std::vector<Stamp>> stamps;
};

enum class Format : std::uint8_t { Tiled, Ldtk, UniversalVtt };

struct Map {
    Format format = Format::Tiled;
    /// Of a file that holds several: all of them, and the one that this is.
    std::vector<std::string> levels;
    std::string level;
    bool isIsometric = false;
    /// Of Tiled's cells, which are counted from another origin than the encounter's tiles.
    Lattice lattice{};
    /// In pixels: the length of a hex's two sides that lie along its box.
    int hexSide = 0;
    /// The top left cell, which is not 0,0 in every infinite map.
    Tile origin;
    int width = 0;
    int height = 0;
    /// In pixels.
    Tile tileSize;
    /// The order in which the cells of a layer are drawn.
    bool drawsLeftwards = false;
    bool drawsUpwards = false;
    /// By first gid.
    std::vector<Tileset> tilesets;
    /// From the bottom up.
    std::vector<Layer> layers;
    std::map<std::string, Enumeration, std::less<>> enums;
    /// The other files that were read for it, counted from its folder.
    std::vector<std::string> files;
    /// What could not be read, and did not stop the rest.
    std::vector<std::string> notes;

    bool contains(Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < width && tile.y < height; }
    std::size_t cellCount() const { return indexOf({0, height}); }
    std::size_t indexOf(Tile tile) const
    {
        return static_cast<std::size_t>(tile.y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(tile.x);
    }
};

/// Of the tiles that are counted from that cell. On hexes, an odd origin swaps odd and even.
Lattice latticeFrom(Lattice ofCells, Tile origin);
/// Where Tiled draws the cells of an orthogonal or a hexagonal map, in pixels.
Tiling tilingOf(const Map& map);

/// Null for an empty cell, or a tile that is in no tileset.
const Tileset* tilesetOf(const Map& map, Gid gid);
/// Null also for a tile of which its tileset says nothing.
const TileInfo* tileInfoOf(const Map& map, Gid gid);
std::span<const std::string> labelsOf(const Map& map, Gid gid);
bool hasShapes(const Map& map, Gid gid);

/// What a mapping calls an object by: its class, its tile's class, its name without a number, or its layer's name.
std::string classOf(const Map& map, const Layer& layer, const Object& object);
/// Empty for one that is not there.
std::string textIn(const Properties& properties, std::string_view name);
/// The first twenty, for a note.
std::string listedNames(std::vector<std::string> names);
/// "Goblin" for "Goblin 2" or "Goblin_02".
std::string withoutNumber(std::string_view name);

} // namespace sandtable::tiled
