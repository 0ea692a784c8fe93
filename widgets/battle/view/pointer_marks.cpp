#include "widgets/battle/view/pointer_marks.h"

#include "core/rules/actions/strikes.h"
#include "core/rules/position.h"
#include "core/wording/report_text.h"
#include "widgets/art/conversions.h"
#include "widgets/battle/view/cast_marks.h"
#include "widgets/board/tints.h"
#include "widgets/models/playback/moves.h"
#include "widgets/models/playback/position_text.h"

#include <QGuiApplication>

namespace sandtable {
namespace {

void drawAttack(const World& world, const Attack& attack, MarksItem& marks)
{
    const Tile tile = world.tileOf(attack.target);
    const Strike strike = strikeOf(world, attack.unit, weaponFor(world, attack), attack.target);
    marks.addDashes(regionOf(world, attack.unit), regionOf(world, attack.target), ink::blocked);
    const bool isFlanked = isFlankedBy(world, attack.target, attack.unit);
    const QColor color = isFlanked ? ink::flanked : ink::pointer;
    marks.addCrosshair(regionOf(world, attack.target), color);
    const int size = world.sizeOf(attack.target);
    marks.addFigure(tile + Tile{0, tile.y > 0 ? -1 : size},
                    (isFlanked ? tr("Flanked: %1") : "%1").arg(toQt(forecastText(world, strike))), color);
}

void drawMove(const Battle& battle, const Move& move, Tile pointedAt, MarksItem& marks)
{
    const World& world = battle.world();
    const Cell cell = world.grid().cellAt(move.to);
    const int size = world.sizeOf(move.unit);
    marks.addArrow(tilesOf(world.grid(), battle.reach(move.unit).pathTo(cell)), ink::pointer, size);
    marks.addFrame(regionOf(move.to, size), ink::pointer);
    if (zoneHolderAt(world, move.unit, cell))
        marks.addFigure(pointedAt, tr("stop"), ink::impending);
    else if (const std::optional<int> left = movesLeftAt(battle, move.unit, cell))
        marks.addFigure(pointedAt, tr("%1 left").arg(*left), ink::pointer);
}

void drawHeadings(const World& world, UnitId unit, Tile offered, MarksItem& marks)
{
    for (const auto& [heading, tile] : headingsFor(world, unit))
        marks.addHeading(regionOf(world, unit), heading, heading == offered ? ink::choice : ink::heading);
}

void drawAim(const Workspace& workspace, Tile tile, MarksItem& marks)
{
    const World& world = workspace.playback.battle()->world();
    const Aiming& aiming = workspace.aiming;
    const std::optional<Command> command = aiming.intentAt(tile).command;
    if (!world.arsenal()[*aiming.picked()].weapon)
        drawCast(world, aiming.castAt(tile), command ? ink::ability : ink::blocked, marks);
    else if (command)
        drawAttack(world, std::get<Attack>(*command), marks);
    else
        marks.addFrame(tile, ink::blocked);
}

// False if the tile stands for no order.
bool drawIntent(const Workspace& workspace, Tile tile, MarksItem& marks)
{
    const Battle& battle = *workspace.playback.battle();
    const World& world = battle.world();
    const bool mayStrikeAlly = QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
    const std::optional<Command> command = workspace.hand.intentAt(tile, mayStrikeAlly).command;
    if (!command) {
        // A knocked-out unit does not even light up, so that it never looks like a target.
        const std::optional<UnitId> unit = world.occupant(world.grid().cellAt(tile));
        return unit && world.isKnockedOut(*unit);
    }
    if (const auto* attack = std::get_if<Attack>(&*command)) {
        drawAttack(world, *attack, marks);
        return true;
    }
    if (!std::holds_alternative<Move>(*command)) {
        const Footprint print = world.footprintAt(world.grid().cellAt(tile));
        marks.addFrame(regionOf(world.grid().tileAt(print.at), print.size), ink::choice);
        return true;
    }
    drawMove(battle, std::get<Move>(*command), tile, marks);
    return true;
}

} // namespace

void drawPointerMarks(const Workspace& workspace, MarksItem& marks)
{
    const World& world = workspace.playback.battle()->world();
    const Aiming& aiming = workspace.aiming;
    const std::optional<UnitId> actor = workspace.hand.actor();
    if (const std::optional<Tile> heading = workspace.hand.offeredHeading(); heading && actor) {
        drawHeadings(world, *actor, *heading, marks);
        return;
    }
    if (aiming.picked() && aiming.fixedAim()) {
        drawAim(workspace, *aiming.fixedAim(), marks);
        return;
    }
    const std::optional<Selection::Pointer>& pointer = workspace.selection.pointer();
    if (!pointer || !world.grid().contains(pointer->tile))
        return;
    if (aiming.picked()) {
        drawAim(workspace, pointer->tile, marks);
        return;
    }
    if (pointer->withLine && workspace.hand.actor() && drawIntent(workspace, pointer->tile, marks))
        return;
    const std::optional<UnitId> viewer = workspace.focusUnit();
    if (viewer && pointer->withLine && !(workspace.pilot.hero() && workspace.playback.isPlaying())
        && workspace.preferences.isOn(Setting::ShowSight))
        marks.addSightLine(world.grid(), traceSight(world, world.cellOf(*viewer), world.grid().cellAt(pointer->tile)),
                           true);
    marks.addFrame(pointer->tile, ink::pointer);
}

std::optional<Move> largeMovePointedAt(const Workspace& workspace)
{
    const std::optional<UnitId> actor = workspace.hand.actor();
    const std::optional<Selection::Pointer>& pointer = workspace.selection.pointer();
    if (!actor || !pointer || !pointer->withLine || workspace.aiming.picked()
        || workspace.playback.battle()->world().sizeOf(*actor) == 1)
        return std::nullopt;
    const std::optional<Command> command = workspace.hand.intentAt(pointer->tile, false).command;
    const Move* move = command ? std::get_if<Move>(&*command) : nullptr;
    return move != nullptr ? std::optional(*move) : std::nullopt;
}

} // namespace sandtable
