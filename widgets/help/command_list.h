#pragma once

#include "widgets/help/lookup_window.h"
#include "widgets/help/menu_commands.h"

namespace sandtable {

/// Every command of the menus, to search for and run. It is accepted once one that is enabled has been chosen.
class CommandList : public LookupWindow {
    Q_OBJECT

public:
    CommandList(QWidget& owner, std::vector<MenuCommand> commands);

    /// Null if there is none, or it has gone since.
    QAction* chosen() const;

protected:
    void narrow() override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addRow(std::size_t index);
    void acceptIfEnabled();

    std::vector<MenuCommand> m_commands;
};

} // namespace sandtable
