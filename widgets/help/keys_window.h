#pragma once

#include "widgets/help/lookup_window.h"
#include "widgets/help/menu_commands.h"

#include <span>

namespace sandtable {

/// The keys of the menus' commands, then the gestures and the keys that no menu shows.
class KeysWindow : public LookupWindow {
    Q_OBJECT

public:
    KeysWindow(QWidget& owner, std::span<const MenuCommand> commands);

private:
    void addRow(const QString& group, const QString& keys, const QString& meaning, const QString& tip);
};

} // namespace sandtable
