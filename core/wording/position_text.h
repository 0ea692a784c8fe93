#pragma once

#include "core/grid/cover.h"
#include "core/rules/world.h"

#include <string>

// Position in words.
namespace sandtable {

/// "low wall".
std::string_view edgeName(EdgeKind kind);
/// "up and left".
std::string headingName(Tile heading);
/// "2 levels higher", "1 level lower" or "on the same level".
std::string riseText(int levels);
/// "half cover from the low wall between 3,2 and 4,2". It must have some.
std::string describe(const Grid& grid, const Shield& shield);
/// What keeps a tile that the unit could stop on beyond its move.
std::string whyOutOfReach(const World& world, UnitId unit, Cell cell);

} // namespace sandtable
