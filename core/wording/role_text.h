#pragma once

#include "core/scenario/scenario.h"

namespace sandtable {

/// Something that a plan puts on the board.
struct PlanMark {
    enum class Kind : std::uint8_t { Deploy, Post, Target };

    Kind kind = Kind::Post;
    /// The units that go there or, for a Target, that go for the opponent which starts there.
    std::vector<UnitId> units;
    Tile tile;
    /// A few words, as in "hold through round 4" or "first target: Grum".
    std::string label;
};

struct PlanAccount {
    /// Sentences, of which there is at least one. They may hold users' names.
    std::vector<std::string> lines;
    std::vector<PlanMark> marks;
};

/// How a side's plan departs from tactician's play.
PlanAccount accountOfPlan(const Scenario& scenario, SideId side);

} // namespace sandtable
