#pragma once

#include "core/play/inspection.h"

// Boards drawn with characters. Hexes are staggered, and tiles stand apart where edges run between them.
namespace sandtable {

/// The units, with what the inspected one can reach and see; then the heights, if there are any.
std::string boardText(const World& world, const Inspection& inspection);
/// Empty if it can reach nothing.
std::string movesLeftText(const World& world, const Inspection& inspection);

} // namespace sandtable
