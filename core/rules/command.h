#pragma once

#include "core/base/described.h"
#include "core/base/ids.h"
#include "core/grid/tile.h"
#include "core/model/value.h"

#include <optional>

namespace sandtable {

enum class CommandRole : std::uint8_t {
    /// Says whose turn it is.
    Clock,
    /// Given to a unit; under the turn clock, only to the one whose turn it is. Its rule is in each clock that has it.
    Order,
    /// A player's, but it takes no time and is the same under any clock.
    Choice,
    /// A tester's change, made at once.
    Intervention,
};

/// With a command's members, all that the gate, the console, replays, `legalOrders` and the manual know of it.
struct CommandInfo {
    std::string_view name;
    CommandRole role;
    std::string_view help;
    UsedBy usedBy = UsedBy::Both;
};

struct NextTurn {
    static constexpr CommandInfo info{"next", CommandRole::Clock,
                                      "Let time pass until the next turn begins, or for one tick in real time"};
    SANDTABLE_MEMBERS(NextTurn)
};

struct Activate {
    static constexpr CommandInfo info{"activate", CommandRole::Clock,
                                      "When sides take turns, give the turn to another unit of that side",
                                      UsedBy::Turns};
    UnitId unit{};
    SANDTABLE_MEMBERS(Activate, unit)
};

struct Move {
    static constexpr CommandInfo info{"move", CommandRole::Order, "Move a unit to a tile in its reach"};
    UnitId unit{};
    Tile to;
    SANDTABLE_MEMBERS(Move, unit, to)
};

/// The tile may be an occupied one.
struct Steer {
    static constexpr CommandInfo info{"steer", CommandRole::Order,
                                      "In real time, head for a tile without holding off the unit's AI",
                                      UsedBy::RealTime};
    UnitId unit{};
    Tile to;
    SANDTABLE_MEMBERS(Steer, unit, to)
};

struct TakeBack {
    static constexpr CommandInfo info{"take-back", CommandRole::Order, "Take a move back, before acting",
                                      UsedBy::Turns};
    UnitId unit{};
    SANDTABLE_MEMBERS(TakeBack, unit)
};

struct Attack {
    static constexpr CommandInfo info{"attack", CommandRole::Order,
                                      "Strike a target, with that weapon or the first that can"};
    UnitId unit{};
    UnitId target{};
    std::optional<WeaponId> weapon = {};
    SANDTABLE_MEMBERS(Attack, unit, target, weapon)
};

struct Use {
    static constexpr CommandInfo info{"use", CommandRole::Order, "Use an ability on a unit"};
    UnitId unit{};
    ActionId ability{};
    UnitId target{};
    SANDTABLE_MEMBERS(Use, unit, ability, target)
};

struct UseAt {
    static constexpr CommandInfo info{"use-at", CommandRole::Order, "Use an ability on a tile"};
    UnitId unit{};
    ActionId ability{};
    Tile to;
    SANDTABLE_MEMBERS(UseAt, unit, ability, to)
};

struct EndTurn {
    static constexpr CommandInfo info{"end", CommandRole::Order, "End the turn", UsedBy::Turns};
    UnitId unit{};
    SANDTABLE_MEMBERS(EndTurn, unit)
};

struct Face {
    static constexpr CommandInfo info{"face", CommandRole::Order,
                                      "Where facing is chosen, turn towards a tile and end the turn", UsedBy::Turns};
    UnitId unit{};
    Tile to;
    SANDTABLE_MEMBERS(Face, unit, to)
};

struct Delay {
    static constexpr CommandInfo info{"delay", CommandRole::Order, "Give up the turn for an earlier next one",
                                      UsedBy::Turns};
    UnitId unit{};
    SANDTABLE_MEMBERS(Delay, unit)
};

struct Talk {
    static constexpr CommandInfo info{"talk", CommandRole::Order, "Begin a conversation with a unit nearby"};
    UnitId unit{};
    UnitId target{};
    SANDTABLE_MEMBERS(Talk, unit, target)
};

struct Flip {
    static constexpr CommandInfo info{"flip", CommandRole::Order, "Spend the action to turn up a face-down ally",
                                      UsedBy::Turns};
    UnitId unit{};
    UnitId target{};
    SANDTABLE_MEMBERS(Flip, unit, target)
};

struct Knock {
    static constexpr CommandInfo info{"knock", CommandRole::Order,
                                      "Turn up the last one or two face-down allies, and begin the final turn",
                                      UsedBy::Turns};
    UnitId unit{};
    SANDTABLE_MEMBERS(Knock, unit)
};

struct Choose {
    static constexpr CommandInfo info{"choose", CommandRole::Choice,
                                      "Give an answer in the conversation, counted from 1"};
    int amount = 1;
    SANDTABLE_MEMBERS(Choose, amount)
};

struct Leave {
    static constexpr CommandInfo info{"leave", CommandRole::Choice, "End the conversation"};
    SANDTABLE_MEMBERS(Leave)
};

struct Deploy {
    static constexpr CommandInfo info{"deploy", CommandRole::Choice,
                                      "Before the battle, put a unit elsewhere in its start zone"};
    UnitId unit{};
    Tile to;
    SANDTABLE_MEMBERS(Deploy, unit, to)
};

struct Damage {
    static constexpr CommandInfo info{"damage", CommandRole::Intervention, "Add wounds"};
    UnitId unit{};
    int amount = 0;
    SANDTABLE_MEMBERS(Damage, unit, amount)
};

struct Heal {
    static constexpr CommandInfo info{"heal", CommandRole::Intervention, "Take wounds off a standing unit"};
    UnitId unit{};
    int amount = 0;
    SANDTABLE_MEMBERS(Heal, unit, amount)
};

struct SetHealth {
    static constexpr CommandInfo info{"set-health", CommandRole::Intervention, "Set the health left"};
    UnitId unit{};
    int amount = 0;
    SANDTABLE_MEMBERS(SetHealth, unit, amount)
};

struct Revive {
    static constexpr CommandInfo info{"revive", CommandRole::Intervention, "Stand a knocked-out unit up with N health"};
    UnitId unit{};
    int amount = 0;
    SANDTABLE_MEMBERS(Revive, unit, amount)
};

struct KnockOut {
    static constexpr CommandInfo info{"ko", CommandRole::Intervention, "Knock a unit out"};
    UnitId unit{};
    SANDTABLE_MEMBERS(KnockOut, unit)
};

struct Place {
    static constexpr CommandInfo info{"place", CommandRole::Intervention, "Put a unit on any free tile"};
    UnitId unit{};
    Tile to;
    SANDTABLE_MEMBERS(Place, unit, to)
};

struct SetTimer {
    static constexpr CommandInfo info{"set-timer", CommandRole::Intervention, "Set the action timer"};
    UnitId unit{};
    int amount = 0;
    SANDTABLE_MEMBERS(SetTimer, unit, amount)
};

struct ForceRoll {
    static constexpr CommandInfo info{"force", CommandRole::Intervention, "Fix the result of one coming hit roll"};
    bool hits = false;
    SANDTABLE_MEMBERS(ForceRoll, hits)
};

struct MakeHostile {
    static constexpr CommandInfo info{"hostile", CommandRole::Intervention, "Make a unit hostile"};
    UnitId unit{};
    SANDTABLE_MEMBERS(MakeHostile, unit)
};

struct MakeCalm {
    static constexpr CommandInfo info{"calm", CommandRole::Intervention, "Make a unit calm"};
    UnitId unit{};
    SANDTABLE_MEMBERS(MakeCalm, unit)
};

struct Afflict {
    static constexpr CommandInfo info{"afflict", CommandRole::Intervention, "Give a unit a status"};
    UnitId unit{};
    StatusId status{};
    SANDTABLE_MEMBERS(Afflict, unit, status)
};

/// In the order of the console's help.
using Command = std::variant<NextTurn, Move, TakeBack, Attack, EndTurn, Delay, Damage, Heal, SetHealth, Revive,
                             KnockOut, Place, SetTimer, ForceRoll, Steer, MakeHostile, MakeCalm, Talk, Choose, Leave,
                             Flip, Knock, Activate, Deploy, Use, UseAt, Afflict, Face>;

template <typename Kind>
concept Order = (Kind::info.role == CommandRole::Order);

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

inline bool endsTheTurn(const Command& command)
{
    return std::holds_alternative<EndTurn>(command) || std::holds_alternative<Face>(command);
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
    CannotPay,
    ConditionNotMet,
    NoSuchWeapon,
    IsAProp,
    TooHigh,
    NoRoom,
    FacingIsNotChosen,
    NoWayToFace,
};

} // namespace sandtable
