#pragma once

#include "widgets/models/workspace.h"

#include <QLabel>

namespace sandtable {

/// The round, the party's objectives with their progress, and the waves still to come. Hidden when there are none.
class GoalBar : public QLabel {
    Q_OBJECT

public:
    explicit GoalBar(Workspace& workspace);

    /// For a pane that has little height: all on one line.
    void setLow(bool isLow);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    Workspace& m_workspace;
    bool m_isLow = false;
};

} // namespace sandtable
