#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/preferences.h"

#include <QMenu>

class QToolBar;

namespace sandtable {

class BoardView;

/// Zoom, overlays, effects and the theme.
class ViewMenu : public QMenu {
    Q_OBJECT

public:
    ViewMenu(Preferences& preferences, BoardView& battle, QWidget& window);

    void addTo(QToolBar& toolBar) const;

private:
    QAction* makeSwitch(Setting which, const ActionSpec& spec);
    /// The board with the keyboard focus, else the battle's.
    BoardView& boardInUse() const;

    Preferences& m_preferences;
    BoardView& m_battle;
    QList<QAction*> m_toolActions;
};

} // namespace sandtable
