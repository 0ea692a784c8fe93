#include "widgets/lab/odds_range.h"

#include "core/base/percent.h"
#include "widgets/art/conversions.h"
#include "widgets/look/theme.h"

#include <QPainter>

namespace sandtable {
namespace {

constexpr int trackWidth = 70;
constexpr int trackGap = 8;

} // namespace

OddsRange::OddsRange(const OddsLadder& odds)
    : m_odds(odds)
{
    setObjectName("oddsRange");
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    setCursor(Qt::PointingHandCursor);
    setToolTip(tr("The odds for a weak player, and for one who has practised this encounter. Click for every player."));
    connect(&odds, &OddsLadder::changed, this, &OddsRange::refresh);
    refresh();
}

QString OddsRange::endText(AiProfile player) const
{
    const Odds& rung = m_odds.rung(player);
    if (const Odds::Figures* figures = rung.freshFigures())
        return playerName(player) + ' ' + toQt(percentText(figures->partyWins().rate, 0));
    if (player == AiProfile::Practised && rung.isPreparing())
        return tr("practising…");
    return playerName(player) + (rung.lacks(1) ? " …" : " –");
}

// Room for the usual figures, so that the corner keeps still as they come in.
int OddsRange::endWidth(AiProfile player) const
{
    return std::max(fontMetrics().horizontalAdvance(playerName(player) + " 88%"),
                    fontMetrics().horizontalAdvance(endText(player)))
        + 2;
}

QSize OddsRange::sizeHint() const
{
    return {endWidth(AiProfile::Careless) + endWidth(AiProfile::Practised) + trackWidth + 2 * trackGap,
            fontMetrics().height()};
}

void OddsRange::refresh()
{
    setText(tr("%1 to %2").arg(endText(AiProfile::Careless), endText(AiProfile::Practised)));
    updateGeometry();
    update();
}

void OddsRange::paintEvent(QPaintEvent* /*event*/)
{
    const ThemeColors& colors = themeColors();
    const Odds::Figures* weak = m_odds.rung(AiProfile::Careless).freshFigures();
    const Odds::Figures* strong = m_odds.rung(AiProfile::Practised).freshFigures();
    const QRectF track(endWidth(AiProfile::Careless) + trackGap, height() / 2.0 - 3, trackWidth, 6);
    const auto xOf = [&](const Odds::Figures& figures) { return track.left() + trackWidth * figures.partyWins().rate; };

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto inkOf = [&](const Odds::Figures* figures) {
        return underMouse() ? colors.accent : (figures != nullptr ? colors.text : colors.muted);
    };
    painter.setPen(inkOf(weak));
    painter.drawText(QRectF(0, 0, track.left() - trackGap, height()), Qt::AlignVCenter | Qt::AlignRight,
                     endText(AiProfile::Careless));
    painter.setPen(inkOf(strong));
    painter.drawText(QRectF(rect()).adjusted(track.right() + trackGap, 0, 0, 0), Qt::AlignVCenter,
                     endText(AiProfile::Practised));

    painter.setPen(Qt::NoPen);
    painter.setBrush(colors.border);
    painter.drawRoundedRect(track, 3, 3);
    painter.setBrush(colors.accent);
    if (weak != nullptr && strong != nullptr) {
        painter.drawRoundedRect(
            QRectF(QPointF(xOf(*weak), track.top()), QPointF(xOf(*strong), track.bottom())).normalized(), 2, 2);
    } else if (const std::optional<double> share = m_odds.practice()) {
        const qreal left = track.right() + trackGap;
        painter.drawRect(QRectF(left, (height() + fontMetrics().height()) / 2.0 + 1, (width() - left) * *share, 2));
    }
    if (const Odds::Figures* headline = m_odds.headline().freshFigures()) {
        painter.setPen(QPen(colors.frame, 1.5));
        painter.setBrush(colors.text);
        painter.drawEllipse(QPointF(xOf(*headline), track.center().y()), 4.5, 4.5);
    }
}

} // namespace sandtable
