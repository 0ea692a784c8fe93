#pragma once

#include "widgets/models/workspace.h"

namespace sandtable {

/// Asks where, and saves the shown branch as a script that the command line plays and checks.
void saveTestScript(Workspace& workspace, QWidget& parent);

} // namespace sandtable
