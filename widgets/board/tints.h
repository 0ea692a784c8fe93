#pragma once

#include <QColor>

#include <cmath>

// The washes over the boards' tiles, in one place so that the legend shows the same.
namespace sandtable {

struct Tint {
    QColor fill;
    /// Invalid for none.
    QColor edge;
};

namespace tint {
inline constexpr Tint reach{{60, 145, 255, 84}, {130, 190, 255, 220}};
inline constexpr Tint zoned{{255, 150, 20, 120}, {255, 190, 80, 240}};
inline constexpr Tint range{{255, 80, 60, 16}, {255, 110, 90, 230}};
inline constexpr Tint unseen{{6, 6, 18, 105}, {}};
inline constexpr Tint calmCone{{255, 222, 90, 58}, {255, 226, 110, 190}};
inline constexpr Tint hostileCone{{255, 70, 60, 36}, {255, 100, 90, 130}};
inline constexpr Tint startZone{{70, 230, 200, 34}, {90, 240, 210, 230}};
inline constexpr Tint goalZone{{220, 130, 255, 44}, {225, 160, 255, 230}};
inline constexpr Tint threat{{255, 150, 30, 60}, {255, 170, 60, 200}};
inline constexpr QColor aimable(0x7f, 0xf0, 0xff, 60);

inline QColor washOf(QColor ink)
{
    ink.setAlpha(80);
    return ink;
}

/// From red for the worst, at 0, through amber to green for the best, at 1.
inline QColor ofScore(double share)
{
    return QColor::fromHsv(static_cast<int>(share * 125), 220, 235, 125);
}

/// From a dim violet, just above 0, through red to a bright yellow at 1.
inline QColor ofHeat(double level)
{
    return QColor::fromHsv(static_cast<int>(270 + 145 * level) % 360, 215,
                           static_cast<int>(90 + 165 * std::sqrt(level)), 205);
}
} // namespace tint

/// Of a figure on a tile, of a critical hit's, and of a heading that is not the one on offer.
namespace ink {
inline constexpr QColor figure(0xd8, 0xe8, 0xff);
inline constexpr QColor critical(0xff, 0x30, 0x30);
inline constexpr QColor heading(0xc8, 0xcc, 0xd8);
} // namespace ink

} // namespace sandtable
