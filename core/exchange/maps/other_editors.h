#pragma once

#include "core/exchange/tiled/reader.h"

// Maps of other editors, as the Tiled maps that they would be.
namespace sandtable {

inline constexpr std::size_t mostLdtkBytes = std::size_t{32} << 20U;
/// Nearly all of it is the picture.
inline constexpr std::size_t mostUniversalVttBytes = std::size_t{128} << 20U;

/// `level` is `LEVEL` or `WORLD/LEVEL`; empty for the first. `readFile` gives the bytes of a separate level file, by
/// its path from the project's folder.
Result<tiled::Map> readLdtkLevel(std::string_view bytes, const std::string& level, const TextReader& readFile);
Result<tiled::Map> readUniversalVtt(std::string_view bytes);

} // namespace sandtable
