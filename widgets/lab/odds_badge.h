#pragma once

#include "widgets/models/studies/odds.h"

#include <QWidget>

class QLabel;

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
    QLabel* m_caption;
    QLabel* m_rate;
    QLabel* m_interval;
    QLabel* m_change;
    QLabel* m_draws;
};

} // namespace sandtable
