#pragma once

#include "core/base/memory.h"
#include "core/players/sparring.h"
#include "core/players/wayfinder.h"
#include "core/rules/movement/movement.h"

namespace sandtable {

/// How dangerous each unit is on plain ground, as the AI reckons it. Face-down units add nothing to the figures of
/// others, so that no decision can give them away.
struct Might {
    /// By unit: the damage that it is expected to do in the time that an average unit takes over one attack.
    std::vector<double> ofUnit;
    /// Scores are counted in tenths of the mean damage of an attack, so they suit any scale of numbers.
    double pointsPerDamage = 10;
    /// The turns that the sides need to meet, if both come on.
    double turnsToMeet = 0;
};

/// The mean damage of one unit's attack on another, by what a Vantage makes of their places.
using Damages = tsl::robin_map<std::uint64_t, double, WordHash>;

/// What the AI keeps with a world. It follows from the scenario alone.
struct Lore {
    /// Both are null where the rules have no traits.
    std::unique_ptr<Sandbox> sandbox;
    std::unique_ptr<Sparring> sparring;
    Might might;
    Wayfinder ways;
    Memory<Way> knownWays{8192};
    /// By the likeness of the pair.
    Memory<std::shared_ptr<Damages>> damages{1024};

    explicit Lore(const World& world);
    /// For where opponents could go, so that the battle's own keeps its answer.
    Reach& reachOfOthers(const World& world) { return m_reach ? *m_reach : m_reach.emplace(world.grid()); }

private:
    std::optional<Reach> m_reach;
};

inline Lore& loreOf(const World& world)
{
    return world.memo<Lore>();
}

} // namespace sandtable
