#pragma once

#include "core/grid/terrain.h"

#include <QPixmap>
#include <QStringList>

namespace sandtable {

QStringList terrainArtNames();

/// What is drawn over the floor for a door, an exit or a user's terrain: the art that it names, which may be a PNG in
/// the folder, else one that suits its name or its effects.
QPixmap terrainArt(const Terrain& terrain, const QString& folder);

} // namespace sandtable
