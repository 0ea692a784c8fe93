#include "widgets/art/status_art.h"

#include "core/base/ids.h"

#include <QImage>

#include <array>
#include <string_view>

namespace sandtable {
namespace {

constexpr int inkSide = 5;

struct Glyph {
    /// Row by row: x is the colour, and o its highlight.
    std::string_view pixels;
    QRgb color;
};

QPixmap drawn(const Glyph& glyph)
{
    QImage image(inkSide + 2, inkSide + 2, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    for (const bool isEdge : {true, false}) {
        for (int index = 0; index < inkSide * inkSide; ++index) {
            const char pixel = glyph.pixels[static_cast<std::size_t>(index)];
            const QPoint at(1 + index % inkSide, 1 + index / inkSide);
            if (pixel != '.' && !isEdge)
                image.setPixelColor(at, QColor(glyph.color).lighter(pixel == 'o' ? 170 : 100));
            for (const QPoint way : {QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1)})
                if (pixel != '.' && isEdge)
                    image.setPixelColor(at + way, QColor(0x14101c));
        }
    }
    return QPixmap::fromImage(image);
}

} // namespace

QPixmap statusArt(StatusIcon icon)
{
    // In the order of the StatusIcon enumerators, from Poison.
    // clang-format off
    constexpr std::array glyphs{
        Glyph{"..x.." ".xxx." "xoxxx" "xxxxx" ".xxx.", 0x7ac943},
        Glyph{".x..." ".xx.x" "xxoxx" "xooox" ".xox.", 0xff7a1a},
        Glyph{"xx.xx" "xoxxx" "xxxxx" ".xxx." "..x..", 0xff6f9c},
        Glyph{"..x.." "xxoxx" ".xox." ".xxx." "x...x", 0xffd93d},
        Glyph{"..o.." ".xxx." "xxxxx" ".xxx." ".xxx.", 0x4fc3ff},
        Glyph{".xxx." ".xxx." "xxxxx" ".xxx." "..o..", 0xc77dff},
        Glyph{"xxxxx" "xooxx" "xoxxx" ".xxx." "..x..", 0xaebfd4},
    };
    // clang-format on
    return drawn(glyphs.at(indexOf(icon) - 1));
}

QPixmap revivalArt()
{
    // clang-format off
    return drawn({"..x.." "..x.." "xxoxx" "..x.." "..x..", 0x7df09b});
    // clang-format on
}

} // namespace sandtable
