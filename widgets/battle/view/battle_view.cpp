#include "widgets/battle/view/battle_view.h"

#include "core/lab/findings/batch_findings.h"
#include "widgets/battle/view/board_tooltip.h"
#include "widgets/battle/view/cast_marks.h"
#include "widgets/battle/view/cover_marks.h"
#include "widgets/battle/view/decision_marks.h"
#include "widgets/battle/view/heat_item.h"
#include "widgets/battle/view/plan_marks.h"
#include "widgets/battle/view/pointer_marks.h"
#include "widgets/battle/view/real_time_marks.h"
#include "widgets/battle/view/resting_looks.h"
#include "widgets/common/controls.h"
#include "widgets/common/typing.h"

#include <QHelpEvent>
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
                           : tr("The battle appears here once two sides have units and Problems lists no "
                                "errors.\n\nView > Layout for Designing (Ctrl+2) gives the map more room."));
    });
    connect(&workspace.hand, &Hand::changed, this, &BattleView::drawPointer);
    connect(&workspace.hand, &Hand::headingOffered, this, &BattleView::followOffer);
    connect(&workspace.aiming, &Aiming::changed, this, &BattleView::redraw);
    connect(&workspace.aiming, &Aiming::changed, this, &QToolTip::hideText);
    connect(&workspace.playbook, &Playbook::changed, this, &BattleView::redraw);
    HeatItem* heat = add(new HeatItem);
    connect(&workspace.lab, &Lab::viewChanged, this, [this, heat] {
        heat->follow(m_workspace.lab);
        drawDecision();
    });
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

void BattleView::pressAt(Tile tile, QMouseEvent& event)
{
    if (m_workspace.playback.battle() == nullptr
        || (event.button() == Qt::LeftButton && orderAt(tile, event.modifiers())))
        return;
    ask(tile);
}

void BattleView::ask(Tile tile)
{
    Lab& lab = m_workspace.lab;
    if (const std::optional<Heat> heat = lab.shownHeat();
        heat && lab.result(StudyKind::Batch)->scenario->grid().contains(tile)) {
        lab.follow(StudyKind::Batch, linkTo(*lab.result(StudyKind::Batch)->scenario, *heat, tile));
    } else if (const std::optional<UnitId> unit = unitOn(tile)) {
        m_workspace.pick(*unit);
    } else if (terrain().map().contains(tile)) {
        m_workspace.selection.ask(tile);
    } else {
        m_workspace.selection.select({});
        m_workspace.selection.ask({});
    }
}

bool BattleView::orderAt(Tile tile, Qt::KeyboardModifiers modifiers)
{
    if (m_workspace.branches.current().isDeploying)
        return m_workspace.hand.deployAt(tile, modifiers.testFlag(Qt::ShiftModifier));
    if (m_workspace.hand.offeredHeading()) {
        m_workspace.hand.turnTowards(tile);
        m_workspace.hand.takeHeading();
        return true;
    }
    if (m_workspace.aiming.picked()) {
        m_workspace.aiming.useAt(tile);
        return true;
    }
    if (m_workspace.pilot.hero() && terrain().map().contains(tile)) {
        m_workspace.pilot.click(tile, modifiers.testFlag(Qt::ShiftModifier));
        return true;
    }
    Hand& hand = m_workspace.hand;
    const std::optional<Command> command =
        hand.actor() ? hand.intentAt(tile, modifiers.testFlag(Qt::ShiftModifier)).command : std::nullopt;
    if (command)
        hand.give(*command);
    return command.has_value();
}

bool BattleView::isPilotKey(const QKeyEvent& event) const
{
    // Also once the hero is down, when a key still held must not set off some shortcut.
    const bool isPlain = !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    return m_workspace.branches.current().players.hero && isPlain
        && (event.key() == Qt::Key_Space || Pilot::isMovementKey(event.key()));
}

bool BattleView::isTalkKey(const QKeyEvent& event) const
{
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return false;
    if (event.key() == Qt::Key_E)
        return m_workspace.talker.speaker() || m_workspace.branches.current().players.hero;
    return m_workspace.talker.canAnswer()
        && (event.key() == Qt::Key_Escape || (event.key() >= Qt::Key_1 && event.key() <= Qt::Key_9));
}

void BattleView::pressTalkKey(int key)
{
    if (key == Qt::Key_E)
        m_workspace.talker.talk();
    else if (key == Qt::Key_Escape)
        m_workspace.talker.leave();
    else
        m_workspace.talker.choose(key - Qt::Key_0);
}

