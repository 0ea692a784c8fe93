#pragma once

#include "core/play/timeline.h"

#include <deque>
#include <memory>
#include <vector>

namespace sandtable {

struct UnitReport {
    std::int64_t wounds = 0;
    int healthLeft = 0;
    bool knockedOut = false;
    Tile at;
    int actionTimer = 0;
    bool hostile = true;
    bool faceDown = false;
    bool away = false;
    SANDTABLE_MEMBERS(UnitReport, wounds, knockedOut, healthLeft, at, actionTimer, hostile, away, faceDown)
};

/// Holds the text of events that were read from a file.
struct TextStore {
    std::shared_ptr<std::deque<std::string>> texts = std::make_shared<std::deque<std::string>>();

    /// Events compare by their text, wherever it is kept.
    bool operator==(const TextStore& /*other*/) const { return true; }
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
    /// By side; empty unless a final turn has begun.
    std::vector<int> scores = {};
    TextStore store = {};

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
