#pragma once

#include "core/lab/batches/details.h"

// The report's pictures of a board, as HTML figures.
namespace sandtable {

/// For text, or for the value of an attribute.
std::string escapedForHtml(std::string_view text);

/// The units at the start, numbered from 1. It also defines the board for every heat map on the page.
std::string startFigure(const Scenario& scenario);
std::string heatFigure(const Scenario& scenario, const Details& details, Heat kind);

} // namespace sandtable
