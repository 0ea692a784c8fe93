#pragma once

#include "core/rules/command.h"
#include "core/rules/movement/route_finder.h"
#include "core/rules/world.h"

#include <vector>

// The real-time clock: everybody acts at once, a tick at a time.
namespace sandtable::realtime {

inline constexpr int ticksPerSecond = realTimeTicksPerSecond;
inline constexpr int tickMs = 1000 / ticksPerSecond;

/// Rounded up, so that nothing happens sooner than asked.
constexpr int ticksIn(int ms)
{
    return (ms + tickMs - 1) / tickMs;
}

constexpr double secondsOf(Tick tick)
{
    return static_cast<double>(countOf(tick)) / ticksPerSecond;
}

enum class Phase : std::uint8_t { WindUp, Swing, Cooldown, Ready };

struct AttackProgress {
    Phase phase = Phase::Ready;
    /// Until the landing or, in a cooldown, until ready.
    int ticksLeft = 0;
    /// How much of the phase has passed, from 0 to 1.
    double done = 0;
};

AttackProgress progressOf(const World& world, UnitId unit);
/// Blows about to land first, then the ready, then those cooling down, then the knocked out.
std::vector<UnitId> order(const World& world);

/// The longest straight line that the unit's attack covers, in tiles.
double attackRange(const UnitSpec& unit);
/// Range and sight between two places, for any of its weapons.
std::optional<Refusal> checkStrike(const World& world, UnitId attacker, Point targetPoint, Cell targetCell);
std::optional<Refusal> checkStrike(const World& world, UnitId attacker, UnitId target);
/// With the attacker's hands free too.
std::optional<Refusal> checkAttack(const World& world, const Attack& command);
/// Whom a punch would go to: the nearest opponent that can be struck, a hostile one if there is any.
std::optional<UnitId> markedTarget(const World& world, UnitId unit);

/// Puts units in the order drawn from the seed for this tick. Each `round` of a tick has its own.
void shuffle(const World& world, std::vector<UnitId>& units, std::uint64_t round);

/// Ends the attack or the use that the unit has begun, if any.
void land(World& world, UnitId attacker, Events& events);

/// Buffers that the clock reuses.
struct Scratch {
    RouteFinder routes;
    std::vector<Cell> route;
    std::vector<UnitId> due;
};

std::optional<Refusal> check(const World& world, const Command& command);
void carryOut(World& world, Scratch& scratch, const Command& command, Events& events);

} // namespace sandtable::realtime
