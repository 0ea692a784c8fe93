#pragma once

#include "core/rules/world.h"

#include <limits>

// Who acts when under the turn clock: by action timers, side by side, or by initiative.

namespace sandtable::turns {

inline constexpr int never = std::numeric_limits<int>::max();

/// A unit's place in the order; the lowest acts first.
struct Precedence {
    /// Until it is ready. With timers it is negative for a unit that has been ready for a while.
    int ticks = never;
    std::int64_t rank = 0;
    int tieBreak = never;

    auto operator<=>(const Precedence&) const = default;
};

struct NextToAct {
    UnitId unit{};
    /// `ticks` is `never` if nobody will ever be ready.
    Precedence precedence;
};

NextToAct nextToAct(const World& world);

/// Standing and, in a final turn, still owed its last.
bool willAct(const World& world, UnitId unit);

/// Fills timers or, where there are rounds, begins a new one when its time has come.
void runTicks(World& world, int ticks, Events& events);

struct OrderEntry {
    UnitId unit{};
    /// 0 when ready; empty for a unit that never will be, or is not standing.
    std::optional<int> ticksUntilReady;
};

/// The unit whose turn it is, the other standing units in the order they will act, then those that are face down, yet
/// to arrive and knocked out. In a final turn, those with no turn left follow those with one.
std::vector<OrderEntry> order(const World& world);

} // namespace sandtable::turns
