#pragma once

#include "core/players/stealth.h"

// When heading straight for something will not do. The same under any clock.
namespace sandtable {

/// To the nearest tile from which the unit could hurt one of the opponents, with a weapon or an ability.
Way wayToStrike(const World& world, UnitId unit, std::span<const UnitId> opponents);
/// To a tile of the zone or, with none, to within `slack` steps of the goal or beside whoever is on it. It goes round
/// what sentries see, if it can.
Way wayTo(const World& world, UnitId unit, Cell goal, const Zone* zone, int slack, const Watch& watch);
/// Whether bodies lie on every exit that it could walk to, so that only a fight can decide the battle.
bool areExitsPlugged(const World& world, UnitId unit);

} // namespace sandtable
