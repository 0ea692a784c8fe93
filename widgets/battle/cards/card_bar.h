#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QVariantAnimation>
#include <QWidget>

class QMenu;

namespace sandtable {

/// Shown for a battle with face-down units: whose view it is, the running scores, the Knock Early button and the
/// FINAL TURN badge. Its `actions()` belong in a menu too.
class CardBar : public QWidget {
    Q_OBJECT

public:
    explicit CardBar(Workspace& workspace);

    QMenu* viewAsMenu() const { return m_viewAs; }
    bool isPulsing() const { return m_pulse.state() == QAbstractAnimation::Running; }
    /// Keeps the badge back while a knock is still being acted out.
    void holdBadge(bool isHeld);

signals:
    void promptClicked();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fillViewAs();
    void refresh();
    void showScores(const World& world);
    void showBadge(const World& world);
    /// Empty when a person may knock now.
    QString whyNoKnock() const;
    void askToKnock();

    Workspace& m_workspace;
    QMenu* m_viewAs;
    QToolButton* m_viewAsButton = nullptr;
    QAction* m_knock;
    QLabel* m_badge = makeLabel(tr("FINAL TURN"), "badge", "finalTurnBadge");
    QLabel* m_waiting = makeLabel({}, "", "finalTurnWaiting");
    QLabel* m_scores = makeLabel({}, "headline", "scores");
    QVariantAnimation m_pulse;
    QPushButton* m_button;
    bool m_isBadgeHeld = false;
};

} // namespace sandtable
