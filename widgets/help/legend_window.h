#pragma once

#include "widgets/help/lookup_window.h"
#include "widgets/help/menu_commands.h"

namespace sandtable {

/// Each mark beside its meaning, with the key that shows and hides it.
class LegendWindow : public LookupWindow {
    Q_OBJECT

public:
    LegendWindow(QWidget& owner, std::vector<MenuCommand> commands);

protected:
    void changeEvent(QEvent* event) override;

private:
    void fill();

    std::vector<MenuCommand> m_commands;
    /// Tells the theme that the pictures were drawn in.
    QColor m_drawnOn;
};

} // namespace sandtable
