#pragma once

#include "core/rules/world.h"

#include <string>

// What keeps a unit from where it wants to be.
namespace sandtable {

/// How far one of a unit's weapons or abilities can harm, in tiles.
struct StrikeSpan {
    double shortest = 0;
    double longest = 0;
    bool needsSight = true;

    auto operator<=>(const StrikeSpan&) const = default;
};

/// Each once.
std::vector<StrikeSpan> strikeSpansOf(const World& world, UnitId unit);
/// Up to `most` of the cells that the unit could walk to, and strike one of the targets from, were there only terrain
/// in the way. Empty if long ranges on a large map make it too slow to tell.
std::optional<std::vector<Cell>> strikePosts(const World& world, UnitId unit, std::span<const Cell> targets,
                                             std::size_t most);

/// By Cell: the least damage that terrain would do on the unit's way there.
std::vector<std::int64_t> leastHarmFrom(const World& world, UnitId unit);

/// Turn clock: the allies and bodies that fill every tile in its reach that is nearer to its goal. None if a nearer
/// tile is free, or it has no cause to move.
std::vector<UnitId> unitsInTheWay(const World& world, UnitId unit);
/// "Wren and the body of Orc".
std::string blockersText(const World& world, std::span<const UnitId> blockers);

} // namespace sandtable
