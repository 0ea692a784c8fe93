#include "widgets/art/art.h"

#include "core/model/encounter.h"
#include "widgets/art/conversions.h"

#include <QBitmap>
#include <QDir>
#include <QFontDatabase>
#include <QImageReader>
#include <QPainter>
#include <QPixmapCache>

#include <array>
#include <set>

namespace sandtable {
namespace {

constexpr int largestSprite = 2048;

QString spriteInWords(const QString& words)
{
    static const QStringList names = SpriteStore::builtInNames();
    static const QHash<QString, QString> synonyms{
        {"blob", "slime"},     {"wizard", "mage"},     {"witch", "mage"}, {"cleric", "healer"}, {"priest", "healer"},
        {"thief", "rogue"},    {"troll", "ogre"},      {"brute", "ogre"}, {"hound", "wolf"},    {"assassin", "bandit"},
        {"cultist", "shaman"}, {"zombie", "skeleton"}, {"keg", "barrel"}, {"drum", "barrel"},   {"box", "crate"}};
    QString letters = words.toLower();
    std::ranges::replace_if(letters, [](QChar letter) { return !letter.isLetter(); }, QChar(' '));
    for (const QString& word : letters.split(' ', Qt::SkipEmptyParts))
        if (const QString name = synonyms.value(word, word); names.contains(name))
            return name;
    return {};
}

QString guessSprite(const UnitSpec& unit)
{
    if (QString named = spriteInWords(toQt(unit.type + ' ' + unit.name + ' ' + unit.id)); !named.isEmpty())
        return named;
    if (unit.isProp)
        return "crate";
    const bool isParty = unit.side == partySide;
    if (unit.weapon.damageType == DamageType::Magical)
        return isParty ? "mage" : "shaman";
    if (unit.weapon.maxRange > 2)
        return isParty ? "archer" : "bandit";
    if (unit.weapon.maxRange == 2)
        return isParty ? "spearman" : "skeleton";
    if (unit.stats.speed > Stats{}.speed)
        return isParty ? "rogue" : "goblin";
    return isParty ? "knight" : "orc";
}

QFont pixelFont()
{
    static const QStringList families =
        QFontDatabase::applicationFontFamilies(QFontDatabase::addApplicationFont(":/fonts/pixel"));
    QFont font(families);
    font.setPixelSize(8);
    font.setStyleStrategy(QFont::NoAntialias);
    return font;
}

} // namespace

QPainterPath SideStyle::outline(const QRectF& bounds) const
{
    QPainterPath path;
    const QPointF middle = bounds.center();
    const QPointF top(middle.x(), bounds.top());
    const QPointF bottom(middle.x(), bounds.bottom());
    if (shape == 0)
        path.addEllipse(bounds);
    else if (shape == 1)
        path.addPolygon(QList<QPointF>{top, {bounds.right(), middle.y()}, bottom, {bounds.left(), middle.y()}});
    else if (shape == 2)
        path.addRect(bounds);
    else if (shape == 3)
        path.addPolygon(QList<QPointF>{top, bounds.bottomRight(), bounds.bottomLeft()});
    else
        path.addPolygon(QList<QPointF>{bounds.topLeft(), bounds.topRight(), bottom});
    path.closeSubpath();
    return path;
}

SideStyle styleOfSide(std::string_view side, std::span<const UnitSpec> units)
{
    if (side == partySide)
        return {0x4da3ff, 0};
    if (side == foesSide)
        return {0xf2594b, 1};
    std::set<std::string_view> earlier;
    for (const UnitSpec& unit : units) {
        if (unit.side == side)
            break;
        if (unit.side != partySide && unit.side != foesSide)
            earlier.insert(unit.side);
    }
    constexpr std::array<QRgb, 4> colors{0xe9c53f, 0xb77cf0, 0x3fcfb4, 0xf08cc0};
    return {colors[earlier.size() % colors.size()], 2 + static_cast<int>(earlier.size() % 3)};
}

QStringList SpriteStore::builtInNames()
{
    return QDir(":/art/units").entryList().replaceInStrings(".xpm", "");
}

void SpriteStore::setFolder(const QString& folder)
{
    m_folder = folder;
    m_loaded.clear();
}

bool SpriteStore::has(const std::string& sprite)
{
    return !load(toQt(sprite)).standing.isNull();
}

UnitArt SpriteStore::artOf(const UnitSpec& unit)
{
    UnitArt art = load(has(unit.sprite) ? toQt(unit.sprite) : guessSprite(unit));
    art.side = styleOfSide(unit.side, {});
    art.isProp = unit.isProp;
    return art;
}

std::vector<UnitArt> SpriteStore::artOf(std::span<const UnitSpec> units)
{
    std::vector<UnitArt> all;
    for (const UnitSpec& unit : units) {
        all.push_back(artOf(unit));
        all.back().side = styleOfSide(unit.side, units);
    }
    return all;
}

const UnitArt& SpriteStore::load(const QString& sprite)
{
    if (const auto known = m_loaded.constFind(sprite); known != m_loaded.constEnd())
        return *known;
    const QPixmap pixmap = builtInNames().contains(sprite) ? QPixmap(QString(":/art/units/%1.xpm").arg(sprite))
                                                           : loadPicture(m_folder, sprite);
    return *m_loaded.insert(sprite, {pixmap, greyed(pixmap), {}});
}

QPixmap loadPicture(const QString& folder, const QString& name)
{
    const QFileInfo file(QDir(folder), name);
    if (!file.isFile())
        return {};
    QImageReader reader(file.filePath(), "png");
    reader.setAutoDetectImageFormat(false);
    return reader.size().width() <= largestSprite && reader.size().height() <= largestSprite
        ? QPixmap::fromImageReader(&reader)
        : QPixmap();
}

QIcon spriteIcon(const QPixmap& sprite)
{
    QIcon icon;
    for (const int side : {tilePixels, 2 * tilePixels, 4 * tilePixels}) {
        const QPixmap scaled = sprite.scaled(side, side, Qt::KeepAspectRatio,
                                             side < sprite.width() ? Qt::SmoothTransformation : Qt::FastTransformation);
        icon.addPixmap(scaled);
        icon.addPixmap(scaled, QIcon::Selected);
    }
    return icon;
}

QPixmap greyed(const QPixmap& sprite)
{
    QImage image = sprite.toImage().convertToFormat(QImage::Format_ARGB32);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QRgb pixel = image.pixel(x, y);
            const int grey = qGray(pixel) * 7 / 10;
            image.setPixel(x, y, qRgba(grey, grey, grey, qAlpha(pixel)));
        }
    }
    return QPixmap::fromImage(image);
}

