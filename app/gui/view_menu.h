#pragma once

#include "app/gui/tabs.h"
#include "widgets/common/controls.h"
#include "widgets/models/preferences.h"

#include <QMenu>

namespace sandtable {

class BoardView;

/// The modes, zoom, overlays, effects and the theme.
class ViewMenu : public QMenu {
    Q_OBJECT

public:
    ViewMenu(Preferences& preferences, Tabs& tabs, QWidget& window);

    /// In the order of the Mode enumerators.
    const QList<QAction*>& modes() const { return m_modes; }
    const QList<QAction*>& toolActions() const { return m_toolActions; }

private:
    void addModes();
    void followTab();
    QAction* makeSwitch(Setting which, const ActionSpec& spec);
    /// Does it to the board with the keyboard focus, else to the largest in view.
    void withBoardInUse(const std::function<void(BoardView&)>& work) const;

    Preferences& m_preferences;
    Tabs& m_tabs;
    QList<QAction*> m_modes;
    QList<QAction*> m_toolActions;
};

} // namespace sandtable
