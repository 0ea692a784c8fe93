#pragma once

#include "widgets/models/workspace.h"

class QMenu;

namespace sandtable {

/// Adds the ways to give the encounter a new rulebook file: of its own rules, or as a copy of one that is shipped.
void addRulebookActions(Workspace& workspace, QMenu& menu);

} // namespace sandtable
