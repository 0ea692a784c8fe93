#include "widgets/battle/view/pointer_marks.h"

#include "core/rules/actions/strikes.h"
#include "core/wording/report_text.h"
#include "widgets/art/conversions.h"
#include "widgets/battle/view/cast_marks.h"

#include <QGuiApplication>

namespace sandtable {
namespace {

void drawAttack(const World& world, const Attack& attack, MarksItem& marks)
{
    const Tile tile = world.tileOf(attack.target);
    const Strike strike = strikeOf(world, attack.unit, weaponFor(world, attack), attack.target);
    marks.addDashes(world.tileOf(attack.unit), tile, ink::blocked);
    marks.addCrosshair(tile, ink::pointer);
    marks.addFigure(tile + Tile{0, tile.y > 0 ? -1 : 1}, toQt(forecastText(world, strike)), ink::pointer);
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
        marks.addFrame(tile, ink::choice);
        return true;
    }
    const UnitId unit = std::get<Move>(*command).unit;
    const Cell cell = world.grid().cellAt(tile);
    marks.addArrow(tilesOf(world.grid(), battle.reach(unit).pathTo(cell)), ink::pointer);
    marks.addFrame(tile, ink::pointer);
    return true;
}

} // namespace

void drawPointerMarks(const Workspace& workspace, MarksItem& marks)
{
    const World& world = workspace.playback.battle()->world();
    const Aiming& aiming = workspace.aiming;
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

} // namespace sandtable
