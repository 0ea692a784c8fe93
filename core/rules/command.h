#pragma once

#include "core/base/ids.h"
#include "core/grid/tile.h"

#include <cstdint>
#include <optional>
#include <variant>

namespace sandtable {

/// Lets time pass until a unit's turn begins or, in real time, for one tick.
struct NextTurn {
    bool operator==(const NextTurn&) const = default;
};

// Orders. Under the turn clock, only the unit whose turn it is may be given one.

struct Move {
    UnitId unit{};
    Tile to;
    bool operator==(const Move&) const = default;
};

/// Real time only: heads for a tile, even an occupied one, without holding off the unit's AI as Move does.
struct Steer {
    UnitId unit{};
    Tile to;
    bool operator==(const Steer&) const = default;
};

struct TakeBack {
    UnitId unit{};
    bool operator==(const TakeBack&) const = default;
};

struct Attack {
    UnitId unit{};
    UnitId target{};
    bool operator==(const Attack&) const = default;
};

/// An ability, aimed at a unit.
struct Use {
    UnitId unit{};
    AbilityId ability{};
    UnitId target{};

    bool operator==(const Use&) const = default;
};

/// An ability, aimed at a tile.
struct UseAt {
    UnitId unit{};
    AbilityId ability{};
    Tile to;

    bool operator==(const UseAt&) const = default;
};

struct EndTurn {
    UnitId unit{};
    bool operator==(const EndTurn&) const = default;
};

struct Delay {
    UnitId unit{};
    bool operator==(const Delay&) const = default;
};

struct Talk {
    UnitId unit{};
    UnitId target{};

    bool operator==(const Talk&) const = default;
};

struct Flip {
    UnitId unit{};
    /// The face-down ally.
    UnitId target{};

    bool operator==(const Flip&) const = default;
};

struct Knock {
    UnitId unit{};

    bool operator==(const Knock&) const = default;
};

// Answers in the open conversation, which take no time.

struct Choose {
    /// From 1.
    int amount = 1;

    bool operator==(const Choose&) const = default;
};

struct Leave {
    bool operator==(const Leave&) const = default;
};

/// When sides take turns: gives the turn that has just begun to another of that side's units.
struct Activate {
    UnitId unit{};

    bool operator==(const Activate&) const = default;
};

/// Before the battle: puts a unit somewhere else in its side's start zone.
struct Deploy {
    UnitId unit{};
    Tile to;

    bool operator==(const Deploy&) const = default;
};

// Interventions: a tester's changes, made at once with no time passing.

struct Damage {
    UnitId unit{};
    int amount = 0;
    bool operator==(const Damage&) const = default;
};

struct Heal {
    UnitId unit{};
    int amount = 0;
    bool operator==(const Heal&) const = default;
};

struct SetHealth {
    UnitId unit{};
    /// The health left afterwards.
    int amount = 0;
    bool operator==(const SetHealth&) const = default;
};

struct Revive {
    UnitId unit{};
    /// The health left afterwards.
    int amount = 0;
    bool operator==(const Revive&) const = default;
};

struct KnockOut {
    UnitId unit{};
    bool operator==(const KnockOut&) const = default;
};

struct Place {
    UnitId unit{};
    Tile to;
    bool operator==(const Place&) const = default;
};

struct SetTimer {
    UnitId unit{};
    int amount = 0;
    bool operator==(const SetTimer&) const = default;
};

struct ForceRoll {
    bool hits = false;
    bool operator==(const ForceRoll&) const = default;
};

struct MakeHostile {
    UnitId unit{};
    bool operator==(const MakeHostile&) const = default;
};

struct MakeCalm {
    UnitId unit{};
    bool operator==(const MakeCalm&) const = default;
};

struct Afflict {
    UnitId unit{};
    StatusId status{};

    bool operator==(const Afflict&) const = default;
};

using Command = std::variant<NextTurn, Move, TakeBack, Attack, EndTurn, Delay, Damage, Heal, SetHealth, Revive,
                             KnockOut, Place, SetTimer, ForceRoll, Steer, MakeHostile, MakeCalm, Talk, Choose, Leave,
                             Flip, Knock, Activate, Deploy, Use, UseAt, Afflict>;

template <typename Kind>
concept Order = std::is_same_v<Kind, Move> || std::is_same_v<Kind, TakeBack> || std::is_same_v<Kind, Attack>
    || std::is_same_v<Kind, EndTurn> || std::is_same_v<Kind, Delay> || std::is_same_v<Kind, Steer>
    || std::is_same_v<Kind, Talk> || std::is_same_v<Kind, Flip> || std::is_same_v<Kind, Knock>
    || std::is_same_v<Kind, Use> || std::is_same_v<Kind, UseAt>;

/// The unit that an order is given to; empty for any other command.
inline std::optional<UnitId> orderedUnit(const Command& command)
{
    return std::visit(
        []<typename Kind>([[maybe_unused]] const Kind& given) -> std::optional<UnitId> {
            if constexpr (Order<Kind>)
                return given.unit;
            else
                return std::nullopt;
        },
        command);
}

/// Why a command cannot be carried out.
enum class Refusal : std::uint8_t {
    BattleOver,
    NoSuchUnit,
    TurnInProgress,
    NotItsTurn,
    AlreadyMoved,
    AlreadyActed,
    NoMoveToTakeBack,
    OffTheMap,
    Wall,
    Occupied,
    OutOfReach,
    TargetIsSelf,
    TargetKnockedOut,
    TooNear,
    TooFar,
    NoLineOfSight,
    UnitKnockedOut,
    UnitNotKnockedOut,
    BadAmount,
    WrongClock,
    AlreadyAttacking,
    CoolingDown,
    NoRoute,
    OutsideItsRoom,
    NothingToSay,
    ListenerDown,
    ListenerHostile,
    TooFarToTalk,
    AlreadyTalking,
    NobodyIsTalking,
    NoSuchChoice,
    /// The passage has not been played yet; see storyWorkFor.
    StoryNotReady,
    StoryFault,
    UnitFaceDown,
    TargetFaceDown,
    NotFaceDown,
    NotItsCard,
    KnockingIsOff,
    NoCardsToKnock,
    TooManyCardsToKnock,
    UnitAway,
    MoveIsFinal,
    AlreadyDelayed,
    CannotActivate,
    TooLateToDeploy,
    OutsideStartZone,
    NotItsAbility,
    NoUsesLeft,
    AbilityCoolingDown,
    TargetNotKnockedOut,
    WrongSide,
    NobodyAffected,
    Stunned,
};

} // namespace sandtable
