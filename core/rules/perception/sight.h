#pragma once

#include "core/grid/cover.h"
#include "core/grid/lines.h"
#include "core/rules/world.h"

#include <vector>

namespace sandtable {

/// One look. A large unit sees, and is seen, by any of its tiles.
struct Gaze {
    Footprint from;
    Footprint to;
    /// Neither is in the way, wherever it really is. The viewer's side may decide who else is.
    std::optional<UnitId> viewer = {};
    std::optional<UnitId> seen = {};
    bool heedsUnits = true;
};

bool canSee(const World& world, const Gaze& gaze);
/// Whoever is on the one cell, of whatever is on the other.
bool canSee(const World& world, Cell from, Cell to);
/// The same, were the unit to go to `from` first, and so no longer be in its own way.
bool canSeeAfterMoving(const World& world, UnitId unit, Cell from, Cell to);

/// The open cells seen from one, by y and then x, without that cell itself.
std::vector<Cell> visibleCells(const World& world, Cell from);

struct SightBlocker {
    Cell cell{};
    /// Empty for anything else.
    std::optional<UnitId> unit;
    Obstacle::Kind kind = Obstacle::Kind::Filling;
    /// Across the edge, or the corner.
    Cell other{};
};

/// One line, with all that a person needs to see why it is clear or not.
struct SightLine {
    /// For a large unit, or one that leans out, the cells of a line that is clear, or else the nearest.
    Cell from{};
    Cell to{};
    std::vector<Cell> between;
    /// Nearest first. Under mutual sight a line may be clear in spite of them.
    std::vector<SightBlocker> blockers;
    /// What is in the way when looking back.
    std::vector<SightBlocker> returnBlockers;
    bool clear = false;
    bool returnClear = false;
    /// It is clear only because one of the two leans round its cover.
    bool leans = false;
    /// What it would meet on level ground, and passes over.
    std::vector<SightBlocker> overlooked = {};
    /// Of what is seen, against the viewer.
    Shield shield = {};
    /// What is seen has cover, but not on this side.
    bool isFlanked = false;
    /// Of the viewer over what it sees, in levels.
    int above = 0;
};

SightLine traceSight(const World& world, Cell from, Cell to);

} // namespace sandtable
