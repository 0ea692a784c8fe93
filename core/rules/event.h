#pragma once

#include "core/rules/state.h"

#include <string_view>
#include <variant>
#include <vector>

namespace sandtable {

struct TurnStarted {
    UnitId unit{};
    int turn = 0;
    bool operator==(const TurnStarted&) const = default;
};

struct TurnEnded {
    UnitId unit{};
    bool delayed = false;
    bool operator==(const TurnEnded&) const = default;
};

struct Moved {
    UnitId unit{};
    Tile from;
    Tile to;
    bool operator==(const Moved&) const = default;
};

struct MoveTakenBack {
    UnitId unit{};
    Tile to;
    bool operator==(const MoveTakenBack&) const = default;
};

struct Hit {
    UnitId attacker{};
    UnitId target{};
    int amount = 0;
    int healthLeft = 0;
    Chance chance;
    /// Empty when the result was forced, or the rules make no roll.
    std::optional<Roll> roll;
    bool critical = false;
    /// What the damage dice showed, added up; 0 without dice.
    int pips = 0;
    bool operator==(const Hit&) const = default;
};

struct Missed {
    UnitId attacker{};
    UnitId target{};
    Chance chance;
    /// Empty when the result was forced.
    std::optional<Roll> roll;
    /// The target was out of range, out of sight or down when the blow landed, so nothing was rolled.
    bool escaped = false;
    bool operator==(const Missed&) const = default;
};

struct KnockedOut {
    UnitId unit{};
    bool operator==(const KnockedOut&) const = default;
};

struct Revived {
    UnitId unit{};
    bool operator==(const Revived&) const = default;
};

/// Wounds from a command, terrain or a status, not from a strike.
struct Damaged {
    UnitId unit{};
    int amount = 0;
    int healthLeft = 0;
    bool byTerrain = false;
    /// Who gave the status.
    std::optional<UnitId> by = {};
    std::optional<StatusId> status = {};
    bool operator==(const Damaged&) const = default;
};

struct Healed {
    UnitId unit{};
    int amount = 0;
    int healthLeft = 0;
    /// Empty for a command.
    std::optional<UnitId> by = {};

    bool operator==(const Healed&) const = default;
};

struct Placed {
    UnitId unit{};
    Tile to;
    bool operator==(const Placed&) const = default;
};

struct TimerSet {
    UnitId unit{};
    int amount = 0;
    bool operator==(const TimerSet&) const = default;
};

struct RollForced {
    bool hits = false;
    bool operator==(const RollForced&) const = default;
};

/// A real-time attack begins.
struct WindUp {
    UnitId attacker{};
    UnitId target{};
    bool operator==(const WindUp&) const = default;
};

struct BecameHostile {
    UnitId unit{};
    Cause cause = Cause::Command;
    bool operator==(const BecameHostile&) const = default;
};

struct Calmed {
    UnitId unit{};
    bool operator==(const Calmed&) const = default;
};

/// From one hostile state to another.
struct AlertChanged {
    UnitId unit{};
    Alert alert = Alert::Chasing;
    bool operator==(const AlertChanged&) const = default;
};

struct TalkStarted {
    UnitId unit{};
    UnitId target{};

    bool operator==(const TalkStarted&) const = default;
};

// An event's text belongs to the scenario, or to the report that it was read into, so that events stay cheap to copy.

struct Said {
    UnitId unit{};
    std::string_view text;

    bool operator==(const Said&) const = default;
};

struct Chose {
    UnitId unit{};
    /// The choice's number.
    int amount = 0;
    std::string_view text;

    bool operator==(const Chose&) const = default;
};

/// A tag in the unit's story that is unknown, or names no standing unit.
struct TagIgnored {
    UnitId unit{};
    std::string_view text;

    bool operator==(const TagIgnored&) const = default;
};

struct TalkEnded {
    UnitId unit{};
    UnitId target{};

    bool operator==(const TalkEnded&) const = default;
};

struct Flipped {
    /// The one that is turned up.
    UnitId unit{};

    bool operator==(const Flipped&) const = default;
};

struct Knocked {
    UnitId unit{};

    bool operator==(const Knocked&) const = default;
};

struct FinalTurn {
    /// The finisher.
    SideId side{};

    bool operator==(const FinalTurn&) const = default;
};

struct RoundStarted {
    int round = 0;

    bool operator==(const RoundStarted&) const = default;
};

/// Its hits follow.
struct Countered {
    UnitId attacker{};
    UnitId target{};

    bool operator==(const Countered&) const = default;
};

struct Arrived {
    UnitId unit{};
    Tile to;

    bool operator==(const Arrived&) const = default;
};

/// What it does follows; in real time, when it lands.
struct Used {
    UnitId unit{};
    AbilityId ability{};
    Tile to;

    bool operator==(const Used&) const = default;
};

struct StatusGained {
    UnitId unit{};
    StatusId status{};
    std::optional<UnitId> by = {};

    bool operator==(const StatusGained&) const = default;
};

struct StatusEnded {
    UnitId unit{};
    StatusId status{};

    bool operator==(const StatusEnded&) const = default;
};

/// To a stun.
struct TurnLost {
    UnitId unit{};

    bool operator==(const TurnLost&) const = default;
};

struct Ended {
    Outcome outcome;
    bool operator==(const Ended&) const = default;
};

using Happening = std::variant<TurnStarted, TurnEnded, Moved, MoveTakenBack, Hit, Missed, KnockedOut, Revived, Damaged,
                               Healed, Placed, TimerSet, RollForced, Ended, WindUp, BecameHostile, Calmed, AlertChanged,
                               TalkStarted, Said, Chose, TagIgnored, TalkEnded, Flipped, Knocked, FinalTurn,
                               RoundStarted, Countered, Arrived, Used, StatusGained, StatusEnded, TurnLost>;

/// A fact for whoever watches. State is never rebuilt from events.
struct Event {
    Tick tick{};
    Happening what;

    bool operator==(const Event&) const = default;
};

using Events = std::vector<Event>;

} // namespace sandtable
