#pragma once

#include "widgets/models/workspace.h"

#include <QWidget>

namespace sandtable {

class LogSearch;
class LogTable;

/// The log, with its search and its bookmarks. Its `actions()` belong in a menu too.
class LogView : public QWidget {
    Q_OBJECT

public:
    explicit LogView(Workspace& workspace);

private:
    /// Makes whatever hides it give way: another mode, another tab or a closed pane.
    void bringForward();
    void addBookmarkActions();
    void refreshActions();
    void editNote();
    /// The nearest one after the cursor, or before it, going round at the ends.
    void seekToBookmark(bool isForward);
    void openMenuAt(QPoint point);

    Workspace& m_workspace;
    LogTable* m_table;
    LogSearch* m_search;
    QAction* m_bookmark = nullptr;
    QAction* m_note = nullptr;
    QList<QAction*> m_jumps;
    QAction* m_saveScript = nullptr;
};

} // namespace sandtable
