#pragma once

#include "core/rules/command.h"
#include "core/rules/world.h"

// Face-down units, and the final turn that the Knock Early rule makes of the last one.

namespace sandtable {

inline constexpr std::size_t mostCardsToKnock = 2;

/// In list order.
std::vector<UnitId> faceDownOf(const World& world, SideId side);

/// What the rule says of the side's cards; the clock adds what it says of the unit's turn.
std::optional<Refusal> checkKnock(const World& world, SideId side);
std::optional<Refusal> checkFlip(const World& world, const Flip& command);

/// With the rule on, a side's last card begins the final turn.
void flip(World& world, UnitId card, Events& events);
void knock(World& world, UnitId unit, Events& events);
/// Each side with nobody standing turns up its first card.
void flipForFree(World& world, Events& events);

/// In the final turn: whether the unit is standing and has yet to finish its last turn.
inline bool awaitsLastTurn(const World& world, UnitId unit)
{
    return world.unit(unit).hasLastTurn && world.isStanding(unit);
}

} // namespace sandtable
