#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/studies/odds.h"

#include <QWidget>

namespace sandtable {

/// "Party wins 62% (60-64) +7": the headline of the odds.
class OddsBadge : public QWidget {
    Q_OBJECT

public:
    explicit OddsBadge(const Odds& odds);

    QSize sizeHint() const override;

private:
    void refresh();

    const Odds& m_odds;
    QLabel* m_caption = makeLabel();
    QLabel* m_rate = makeLabel({}, "figure", "winRate");
    QLabel* m_interval = makeLabel({}, "muted", "oddsInterval");
    QLabel* m_change = makeLabel({}, "section", "oddsChange");
    QLabel* m_draws = makeLabel({}, "", "oddsDraws");
};

} // namespace sandtable
