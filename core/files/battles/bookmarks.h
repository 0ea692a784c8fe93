#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace sandtable {

/// The steps of a battle that someone has marked, each with its note, which may be empty.
using Bookmarks = std::map<std::size_t, std::string>;

namespace limits {
inline constexpr std::size_t bookmarks = 1000;
inline constexpr std::size_t noteLetters = 500;
} // namespace limits

inline Bookmarks bookmarksUpTo(const Bookmarks& bookmarks, std::size_t step)
{
    return {bookmarks.begin(), bookmarks.upper_bound(step)};
}

} // namespace sandtable
