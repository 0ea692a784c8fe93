#include "core/rules/knock/reserves.h"

#include <algorithm>

namespace sandtable {
namespace {

void turnUp(World& world, UnitId card, Events& events)
{
    world.turnFaceUp(card);
    world.mutableUnit(card).timer = 0;
    if (world.scenario().hasRounds() && !world.state().finale)
        world.mutableUnit(card).round = RoundStatus::Done;
    world.report(events, Flipped{card});
}

void beginFinalTurn(World& world, Finale finale, Events& events)
{
    world.mutableState().finale = finale;
    world.report(events, FinalTurn{finale.finisher});
    for (const UnitId other : world.scenario().rivalsOf(finale.finisher)) {
        if (world.isFaceDown(other))
            turnUp(world, other, events);
        world.mutableUnit(other).hasLastTurn = world.isStanding(other);
    }
}

} // namespace

std::vector<UnitId> faceDownOf(const World& world, SideId side)
{
    std::vector<UnitId> cards;
    for (const UnitId unit : world.scenario().reserves())
        if (world.isFaceDown(unit) && world.sideOf(unit) == side)
            cards.push_back(unit);
    return cards;
}

std::optional<Refusal> checkKnock(const World& world, SideId side)
{
    if (!world.rules().knockEarly.enabled)
        return Refusal::KnockingIsOff;
    const std::size_t cards = faceDownOf(world, side).size();
    if (cards == 0)
        return Refusal::NoCardsToKnock;
    return cards > mostCardsToKnock ? std::optional(Refusal::TooManyCardsToKnock) : std::nullopt;
}

std::optional<Refusal> checkFlip(const World& world, const Flip& command)
{
    if (!world.isFaceDown(command.target))
        return Refusal::NotFaceDown;
    return world.sideOf(command.target) == world.sideOf(command.unit) ? std::nullopt
                                                                      : std::optional(Refusal::NotItsCard);
}

void flip(World& world, UnitId card, Events& events)
{
    turnUp(world, card, events);
    if (world.rules().knockEarly.enabled && faceDownOf(world, world.sideOf(card)).empty())
        beginFinalTurn(world, {world.sideOf(card), false}, events);
}

void knock(World& world, UnitId unit, Events& events)
{
    world.report(events, Knocked{unit});
    for (const UnitId card : faceDownOf(world, world.sideOf(unit)))
        turnUp(world, card, events);
    beginFinalTurn(world, {world.sideOf(unit), true}, events);
}

void flipForFree(World& world, Events& events)
{
    for (const UnitId card : world.scenario().reserves()) {
        const auto standsBy = [&](UnitId unit) {
            return world.isStanding(unit) && world.sideOf(unit) == world.sideOf(card);
        };
        if (world.isFaceDown(card) && std::ranges::none_of(world.scenario().unitIds(), standsBy))
            flip(world, card, events);
    }
}

} // namespace sandtable
