#pragma once

#include "core/scenario/scenario.h"

namespace sandtable {

/// Something that a plan puts on the board.
struct PlanMark {
    enum class Kind : std::uint8_t { Deploy, Post, OpeningMove, Target, Threat };

    Kind kind = Kind::Post;
    /// The units that go there or, for a Target or a Threat, that heed the opponent which starts there.
    std::vector<UnitId> units;
    Tile tile;
    /// A few words, as in "hold through round 4" or "first target: Grum".
    std::string label;
    /// For an OpeningMove: which of its unit's own turns, from 0.
    std::size_t turn = 0;

    bool isOnAnOpponent() const { return kind == Kind::Target || kind == Kind::Threat; }
};

struct PlanAccount {
    /// Sentences, of which there is at least one. They may hold users' names.
    std::vector<std::string> lines;
    std::vector<PlanMark> marks;
};

/// How a side's plan departs from tactician's play.
PlanAccount accountOfPlan(const Scenario& scenario, SideId side);

} // namespace sandtable
