#pragma once

#include "widgets/models/workspace.h"

class QWidget;

namespace sandtable {

/// Apply and, if the proposal changes the map, a button that shows it there.
QWidget* makeProposalButtons(Workspace& workspace, StudyKind kind, const Proposal& proposal);

} // namespace sandtable