bool BattleView::pressFacingKey(const QKeyEvent& event)
{
    Hand& hand = m_workspace.hand;
    if (!hand.offeredHeading())
        return false;
    if (const std::optional<Tile> way = directionOf(event))
        hand.turnByKey(*way);
    else if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter)
        hand.takeHeading();
    else if (event.key() == Qt::Key_Escape)
        hand.withdrawOffer();
    else
        return false;
    return true;
}

bool BattleView::event(QEvent* event)
{
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key == nullptr || (!isPilotKey(*key) && !isTalkKey(*key)))
        return BoardView::event(event);
    event->accept();
    return true;
}

void BattleView::keyReleaseEvent(QKeyEvent* event)
{
    if (!event->isAutoRepeat())
        m_workspace.pilot.release(event->key());
}

void BattleView::focusOutEvent(QFocusEvent* event)
{
    m_workspace.pilot.releaseAll();
    BoardView::focusOutEvent(event);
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

void BattleView::keyPressEvent(QKeyEvent* event)
{
    if (isTalkKey(*event)) {
        if (!event->isAutoRepeat())
            pressTalkKey(event->key());
        return;
    }
    if (isPilotKey(*event)) {
        if (event->key() == Qt::Key_Space && m_workspace.pilot.hero())
            m_workspace.pilot.punch();
        else if (!event->isAutoRepeat() && m_workspace.pilot.hero())
            m_workspace.pilot.press(event->key());
        return;
    }
    if (pressFacingKey(*event))
        return;
    const Battle* battle = m_workspace.playback.battle();
    const std::optional<Selection::Pointer> pointer = m_workspace.selection.pointer();
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (const std::optional<Tile> way = directionOf(*event); way && battle != nullptr) {
        const Tile from = pointer ? pointer->tile : battle->world().tileOf(battle->activeUnit().value_or(UnitId{}));
        const Tile to = clampedTo(terrain().map(), from + *way);
        pointAt(to);
        reveal(to);
    } else if (Aiming& aiming = m_workspace.aiming; isEnter && aiming.picked() && aiming.fixedAim()) {
        aiming.useAt(*aiming.fixedAim());
    } else if (isEnter && battle != nullptr && pointer) {
        if (orderAt(pointer->tile, event->modifiers()))
            pointAt(std::nullopt);
        else
            ask(pointer->tile);
    } else if (event->key() == Qt::Key_Escape) {
        pointAt(std::nullopt);
        m_workspace.selection.ask({});
        m_workspace.aiming.putAway();
    } else {
        BoardView::keyPressEvent(event);
    }
}

void BattleView::pointAt(std::optional<Tile> tile)
{
    if (tile)
        m_workspace.hand.turnTowards(*tile);
    const bool isOnMap = tile && terrain().map().contains(*tile);
    m_workspace.selection.point(isOnMap ? std::optional(Selection::Pointer{*tile}) : std::nullopt);
}

bool BattleView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return BoardView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Tile tile = tileAt(help->pos());
    QPoint corner = help->pos();
    if (m_keptClear != nullptr && m_keptClear->isVisible())
        corner.setY(std::max(corner.y(), m_keptClear->geometry().bottom()));
    // It would hide the area that is being aimed.
    const bool isAimingArea = m_workspace.aiming.picked()
        && m_workspace.playback.battle()->world().arsenal()[*m_workspace.aiming.picked()].hasArea();
    QToolTip::showText(viewport()->mapToGlobal(corner),
                       isAimingArea ? QString() : plainTooltip(tooltipAt(m_workspace, tile)), viewport(),
                       viewportRectOf(tile).toAlignedRect());
    return true;
}

std::optional<UnitId> BattleView::unitOn(Tile tile) const
{
    const Battle* battle = m_workspace.playback.battle();
    if (battle == nullptr || !battle->world().grid().contains(tile))
        return std::nullopt;
    return battle->world().unitOn(battle->world().grid().cellAt(tile));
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
    const Battle* battle = m_workspace.playback.battle();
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
    m_overlays.showSight(
        battle, preferences.isOn(Setting::ShowSight) && !isRunningFight ? m_workspace.focusUnit() : std::nullopt);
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
            m_decisionMarks->addFill(tile, QColor(0x7f, 0xf0, 0xff, 60));
        return;
    }
    if (showsPlanMarks(m_workspace)) {
        drawPlanMarks(m_workspace.playback.battle()->world(), *m_workspace.playbook.account(), *m_decisionMarks,
                      *m_targetMarks);
        return;
    }
    const Playback::Reasons* reasons = m_workspace.playback.reasons();
    if (reasons == nullptr || !reasons->isFollowed || m_workspace.lab.shownHeat() || isActingOut()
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
    if (!viewer || isActingOut() || m_workspace.playback.isPlaying()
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
    if (m_workspace.playback.battle() != nullptr && !isActingOut())
        drawStandingCover(m_workspace, *m_shields);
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
