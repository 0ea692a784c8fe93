#pragma once

#include "core/rules/actions/abilities.h"
#include "widgets/board/marks_item.h"

namespace sandtable {

/// An ability's area, with any ground that it would change.
std::vector<Tile> tilesCovered(const World& world, const Cast& cast);
/// As it would land if nobody moved.
Cast castOf(const World& world, const Impending& impending);

/// The tiles that an ability would cover, and a crosshair on each unit that it would act on.
void drawCast(const World& world, const Cast& cast, const QColor& color, MarksItem& marks);
/// Where each delayed ability will land, under the units, and its name over them.
void drawImpending(const World& world, MarksItem& under, MarksItem& over);

} // namespace sandtable
