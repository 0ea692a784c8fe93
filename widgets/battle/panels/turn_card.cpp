#include "widgets/battle/panels/turn_card.h"

#include "widgets/art/status_art.h"
#include "widgets/look/theme.h"

#include <QPainter>
#include <QRegularExpression>

namespace sandtable {
namespace {

constexpr int cardLine = 15;
constexpr int sideMark = 8;
constexpr int narrowestWithNameBeside = 60;

void paintPortrait(QPainter& painter, const QRect& portrait, const TurnCardLook& look)
{
    if (look.isFaceDown || look.isSecret)
        drawCard(painter, portrait, look.art, look.isSecret);
    else
        drawSprite(painter, portrait, look.knockOut ? look.art.knockedOut : look.art.standing);
    painter.fillRect(QRectF(portrait).adjusted(0, portrait.height() * (1 - look.cooldown), 0, 0),
                     QColor(20, 24, 60, 110));
}

// The side's mark goes before the wait if both fit, and otherwise at the portrait's foot.
void paintWait(QPainter& painter, const TurnCardLayout& layout, const TurnCardLook& look)
{
    const QPixmap label = look.knockOut ? knockOutLabel(*look.knockOut) : QPixmap();
    QRect labelRect({}, label.size() * (2 * label.width() + 3 <= layout.wait.width() ? 2 : 1));
    QFont font = painter.font();
    const bool isWord = look.wait.size() > 3;
    font.setPixelSize(isWord ? 10 : 12);
    font.setBold(true);
    font.setBold(QFontMetrics(font).horizontalAdvance(look.wait) <= layout.wait.width() - 2);
    const int width = look.knockOut ? labelRect.width() + 3 : QFontMetrics(font).horizontalAdvance(look.wait);
    const int spare = layout.wait.width() - width - sideMark - 6;
    const QRect place = layout.wait.adjusted(spare >= 0 && spare < sideMark + 6 ? sideMark + 4 : 0, 0, 0, 0);
    const QPoint mark = spare >= 0 ? layout.wait.topLeft() + QPoint(3, 4)
                                   : QPoint(layout.wait.x() + 2, layout.portrait.bottom() - sideMark);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(look.art.side.outline(QRectF(mark, QSize(sideMark, sideMark))), look.art.side.color);
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (look.knockOut) {
        labelRect.moveCenter(place.center());
        painter.fillRect(labelRect.adjusted(-2, -1, 1, 1), QColor(0x1c1d26));
        drawSprite(painter, labelRect, label);
        return;
    }
    painter.setFont(font);
    painter.drawText(place, Qt::AlignCenter, look.wait);
}

} // namespace

TurnCardLayout::TurnCardLayout(const QRect& card)
    : wait(card.x(), card.bottom() - cardLine - 1, card.width(), cardLine + 1)
{
    if (card.height() >= tallTurnCard) {
        name = {card.x() + 1, card.y() + 2, card.width() - 2, cardLine};
        portrait = {card.x() + card.width() / 2 - tilePixels, name.bottom() + 1, 2 * tilePixels, 2 * tilePixels};
        health = {portrait.x(), portrait.bottom() + 2, portrait.width(), 5};
        return;
    }
    const bool isNamed = card.width() >= narrowestWithNameBeside;
    portrait = {card.x() + (isNamed ? 3 : (card.width() - tilePixels) / 2), card.y() + 3, tilePixels, tilePixels};
    health = {card.x() + 4, portrait.bottom() + 2, card.width() - 8, 4};
    if (isNamed)
        name = {portrait.topRight() + QPoint(2, 0), QPoint(card.right() - 2, portrait.bottom())};
}

QString shortenedName(const QString& name, const QFontMetrics& metrics, int width)
{
    if (metrics.horizontalAdvance(name) <= width)
        return name;
    static const QRegularExpression ending(R"((\S*[^\s\d])(\s*\d{1,3})?$)");
    const QRegularExpressionMatch match = ending.match(name);
    const QString word = match.hasMatch() ? match.captured(1) : name;
    const QString number = match.captured(2);
    // Eliding cuts between whole letters, and the room that its dots would take goes to more of them.
    const QString dots = "…";
    const int room = width - metrics.horizontalAdvance(number);
    if (metrics.horizontalAdvance(word) <= room)
        return word + number;
    return metrics.elidedText(word + "    ", Qt::ElideRight, room + metrics.horizontalAdvance(dots))
               .remove(dots)
               .trimmed()
        + number;
}

void paintTurnCard(QPainter& painter, const QRect& card, const TurnCardLook& look)
{
    const ThemeColors& colors = themeColors();
    const TurnCardLayout layout(card);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor rim = look.isSelected ? colors.text : colors.border;
    painter.setPen(look.isActive ? QPen(colors.accent, 2) : QPen(rim, 1));
    painter.setBrush(look.isActive ? colors.selection : colors.base);
    painter.drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintPortrait(painter, layout.portrait, look);
    if (!look.isSecret && !look.knockOut)
        drawHealthBar(painter, layout.health, look.healthLeft, look.health);
    if (const int side = layout.portrait.height() > tilePixels ? 14 : 7; look.status && !look.knockOut)
        drawSprite(
            painter,
            QRectF(std::min(card.right() - side - 1, layout.portrait.right() - 3), layout.portrait.y(), side, side),
            statusArt(*look.status));

    QFont small = painter.font();
    small.setPixelSize(layout.name.width() > 50 ? 11 : 10);
    painter.setFont(small);
    painter.setPen(look.knockOut ? colors.muted : colors.text);
    if (!layout.name.isEmpty())
        painter.drawText(layout.name, Qt::AlignCenter | Qt::TextSingleLine,
                         shortenedName(look.name, QFontMetrics(small), layout.name.width() - 1));
    paintWait(painter, layout, look);
    painter.restore();
}

} // namespace sandtable
