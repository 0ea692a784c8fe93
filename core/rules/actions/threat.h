#pragma once

#include "core/rules/world.h"

#include <stop_token>
#include <vector>

namespace sandtable {

/// The cells that a side's standing opponents could reach with any weapon or harmful ability in their next turns,
/// moving first if they like.
/// With long moves and ranges on a large map this is slow, so it can be stopped.
std::vector<Cell> threatenedCells(World world, SideId side, const std::stop_token& stop = {});

} // namespace sandtable
