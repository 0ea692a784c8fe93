#pragma once

#include "widgets/models/workspace.h"

class QWidget;

namespace sandtable {

/// Apply and, if the proposal changes the map, that map with its ghosts. The lab must have the study's result.
QWidget* makeProposalButtons(Workspace& workspace, StudyKind kind, const Proposal& proposal);

} // namespace sandtable
