#pragma once

#include "widgets/battle/effects/knock_drama.h"
#include "widgets/battle/effects/screen_feedback.h"
#include "widgets/battle/effects/step_animator.h"
#include "widgets/battle/view/tint_item.h"
#include "widgets/board/board_view.h"
#include "widgets/board/marks_item.h"
#include "widgets/board/shields_item.h"
#include "widgets/board/unit_overlays.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// The battle at the cursor, with reach, range, sight and the AI's choice drawn on it.
class BattleView : public BoardView {
    Q_OBJECT

public:
    explicit BattleView(Workspace& workspace);

    const StepAnimator& animator() const { return m_animator; }
    const ScreenFeedback& feedback() const { return m_feedback; }
    ScreenFeedback& feedback() { return m_feedback; }
    KnockDrama& drama() { return m_drama; }
    const MarksItem& targetMarks() const { return *m_targetMarks; }
    const UnitOverlays& overlays() const { return m_overlays; }
    const MarksItem& decisionMarks() const { return *m_decisionMarks; }
    const MarksItem& pointerMarks() const { return *m_pointerMarks; }
    const ShieldsItem& shields() const { return *m_shields; }
    const ShieldsItem& pointedShields() const { return *m_pointedShields; }
    /// Of a large unit, where a click would move it.
    const UnitItem& ghost() const { return *m_ghost; }
    const TintItem& tint() const { return *m_tint; }
    /// While that widget is shown over the board, tooltips open below it.
    void keepTooltipsOff(const QWidget& widget) { m_keptClear = &widget; }

signals:
    /// The board has caught up with the cursor.
    void settled();
    void tinted();

protected:
    void pressAt(Tile tile, QMouseEvent& event) override;
    void pointAt(std::optional<Tile> tile) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    bool event(QEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    bool viewportEvent(QEvent* event) override;

private:
    void loadBattle();
    void loadGround();
    /// Whether the board is still behind the cursor.
    bool isActingOut() const { return m_animator.isActingOut() || m_drama.isRunning(); }
    /// Whether a live fight wants the key, over any shortcut.
    bool isPilotKey(const QKeyEvent& event) const;
    /// The same for a conversation.
    bool isTalkKey(const QKeyEvent& event) const;
    void pressTalkKey(int key);
    /// False if it is no key for choosing a facing, or none is being chosen.
    bool pressFacingKey(const QKeyEvent& event);
    void showFeedback();
    void follow(Playback::Motion motion);
    void followOffer();
    /// Gives the order that the tile stands for, if a person is to act and there is one.
    bool orderAt(Tile tile, Qt::KeyboardModifiers modifiers);
    /// Selects what is on the tile, and asks the AI about it.
    void ask(Tile tile);
    /// False unless a What If has a figure for the tile, and no other unit is on it.
    bool offerMoveTo(Tile tile);
    void followTint();
    void redraw();
    void drawUnits();
    void drawOverlays();
    void drawDecision();
    void drawBubbles();
    void drawSightLines();
    void drawShields();
    void drawPointer();
    void drawGhost();
    std::optional<UnitId> unitOn(Tile tile) const;

    Workspace& m_workspace;
    UnitOverlays m_overlays;
    MarksItem* m_sightMarks;
    MarksItem* m_decisionMarks;
    MarksItem* m_targetMarks;
    MarksItem* m_pointerMarks;
    ShieldsItem* m_shields;
    ShieldsItem* m_pointedShields;
    UnitItem* m_ghost;
    TintItem* m_tint;
    StepAnimator m_animator;
    ScreenFeedback m_feedback;
    KnockDrama m_drama;
    const QWidget* m_keptClear = nullptr;
    int m_shakenBy = 0;
    /// Those that the board shows.
    decltype(State::repaints) m_repaints;
    /// As the units look at the cursor, once any animation is over.
    std::vector<UnitLook> m_looks;
};

} // namespace sandtable
