#pragma once

#include "core/rules/state.h"

namespace sandtable {

/// With an event's members, all that JSON, the library and the manual know of it. Its line in the log is in wording/.
struct EventInfo {
    std::string_view name;
    std::string_view when;
};

struct TurnStarted {
    static constexpr EventInfo info{"turnStarted", "A turn begins. `turn` counts all units' turns, from 1"};
    UnitId unit{};
    int turn = 0;
    SANDTABLE_MEMBERS(TurnStarted, unit, turn)
};

struct TurnEnded {
    static constexpr EventInfo info{"turnEnded", "The unit ends, delays or loses its turn, or is knocked out in it"};
    UnitId unit{};
    bool delayed = false;
    SANDTABLE_MEMBERS(TurnEnded, unit, delayed)
};

struct Moved {
    static constexpr EventInfo info{"moved", "It moves: as far as the next trigger or, in real time, one step"};
    UnitId unit{};
    Tile from;
    Tile to;
    SANDTABLE_MEMBERS(Moved, unit, from, to)
};

struct MoveTakenBack {
    static constexpr EventInfo info{"moveTakenBack", "It returns to where its move began"};
    UnitId unit{};
    Tile to;
    SANDTABLE_MEMBERS(MoveTakenBack, unit, to)
};

struct Hit {
    static constexpr EventInfo info{"hit", "One hit of a weapon or an ability lands"};
    UnitId unit{};
    UnitId target{};
    int amount = 0;
    int healthLeft = 0;
    Chance chance;
    /// Empty when the result was forced, or the rules make no roll.
    std::optional<Roll> roll;
    bool critical = false;
    /// What the damage dice showed, added up; 0 without dice.
    int dice = 0;
    SANDTABLE_MEMBERS(Hit, unit, target, amount, healthLeft, chance, roll, critical, dice)
};

struct Missed {
    static constexpr EventInfo info{"missed", "One hit misses"};
    UnitId unit{};
    UnitId target{};
    Chance chance;
    /// Empty when the result was forced.
    std::optional<Roll> roll;
    /// The target was out of range, out of sight or down when the blow landed, so nothing was rolled.
    bool escaped = false;
    SANDTABLE_MEMBERS(Missed, unit, target, chance, roll, escaped)
};

struct KnockedOut {
    static constexpr EventInfo info{"knockedOut", "It has lost its last health"};
    UnitId unit{};
    SANDTABLE_MEMBERS(KnockedOut, unit)
};

struct Revived {
    static constexpr EventInfo info{"revived", "It stands again"};
    UnitId unit{};
    SANDTABLE_MEMBERS(Revived, unit)
};

struct Damaged {
    static constexpr EventInfo info{"damaged", "Terrain, a status, an effect or a command wounds it"};
    UnitId unit{};
    int amount = 0;
    int healthLeft = 0;
    bool byTerrain = false;
    /// Whose effect it is, or who gave the status.
    std::optional<UnitId> by = {};
    std::optional<StatusId> status = {};
    SANDTABLE_MEMBERS(Damaged, unit, amount, healthLeft, byTerrain, status, by)
};

struct Healed {
    static constexpr EventInfo info{"healed", "An ability, a status, an effect or a command heals it"};
    UnitId unit{};
    int amount = 0;
    int healthLeft = 0;
    /// Empty for a command.
    std::optional<UnitId> by = {};
    SANDTABLE_MEMBERS(Healed, unit, amount, healthLeft, by)
};

struct Placed {
    static constexpr EventInfo info{"placed", "It is put on a tile without walking"};
    UnitId unit{};
    Tile to;
    SANDTABLE_MEMBERS(Placed, unit, to)
};

struct TimerSet {
    static constexpr EventInfo info{"timerSet", "`set-timer` or an effect sets its timer to `amount`"};
    UnitId unit{};
    int amount = 0;
    SANDTABLE_MEMBERS(TimerSet, unit, amount)
};

struct RollForced {
    static constexpr EventInfo info{"rollForced", "`force` fixes a coming roll"};
    bool hits = false;
    SANDTABLE_MEMBERS(RollForced, hits)
};

struct WindUp {
    static constexpr EventInfo info{"windUp", "A real-time attack begins, even with a wind-up of 0"};
    UnitId unit{};
    UnitId target{};
    SANDTABLE_MEMBERS(WindUp, unit, target)
};

struct BecameHostile {
    static constexpr EventInfo info{"becameHostile", "A calm unit starts chasing"};
    UnitId unit{};
    Cause cause = Cause::Command;
    SANDTABLE_MEMBERS(BecameHostile, unit, cause)
};

struct Calmed {
    static constexpr EventInfo info{"calmed", "It calms, with time, by a command or by a story"};
    UnitId unit{};
    SANDTABLE_MEMBERS(Calmed, unit)
};

struct AlertChanged {
    static constexpr EventInfo info{"alertChanged", "It goes from one hostile state to another"};
    UnitId unit{};
    Alert state = Alert::Chasing;
    SANDTABLE_MEMBERS(AlertChanged, unit, state)
};

struct TalkStarted {
    static constexpr EventInfo info{"talkStarted", "It talks to `target`, whose story it is"};
    UnitId unit{};
    UnitId target{};
    SANDTABLE_MEMBERS(TalkStarted, unit, target)
};

// An event's text belongs to the scenario, or to the report that it was read into, so that events stay cheap to copy.

struct Said {
    static constexpr EventInfo info{"said", "It speaks a line"};
    UnitId unit{};
    std::string_view text;
    SANDTABLE_MEMBERS(Said, unit, text)
};

struct Chose {
    static constexpr EventInfo info{"chose", "It gives answer number `amount`, from 1"};
    UnitId unit{};
    int amount = 0;
    std::string_view text;
    SANDTABLE_MEMBERS(Chose, unit, amount, text)
};

struct TagIgnored {
    static constexpr EventInfo info{"tagIgnored",
                                    "A tag in its story is unknown, or names an unknown, KO or away unit"};
    UnitId unit{};
    std::string_view text;
    SANDTABLE_MEMBERS(TagIgnored, unit, text)
};

struct TalkEnded {
    static constexpr EventInfo info{"talkEnded", "The conversation ends before the battle does"};
    UnitId unit{};
    UnitId target{};
    SANDTABLE_MEMBERS(TalkEnded, unit, target)
};

struct Flipped {
    static constexpr EventInfo info{"flipped", "It is turned face up, for any reason"};
    UnitId unit{};
    SANDTABLE_MEMBERS(Flipped, unit)
};

struct Knocked {
    static constexpr EventInfo info{"knocked", "It knocks"};
    UnitId unit{};
    SANDTABLE_MEMBERS(Knocked, unit)
};

struct FinalTurn {
    static constexpr EventInfo info{"finalTurn", "The final turn begins, with `side` as the finisher"};
    SideId side{};
    SANDTABLE_MEMBERS(FinalTurn, side)
};

struct RoundStarted {
    static constexpr EventInfo info{"roundStarted", "A round of side turns or initiative begins, from 1"};
    int round = 0;
    SANDTABLE_MEMBERS(RoundStarted, round)
};

struct Countered {
    static constexpr EventInfo info{"countered", "It strikes back; its hits follow"};
    UnitId unit{};
    UnitId target{};
    SANDTABLE_MEMBERS(Countered, unit, target)
};

struct Arrived {
    static constexpr EventInfo info{"arrived", "It comes onto the board with its wave, or is summoned"};
    UnitId unit{};
    Tile to;
    SANDTABLE_MEMBERS(Arrived, unit, to)
};

struct Used {
    static constexpr EventInfo info{"used", "It aims an ability at the tile `to`"};
    UnitId unit{};
    ActionId ability{};
    Tile to;
    SANDTABLE_MEMBERS(Used, unit, to, ability)
};

struct StatusGained {
    static constexpr EventInfo info{"statusGained", "It gains a status"};
    UnitId unit{};
    StatusId status{};
    std::optional<UnitId> by = {};
    SANDTABLE_MEMBERS(StatusGained, unit, status, by)
};

struct StatusEnded {
    static constexpr EventInfo info{"statusEnded", "The time of its status is up, or an effect ends it"};
    UnitId unit{};
    StatusId status{};
    SANDTABLE_MEMBERS(StatusEnded, unit, status)
};

struct TurnLost {
    static constexpr EventInfo info{"turnLost", "It is stunned as its turn begins"};
    UnitId unit{};
    SANDTABLE_MEMBERS(TurnLost, unit)
};

struct Triggered {
    static constexpr EventInfo info{"triggered", "A trigger of its `trait` goes off; the effects follow"};
    UnitId unit{};
    std::string_view trait;
    Moment when{};
    SANDTABLE_MEMBERS(Triggered, unit, trait, when)
};

struct Modified {
    static constexpr EventInfo info{"modified",
                                    "A modifier of its `trait` has a part in the hits, damage or healing that follow"};
    UnitId unit{};
    std::string_view trait;
    std::string_view change;
    Operation how{};
    double value = 0;
    SANDTABLE_MEMBERS(Modified, unit, trait, change, how, value)
};

struct Wielded {
    static constexpr EventInfo info{"wielded",
                                    "It attacks with one of several weapons, or by an effect; its hits follow"};
    UnitId unit{};
    UnitId target{};
    std::string_view weapon;
    SANDTABLE_MEMBERS(Wielded, unit, target, weapon)
};

struct ResourceChanged {
    static constexpr EventInfo info{
        "resourceChanged", "An effect changes a resource, or it pays with one that is not a move or an action"};
    UnitId unit{};
    std::string_view resource;
    int before = 0;
    int left = 0;
    SANDTABLE_MEMBERS(ResourceChanged, unit, resource, before, left)
};

struct Rolled {
    static constexpr EventInfo info{"rolled", "A roll effect is made for it"};
    UnitId unit{};
    Chance chance;
    Roll roll;
    bool passed = false;
    SANDTABLE_MEMBERS(Rolled, unit, chance, roll, passed)
};

struct Shifted {
    static constexpr EventInfo info{"shifted", "An effect pushes, pulls, swaps or teleports it"};
    UnitId unit{};
    Tile from;
    Tile to;
    bool collided = false;
    SANDTABLE_MEMBERS(Shifted, unit, from, to, collided)
};

struct TerrainChanged {
    static constexpr EventInfo info{"terrainChanged", "An effect changes the tile `to`, and `amount` tiles in all"};
    Tile to;
    std::string_view terrain;
    int amount = 1;
    SANDTABLE_MEMBERS(TerrainChanged, to, terrain, amount)
};

struct Interrupted {
    static constexpr EventInfo info{"interrupted", "An effect stops its move or its action"};
    UnitId unit{};
    SANDTABLE_MEMBERS(Interrupted, unit)
};

struct Landed {
    static constexpr EventInfo info{"landed", "Its delayed ability lands on the tile `to`"};
    UnitId unit{};
    ActionId ability{};
    Tile to;
    SANDTABLE_MEMBERS(Landed, unit, to, ability)
};

struct Resisted {
    static constexpr EventInfo info{"resisted", "Its `trait` makes it immune to a status"};
    UnitId unit{};
    StatusId status{};
    std::string_view trait;
    SANDTABLE_MEMBERS(Resisted, unit, status, trait)
};

struct Faced {
    static constexpr EventInfo info{"faced", "As its turn ends, it turns to that `facing`"};
    UnitId unit{};
    Facing facing{};
    SANDTABLE_MEMBERS(Faced, unit, facing)
};

struct Fell {
    static constexpr EventInfo info{"fell", "It is pushed down `amount` levels, which is more than it can jump"};
    UnitId unit{};
    int amount = 0;
    SANDTABLE_MEMBERS(Fell, unit, amount)
};

struct Ended {
    static constexpr EventInfo info{"ended", "The battle is over"};
    Outcome outcome;
    SANDTABLE_MEMBERS(Ended, outcome)
};

using Happening =
    std::variant<TurnStarted, TurnEnded, Moved, MoveTakenBack, Hit, Missed, KnockedOut, Revived, Damaged, Healed,
                 Placed, TimerSet, RollForced, Ended, WindUp, BecameHostile, Calmed, AlertChanged, TalkStarted, Said,
                 Chose, TagIgnored, TalkEnded, Flipped, Knocked, FinalTurn, RoundStarted, Countered, Arrived, Used,
                 StatusGained, StatusEnded, TurnLost, Triggered, Modified, Wielded, ResourceChanged, Rolled, Shifted,
                 TerrainChanged, Interrupted, Landed, Resisted, Faced, Fell>;

/// A fact for whoever watches. State is never rebuilt from events.
struct Event {
    Tick tick{};
    Happening what;

    bool operator==(const Event&) const = default;
};

using Events = std::vector<Event>;

} // namespace sandtable
