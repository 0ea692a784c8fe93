#pragma once

#include "core/base/ids.h"
#include "core/model/specs.h"

#include <QColor>
#include <QHash>
#include <QIcon>
#include <QPainterPath>
#include <QPixmap>
#include <QStringList>

#include <span>

namespace sandtable {

/// The side of a tile in pixels of art, which are also the units of every board scene.
inline constexpr int tilePixels = 16;

/// Sides differ in shape as well as colour.
struct SideStyle {
    QColor color;
    int shape = 0;

    QPainterPath outline(const QRectF& bounds) const;
    bool operator==(const SideStyle&) const = default;
};

/// `units` are all of the encounter's, so that each further side gets a style of its own.
SideStyle styleOfSide(std::string_view side, std::span<const UnitSpec> units);

/// How one unit is drawn.
struct UnitArt {
    QPixmap standing;
    QPixmap knockedOut;
    SideStyle side;
    /// A thing, which wears no side's colours.
    bool isProp = false;
};

struct KnockOutLook {
    enum class Style : std::uint8_t { Label, Fallen, Icon };

    Style style = Style::Label;
    QString text = "KO";
    QColor color = 0xff0000;
    /// Multiplies the colours of a fallen sprite.
    QColor tint = 0x666666;

    bool operator==(const KnockOutLook&) const = default;
};

/// Finds and keeps units' sprites: built in, or the user's own PNG files.
class SpriteStore {
public:
    static QStringList builtInNames();

    /// Relative paths are taken from this folder.
    void setFolder(const QString& folder);
    /// Whether the name is a built-in sprite or a PNG that loads.
    bool has(const std::string& sprite);
    UnitArt artOf(const UnitSpec& unit);
    std::vector<UnitArt> artOf(std::span<const UnitSpec> units);

private:
    const UnitArt& load(const QString& sprite);

    QString m_folder;
    QHash<QString, UnitArt> m_loaded;
};

/// A PNG of the user's; null if it cannot be read or is too large.
QPixmap loadPicture(const QString& folder, const QString& name);

/// Crisp at the sizes that lists use.
QIcon spriteIcon(const QPixmap& sprite);
/// Saturation 0, brightness 0.7.
QPixmap greyed(const QPixmap& sprite);
/// The back of a card, a tile high, in a side's colour.
QPixmap cardBack(const QColor& side);
/// A face-down unit. Unless it is secret, its sprite shows small on the card.
void drawCard(QPainter& painter, const QRectF& bounds, const UnitArt& art, bool isSecret);
QPixmap tinted(const QPixmap& sprite, const QColor& tint);
QPixmap silhouette(const QPixmap& sprite, const QColor& color);
/// Draws a sprite of any size as large as fits, standing on the bottom edge, without blur.
void drawSprite(QPainter& painter, const QRectF& bounds, const QPixmap& sprite);

enum class TextEdge : std::uint8_t { Shadow, Outline };

/// Text in the pixel font with a black edge, cropped to its ink.
QPixmap pixelText(const QString& text, const QColor& color, TextEdge edge = TextEdge::Shadow);
QPixmap knockOutLabel(const KnockOutLook& look);

/// Green above half, yellow above a quarter, then red.
QColor healthColor(int left, int full);
void drawHealthBar(QPainter& painter, const QRectF& bounds, int left, int full);

/// How much a unit has of one resource.
struct Gauge {
    ResourceId resource{};
    int left = 0;
    int most = 0;

    bool operator==(const Gauge&) const = default;
};

/// Upright, in the resource's colour, and filled from the bottom: a pip for each point if they are few, else a bar.
void drawGauge(QPainter& painter, const QRectF& bounds, const Gauge& gauge);

} // namespace sandtable
