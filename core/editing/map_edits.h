#pragma once

#include "core/grid/shapes.h"
#include "core/grid/terrain.h"
#include "core/model/encounter.h"

#include <span>

namespace sandtable {

/// An empty map of floor, with a wall round it if wanted.
Encounter blankEncounter(int width, int height, bool walled);

/// Those of the tiles that can take the terrain: on the map, and no wall on a unit.
std::vector<Tile> paintableTiles(const Encounter& encounter, std::vector<Tile> tiles, char glyph);
void paint(Encounter& encounter, std::vector<Tile> tiles, char glyph);

/// The part of the map that stays put in a resize: 0 is left or top, 1 the middle, 2 right or bottom.
struct Anchor {
    int column = 0;
    int row = 0;
};

/// New tiles are floor. Units move with their tiles, and are kept even if that leaves them off the map.
void resize(Encounter& encounter, int width, int height, Anchor anchor);

/// Turns the region to floor and removes the units in it.
void clearRegion(Encounter& encounter, Region region);
/// Moves terrain and units, leaving floor behind and replacing what was there. The region must stay on the map.
void moveRegion(Encounter& encounter, Region region, Tile offset);

} // namespace sandtable
