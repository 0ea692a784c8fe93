#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QWidget>

class QComboBox;

namespace sandtable {

/// Play, pause, speed, steps in both directions and the timeline. Its `actions()` belong in a menu too.
class TransportBar : public QWidget {
    Q_OBJECT

public:
    explicit TransportBar(Workspace& workspace);

private:
    void refresh();
    QComboBox* makeSpeedBox();

    Workspace& m_workspace;
    QAction* m_play;
    QList<QAction*> m_backwards;
    QList<QAction*> m_forwards;
    QLabel* m_position = makeLabel({}, "muted", "position");
};

} // namespace sandtable
