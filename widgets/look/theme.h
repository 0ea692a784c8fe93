#pragma once

#include <QColor>
#include <QIcon>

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

/// Restyles the whole application.
void applyTheme(Theme theme);
const ThemeColors& themeColors();

/// One of resources/icons, drawn in a colour of whichever theme is current.
QIcon themedIcon(const QString& name, QColor ThemeColors::* color = &ThemeColors::text);

} // namespace sandtable
