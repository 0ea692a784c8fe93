#pragma once

#include <QAction>
#include <QPointer>

#include <vector>

class QMenuBar;

namespace sandtable {

/// An entry of a menu, as help describes it.
struct MenuCommand {
    QPointer<QAction> action;
    /// The titles of the menus that lead to it.
    QStringList path;
    QString name;
    QString tip;
    /// "Ctrl+Y, Ctrl+Shift+Z"; empty if it has none.
    QString keys;
    /// False also when a menu on its path is disabled.
    bool isEnabled = true;
};

/// All that the menus offer now, in their order. One that is in two menus is listed once.
std::vector<MenuCommand> commandsIn(const QMenuBar& bar);

} // namespace sandtable
