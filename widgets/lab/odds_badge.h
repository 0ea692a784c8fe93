#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QWidget>

namespace sandtable {

class LadderCard;
class OddsRange;

/// The corner: the range of the odds, the player, and the headline, as in "wins 62% (60-64) +7".
class OddsBadge : public QWidget {
    Q_OBJECT

public:
    explicit OddsBadge(Workspace& workspace);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    QString captionText() const;
    void showFigure();
    void showChange();
    void showCount();
    void showBrief();
    /// Leaves out what there is no room for, least needed first.
    void fit();

    Workspace& m_workspace;
    const OddsLadder& m_odds;
    OddsRange* m_range;
    LadderCard* m_card;
    QToolButton* m_plan = nullptr;
    QToolButton* m_player = nullptr;
    QToolButton* m_count = nullptr;
    QToolButton* m_brief = nullptr;
    QLabel* m_side = makeLabel({}, "", "oddsSide");
    QLabel* m_caption = makeLabel({}, "", "oddsCaption");
    QLabel* m_rate = makeLabel({}, "figure", "winRate");
    QLabel* m_interval = makeLabel({}, "muted", "oddsInterval");
    QLabel* m_change = makeLabel({}, "section", "oddsChange");
    QLabel* m_draws = makeLabel({}, "", "oddsDraws");
};

} // namespace sandtable
