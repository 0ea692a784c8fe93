#include "widgets/lab/odds_bars.h"

#include "core/base/lists.h"
#include "core/lab/findings/tally_text.h"
#include "widgets/art/art.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QPainter>

namespace sandtable {
namespace {

constexpr int margin = 10;
constexpr int labelWidth = 120;

} // namespace

OddsBars::OddsBars(const Odds& odds)
    : m_odds(&odds)
{
    setAccessibleName(tr("Odds for each side"));
    connect(&odds, &Odds::changed, this, &OddsBars::refresh);
    refresh();
}

OddsBars::OddsBars(const OddsLadder& odds)
    : OddsBars(odds.headline())
{
    connect(&odds, &OddsLadder::changed, this, [this, &odds] {
        m_odds = &odds.headline();
        refresh();
    });
}

void OddsBars::setSubject(const QString& subject)
{
    m_subject = subject;
    refresh();
}

int OddsBars::rowHeight() const
{
    return fontMetrics().height() + 7;
}

void OddsBars::refresh()
{
    m_bars.clear();
    m_caption = m_odds->lacks(1) ? tr("Measuring…") : tr("There are no odds to show.");
    if (const Odds::Figures* figures = m_odds->figures()) {
        const ScenarioPtr& scenario = figures->scenario;
        const Tally& tally = figures->tally;
        auto units = collected(scenario->unitIds(), [&](const UnitId unit) { return scenario->unit(unit).spec; });
        for (const SideId side : scenario->sideIds())
            m_bars.push_back({tr("Won by %1").arg(toQt(scenario->sideName(side))), tally.winRate(side),
                              styleOfSide(scenario->sideName(side), units).color});
        m_bars.push_back({tr("Drawn"), tally.drawRate(), Qt::gray});
        for (const SideId side : scenario->sideIds()) {
            if (!scenario->playsKnockEarly() || tally.knocks[indexOf(side)] == 0)
                continue;
            m_bars.push_back({tr("%1 knocked").arg(toQt(scenario->sideName(side))), tally.knockRate(side), 0xf4a460});
            m_bars.push_back({tr("   and then won"), tally.knockWinRate(side), 0xf4a460});
        }
        const QString sureness = figures->tally.areAllAlike() ? tr("all the same") : tr("with 95% intervals");
        m_caption = (m_odds->isStale() ? tr("Out of date: %L1 battles by %2, %3.") : tr("%L1 battles by %2, %3."))
                        .arg(tally.runs)
                        .arg(playerName(scenario->player()), sureness);
        if (const auto seconds = tally.meanSecondsDecided(); seconds && scenario->isRealTime())
            m_caption += ' ' + tr("Decided in %1 s on average.").arg(*seconds, 0, 'f', 1);
        else if (const auto turns = tally.meanTurnsDecided())
            m_caption += ' ' + tr("Decided in %1 turns on average.").arg(*turns, 0, 'f', 1);
    }
    m_caption = tr("%1. %2").arg(m_subject, m_caption);
    QStringList spoken{m_caption};
    for (const Bar& bar : m_bars)
        spoken << bar.label + ' ' + toQt(toText(bar.rate));
    setAccessibleDescription(spoken.join('\n'));
    setMinimumHeight(static_cast<int>(m_bars.size() + 1) * rowHeight() + margin);
    update();
}

void OddsBars::paintEvent(QPaintEvent* /*event*/)
{
    const ThemeColors& colors = themeColors();
    QPainter painter(this);
    painter.fillRect(rect(), colors.base);
    painter.setRenderHint(QPainter::Antialiasing);
    QRect row(margin, margin / 2, width() - 2 * margin, rowHeight());
    painter.setPen(colors.muted);
    painter.drawText(row, Qt::AlignVCenter, fontMetrics().elidedText(m_caption, Qt::ElideRight, row.width()));
    painter.setOpacity(m_odds->isStale() ? 0.4 : 1);
    int figuresWidth = fontMetrics().horizontalAdvance(toQt(toText(Rate{1, 0.999, 1}))) + margin;
    for (const Bar& bar : m_bars)
        figuresWidth = std::max(figuresWidth, fontMetrics().horizontalAdvance(toQt(toText(bar.rate))) + margin);
    for (const Bar& bar : m_bars) {
        row.translate(0, rowHeight());
        painter.setPen(colors.text);
        painter.drawText(row, Qt::AlignVCenter, fontMetrics().elidedText(bar.label, Qt::ElideRight, labelWidth - 6));
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, toQt(toText(bar.rate)));
        const QRectF track = row.adjusted(labelWidth, 5, -figuresWidth, -5);
        const auto at = [&](double share) { return track.left() + track.width() * share; };
        painter.fillRect(track, colors.window);
        painter.fillRect(QRectF(track.topLeft(), QPointF(at(bar.rate.rate), track.bottom())), bar.color);
        painter.drawLine(QLineF(at(bar.rate.low), track.center().y(), at(bar.rate.high), track.center().y()));
        for (const double end : {bar.rate.low, bar.rate.high})
            painter.drawLine(QLineF(at(end), track.top() + 2, at(end), track.bottom() - 2));
    }
}

} // namespace sandtable