QPixmap cardBack(const QColor& side)
{
    const QString key = QString("cardBack %1").arg(side.rgb());
    QPixmap card;
    if (QPixmapCache::find(key, &card))
        return card;
    // Outline, white edge, field and pattern.
    constexpr std::array<std::string_view, tilePixels / 2> topHalf{
        "   ##########   ", "  #eeeeeeeeee#  ", "  #e........e#  ", "  #e.o....o.e#  ",
        "  #e...oo...e#  ", "  #e..o..o..e#  ", "  #e.o.ee.o.e#  ", "  #eo.eeee.oe#  "};
    const QHash<char, QColor> inks{
        {'#', QColor(0x14101c)}, {'e', QColor(0xf2ead8)}, {'.', side.darker(210)}, {'o', side}};
    QImage image(tilePixels, tilePixels, QImage::Format_ARGB32);
    for (int y = 0; y < tilePixels; ++y)
        for (int x = 0; x < tilePixels; ++x)
            image.setPixelColor(
                x, y,
                inks.value(
                    topHalf[static_cast<std::size_t>(std::min(y, tilePixels - 1 - y))][static_cast<std::size_t>(x)],
                    Qt::transparent));
    card = QPixmap::fromImage(image);
    QPixmapCache::insert(key, card);
    return card;
}

void drawCard(QPainter& painter, const QRectF& bounds, const UnitArt& art, bool isSecret)
{
    drawSprite(painter, bounds, cardBack(art.side.color));
    if (isSecret)
        return;
    const qreal dot = bounds.width() / tilePixels;
    painter.fillRect(bounds.adjusted(4 * dot, 2 * dot, -4 * dot, -2 * dot), art.side.color.darker(260));
    drawSprite(painter, bounds.adjusted(2.5 * dot, 2.5 * dot, -2.5 * dot, -2.5 * dot), art.standing);
}

QPixmap tinted(const QPixmap& sprite, const QColor& tint)
{
    QImage image = sprite.toImage().convertToFormat(QImage::Format_ARGB32_Premultiplied);
    QPainter painter(&image);
    painter.setCompositionMode(QPainter::CompositionMode_Multiply);
    painter.fillRect(image.rect(), tint);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
    painter.drawPixmap(0, 0, sprite);
    painter.end();
    return QPixmap::fromImage(image);
}

