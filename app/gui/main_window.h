#pragma once

#include "widgets/models/project/workbench.h"

#include <QMainWindow>
#include <QPointer>

class QSplitter;

namespace sandtable {

class FileMenu;
class Opener;
class ProjectActions;
class ProjectPanel;
class Tab;
class Tabs;
class ViewMenu;

/// The project's list, the tabs and the modes, and the menus of the tab in front. The workbench must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workbench& workbench);
    ~MainWindow() override;
    Q_DISABLE_COPY_MOVE(MainWindow)

    Opener& opener() const { return *m_opener; }
    Tabs& tabs() const { return *m_tabs; }
    /// As it was last closed or, the first time, no larger than the screen.
    void restorePlace();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    Tab* makeStartTab();
    QWidget* makeTabRow();
    void connectProjectPanel();
    void followFrontTab();
    void refreshProjectPanel();
    void useTheme();
    void refreshTitle();

    Workbench& m_workbench;
    Tabs* m_tabs;
    Opener* m_opener;
    ProjectActions* m_projectActions;
    FileMenu* m_files;
    ViewMenu* m_view;
    QMenu* m_help;
    ProjectPanel* m_panel;
    QSplitter* m_splitter;
    QAction* m_showPanel = nullptr;
    /// The tab whose offers are in the menus.
    QPointer<Tab> m_offering;
};

} // namespace sandtable
