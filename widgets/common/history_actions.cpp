#include "widgets/common/history_actions.h"

#include "widgets/common/controls.h"

#include <QMenu>
#include <QUndoStack>

namespace sandtable {

QList<QAction*> addHistoryActions(QMenu& menu, QUndoStack& history)
{
    QAction* undo = addNewAction(&menu, {"undo", tr("&Undo"), tr("Undo the last edit"), "undo", QKeySequence::Undo},
                                 [&history] { history.undo(); });
    QAction* redo =
        addNewAction(&menu, {"redo", tr("&Redo"), tr("Do the undone edit again"), "redo", tr("Ctrl+Shift+Z")},
                     [&history] { history.redo(); });
    redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
    const auto describe = [=, &history] {
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
        undo->setText(tr("&Undo %1").arg(plainCaption(history.undoText())).trimmed());
        redo->setText(tr("&Redo %1").arg(plainCaption(history.redoText())).trimmed());
    };
    QObject::connect(&history, &QUndoStack::indexChanged, &menu, describe);
    describe();
    return {undo, redo};
}

} // namespace sandtable
