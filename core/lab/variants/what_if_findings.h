#pragma once

#include "core/lab/findings/findings.h"
#include "core/lab/variants/what_if.h"

namespace sandtable {

Findings findingsOf(const WhatIf& found);

/// "Party wins with Grum on each tile".
std::string titleOf(const WhatIf& found);
/// Short enough for a tile: "69" for a share, "1.4", "31".
std::string tileFigure(Measure measure, double value);
/// A few lines on one tile.
std::string describe(const WhatIf& found, const TileOdds& odds);
/// The part of the map that was tried, drawn with each tile's figure, and a key.
std::string mapText(const WhatIf& found);

} // namespace sandtable
