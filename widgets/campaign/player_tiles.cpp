#include "widgets/campaign/player_tiles.h"

#include "core/base/percent.h"
#include "widgets/campaign/player_looks.h"
#include "widgets/common/controls.h"
#include "widgets/lab/player_text.h"
#include "widgets/look/theme.h"

#include <QPainter>

namespace sandtable {

// Its text is the figure.
class PlayerTiles::Tile final : public QAbstractButton {
public:
    explicit Tile(CampaignOdds::Player player)
        : m_player(player)
    {
        setObjectName("finishOf" + (player ? captionOf(player) : QString("file")));
        setCheckable(true);
        setAutoExclusive(true);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setToolTip(PlayerTiles::tr("%1. Click to see this player's figures.")
                       .arg(player ? whoIs(*player) : PlayerTiles::tr("Each unit's own AI")));
    }

    CampaignOdds::Player player() const { return m_player; }
    QSize sizeHint() const override { return {80, 2 * fontMetrics().height() + 10}; }

    void setFigure(const QString& figure, bool isFirm)
    {
        m_isFirm = isFirm;
        setText(figure);
        setAccessibleName(captionOf(m_player) + ", " + figure);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const ThemeColors& colors = themeColors();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(isChecked() ? colorOf(m_player) : colors.border, hasFocus() ? 2 : 1));
        painter.setBrush(isChecked() ? colors.base : underMouse() ? colors.hover : colors.window);
        painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6);
        const int line = fontMetrics().height();
        painter.setPen(isChecked() ? colors.text : colors.muted);
        painter.drawText(QRect(0, 4, width(), line), Qt::AlignCenter,
                         fontMetrics().elidedText(captionOf(m_player), Qt::ElideRight, width() - 6));
        QFont figureFont = font();
        figureFont.setBold(m_isFirm);
        painter.setFont(figureFont);
        constexpr int markRoom = 14;
        const int left = (width() - markRoom - painter.fontMetrics().horizontalAdvance(text())) / 2;
        painter.fillPath(markOf(m_player, {left + 4.0, 5 + 1.5 * line}, 4), colorOf(m_player));
        painter.setPen(m_isFirm ? colors.text : colors.muted);
        painter.drawText(QRect(left + markRoom, 5 + line, width(), line), Qt::AlignVCenter, text());
    }

private:
    CampaignOdds::Player m_player;
    bool m_isFirm = false;
};

PlayerTiles::PlayerTiles(CampaignOdds& odds)
    : m_odds(odds)
    , m_tiles{new Tile(std::nullopt)}
{
    for (const AiProfile player : ladder)
        m_tiles.push_back(new Tile(player));
    QBoxLayout* row = makeRow(this, {QMargins(), 3});
    for (Tile* tile : m_tiles) {
        row->addWidget(tile, 1);
        connect(tile, &Tile::clicked, this, [this, tile] { m_odds.setPick(tile->player()); });
    }
    connect(&odds, &CampaignOdds::changed, this, &PlayerTiles::refresh);
    refresh();
}

void PlayerTiles::refresh()
{
    const std::vector<CampaignOdds::Player> players = m_odds.players();
    const CampaignOdds::Player pick = m_odds.pick();
    for (Tile* tile : m_tiles) {
        const CampaignOdds::Player player = tile->player();
        tile->setVisible(std::ranges::count(players, player) > 0);
        tile->setChecked(player == pick);
        if (const Curve* curve = m_odds.curveOf(player))
            tile->setFigure(toQt(percentText(curve->finishRate().rate, 0)), !m_odds.isStale(player));
        else if (player == AiProfile::Expert && player != pick)
            tile->setFigure(tr("count"), false);
        else
            tile->setFigure(m_odds.isBusy() ? "…" : "–", false);
    }
}

} // namespace sandtable
