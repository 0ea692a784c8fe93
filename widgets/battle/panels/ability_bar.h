#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QWidget>

namespace sandtable {

/// A button for each ability of the unit that a person plays. Its `actions()` belong in a menu too.
class AbilityBar : public QWidget {
    Q_OBJECT

public:
    explicit AbilityBar(Workspace& workspace);

private:
    void refresh();
    std::span<const ActionId> abilities() const;

    Workspace& m_workspace;
    QLabel* m_none = makeLabel(tr("No abilities"), "muted");
    std::vector<QToolButton*> m_buttons;
};

} // namespace sandtable
