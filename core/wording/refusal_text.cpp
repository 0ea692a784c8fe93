#include "core/wording/refusal_text.h"

#include "core/base/strings.h"
#include "core/model/limits.h"
#include "core/rules/conversation/conversation.h"
#include "core/wording/ability_text.h"
#include "core/wording/card_text.h"
#include "core/wording/position_text.h"
#include "core/wording/sight_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string occupantOf(const World& world, Tile tile)
{
    const std::optional<UnitId> occupant = world.unitOn(world.grid().cellAt(tile));
    if (occupant && world.isFaceDown(*occupant))
        return "a face-down unit";
    return occupant ? world.scenario().label(*occupant) : toText(tile);
}

std::string terrainName(const Terrain& terrain)
{
    return terrain.glyph == wallGlyph ? "a wall" : excerpt(terrain.name) + ", which blocks movement";
}

std::string allowedAmounts(const World& world, const Command& command, UnitId unit)
{
    if (std::holds_alternative<ForceRoll>(command))
        return fmt::format("the limit is {} forced rolls waiting at once", limits::forcedRolls);
    const bool isRevival = std::holds_alternative<Revive>(command);
    const bool isHealthLeft = isRevival || std::holds_alternative<SetHealth>(command);
    return fmt::format("the amount must be from {} to {}", isRevival ? 1 : 0,
                       isHealthLeft ? world.healthOf(unit) : limits::points);
}

} // namespace

std::string describeObstacle(const World& world, UnitId unit, Tile tile, Refusal refusal,
                             std::optional<ActionId> wielded)
{
    const Grid& grid = world.grid();
    const UnitSpec& spec = world.spec(unit);
    const Weapon& weapon = wielded ? world.arsenal()[*wielded].weapon.value() : spec.weapon;
    const std::string& name = world.scenario().label(unit);
    switch (refusal) {
    case Refusal::OffTheMap:
        return fmt::format("{} is outside the map, which is {} x {}", toText(tile), grid.width(), grid.height());
    case Refusal::Wall:
        if (!grid.blocksMovement(grid.cellAt(tile)))
            return fmt::format("{} is {}, which {} cannot enter", toText(tile),
                               excerpt(grid.terrainAt(grid.cellAt(tile)).name), name);
        return fmt::format("{} is {}", toText(tile), terrainName(grid.terrainAt(grid.cellAt(tile))));
    case Refusal::Occupied:
        return fmt::format("{} is occupied by {}, and no unit may stop on another", toText(tile),
                           occupantOf(world, tile));
    case Refusal::OutOfReach:
        return fmt::format("{} is out of reach: {}", toText(tile), whyOutOfReach(world, unit, grid.cellAt(tile)));
    case Refusal::NoRoom:
        return fmt::format("{} has no room for {}, who fills {} x {} tiles from there", toText(tile), name,
                           world.sizeOf(unit), world.sizeOf(unit));
    case Refusal::TooHigh:
        return fmt::format(
            "{} is {}, and a range of 1 reaches {} up or down", occupantOf(world, tile),
            riseText(grid.heightOf(world.footprintAt(grid.cellAt(tile))) - grid.heightOf(world.footprintOf(unit))),
            counted(world.rules().board.meleeHeight, "level"));
    case Refusal::FacingIsNotChosen:
        return R"(a unit chooses its facing only where rules.facing is "chosen")";
    case Refusal::NoWayToFace:
        return name + " is on that tile, and cannot turn towards it";
    case Refusal::NoRoute:
        return fmt::format("no route leads to {}", toText(tile));
    case Refusal::OutsideItsRoom:
        return fmt::format("{} is outside the room that {} stays in", toText(tile), name);
    case Refusal::NothingToSay:
        return fmt::format("{} has no story to tell {}", occupantOf(world, tile), name);
    case Refusal::ListenerDown:
        return occupantOf(world, tile) + " is not standing, and cannot talk";
    case Refusal::ListenerHostile:
        return occupantOf(world, tile) + " is hostile, and talks only while calm";
    case Refusal::TooFarToTalk:
        return fmt::format("{} is too far away to talk to: {:.1f} tiles, and the talking range is {}",
                           occupantOf(world, tile),
                           tilesBetween(world.pointOf(unit), world.pointOf(world.occupant(grid.cellAt(tile)).value())),
                           world.rules().talkRange);
    case Refusal::TargetFaceDown:
        return "a face-down unit cannot be attacked";
    case Refusal::NotFaceDown:
        return occupantOf(world, tile) + " is not face down";
    case Refusal::NotItsCard:
        return name + " can turn up only its own side's units";
    case Refusal::OutsideStartZone:
        return fmt::format("{} is not in a start zone of {}", toText(tile), excerpt(spec.side));
    case Refusal::UnitAway:
        return "that unit has not arrived yet";
    case Refusal::TargetIsSelf:
        return name + " cannot strike itself";
    case Refusal::TargetKnockedOut:
        return occupantOf(world, tile) + " is knocked out and cannot be attacked";
    case Refusal::TooNear:
    case Refusal::TooFar:
        if (const std::optional<UnitId> other = world.occupant(grid.cellAt(tile));
            other && world.scenario().isRealTime())
            return fmt::format("{} is {}: {:.2f} tiles away, and {} reaches {}", occupantOf(world, tile),
                               refusal == Refusal::TooNear ? "too near" : "out of range",
                               tilesBetween(world.pointOf(unit), world.pointOf(*other)), name,
                               weapon.maxRange + spec.pace.lunge);
        return fmt::format(
            "{} is out of range: {} away, and {} strikes at {}", occupantOf(world, tile),
            counted(grid.distance(world.footprintOf(unit), world.footprintAt(grid.cellAt(tile))), "tile"), name,
            weapon.minRange == weapon.maxRange ? std::to_string(weapon.maxRange)
                                               : fmt::format("{} to {}", weapon.minRange, weapon.maxRange));
    case Refusal::NoLineOfSight:
        return fmt::format("the line of sight to {} is blocked by {}", occupantOf(world, tile),
                           describe(world, traceSight(world, world.cellOf(unit), grid.cellAt(tile)).blockers));
    default:
        return {};
    }
}

