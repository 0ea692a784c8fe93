#pragma once

#include "core/players/wayfinder.h"
#include "core/rules/perception/hostility.h"

namespace sandtable {

/// Where a unit that need not fight would be seen, now or soon, by opponents that have yet to come after it.
class Watch {
public:
    /// It has no eyes unless the unit wins by getting somewhere, is not being chased, and still has the patience.
    Watch(const World& world, UnitId unit, const Role& role, Atlas& walk);

    bool hasEyes() const { return !m_eyes.empty(); }
    bool hasSentries() const { return std::ranges::any_of(m_eyes, &Eye::standsStill); }
    /// By one that stands still, so that waiting is no use.
    bool isGuarded(Cell cell) const { return isSeen(cell, true); }
    /// Equal, on one layout, where the same cells are guarded.
    std::uint64_t sentryMark() const;
    /// By one that will move on.
    bool isPatrolled(Cell cell) const { return isSeen(cell, false); }

private:
    struct Eye {
        Cell at;
        Tile facing;
        Cone cone;
        bool standsStill;
    };

    void follow(UnitId watcher, int steps, Atlas& walk);
    bool isSeen(Cell cell, bool byTheStill) const;

    const World& m_world;
    std::vector<Eye> m_eyes;
};

/// Whether the unit's side wins by getting to an exit or a zone, past opponents that keep watch.
bool maySneak(const Scenario& scenario, UnitId unit);

} // namespace sandtable
