// What the mouse and the keys do on the battle's board.
#include "core/editing/unit_edits.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/variants/what_if.h"
#include "core/wording/measure_text.h"
#include "widgets/battle/view/battle_view.h"
#include "widgets/battle/view/board_tooltip.h"
#include "widgets/common/controls.h"

#include <QHelpEvent>
#include <QMenu>
#include <QToolTip>

namespace sandtable {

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
    if (offerMoveTo(tile))
        return;
    if (const std::optional<BoardTint::ShownHeat> heat = m_workspace.tint.shownHeat();
        heat && lab.result(StudyKind::Batch)->scenario->grid().contains(tile)) {
        lab.follow(StudyKind::Batch, linkTo(*lab.result(StudyKind::Batch)->scenario, heat->kind, tile, heat->side));
    } else if (const std::optional<UnitId> unit = unitOn(tile)) {
        m_workspace.pick(*unit);
    } else if (terrain().map().contains(tile)) {
        m_workspace.selection.ask(tile);
    } else {
        m_workspace.selection.select({});
        m_workspace.selection.ask({});
    }
}

bool BattleView::offerMoveTo(Tile tile)
{
    const std::shared_ptr<const WhatIf> found = m_workspace.tint.shownWhatIf();
    const TileOdds* odds = found ? found->on(tile) : nullptr;
    if (odds == nullptr || odds->rank == 0)
        return false;
    const Scenario& scenario = *found->scenario;
    const QString label = toQt(scenario.label(found->unit));
    QString text = tr("Move %1 to %2").arg(plainCaption(label.left(40)), toQt(toText(tile)));
    if (const std::optional<Rate> estimate = odds->secondLook ? odds->secondLook->estimate : odds->estimate)
        text += '\t' + toQt(valueText(found->measure, estimate->rate, scenario.isRealTime()));
    auto* menu = new QMenu(this);
    menu->setObjectName("whatIfMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(text, this, [this, tile, label, id = scenario.unit(found->unit).spec.id] {
        m_workspace.document.edit(tr("Move %1").arg(label), [&](Encounter& edited) {
            if (const std::optional<std::size_t> index = findUnit(edited, id);
                index && hasRoomFor(edited, edited.units[*index], tile, {id}))
                edited.units[*index].settings.values["at"] = tile;
        });
    });
    menu->popup(viewport()->mapToGlobal(viewportRectOf(tile).bottomRight().toPoint()));
    return true;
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
    m_workspace.hand.turnTowards(tile);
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
    const QString text = (tintTextAt(m_workspace, tile) + "\n\n" + tooltipAt(m_workspace, tile)).trimmed();
    QToolTip::showText(viewport()->mapToGlobal(corner), isAimingArea ? QString() : plainTooltip(text), viewport(),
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

} // namespace sandtable
