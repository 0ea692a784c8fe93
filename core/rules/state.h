#pragma once

#include "core/base/described.h"
#include "core/base/dice.h"
#include "core/base/ids.h"
#include "core/grid/grid.h"
#include "core/rules/agenda.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace sandtable {

struct Exchange;

/// Every state but Calm is hostile. A wary unit is back on patrol or at its post.
SANDTABLE_ENUM(Alert, Calm, Chasing, Searching, Watching, Wary)
/// What made a unit hostile.
SANDTABLE_ENUM(Cause, Start, Sight, Attack, Command, Story, Effect)

/// What a unit has noticed. Times are ticks in real time, and its own turns under the turn clock.
struct Mind {
    Alert alert = Alert::Chasing;
    Cause cause = Cause::Start;
    Cell lastSeen{};
    int timeInAlert = 0;
    int timeUnseen = 0;
    int searchLeg = 0;
    /// The index in its patrol route that it is heading for.
    std::size_t waypoint = 0;
    /// Calmed by a story, so that seeing an opponent no longer rouses it.
    bool isAppeased = false;

    bool operator==(const Mind&) const = default;
};

/// A walk in real time.
struct Stride {
    /// The cell whose centre it passed last.
    Cell from{};
    /// How far beyond that it is, towards the back of the route.
    int progress = 0;
    /// What is left of the walk, next cell last.
    std::vector<Cell> route = {};
    Cell goal{};
    Tick replanAt{};
    /// A person's order, which holds off the unit's AI.
    bool isOrdered = false;
    /// The opponent that ended its last walk by standing in the way.
    std::optional<UnitId> blockedBy = {};
    /// Triggers have had their chance before the step in progress.
    bool isAnnounced = false;

    bool operator==(const Stride&) const = default;
};

/// An attack in real time.
struct Blow {
    /// Empty except from the wind-up to the landing.
    std::optional<UnitId> target = {};
    Tick swingsAt{};
    Tick landsAt{};
    Tick readyAt{};
    /// When the target reacts to the telegraph; empty if it never does.
    std::optional<Tick> noticedAt = {};
    /// Empty for a weapon. With an area it lands on `aim`, and otherwise on the target.
    std::optional<ActionId> ability = {};
    Cell aim{};
    ActionId weapon{};

    bool operator==(const Blow&) const = default;
};

/// What a unit is in the middle of, in real time.
struct Activity {
    Stride stride;
    Blow blow;

    bool operator==(const Activity&) const = default;
};

/// In the order in which the turn order lists them.
enum class Presence : std::uint8_t { FaceUp, FaceDown, Away };

/// Where there are rounds: what is left of the unit's part in this one.
enum class RoundStatus : std::uint8_t { Waiting, Delayed, Done };

struct UnitState {
    /// The cell that it holds. In the middle of a step, that is the one it is stepping to.
    Cell at{};
    int timer = 0;
    /// May pass the unit's health.
    std::int64_t wounds = 0;
    /// An away unit waits for its wave, and holds no cell.
    Presence presence = Presence::FaceUp;
    RoundStatus round = RoundStatus::Waiting;
    int initiative = 0;
    /// Its own, leaving out any that it delayed.
    int turnsEnded = 0;
    Dice dice;
    /// For the AI's luck, apart from that of the unit's strikes.
    Dice wits = {};
    /// A heading: that of its last step, unless the rules have let it turn since.
    Tile facing = {};
    Mind mind = {};
    /// How far its story has got, in the scenario's dialogue; null before the first word.
    const Exchange* story = nullptr;

    /// In the final turn, until it has had that turn.
    bool hasLastTurn = false;
    /// Its statuses have acted for this turn, which it has delayed or handed to an ally.
    bool hasSuffered = false;
    /// The same for its resources.
    bool isRefilled = false;
    /// By or of any opponent. They are kept up only where a trigger waits for them.
    bool sees = false;
    bool isSeen = false;

    bool operator==(const UnitState&) const = default;
};
static_assert(std::is_trivially_copyable_v<UnitState>);

/// A status on one unit.
struct Affliction {
    UnitId unit{};
    StatusId status{};
    /// In its bearer's turns, or in ticks in real time.
    int timeLeft = 0;
    std::optional<UnitId> giver = {};
    /// Given in its bearer's own turn, which is not counted off.
    bool isFresh = false;

    bool operator==(const Affliction&) const = default;
};

/// One unit's stock of one ability.
struct Charge {
    int timesUsed = 0;
    /// The turns that its user must still end first or, in real time, the tick.
    std::int64_t readyAt = 0;

