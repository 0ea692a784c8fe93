#pragma once

#include "core/lab/batches/details.h"

// The report's pictures of a board, as HTML figures.
namespace sandtable {

/// For text, or for the value of an attribute.
std::string escapedForHtml(std::string_view text);

/// The units at the start, numbered from 1. Given another version, it rings the units and tiles that differ there.
std::string startFigure(const Scenario& scenario, const Scenario* other = nullptr);
/// Whether the two would be drawn alike.
bool startAlike(const Scenario& one, const Scenario& other);

/// Shows nothing, and defines the board for every heat map on the page.
std::string heatGround(const Scenario& scenario);
/// With its scale, its total and its hottest tiles. Counts are written on the tiles of a board that is small enough.
std::string heatFigure(const Scenario& scenario, const Details& details, Heat kind, SideId side);

} // namespace sandtable
