#pragma once

#include "core/base/dice.h"
#include "core/model/encounter.h"

namespace sandtable::test {

/// Gives a Mixer's valid encounter whatever its clock supports of hexes, heights, edges, gaits, large units and the
/// rules of position. It stays valid.
void mixBoard(Dice& dice, Encounter& encounter);

} // namespace sandtable::test
