#pragma once

#include "widgets/battle/panels/clamped_label.h"
#include "widgets/battle/panels/resource_list.h"
#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QWidget>

namespace sandtable {

/// Shown while a battle is played by hand: whose turn it is, the forecast, what is left, and the orders that need no
/// tile. Its `actions()` belong in a menu too.
class HandBar : public QWidget {
    Q_OBJECT

public:
    explicit HandBar(Workspace& workspace);

    /// For a pane that has little height.
    void setLow(bool isLow);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit();
    void refresh();
    QString prompt() const;
    QString aimingPrompt() const;
    QString promptFor(UnitId actor) const;

    Workspace& m_workspace;
    QLabel* m_prompt = new ClampedLabel("handPrompt");
    ResourceList* m_resources = new ResourceList;
    QAction* m_nextTarget;
    QAction* m_talk;
    QAction* m_begin;
    QAction* m_takeBack;
    QAction* m_delay;
    QAction* m_endTurn;
    bool m_isLow = false;
};

} // namespace sandtable
