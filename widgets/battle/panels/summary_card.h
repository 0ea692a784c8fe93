#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QFrame>

namespace sandtable {

/// Victory, defeat or a draw, with what each unit did. It floats over the board.
class SummaryCard : public QFrame {
    Q_OBJECT

public:
    SummaryCard(Workspace& workspace, QWidget& board);

    /// Shows the card if the battle at the cursor is over, unless the user has closed it there.
    void present();
    /// While it is not wanted, it stays hidden.
    void setWanted(bool isWanted);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeTable(const Timeline& timeline, int mostRows) const;
    QWidget* makeButtons(bool isForAPlayer);
    QString obituary(UnitId hero) const;
    /// Takes its small form or its large one, and says whether it is the small.
    bool shrinkForBoard();
    QSize wantedSize() const;
    void place();

    Workspace& m_workspace;
    QLabel* m_verdict = makeLabel({}, "plate");
    QLabel* m_reason = makeLabel({}, "muted", "summaryReason");
    QLabel* m_stall = makeLabel({}, "", "summaryStall");
    QToolButton* m_hindsight = nullptr;
    QWidget* m_watchersButtons;
    QWidget* m_playersButtons;
    QWidget* m_table = nullptr;
    bool m_isDismissed = false;
    bool m_isWanted = true;
};

} // namespace sandtable
