#include "widgets/campaign/player_looks.h"

#include "widgets/art/conversions.h"
#include "widgets/look/theme.h"

#include <numbers>

namespace sandtable {
namespace {

struct PlayerLook {
    QRgb onDark;
    QRgb onLight;
    /// 0 for a circle.
    int corners;
    double turnDegrees;
};

PlayerLook lookOf(CampaignOdds::Player player)
{
    // In the order of the ladder, and then the units' own AIs.
    constexpr std::array<PlayerLook, ladder.size() + 1> looks{{{0xc79bf2, 0x8347c2, 3, 90},
                                                               {0x6fb7f5, 0x1c6cb8, 4, 45},
                                                               {0xf0b35a, 0xa8650a, 0, 0},
                                                               {0x6fd08c, 0x1d7a3f, 4, 0},
                                                               {0x5fd6d0, 0x0b7c82, 3, -90},
                                                               {0xe7e5ec, 0x26232b, 5, -90}}};
    return looks[static_cast<std::size_t>(std::ranges::find(ladder, player) - ladder.begin())];
}

} // namespace

QString captionOf(CampaignOdds::Player player)
{
    return player ? toQt(toText(AiSpec{*player})) : tr("as written");
}

QColor colorOf(CampaignOdds::Player player)
{
    return themeColors().base.lightness() > 128 ? lookOf(player).onLight : lookOf(player).onDark;
}

QPainterPath markOf(CampaignOdds::Player player, QPointF centre, double radius)
{
    const PlayerLook look = lookOf(player);
    QPainterPath mark;
    if (look.corners == 0) {
        mark.addEllipse(centre, radius, radius);
        return mark;
    }
    // A polygon looks smaller than the circle round it.
    const double reach = radius * 1.3;
    QPolygonF corners;
    for (int corner = 0; corner < look.corners; ++corner) {
        const double angle = (look.turnDegrees + 360.0 * corner / look.corners) * std::numbers::pi / 180;
        corners << centre + reach * QPointF(std::cos(angle), std::sin(angle));
    }
    mark.addPolygon(corners);
    mark.closeSubpath();
    return mark;
}

} // namespace sandtable
