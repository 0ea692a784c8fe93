#pragma once

#include <cstddef>

namespace sandtable::limits {

inline constexpr int mapSide = 256;
inline constexpr std::size_t units = 256;
/// In tiles across.
inline constexpr int unitSize = 6;
/// Different ways of moving in one encounter, each of which has its own copy of the board.
inline constexpr std::size_t gaits = 64;
inline constexpr std::size_t unitTypes = 1024;
/// Of each catalog, such as terrain or traits, but for the next.
inline constexpr std::size_t entries = 256;
inline constexpr std::size_t abilities = 1024;
inline constexpr std::size_t encounterBytes = std::size_t{16} << 20U;
inline constexpr std::size_t replayBytes = std::size_t{256} << 20U;
inline constexpr std::size_t nesting = 64;
/// Waiting at once. Each keyframe of a timeline holds a copy of the queue.
inline constexpr std::size_t forcedRolls = 10'000;
/// The most health, wounds or timer that a file or a command may name.
inline constexpr int points = 1'000'000;
/// In one list of effects, modifiers, triggers or weapons, and of such lists within each other.
inline constexpr std::size_t parts = 32;
inline constexpr std::size_t partNesting = 8;
/// Of an encounter's own, each of which takes a place among every unit's stats.
inline constexpr std::size_t resources = 32;
/// Of triggers and actions, each set off by the one before.
inline constexpr int chainLength = 100;
/// Of triggers and actions that one command sets off in all.
inline constexpr int chainWork = 100'000;
/// Of one attack, however modifiers raise them.
inline constexpr int hits = 100;
inline constexpr int bouts = 100;
inline constexpr int ordersInATurn = 100;

} // namespace sandtable::limits