    bool operator==(const Charge&) const = default;
};

/// How often one unit's trigger has gone off in the turn or round that its limit counts.
struct Firing {
    UnitId unit{};
    TriggerId trigger{};
    int period = 0;
    int count = 0;

    bool operator==(const Firing&) const = default;
};

/// An ability that has been paid for and has yet to land.
struct Impending {
    UnitId unit{};
    ActionId ability{};
    Cell aim{};
    /// Without an area, it follows its target.
    std::optional<UnitId> target;
    Tick landsAt{};

    bool operator==(const Impending&) const = default;
};

/// The turn in progress.
struct Turn {
    UnitId unit{};
    Cell startedAt{};
    bool moved = false;
    bool acted = false;
    Tile facedAtFirst = {};
    /// The move has had consequences, so it cannot be taken back.
    bool isCommitted = false;
    int steps = 0;
    int orders = 0;
    /// How many conversations effects have left open for an answer.
    int storiesEntered = 0;
    /// An effect has begun a conversation since the last move set out, which stops that move.
    bool isHalted = false;
    /// Of its movement, where moves can be split.
    int spent = 0;

    bool operator==(const Turn&) const = default;
};

struct Conversation {
    UnitId talker{};
    /// The one whose story it is.
    UnitId listener{};
    Tick offeredAt{};
    /// Among the listener's entrances, if an effect began it.
    std::optional<std::size_t> entrance = {};

    bool operator==(const Conversation&) const = default;
};

/// The final turn of the Knock Early rule.
struct Finale {
    SideId finisher{};
    /// False when it turned up its last card in another way.
    bool knocked = false;

    bool operator==(const Finale&) const = default;
};

/// In an EmptyFinish the finisher had hurt nobody, and lost for that. A FormulaFault is neither a win nor a draw.
SANDTABLE_ENUM(EndReason, LastSideStanding, AllKnockedOut, TurnLimit, NobodyCanAct, TimeLimit, ExitReached, LowestScore,
               EmptyFinish, ObjectiveMet, ObjectiveFailed, FormulaFault)

struct Outcome {
    /// Empty for a draw.
    std::optional<SideId> winner;
    EndReason reason = EndReason::LastSideStanding;
    SANDTABLE_MEMBERS(Outcome, winner, reason)
};

/// Everything that changes in a battle, as a plain value.
struct State {
    std::vector<UnitState> units;
    /// By unit; empty under the turn clock.
    std::vector<Activity> activities;
    Tick tick{};
    /// Draws the order of whatever happens in the same tick.
    std::uint64_t orderSeed = 0;
    int turnsBegun = 0;
    /// Empty between turns.
    std::optional<Turn> turn;
    /// Results waiting for the coming hit rolls, first one first; true is a hit.
    std::vector<bool> forcedRolls;
    std::optional<Outcome> outcome;
    int storySeed = 1;
    std::optional<Conversation> conversation;
    std::optional<Finale> finale;
    /// By objective: 1 for a zone that has been reached, or the ticks for which one has been held.
    std::vector<std::int64_t> progress;
    /// By wave, once it has been called.
    std::vector<std::optional<Tick>> arrivals;
    /// Why the rules could not go on: a formula gave no number, or a chain had no end.
    std::optional<Diagnostic> fault;
    /// Oldest first. After changing them, call World::refreshStats.
    std::vector<Affliction> afflictions;
    /// By unit, and then in the order of its abilities.
    std::vector<Charge> charges;
    /// The last turn in which anybody was hurt; 0 before the first blood.
    int lastHarmTurn = 0;
    /// Whose unit that was, and the last turn in which one of any other side was hurt.
    SideId lastHarmedSide{};
    int lastHarmTurnOfOthers = 0;
    /// By unit, and then by ResourceId.
    std::vector<int> resources;
    /// By unit, and then by Stat; empty unless some stat's formula rolls dice.
    std::vector<double> rolledStats;
    /// The place in the legend of each cell that an effect has changed.
    std::vector<std::pair<Cell, std::size_t>> repaints;
    std::vector<Firing> firings;
    std::vector<Impending> impending;
    /// These three are empty between commands. The next task is the last.
    std::vector<Task> agenda;
    /// For the attack, or the move, that a trigger has just broken in on.
    std::optional<Riposte> riposte;
    std::vector<UnitId> interrupted;

    bool operator==(const State&) const = default;
};

} // namespace sandtable
