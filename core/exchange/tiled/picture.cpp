#include "core/exchange/tiled/export.h"

#include <zlib.h>

namespace sandtable {
namespace {

std::string bigEndian(std::uint64_t number)
{
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

std::string chunk(const std::string& kind, const std::string& data)
{
    const std::string body = kind + data;
    return bigEndian(data.size()) + body
        + bigEndian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), static_cast<uInt>(body.size())));
}

std::string deflated(const std::string& bytes)
{
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             static_cast<uLong>(bytes.size()));
    packed.resize(size);
    return packed;
}

// As 0xRRGGBB.
std::uint32_t colorOf(const Terrain& terrain)
{
    if (terrain.glyph == floorGlyph || terrain.glyph == wallGlyph)
        return terrain.glyph == floorGlyph ? 0xC8BFA8 : 0x3C3F4C;
    if (terrain.glyph == doorGlyph || terrain.glyph == exitGlyph)
        return terrain.glyph == doorGlyph ? 0x9A6234 : 0xF0D040;
    std::uint32_t family = terrain.cover > 0 ? 0x408840 : 0x887050;
    if (terrain.blocksMovement || terrain.damage > 0)
        family = terrain.blocksMovement ? 0x3060B0 : 0xC04828;
    // Terrains of one family differ a little.
    return family + static_cast<std::uint32_t>(terrain.glyph % 5) * 0x0C0C0C;
}

// One row of tiles, clear outside their outlines. `paint(tile, pixel)` gives 0xRRGGBBAA, for a pixel that is counted
// from the tile's middle.
template <typename Paint>
std::string tilesetPng(Lattice lattice, std::size_t count, Paint paint)
{
    constexpr char unfiltered = '\0';
    const Tiling tiling = exportedTiling(lattice);
    const Tile size{static_cast<int>(tiling.box().x), static_cast<int>(tiling.box().y)};
    const PlaneVector corner = tiling.centreOf({}) - tiling.box() * 0.5;
    std::string rows;
    for (int y = 0; y < size.y; ++y) {
        rows += unfiltered;
        for (std::size_t tile = 0; tile < count; ++tile)
            for (int x = 0; x < size.x; ++x)
                rows += bigEndian(tiling.tileAt(corner + PlaneVector{x + 0.5, y + 0.5}) == Tile{}
                                      ? paint(tile, Tile{x - size.x / 2, y - size.y / 2})
                                      : 0);
    }
    const std::string eightBitRgba{8, 6, 0, 0, 0};
    return "\x89PNG\r\n\x1A\n"
        + chunk("IHDR",
                bigEndian(count * static_cast<std::size_t>(size.x)) + bigEndian(static_cast<std::size_t>(size.y))
                    + eightBitRgba)
        + chunk("IDAT", deflated(rows)) + chunk("IEND", {});
}

// Whether the number, written round 0,0, has ink on that pixel.
bool inks(std::size_t number, Tile pixel)
{
    // Five rows of three pixels, an octal digit to a row.
    constexpr std::array<unsigned, 10> figures{075557, 026227, 071747, 071717, 055711,
                                               074717, 074757, 071111, 075757, 075717};
    const std::string digits = std::to_string(number);
    const int width = 4 * static_cast<int>(digits.size());
    const Tile at = pixel + Tile{width / 2, 2};
    if (at.x < 0 || at.x >= width || at.x % 4 == 3 || at.y < 0 || at.y >= 5)
        return false;
    const unsigned figure = figures[static_cast<std::size_t>(digits[static_cast<std::size_t>(at.x / 4)] - '0')];
    return (figure >> static_cast<unsigned>(14 - 3 * at.y - at.x % 4) & 1U) != 0;
}

} // namespace

Tiling exportedTiling(Lattice lattice)
{
    if (!lattice.isHex())
        return {lattice, {16, 16}, 0};
    return {lattice, lattice.shiftsColumns() ? PlaneVector{32, 28} : PlaneVector{28, 32}, 16};
}

std::string plainTilesetPicture(const Legend& legend, Lattice lattice)
{
    return tilesetPng(lattice, legend.all().size(),
                      [&](std::size_t terrain, Tile) { return colorOf(legend.all()[terrain]) << 8U | 0xFFU; });
}

std::string heightsPicture(Lattice lattice)
{
    return tilesetPng(lattice, highestLevel + 1, [](std::size_t level, Tile pixel) -> std::uint64_t {
        return inks(level, pixel) ? 0x000000FFU : 0xFFFFFF00U | (220 * level / (level + 4));
    });
}

} // namespace sandtable
