#pragma once

#include "app/gui/opener.h"

#include <QMenu>

namespace sandtable {

/// New, open, save and close, round the entries of the tab in front.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Tabs& tabs, Opener& opener, QMenu& projectMenu, QWidget& window);

    const QList<QAction*>& toolActions() const { return m_toolActions; }
    /// For the start page.
    const QList<QAction*>& waysToBegin() const { return m_ways; }
    /// What the tab's own entries go before.
    QAction* endOfOffers() const { return m_endOfOffers; }

private:
    void addWaysToBegin();
    QMenu* makeSamplesMenu();
    QMenu* makeRecentMenu();
    void addTabActions();

    Tabs& m_tabs;
    Opener& m_opener;
    QList<QAction*> m_toolActions;
    QList<QAction*> m_ways;
    QAction* m_endOfOffers = nullptr;
};

} // namespace sandtable
