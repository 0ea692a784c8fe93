#pragma once

#include "widgets/models/workspace.h"

#include <QObject>

class QAction;
class QComboBox;
class QMenu;
class QToolBar;

namespace sandtable {

/// A tester's ways into a battle: taking over, giving sides to people, running until something, and the branches.
class TestingActions : public QObject {
    Q_OBJECT

public:
    /// Adds its entries to the menu, which owns it.
    TestingActions(Workspace& workspace, QMenu& menu);

    void addTo(QToolBar& toolBar);
    QAction* oddsFromHere() const { return m_oddsFromHere; }

private:
    void refresh();
    void takeOver();
    void fillPlayers();
    QMenu* makeRunUntilMenu(QMenu& parent);
    void runUntil(std::optional<std::size_t> step);

    Workspace& m_workspace;
    QAction* m_watch;
    QAction* m_playByHand;
    QAction* m_takeOver;
    QAction* m_oddsFromHere;
    QMenu* m_players;
    QMenu* m_runUntil;
    QComboBox* m_branchBox = nullptr;
};

} // namespace sandtable
