#include "core/exchange/tiled/file.h"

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

} // namespace

std::string plainTilesetPicture(const Legend& legend)
{
    constexpr char unfiltered = '\0';
    std::string rows;
    for (int y = 0; y < exportedTilePixels; ++y) {
        rows += unfiltered;
        for (const Terrain& terrain : legend.all())
            for (int x = 0; x < exportedTilePixels; ++x)
                rows += bigEndian(colorOf(terrain)).substr(1);
    }
    const std::string eightBitRgb{8, 2, 0, 0, 0};
    return "\x89PNG\r\n\x1A\n"
        + chunk("IHDR",
                bigEndian(legend.all().size() * exportedTilePixels) + bigEndian(exportedTilePixels) + eightBitRgb)
        + chunk("IDAT", deflated(rows)) + chunk("IEND", {});
}

} // namespace sandtable
