#pragma once

#include "core/rules/world.h"

#include <QStringList>

namespace sandtable {

/// Whether the encounter's rules or formulas care which way units face.
inline bool heedsFacing(const World& world)
{
    return world.rules().board.facing != FacingRule::ByStep || world.arsenal().readsFacing;
}

/// The target has cover, but none from the attacker.
bool isFlankedBy(const World& world, UnitId target, UnitId attacker);
/// What the places of the two add to an attack, as in "Half cover, from behind, from 2 levels above". Empty if nothing.
QString positionText(const World& world, UnitId attacker, UnitId target);

} // namespace sandtable
