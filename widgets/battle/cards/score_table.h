#pragma once

#include "core/rules/world.h"

class QWidget;

namespace sandtable {

/// After a final turn: how each side's score comes about.
QWidget* makeScoreTable(const World& world);

} // namespace sandtable
