#pragma once

#include "app/gui/tab.h"
#include "widgets/models/project/workbench.h"

namespace sandtable {

class BattlePane;
class BottomTabs;
class EditMenu;
class EditPane;
class EncounterFiles;
class Panes;

/// The window's own actions that a tab's tool bar shows.
struct WindowTools {
    QList<QAction*> files;
    QList<QAction*> overlays;
};

/// One encounter: creates its panes and menus, and connects them to a workspace of its own.
class EncounterTab : public Tab {
    Q_OBJECT

public:
    EncounterTab(Workbench& workbench, const WindowTools& tools);
    ~EncounterTab() override;
    Q_DISABLE_COPY_MOVE(EncounterTab)

    Workspace& workspace() const { return m_workspace; }
    EncounterFiles& files() const { return *m_files; }
    /// Whether it holds only a sample or a blank map that has merely been looked at.
    bool isDisposable() const;
    /// For a tab that has long been out of view.
    void releaseForms();

    QString title() const override { return m_workspace.document.title(); }
    QString path() const override { return m_workspace.document.path(); }
    QUndoStack* history() const override { return &m_workspace.document.history(); }
    bool save() override;
    bool confirmLosingTheRest() override;
    void leaveMode() override;
    void enterMode() override;
    void giveUp() override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void makeMenusAndTools(const WindowTools& tools);
    EditMenu* makeEditMenu();
    QMenu* makeBalanceMenu(QAction* oddsFromHere);
    void connectWishes();
    void connectLabsBoard();
    void makeRoomForBoard();
    void setInView(bool isInView);
    void describe();

    Workbench& m_workbench;
    Workspace& m_workspace;
    BattlePane* m_battle;
    EditPane* m_edit;
    BottomTabs* m_tabs;
    EncounterFiles* m_files;
    Panes* m_panes;
};

} // namespace sandtable
