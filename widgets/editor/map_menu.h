#pragma once

#include "widgets/editor/tool.h"

class QMenu;

namespace sandtable {

class TerrainItem;

/// Offers what can be done with the unit, the region or the tile under the pointer. A unit there becomes the selection,
/// unless it is part of it already. The terrain item supplies the swatches' art.
void fillMapMenu(QMenu& menu, Workspace& workspace, const TerrainItem& terrain, const Stroke& pointer);

} // namespace sandtable
