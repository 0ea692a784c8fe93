#pragma once

#include "widgets/models/workspace.h"

namespace sandtable {

/// Within an edit: moves a type or an entry into the rulebook, and tells the user what had to go with it; or copies it
/// from there into the encounter. Returns where it then is.
Owner moveOrCopyShared(Workspace& workspace, Encounter& edited, Owner owner);

} // namespace sandtable
