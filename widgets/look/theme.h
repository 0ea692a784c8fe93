#pragma once

#include <QColor>
#include <QIcon>

class QWidget;

namespace sandtable {

enum class Theme : std::uint8_t { Dark, Light };

struct ThemeColors {
    QColor frame;
    QColor window;
    QColor base;
    QColor button;
    QColor hover;
    QColor selection;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor good;
    QColor bad;
    QColor warning;
};

/// Restyles the window, and the dialogs and menus that belong to it.
void applyTheme(Theme theme, QWidget& window);
const ThemeColors& themeColors();

/// One of resources/icons, drawn in a colour of whichever theme is current.
QIcon themedIcon(const QString& name, QColor ThemeColors::* color = &ThemeColors::text);

} // namespace sandtable
