#pragma once

#include "widgets/models/studies/odds_ladder.h"

#include <QAbstractButton>

namespace sandtable {

/// "careless 31% ▬●▬ practised 95%": the span of the party's odds on a scale from 0 to 100, with a dot at the headline.
class OddsRange : public QAbstractButton {
    Q_OBJECT

public:
    explicit OddsRange(const OddsLadder& odds);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString endText(AiProfile player) const;
    int endWidth(AiProfile player) const;
    void refresh();

    const OddsLadder& m_odds;
};

} // namespace sandtable
