#pragma once

#include "core/editing/shift.h"
#include "core/grid/shapes.h"
#include "core/grid/terrain.h"
#include "core/model/encounter.h"

#include <span>

namespace sandtable {

/// An empty map of floor, with a wall round it if wanted.
Encounter blankEncounter(int width, int height, bool walled);
/// Gives a new encounter mutual sight and solid diagonals, each unless it or its rulebook says otherwise. Files that
/// leave them out must keep their meaning, so they cannot be the fields' own defaults.
void giveNewDefaults(Encounter& encounter);
/// The same for a new project's rulebook, so that its encounters need not override it.
void giveNewDefaults(Rulebook& rulebook);
/// Takes back whichever of those would override the encounter's rulebook.
void yieldNewDefaults(Encounter& encounter);

/// Those of the tiles that can take the terrain: on the map, and under no unit that it is closed to.
std::vector<Tile> paintableTiles(const Encounter& encounter, std::vector<Tile> tiles, char glyph);
void paint(Encounter& encounter, std::vector<Tile> tiles, char glyph);

/// The part of the map that stays put in a resize: 0 is left or top, 1 the middle, 2 right or bottom.
struct Anchor {
    int column = 0;
    int row = 0;
};

/// New tiles are floor. Units move with their tiles, and are kept even if that leaves them off the map.
/// Hexes that move by an odd number of their shifted columns or rows take the other layout, and so keep their shape.
void resize(Encounter& encounter, int width, int height, Anchor anchor);

/// Turns the region to level floor, and removes its edges and the units within it.
void clearRegion(Encounter& encounter, Region region);
/// Turns a path to floor, and removes the units on it and the edges that it crosses.
void eraseAlong(Encounter& encounter, const std::vector<Tile>& path);

/// Glyphs, heights and edges. Whatever would land off the map is left out.
void copyGround(const TileMap& from, Region region, Shift shift, TileMap& to);
/// The shift that takes the region as near as the map allows to where `wanted` would.
Shift heldOnMap(const Encounter& encounter, Region region, Shift wanted);
/// Moves ground and units, leaving floor behind and replacing what was there. The region must stay on the map.
void moveRegion(Encounter& encounter, Region region, Shift shift);
/// Those that are on any of the region's tiles once that has been shifted.
std::vector<std::string> unitsUnder(const Encounter& encounter, Region region, Shift shift);

} // namespace sandtable
