#pragma once

#include "widgets/models/workspace.h"

#include <QMainWindow>

namespace sandtable {

class BattlePane;
class BottomTabs;
class EditPane;
class FileMenu;
class Panes;

/// Creates the panes and menus and connects them to one workspace, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);

    FileMenu& files() const { return *m_files; }
    Panes& panes() const { return *m_panes; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void makeMenusAndToolBar();
    QMenu* makeBalanceMenu(QAction* oddsFromHere);
    QMenu* makeHelpMenu();
    void useTheme();
    void refreshTitle();

    Workspace& m_workspace;
    BattlePane* m_battle;
    EditPane* m_edit;
    BottomTabs* m_tabs;
    FileMenu* m_files;
    Panes* m_panes = nullptr;
};

} // namespace sandtable
