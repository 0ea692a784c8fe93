#pragma once

#include "widgets/models/workspace.h"

class QMenu;

namespace sandtable {

/// Adds importing, pasting and exporting unit types, and their linked sheet.
void addSheetActions(Workspace& workspace, QMenu& menu);
/// Offers to import the cells on the clipboard.
void pasteUnitTypes(Workspace& workspace, QWidget* parent);

} // namespace sandtable
