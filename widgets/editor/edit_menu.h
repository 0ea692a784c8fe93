#pragma once

#include "widgets/models/workspace.h"

#include <QMenu>

namespace sandtable {

/// Undo, the clipboard and the other commands that act on the selected region or units.
class EditMenu : public QMenu {
    Q_OBJECT

public:
    EditMenu(Workspace& workspace, QWidget& window);

    const QList<QAction*>& presets() const { return m_presets; }

private:
    void refresh();
    void paste();
    void selectAll();
    void resizeMap();
    void addPresets();

    Workspace& m_workspace;
    QList<QAction*> m_presets;
    QList<QAction*> m_needSelection;
};

} // namespace sandtable
