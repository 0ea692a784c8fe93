#pragma once

#include "widgets/models/workspace.h"

class QWidget;

// Each asks for a name, and is then one undo step.
namespace sandtable {

/// Keeps how that encounter differs from the document's.
void keepAsVariant(QWidget& parent, Workspace& workspace, const Encounter& proposed);
/// Also asks how many of the last edits are the variant's, and takes those back from the encounter.
void keepEditsAsVariant(QWidget& parent, Workspace& workspace);
/// Also asks for the file.
void keepFileAsVariant(QWidget& parent, Workspace& workspace);
/// Begins a draft, whose end is the step.
void beginNewVariant(QWidget& parent, Workspace& workspace);
void askToRenameVariant(QWidget& parent, Workspace& workspace, std::size_t variant);

/// Says which variant is being edited, with the buttons that end that. It is hidden at other times.
QWidget* makeDraftBar(Workspace& workspace);

} // namespace sandtable
