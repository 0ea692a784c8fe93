#include "widgets/lab/odds_badge.h"

#include "core/base/percent.h"
#include "core/lab/findings/tally_text.h"

#include <cmath>
#include <numbers>

namespace sandtable {

OddsBadge::OddsBadge(const Odds& odds)
    : m_odds(odds)
{
    setObjectName("oddsBadge");
    makeRow(this, {QMargins(8, 3, 10, 0)}, {{}, m_draws, m_caption, m_rate, m_interval, m_change});
    m_draws->setToolTip(tr("Draws are not losses. These battles reach the limit, or stall."));
    setFlag(*m_draws, "wrong", true);
    m_change->setToolTip(
        tr("The change since before the last edit, in percentage points. Grey if chance alone could explain it."));
    connect(&odds, &Odds::changed, this, &OddsBadge::refresh);
    refresh();
}

QSize OddsBadge::sizeHint() const
{
    // Room for the longest text, since a menu bar does not ask again when the text changes.
    return {fontMetrics().averageCharWidth() * 70, QWidget::sizeHint().height()};
}

void OddsBadge::refresh()
{
    const Odds::Figures* figures = m_odds.figures();
    const std::string side = figures != nullptr ? figures->scenario->sideName(figures->scenario->party()) : "party";
    m_caption->setText(side == partySide
                           ? tr("Party wins")
                           : tr("%1 wins").arg(fontMetrics().elidedText(toQt(side), Qt::ElideRight, 120)));
    m_rate->setEnabled(!m_odds.isStale());
    if (figures == nullptr) {
        m_rate->setText("–");
        m_interval->setText(m_odds.isRunning() ? tr("measuring…")
                                               : (m_odds.fault() ? tr("a formula fails; see Problems")
                                                                 : tr("once there are no errors")));
        setToolTip({});
    } else {
        const Rate rate = figures->partyWins();
        const auto [low, high] = shownInterval(rate);
        m_rate->setText(toQt(percentText(rate.rate)));
        m_interval->setText(m_odds.isStale() ? tr("(out of date)") : tr("(%1–%2)").arg(toQt(low), toQt(high)));
        setToolTip(tr("The share of %L1 battles won, with its 95% interval").arg(figures->tally.runs));
    }
    const std::optional<double> change = m_odds.changeByEdit();
    const double points = std::round(change.value_or(0) * 1000) / 10;
    const QString sign = points == 0 ? "±" : (points > 0 ? "+" : "−");
    m_change->setText(change ? sign + QString::number(std::abs(points), 'f', 1) : QString());
    m_change->setVisible(change.has_value());
    // Two independent batches differ by up to this much; on shared seeds it errs on the cautious side.
    const double noise =
        change ? (figures->partyWins().high - figures->partyWins().low) * 100 / std::numbers::sqrt2 : 0;
    setFlag(*m_change, "good", points > noise);
    setFlag(*m_change, "wrong", points < -noise);
    const double drawn = figures != nullptr && !m_odds.isStale() ? figures->tally.drawRate().rate * 100 : 0;
    m_draws->setText(tr("%1% drawn").arg(toQt(percentFigure(drawn, 0))));
    m_draws->setVisible(drawn >= 2);
    setAccessibleName(QStringList{m_caption->text(), m_rate->text(), m_interval->text(), m_change->text()}.join(' '));
}

} // namespace sandtable
