#include "widgets/battle/view/battle_view.h"

#include "widgets/battle/view/cast_marks.h"
#include "widgets/battle/view/cover_marks.h"
#include "widgets/battle/view/decision_marks.h"
#include "widgets/battle/view/plan_marks.h"
#include "widgets/battle/view/pointer_marks.h"
#include "widgets/battle/view/real_time_marks.h"
#include "widgets/battle/view/resting_looks.h"
#include "widgets/board/ghost_item.h"
#include "widgets/common/controls.h"
#include "widgets/common/typing.h"

#include <QTimer>
#include <QToolTip>

namespace sandtable {
namespace {

// With more, lines to everybody would hide the board; the hovered one is still drawn.
constexpr std::size_t mostSightLines = 24;

} // namespace

BattleView::BattleView(Workspace& workspace)
    : m_workspace(workspace)
    , m_overlays(*scene())
    , m_sightMarks(add(new MarksItem(Layer::Lines)))
    , m_decisionMarks(add(new MarksItem(Layer::Lines)))
    , m_targetMarks(add(new MarksItem(Layer::Marks)))
    , m_pointerMarks(add(new MarksItem(Layer::Marks)))
    , m_shields(add(new ShieldsItem))
    , m_pointedShields(add(new ShieldsItem))
    , m_ghost(add(new UnitItem))
    , m_tint(add(new TintItem))
    , m_animator(*scene(), boardGeometry(), workspace.preferences)
    , m_feedback(workspace)
    , m_drama(workspace)
{
    // The hearts and flashes are fixed to the view, so scrolled pixels cannot be reused.
    setViewportUpdateMode(FullViewportUpdate);
    m_ghost->hide();
    m_shields->stackBefore(m_targetMarks);
    m_pointedShields->stackBefore(m_targetMarks);
    setObjectName("battleView");
    setAccessibleName(tr("Battle"));
    connect(&workspace.playback, &Playback::timelineChanged, this, &BattleView::loadBattle);
    connect(&workspace.document, &Document::spritesReloaded, this, &BattleView::loadBattle);
    connect(&workspace.playback, &Playback::moved, this, &BattleView::follow);
    connect(&workspace.playback, &Playback::reasonsFound, this, [this] {
        drawDecision();
        drawBubbles();
    });
    connect(&workspace.playback, &Playback::playingChanged, this, [this] {
        drawOverlays();
        drawSightLines();
        drawShields();
    });
    connect(&workspace.selection, &Selection::unitsChanged, this, &BattleView::redraw);
    connect(&workspace.selection, &Selection::pointerChanged, this, &BattleView::drawPointer);
    connect(&workspace.selection, &Selection::questionChanged, this, &BattleView::drawPointer);
    connect(&workspace.preferences, &Preferences::changed, this, &BattleView::redraw);
    connect(&workspace.branches, &Branches::changed, this, [this] {
        setPlaceholder(m_workspace.branches.isBusy()
                           ? tr("Playing the battle…")
                           : tr("The battle appears here once two sides have units and Problems lists no errors."));
    });
    connect(&workspace.hand, &Hand::changed, this, &BattleView::drawPointer);
    connect(&workspace.hand, &Hand::headingOffered, this, &BattleView::followOffer);
    connect(&workspace.aiming, &Aiming::changed, this, &BattleView::redraw);
    connect(&workspace.aiming, &Aiming::changed, this, &QToolTip::hideText);
    connect(&workspace.playbook, &Playbook::changed, this, &BattleView::redraw);
    connect(&workspace.tint, &BoardTint::changed, this, &BattleView::followTint);
    showProposalsOn(*this, workspace, &workspace.playback);
    connect(&m_animator, &StepAnimator::frame, this, &BattleView::drawUnits);
    connect(&m_animator, &StepAnimator::finished, this,
            [this] { m_workspace.playback.battle()->scenario().isRealTime() ? drawUnits() : redraw(); });
    connect(&m_animator, &StepAnimator::happened, &m_feedback, &ScreenFeedback::react);
    connect(&m_feedback, &ScreenFeedback::changed, this, &BattleView::showFeedback);
    connect(&m_drama, &KnockDrama::sounded, &m_feedback, &ScreenFeedback::play);
    connect(&m_drama, &KnockDrama::changed, this, &BattleView::showFeedback);
    connect(&m_drama.clock(), &QVariantAnimation::valueChanged, this, &BattleView::drawUnits);
    connect(&m_drama.clock(), &QVariantAnimation::finished, this, &BattleView::redraw);
}

void BattleView::drawForeground(QPainter* painter, const QRectF& rect)
{
    BoardView::drawForeground(painter, rect);
    painter->setWorldTransform({});
    m_feedback.paint(*painter, viewport()->rect());
    m_drama.paint(*painter, viewport()->rect());
}

void BattleView::showFeedback()
{
    const int offset = m_feedback.shakeOffset() + m_drama.shakeOffset();
    panBy(QPointF(offset - std::exchange(m_shakenBy, offset), 0));
    viewport()->update();
}

void BattleView::loadBattle()
{
    loadGround();
    setUnits(m_workspace.battleArt());
}

void BattleView::loadGround()
{
    const Battle* battle = m_workspace.playback.battle();
    if (battle == nullptr) {
        setMap({}, {});
        return;
    }
    const Grid& grid = battle->world().grid();
    TileMap map = battle->scenario().source().map;
    m_repaints = battle->state().repaints;
    for (const auto& repaint : m_repaints)
        map.glyphAt(grid.tileAt(repaint.first)) = grid.terrainAt(repaint.first).glyph;
    setMap(battle->scenario().source(), map, m_workspace.document.folder());
}

void BattleView::follow(Playback::Motion motion)
{
    if (motion == Playback::Motion::Step) {
        m_animator.start(m_workspace.playback, m_looks);
        m_drama.start();
    }
    if (motion == Playback::Motion::Jump) {
        m_animator.cancel();
        m_feedback.cancel();
        m_drama.cancel();
    }
    redraw();
    if (motion != Playback::Motion::Step)
        return;
    const Battle& battle = *m_workspace.playback.battle();
    if (const std::optional<UnitId> unit = battle.activeUnit() ? battle.activeUnit() : m_workspace.hero())
        reveal(battle.world().tileOf(*unit));
}

// An offer may begin with a step, which is first to be acted out from the looks that the units still have.
void BattleView::followOffer()
{
    QTimer::singleShot(0, this, [this] {
        if (m_workspace.hand.offeredHeading() && !isTyping())
            setFocus();
        redraw();
    });
}

void BattleView::followTint()
{
    const bool wasTinted = m_tint->tinting().has_value();
    if (!wasTinted && !m_workspace.tint.isShown())
        return;
    m_tint->setTinting(tintingOf(m_workspace));
    if (wasTinted != m_tint->tinting().has_value())
        redraw();
    emit tinted();
}

void BattleView::redraw()
{
    if (const Battle* battle = m_workspace.playback.battle();
        battle != nullptr && !isActingOut() && battle->state().repaints != m_repaints)
        loadGround();
    m_looks = restingLooks(m_workspace);
    drawUnits();
    drawOverlays();
    drawDecision();
    drawBubbles();
    drawSightLines();
    drawShields();
    drawPointer();
    if (!isActingOut())
        emit settled();
}

void BattleView::drawUnits()
{
    std::vector<UnitLook> looks = m_looks;
    m_animator.adjust(looks);
    m_drama.adjust(looks);
    for (std::size_t index = 0; index < looks.size(); ++index)
        unitItem(index).setLook(looks[index]);
}

void BattleView::drawOverlays()
{
    const Preferences& preferences = m_workspace.preferences;
    // Their washes would falsify a tint's colours.
    const Battle* battle = m_tint->tinting() ? nullptr : m_workspace.playback.battle();
    const std::optional<UnitId> active = battle != nullptr && !isActingOut()
            && !m_workspace.branches.current().isDeploying && !m_workspace.aiming.picked()
            && !m_workspace.hand.offeredHeading()
        ? battle->activeUnit()
        : std::nullopt;
    const turns::Allowance left = active ? turns::allowanceOf(battle->world(), *active) : turns::Allowance{};
    m_overlays.showReach(battle, left.move && preferences.isOn(Setting::ShowReach) ? active : std::nullopt);
    m_overlays.showRange(battle, left.action && preferences.isOn(Setting::ShowRange) ? active : std::nullopt);
    // The old shade stays while units are still on their way.
    if (isActingOut())
        return;
    // In a running fight the shade would flicker over the cones, which matter more.
    const bool isRunningFight =
        battle != nullptr && battle->scenario().isRealTime() && m_workspace.playback.isPlaying();
    m_overlays.showSight(battle,
                         battle != nullptr && preferences.isOn(Setting::ShowSight) && !isRunningFight
                             ? m_workspace.focusUnit()
                             : std::nullopt,
                         battle != nullptr ? m_workspace.playback.timeline()->sharedScenario() : nullptr);
    m_overlays.showCones(preferences.isOn(Setting::ShowCones) && battle != nullptr && !battle->isOver() ? battle
                                                                                                        : nullptr);
}

void BattleView::drawDecision()
{
    m_decisionMarks->clear();
    m_targetMarks->clear();
    if (const Battle* battle = m_workspace.playback.battle(); battle != nullptr && battle->scenario().isRealTime())
        drawRealTimeMarks(m_workspace, *m_decisionMarks, *m_targetMarks);
    if (const Battle* battle = m_workspace.playback.battle(); battle != nullptr && !battle->isOver())
        drawImpending(battle->world(), *m_decisionMarks, *m_targetMarks);
    if (m_workspace.aiming.picked()) {
        for (const Tile tile :
             tilesOf(m_workspace.playback.battle()->world().grid(), m_workspace.aiming.cellsInRange()))
            m_decisionMarks->addFill(tile, tint::aimable);
        return;
    }
    if (showsPlanMarks(m_workspace)) {
        drawPlanMarks(m_workspace.playback.battle()->world(), *m_workspace.playbook.account(), *m_decisionMarks,
                      *m_targetMarks);
        return;
    }
    const Playback::Reasons* reasons = m_workspace.playback.reasons();
    if (reasons == nullptr || !reasons->isFollowed || m_tint->tinting() || isActingOut()
        || !m_workspace.preferences.isOn(Setting::ShowDecision))
        return;
    drawDecisionMarks(*reasons, *m_decisionMarks, *m_targetMarks);
}

void BattleView::drawBubbles()
{
    const Battle* battle = m_workspace.playback.battle();
    if (battle == nullptr || battle->isOver() || isActingOut())
        return;
    const World& world = battle->world();
    const std::optional<UnitId> nearest = m_workspace.talker.listener();
    for (const UnitId unit : world.scenario().unitIds()) {
        const bool isWilling = !world.isHostile(unit) || world.sideOf(unit) == world.scenario().party();
        const bool isAtHand = isInConversation(world, unit) || nearest == unit;
        if (world.scenario().unit(unit).dialogue && world.isStanding(unit) && isWilling)
            m_targetMarks->addBubble(boardGeometry().cornerOf(world.pointOf(unit))
                                         + QPointF(world.sizeOf(unit) * tilePixels - 4, 0),
                                     isAtHand ? ink::choice : ink::pointer);
    }
}

void BattleView::drawSightLines()
{
    m_sightMarks->clear();
    const std::optional<UnitId> viewer = m_workspace.focusUnit();
    if (!viewer || isActingOut() || m_tint->tinting() || m_workspace.playback.isPlaying()
        || !m_workspace.preferences.isOn(Setting::ShowSight))
        return;
    const World& world = m_workspace.playback.battle()->world();
    std::vector<UnitId> rivals;
    std::ranges::copy_if(world.scenario().rivalsOf(world.sideOf(*viewer)), std::back_inserter(rivals),
                         [&](UnitId rival) { return !world.isSpare(rival) && !world.spec(rival).isProp; });
    if (rivals.size() > mostSightLines)
        return;
    for (const UnitId rival : rivals)
        if (world.isStanding(rival))
            m_sightMarks->addSightLine(world.grid(), traceSight(world, world.cellOf(*viewer), world.cellOf(rival)),
                                       false);
}

void BattleView::drawShields()
{
    m_shields->clear();
    if (m_workspace.playback.battle() != nullptr)
        drawStandingCover(m_workspace, m_animator, *m_shields);
}

void BattleView::drawGhost()
{
    const std::optional<Move> move = isActingOut() ? std::nullopt : largeMovePointedAt(m_workspace);
    m_ghost->setVisible(move.has_value());
    if (!move)
        return;
    const UnitSpec& spec = m_workspace.playback.battle()->world().spec(move->unit);
    m_ghost->setArt(m_workspace.battleArt()[indexOf(move->unit)]);
    m_ghost->setLook({.at = boardGeometry().cornerOf(move->to),
                      .showsHealth = false,
                      .presence = 0.55,
                      .size = spec.mobility.size,
                      .flies = spec.mobility.flies});
}

void BattleView::drawPointer()
{
    m_pointerMarks->clear();
    m_pointedShields->clear();
    drawGhost();
    if (const Battle* battle = m_workspace.playback.battle()) {
        if (const std::optional<Tile> asked = m_workspace.questionedTile(battle->world());
            asked && !isActingOut() && !battle->isOver())
            m_pointerMarks->addFrame(*asked, ink::question);
        drawPointerMarks(m_workspace, *m_pointerMarks);
        if (!isActingOut())
            drawPointedCover(m_workspace, *m_pointedShields);
    }
}

} // namespace sandtable
