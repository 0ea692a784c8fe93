#include "widgets/look/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QImageReader>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QWidget>

namespace sandtable {
namespace {

ThemeColors colorsOf(Theme theme)
{
    if (theme == Theme::Light)
        return {.frame = 0xdcd8d0,
                .window = 0xf0ede7,
                .base = 0xfcfbf8,
                .button = 0xffffff,
                .hover = 0xe6dfd1,
                .selection = 0xf6e2bd,
                .border = 0xc2bcb0,
                .text = 0x26232b,
                .muted = 0x69646f,
                .accent = 0xa8650a,
                .good = 0x1d7a3f,
                .bad = 0xc22f2f,
                .warning = 0x9a6700};
    return {.frame = 0x15151c,
            .window = 0x252631,
            .base = 0x1c1d26,
            .button = 0x31333f,
            .hover = 0x3a3c4b,
            .selection = 0x4a3f2c,
            .border = 0x444759,
            .text = 0xe7e5ec,
            .muted = 0x9c9bb0,
            .accent = 0xf0b35a,
            .good = 0x6fd08c,
            .bad = 0xff7a70,
            .warning = 0xf2c94c};
}

ThemeColors& currentColors()
{
    static ThemeColors colors = colorsOf(Theme::Dark);
    return colors;
}

QPalette paletteOf(const ThemeColors& colors)
{
    QPalette palette(colors.button, colors.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.muted.darker(colors.base.lightness() > 128 ? 65 : 140));
    }
    palette.setColor(QPalette::Base, colors.base);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::ToolTipBase, colors.button);
    palette.setColor(QPalette::Highlight, colors.selection);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Link, colors.accent);
    return palette;
}

QString styleSheetOf(const ThemeColors& colors)
{
    QFile file(":/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@frame", colors.frame}, {"@window", colors.window},       {"@button", colors.button},
        {"@hover", colors.hover}, {"@selection", colors.selection}, {"@border", colors.border},
        {"@text", colors.text},   {"@muted", colors.muted},         {"@accent", colors.accent},
        {"@base", colors.base},   {"@good", colors.good},           {"@bad", colors.bad}};
    for (const auto& [name, color] : names)
        sheet.replace(name, color.name());
    return sheet;
}

// A dialog asks about its buttons' icons before it has a parent, and so before the style sheet reaches it.
class PlainFusion final : public QProxyStyle {
public:
    PlainFusion()
        : QProxyStyle("Fusion")
    {
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override
    {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, result);
    }
};

class ThemedIconEngine final : public QIconEngine {
public:
    ThemedIconEngine(QString name, QColor ThemeColors::* color)
        : m_name(std::move(name))
        , m_color(color)
    {
    }

    QIconEngine* clone() const override { return new ThemedIconEngine(m_name, m_color); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        QColor color = themeColors().*m_color;
        color.setAlpha(mode == QIcon::Disabled ? 70 : 255);
        const QString key = QString("icon %1 %2 %3").arg(m_name).arg(size.width()).arg(color.rgba());
        QPixmap drawn;
        if (size.isEmpty() || QPixmapCache::find(key, &drawn))
            return drawn;
        QImageReader shape(QString(":/icons/%1.svg").arg(m_name));
        shape.setScaledSize(size);
        drawn = QPixmap(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        painter.drawImage(0, 0, shape.read());
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(drawn.rect(), color);
        painter.end();
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    QString m_name;
    QColor ThemeColors::* m_color;
};

} // namespace

// The sheet is the window's and not the application's, under which a pane would be restyled at each step of its making.
void applyTheme(Theme theme, QWidget& window)
{
    currentColors() = colorsOf(theme);
    if (dynamic_cast<PlainFusion*>(QApplication::style()) == nullptr)
        QApplication::setStyle(new PlainFusion);
    // Under a style sheet, widgets take a new palette only when the sheet is set afresh.
    window.setStyleSheet({});
    QApplication::setPalette(paletteOf(currentColors()));
    window.setStyleSheet(styleSheetOf(currentColors()));
}

const ThemeColors& themeColors()
{
    return currentColors();
}

QIcon themedIcon(const QString& name, QColor ThemeColors::* color)
{
    return QIcon(new ThemedIconEngine(name, color));
}

} // namespace sandtable