std::string describe(const Battle& battle, const Command& command, Refusal refusal)
{
    if (refusal == Refusal::BattleOver)
        return "the battle is over";
    if (refusal == Refusal::NoSuchUnit)
        return "there is no such unit";

    const World& world = battle.world();
    UnitId unit{};
    std::optional<ActionId> ability;
    Tile tile = battle.state().turn ? world.grid().tileAt(battle.state().turn->startedAt) : Tile{};
    std::visit(
        [&]([[maybe_unused]] const auto& given) {
            if constexpr (requires { given.unit; })
                unit = given.unit;
            if constexpr (requires { given.ability; })
                ability = given.ability;
            if constexpr (requires { given.to; })
                tile = given.to;
            if constexpr (requires { given.target; })
                tile = world.tileOf(given.target);
        },
        command);

    const std::string& name = world.scenario().label(unit);
    if (std::string text = ability ? describeCastRefusal(world, unit, *ability, tile, refusal) : ""; !text.empty())
        return text;
    const auto* attack = std::get_if<Attack>(&command);
    const std::optional<ActionId> weapon = attack != nullptr ? std::optional(weaponFor(world, *attack)) : std::nullopt;
    switch (refusal) {
    case Refusal::CannotPay:
        return "that cannot be paid for: "
            + shortfallText(world, unit, weapon ? world.arsenal()[*weapon].costs : world.arsenal().moveCosts);
    case Refusal::NoSuchWeapon:
        return name + " has no such weapon";
    case Refusal::IsAProp:
        return name + " is a prop, and takes no orders";
    case Refusal::TurnInProgress:
    case Refusal::NotItsTurn: {
        const std::optional<UnitId> active = battle.activeUnit();
        return active ? fmt::format("the turn of {} is still open", world.scenario().label(*active))
                      : "no turn has begun";
    }
    case Refusal::WrongClock:
        return world.scenario().isRealTime() ? "there are no turns in real time" : "that is for real time only";
    case Refusal::AlreadyAttacking:
        return name + " is already attacking";
    case Refusal::CoolingDown:
        return fmt::format("{} is in its cooldown for {} ms more", name,
                           realtime::progressOf(world, unit).ticksLeft * realtime::tickMs);
    case Refusal::AlreadyMoved:
        return name + " has already moved this turn";
    case Refusal::AlreadyActed:
        if (std::holds_alternative<Move>(command))
            return "a move cannot be paid for: " + shortfallText(world, unit, world.arsenal().moveCosts);
        return name + " has already acted this turn";
    case Refusal::NoMoveToTakeBack:
        return name + " has not moved this turn";
    case Refusal::UnitKnockedOut:
        return name + " is knocked out";
    case Refusal::UnitNotKnockedOut:
        return name + " is not knocked out";
    case Refusal::AlreadyTalking:
        return "a conversation is already open";
    case Refusal::NobodyIsTalking:
        return "no conversation is open";
    case Refusal::NoSuchChoice:
        return fmt::format("the choices on offer are 1 to {}",
                           world.unit(battle.state().conversation.value().listener).story->passage.choices.size());
    case Refusal::StoryNotReady:
        return "the story has not answered yet";
    case Refusal::StoryFault:
        return toText(storyFaultOf(world, command));
    case Refusal::UnitFaceDown:
        return name + " is face down";
    case Refusal::KnockingIsOff:
    case Refusal::NoCardsToKnock:
    case Refusal::TooManyCardsToKnock:
        return describeKnockRefusal(world, world.sideOf(unit), refusal);
    case Refusal::Stunned:
        return name + " is stunned";
    case Refusal::MoveIsFinal:
        return "that move has had its effect, and cannot be taken back";
    case Refusal::AlreadyDelayed:
        return name + " has already delayed this round";
    case Refusal::CannotActivate:
        return "only when sides take turns, and before the turn's first order, can it go to an ally that has yet to "
               "act";
    case Refusal::TooLateToDeploy:
        return "the battle has begun, so it is too late to deploy";
    case Refusal::BadAmount:
        return allowedAmounts(world, command, unit);
    default:
        return describeObstacle(world, unit, tile, refusal, weapon);
    }
}

} // namespace sandtable
