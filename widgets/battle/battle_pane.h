#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QWidget>

namespace sandtable {

class BattleView;
class CardBar;
class HandBar;
class TransportBar;

/// The middle of the window: turn order, board and transport.
class BattlePane : public QWidget {
    Q_OBJECT

public:
    explicit BattlePane(Workspace& workspace);

    BattleView& view() const { return *m_view; }
    HandBar& handBar() const { return *m_hand; }
    CardBar& cardBar() const { return *m_cards; }
    TransportBar& transport() const { return *m_transport; }

private:
    void refreshBanner();

    Workspace& m_workspace;
    BattleView* m_view;
    TransportBar* m_transport;
    HandBar* m_hand;
    CardBar* m_cards;
    QLabel* m_banner = makeLabel({}, "banner", "battleBanner");
};

} // namespace sandtable
