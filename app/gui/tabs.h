#pragma once

#include "app/gui/tab.h"

#include <QStackedWidget>
#include <QTabBar>

namespace sandtable {

/// The open tabs and their bar, and the questions that closing them asks. With no other, the home tab shows.
class Tabs : public QStackedWidget {
    Q_OBJECT

public:
    Tabs();

    /// The caller gives it a place.
    QTabBar* bar() const { return m_bar; }
    /// That tab is never deleted.
    void setHome(Tab* home);
    void goHome() { open(m_home); }
    /// Adds it if it is new, and brings it to the front.
    void open(Tab* tab);
    void addBehind(Tab* tab);
    void turnBy(int places);

    Tab& current() const { return *static_cast<Tab*>(currentWidget()); }
    /// In the order of the bar.
    const QList<Tab*>& all() const { return m_tabs; }
    /// Null if that file is not open.
    Tab* tabOf(const QString& path) const;

    /// Then offers to save the tabs that have followed a renaming, which their files do not know of yet.
    void saveCurrent();
    /// False if one of them was not saved.
    bool saveAll(const QList<Tab*>& tabs);
    /// Offers to save their changes, and gives up the rest. False if the user would rather go on.
    bool confirmLeaving(const QList<Tab*>& tabs);
    /// Asks first. False if they stay open.
    bool closeTabs(QList<Tab*> tabs);

signals:
    void frontChanged();
    /// Of any tab.
    void stateChanged();
    void noticed(const QString& message);
    void refused(const QString& reason);

private:
    void remove(Tab* tab);
    void relabel();
    void offerMenu(QPoint point);

    QTabBar* m_bar = new QTabBar;
    QList<Tab*> m_tabs;
    Tab* m_home = nullptr;
};

} // namespace sandtable
