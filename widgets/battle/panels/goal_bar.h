#pragma once

#include "widgets/models/workspace.h"

#include <QLabel>

namespace sandtable {

/// The round, the party's objectives with their progress, and the waves still to come. Hidden when there are none.
class GoalBar : public QLabel {
    Q_OBJECT

public:
    explicit GoalBar(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    Workspace& m_workspace;
};

} // namespace sandtable
