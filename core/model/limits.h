#pragma once

#include <cstddef>

namespace sandtable::limits {

inline constexpr int mapSide = 256;
inline constexpr std::size_t units = 256;
inline constexpr std::size_t unitTypes = 1024;
/// Of each catalog, such as terrain or abilities.
inline constexpr std::size_t entries = 256;
inline constexpr std::size_t encounterBytes = std::size_t{16} << 20U;
inline constexpr std::size_t replayBytes = std::size_t{256} << 20U;
inline constexpr std::size_t nesting = 64;
/// Waiting at once. Each keyframe of a timeline holds a copy of the queue.
inline constexpr std::size_t forcedRolls = 10'000;
/// The most health, wounds or timer that a file or a command may name.
inline constexpr int points = 1'000'000;

} // namespace sandtable::limits
