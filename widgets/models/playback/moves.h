#pragma once

#include "core/battle/battle.h"

// A move as a person sees it: by the tiles that the unit would cover, not by its top left.
namespace sandtable {

/// Where the unit's top left goes if it moves just far enough to cover the tile. If no move does, that which would.
Tile destinationCovering(const Battle& battle, UnitId unit, Tile tile);
/// Every tile that a move could bring under the unit, and that is not under it now.
std::vector<Tile> tilesInReach(const Battle& battle, UnitId unit);
/// Those of them for which the move would end in a zone of control.
std::vector<Tile> zonedTilesInReach(const Battle& battle, UnitId unit);
/// An opponent whose zone of control would stop the unit there.
std::optional<UnitId> zoneHolderAt(const World& world, UnitId unit, Cell cell);
/// On arriving at one of its destinations. Empty on a flat, square board on which nothing comes of it.
std::optional<int> movesLeftAt(const Battle& battle, UnitId unit, Cell destination);

} // namespace sandtable
