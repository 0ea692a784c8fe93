#pragma once

#include "widgets/models/preferences.h"

#include <QByteArray>

class QAction;
class QDockWidget;
class QMainWindow;
class QWidget;

namespace sandtable {

class BattlePane;
class BottomTabs;
class EditPane;

/// Lays a tab's panes out for a mode: which is in the middle, and where the docks go. Each mode remembers what the
/// user has made of it, for every tab.
class Panes : public QObject {
    Q_OBJECT

public:
    struct Contents {
        EditPane* edit;
        /// Holds `edit`.
        QWidget* editCurtain;
        BattlePane* battle;
        QWidget* decision;
        QWidget* sight;
        BottomTabs* bottom;
    };

    Panes(QMainWindow& tab, const Contents& contents);

    /// For the View menu.
    QList<QAction*> makeActions();
    QAction* bottomToggle() const;

    void turnTo(Mode mode);
    /// For a tab that goes out of view, with its floating docks.
    void leave();
    void leaveMaximised();
    void showEditor();
    /// Beside the lab, gives the board the forms' place and more, until the mode is left. Elsewhere it does nothing.
    void setBoardEnlarged(bool isEnlarged);
    /// Makes the bottom pane at least that percentage of the tab's height.
    void raiseBottom(int percent);

private:
    QDockWidget* addDock(const char* name, const QString& title, QWidget* content);
    void placeContents(Mode mode);
    void arrange(Mode mode);
    void toggleMaximised();

    QMainWindow& m_tab;
    Contents m_contents;
    /// Empty while the tab is out of view.
    std::optional<Mode> m_mode;
    QList<QDockWidget*> m_docks;
    QDockWidget* m_edit;
    QDockWidget* m_decision;
    QDockWidget* m_sight;
    QDockWidget* m_bottom;
    /// The editor's dock has one or the other.
    QWidget* m_editTitle;
    QWidget* m_noTitle;
    /// Empty unless a pane is maximised.
    QByteArray m_beforeMaximising;
    /// While the board is enlarged, the width that the editor's dock had; 0 if it was hidden.
    std::optional<int> m_widthBeforeBoard;
};

} // namespace sandtable
