#pragma once

#include <QList>

class QAction;
class QMenu;
class QUndoStack;

namespace sandtable {

/// Adds Undo and Redo, which name their steps, and returns them.
QList<QAction*> addHistoryActions(QMenu& menu, QUndoStack& history);

} // namespace sandtable
