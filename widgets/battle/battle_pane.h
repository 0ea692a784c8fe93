#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QWidget>

namespace sandtable {

class AbilityBar;
class BattleView;
class CardBar;
class GoalBar;
class HandBar;
class SummaryCard;
class TransportBar;
class TurnOrderStrip;

/// The middle of the window: turn order, board and transport.
class BattlePane : public QWidget {
    Q_OBJECT

public:
    explicit BattlePane(Workspace& workspace);

    BattleView& view() const { return *m_view; }
    HandBar& handBar() const { return *m_hand; }
    CardBar& cardBar() const { return *m_cards; }
    TransportBar& transport() const { return *m_transport; }

    /// As a small preview it shows only the board, play and pause, and the timeline. Its shortcuts go on working.
    void setCompact(bool isCompact);
    QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refreshBanner();

    Workspace& m_workspace;
    BattleView* m_view;
    TransportBar* m_transport;
    HandBar* m_hand;
    CardBar* m_cards;
    TurnOrderStrip* m_order;
    GoalBar* m_goals;
    AbilityBar* m_abilities;
    /// The bars above and below the board, each of which shows and hides itself within them.
    QWidget* m_above = new QWidget;
    QWidget* m_below = new QWidget;
    SummaryCard* m_summary = nullptr;
    bool m_isCompact = false;
    bool m_isLow = false;
    QLabel* m_banner = makeLabel({}, "banner", "battleBanner");
};

} // namespace sandtable
