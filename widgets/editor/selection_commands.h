#pragma once

#include "widgets/models/workspace.h"

// What the Edit menu and the map's own menu do to the selected region or, with none, the selected units.
namespace sandtable {

/// Those that the document has.
UnitIds selectedUnitIds(const Workspace& workspace);

void copySelection(const Workspace& workspace);
void cutSelection(Workspace& workspace);
void deleteSelection(Workspace& workspace);
/// A region is taken up, to be laid down with a click.
void duplicateSelection(Workspace& workspace);
void turnSelection(Workspace& workspace);

/// Empty unless a region or some units were the last thing copied.
std::optional<Clip> clipOnClipboard();

} // namespace sandtable
