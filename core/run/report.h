#pragma once

#include "core/run/timeline.h"

#include <vector>

namespace sandtable {

struct UnitReport {
    std::int64_t wounds = 0;
    int healthLeft = 0;
    bool knockedOut = false;
    Tile at;
    int actionTimer = 0;
    bool hostile = true;

    bool operator==(const UnitReport&) const = default;
};

/// How a battle went. A replay stores one, so it can be shown without playing anything.
struct BattleReport {
    BattleSeed seed;
    /// Empty for a battle that is not over.
    std::optional<Outcome> outcome;
    int turns = 0;
    Tick ticks{};
    /// In list order.
    std::vector<UnitReport> units;
    Events events;

    bool operator==(const BattleReport&) const = default;
};

BattleReport reportOf(const Timeline& timeline);

/// What one unit did in a battle.
struct UnitRecord {
    int hits = 0;
    int misses = 0;
    /// Health taken from others, without overkill.
    std::int64_t damageDealt = 0;
    int knockOuts = 0;
    /// Whose strike knocked it out last.
    std::optional<UnitId> felledBy;
};

/// In list order.
std::vector<UnitRecord> unitRecords(const Timeline& timeline);

} // namespace sandtable
