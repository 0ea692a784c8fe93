#pragma once

#include "widgets/models/studies/odds_ladder.h"

#include <QWidget>

namespace sandtable {

/// Each side's share of the wins and the draws, as bars with their intervals.
class OddsBars : public QWidget {
    Q_OBJECT

public:
    explicit OddsBars(const Odds& odds);
    explicit OddsBars(const OddsLadder& odds);

    /// Says what the odds are of.
    void setSubject(const QString& subject);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Bar {
        QString label;
        Rate rate;
        QColor color;
    };

    void refresh();
    int rowHeight() const;

    const Odds* m_odds;
    QString m_subject;
    QString m_caption;
    std::vector<Bar> m_bars;
};

} // namespace sandtable
