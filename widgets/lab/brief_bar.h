#pragma once

class QWidget;

namespace sandtable {

class Workspace;

/// The document's brief in words, with a button that edits it.
QWidget* makeBriefBar(Workspace& workspace);

} // namespace sandtable
