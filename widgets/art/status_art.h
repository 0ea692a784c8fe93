#pragma once

#include "core/model/ability_specs.h"

#include <QPixmap>

namespace sandtable {

/// Seven pixels square, with a dark edge.
QPixmap statusArt(StatusIcon icon);
/// The same size, for a knocked-out unit that can be revived.
QPixmap revivalArt();

} // namespace sandtable
