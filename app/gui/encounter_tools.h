#pragma once

#include "widgets/models/workspace.h"

#include <QToolBar>
#include <QToolButton>

class QToolButton;

namespace sandtable {

class TestingActions;

/// The row of buttons above an encounter. It shows those that suit the mode.
class EncounterTools : public QWidget {
    Q_OBJECT

public:
    struct Contents {
        QList<QAction*> files;
        QList<QAction*> history;
        QList<QAction*> overlays;
        QWidget* seed;
        TestingActions& testing;
        QAction* problems;
        /// Shows or hides the bottom pane.
        QAction* tables;
    };

    EncounterTools(Workspace& workspace, const Contents& contents);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QToolBar* addBar();
    void refresh();

    Workspace& m_workspace;
    QToolBar* m_overlays = nullptr;
    QToolBar* m_seed = nullptr;
    QToolBar* m_testing = nullptr;
    QToolButton* m_problems;
    QToolButton* m_tables;
};

} // namespace sandtable
