#pragma once

#include "core/players/plan.h"
#include "core/rules/world.h"

#include <functional>

namespace sandtable {

/// The state as the unit would find it in its turn, and without any forced roll.
State stateInTurnOf(const World& world, UnitId unit);

/// Where the AI tries things by the real rules. It takes every way that a few draws can fall, or else an even spread
/// of samples, with damage dice at their mean. No roll of the battle's is used.
class Sandbox {
public:
    using Start = std::function<void(World&, Events&)>;
    using Judging = std::function<Parts(const World&)>;

    explicit Sandbox(const World& like)
        : m_world(like.twin())
    {
    }

    /// The mean of what `judge` makes of each way in which `start` can end.
    Parts average(const State& from, const Start& start, const Judging& judge);
    /// To prepare a state in. The next trial overwrites it.
    World& world() { return m_world; }

private:
    Parts run(const State& from, const Start& start, const Judging& judge, Fate& fate);

    World m_world;
    Events m_events;
};

} // namespace sandtable
