#pragma once

#include "core/base/dice.h"
#include "core/base/ids.h"
#include "core/grid/grid.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace sandtable {

struct UnitState {
    Cell at{};
    int timer = 0;
    /// May pass the unit's health.
    std::int64_t wounds = 0;
    Dice dice;

    bool operator==(const UnitState&) const = default;
};

/// The turn in progress.
struct Turn {
    UnitId unit{};
    Cell startedAt{};
    bool moved = false;
    bool acted = false;

    bool operator==(const Turn&) const = default;
};

enum class EndReason : std::uint8_t { LastSideStanding, AllKnockedOut, TurnLimit, NobodyCanAct };

struct Outcome {
    /// Empty for a draw.
    std::optional<SideId> winner;
    EndReason reason = EndReason::LastSideStanding;

    bool operator==(const Outcome&) const = default;
};

/// Everything that changes in a battle, as a plain value.
struct State {
    std::vector<UnitState> units;
    Tick tick{};
    int turnsBegun = 0;
    /// Empty between turns.
    std::optional<Turn> turn;
    /// Results waiting for the coming hit rolls, first one first; true is a hit.
    std::vector<bool> forcedRolls;
    std::optional<Outcome> outcome;

    bool operator==(const State&) const = default;
};

} // namespace sandtable