QPixmap silhouette(const QPixmap& sprite, const QColor& color)
{
    QImage image = sprite.toImage().convertToFormat(QImage::Format_ARGB32_Premultiplied);
    QPainter painter(&image);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(image.rect(), color);
    painter.end();
    return QPixmap::fromImage(image);
}

void drawSprite(QPainter& painter, const QRectF& bounds, const QPixmap& sprite)
{
    QRectF target({}, QSizeF(sprite.size()).scaled(bounds.size(), Qt::KeepAspectRatio));
    target.moveCenter(bounds.center());
    target.moveBottom(bounds.bottom());
    // Only shrinking needs smoothing; enlarged pixels must stay square.
    const bool shrinks = painter.deviceTransform().mapRect(target).width() < sprite.width();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, shrinks);
    painter.drawPixmap(target, sprite, sprite.rect());
    painter.restore();
}

QPixmap pixelText(const QString& text, const QColor& color, TextEdge edge)
{
    const QString key = QString("pixelText %1 %2 ").arg(color.rgba()).arg(static_cast<int>(edge)) + text;
    QPixmap drawn;
    if (QPixmapCache::find(key, &drawn))
        return drawn;
    const QFont font = pixelFont();
    const QFontMetrics metrics(font);
    drawn = QPixmap(metrics.horizontalAdvance(text) + 4, metrics.height() + 4);
    drawn.fill(Qt::transparent);
    QPainter painter(&drawn);
    painter.setFont(font);
    const QPoint origin(1, metrics.ascent() + 1);
    painter.setPen(Qt::black);
    painter.drawText(origin + QPoint(1, 1), text);
    if (edge == TextEdge::Outline)
        for (const QPoint offset : {QPoint(1, 0), QPoint(0, 1), QPoint(-1, 0), QPoint(0, -1)})
            painter.drawText(origin + offset, text);
    painter.setPen(color);
    painter.drawText(origin, text);
    painter.end();
    drawn = drawn.copy(QRegion(drawn.mask()).boundingRect());
    QPixmapCache::insert(key, drawn);
    return drawn;
}

QPixmap knockOutLabel(const KnockOutLook& look)
{
    return pixelText(look.style == KnockOutLook::Style::Icon ? QString("x_x") : look.text, look.color);
}

QColor healthColor(int left, int full)
{
    if (left * 2 > full)
        return 0x58c858;
    return left * 4 > full ? 0xf0cc3c : 0xe8453c;
}

void drawHealthBar(QPainter& painter, const QRectF& bounds, int left, int full)
{
    const qreal rim = bounds.height() / 5;
    QRectF bar = bounds.adjusted(rim, rim, -rim, -rim);
    painter.fillRect(bounds, QColor(0x14101c));
    painter.fillRect(bar, QColor(0x494455));
    // A sliver stays visible down to the last point of health.
    bar.setWidth(left > 0 ? std::max(bar.height() / 2, bar.width() * left / full) : 0);
    painter.fillRect(bar, healthColor(left, full));
}

void drawGauge(QPainter& painter, const QRectF& bounds, const Gauge& gauge)
{
    constexpr int mostPips = 6;
    // A move and an action, and then the rules' own in turn. None is a colour of health.
    constexpr std::array<QRgb, 6> colors{0x82beff, 0xffd15c, 0x5ce1e6, 0xff8fd0, 0xff9a3c, 0xb48cff};
    constexpr std::size_t firstOwn = indexOf(ResourceId::FirstOwn);
    const std::size_t place = indexOf(gauge.resource);
    const QColor color(colors[place < firstOwn ? place : firstOwn + (place - firstOwn) % (colors.size() - firstOwn)]);
    const QColor empty(0x494455);
    const qreal rim = bounds.width() / 5;
    const QRectF inner = bounds.adjusted(rim, rim, -rim, -rim);
    painter.fillRect(bounds, QColor(0x14101c));
    if (gauge.most > mostPips) {
        const qreal height =
            gauge.left > 0 ? std::max(rim, inner.height() * std::min(gauge.left, gauge.most) / gauge.most) : 0;
        painter.fillRect(inner, empty);
        painter.fillRect(inner.adjusted(0, inner.height() - height, 0, 0), color);
        return;
    }
    const qreal step = (inner.height() + rim) / std::max(1, gauge.most);
    for (int pip = 0; pip < gauge.most; ++pip)
        painter.fillRect(QRectF(inner.x(), inner.bottom() + rim - (pip + 1) * step, inner.width(), step - rim),
                         pip < gauge.left ? color : empty);
}

} // namespace sandtable
