#pragma once

#include "core/players/real_time_ai.h"
#include "core/rules/perception/sight.h"

// Real time: turning where a unit wants to be into its next order, if it needs one.
namespace sandtable {

/// How far a unit looks for a tile to dodge, back off or hide on.
inline constexpr int sidestepRadius = 3;

enum class Urgency : std::uint8_t { Throttled, AtOnce };

/// By the clock's own route. Paths are throttled: even a goal that has moved waits for the next planning time.
Impulse goTo(const World& world, UnitId unit, Impulse impulse, Cell goal, Urgency urgency = Urgency::Throttled);
Impulse stay(const World& world, UnitId unit, Impulse impulse);
/// For a unit that weighs its plans: round harmful ground and, where it may sneak, out of sight. Any tile of the zone
/// will do. Empty if every way there would knock it out.
std::optional<Impulse> travel(const World& world, UnitId unit, const Role& role, Impulse impulse, Cell goal,
                              const Zone* zone, Urgency urgency = Urgency::Throttled);
/// The same, to where it can strike, which may be across water.
Impulse closeIn(const World& world, UnitId unit, UnitId quarry);

/// The nearest free cell in plain view that passes the test; of equals, the farthest from the opponent.
template <typename Test>
std::optional<Cell> sidestep(const World& world, UnitId unit, UnitId opponent, int radius, Test isGood)
{
    const Grid& grid = world.grid();
    const Cell here = world.cellOf(unit);
    std::optional<Cell> best;
    std::pair<int, std::int64_t> bestRank;
    grid.forEachOpenCellAround(here, radius, [&](Cell cell) {
        const Point point = Point::of(grid.tileAt(cell));
        const std::pair rank(grid.freeDistance(here, cell), -squaredDistance(point, world.pointOf(opponent)));
        if ((!best || rank < bestRank) && world.occupant(cell).value_or(unit) == unit && world.mayEnter(unit, cell)
            && isGood(point, cell) && world.canWalkTo(unit, cell) && canSee(world, here, cell)) {
            best = cell;
            bestRank = rank;
        }
    });
    return best;
}

} // namespace sandtable
