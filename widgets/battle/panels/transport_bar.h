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

    /// Leaves only play and pause, and the timeline.
    void setCompact(bool isCompact);
    QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void showThoseThatFit();
    QComboBox* makeSpeedBox();

    Workspace& m_workspace;
    QAction* m_play;
    QList<QAction*> m_backwards;
    QList<QAction*> m_forwards;
    /// What can make way for the timeline, with the most needed first.
    QList<QWidgetList> m_spares;
    bool m_isCompact = false;
    QLabel* m_position = makeLabel({}, "muted", "position");
};

} // namespace sandtable
