#pragma once

#include "widgets/document/workspace.h"

#include <QMainWindow>

class QTabWidget;

namespace sandtable {

class BattlePane;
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

private:
    QTabWidget* makeBottomTabs();
    void makeMenusAndToolBar();
    QMenu* makeHelpMenu();
    void showTab(QWidget* page);

    Workspace& m_workspace;
    BattlePane* m_battle;
    FileMenu* m_files;
    QWidget* m_balance = nullptr;
    QTabWidget* m_tabs;
    Panes* m_panes;
};

} // namespace sandtable
