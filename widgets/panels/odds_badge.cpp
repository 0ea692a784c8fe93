#include "widgets/panels/odds_badge.h"

#include "widgets/look/controls.h"

#include <QBoxLayout>
#include <QLabel>

namespace sandtable {

OddsBadge::OddsBadge(const Odds& odds)
    : m_odds(odds)
    , m_caption(makeLabel())
    , m_rate(makeLabel({}, "figure"))
    , m_interval(makeLabel({}, "muted"))
{
    setObjectName("oddsBadge");
    m_rate->setObjectName("winRate");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 0, 8, 0);
    layout->addWidget(m_caption);
    layout->addWidget(m_rate);
    layout->addWidget(m_interval);
    connect(&odds, &Odds::changed, this, &OddsBadge::refresh);
    refresh();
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
        m_interval->setText(m_odds.isRunning() ? tr("measuring…") : tr("once there are no errors"));
        setToolTip({});
    } else {
        const Rate rate = figures->partyWins();
        m_rate->setText(tr("%1%").arg(rate.rate * 100, 0, 'f', 1));
        m_interval->setText(m_odds.isStale()
                                ? tr("(out of date)")
                                : tr("(%1–%2)").arg(rate.low * 100, 0, 'f', 1).arg(rate.high * 100, 0, 'f', 1));
        setToolTip(tr("The share of %L1 battles won, with its 95% interval").arg(figures->tally.runs));
    }
    setAccessibleName(QStringList{m_caption->text(), m_rate->text(), m_interval->text()}.join(' '));
}

} // namespace sandtable
