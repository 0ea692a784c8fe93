#include "widgets/battle/view/board_tooltip.h"

#include "core/base/strings.h"
#include "core/rules/actions/strikes.h"
#include "core/wording/ability_text.h"
#include "core/wording/forecast_text.h"
#include "core/wording/npc_text.h"
#include "core/wording/position_text.h"
#include "widgets/battle/view/cast_marks.h"
#include "widgets/common/controls.h"
#include "widgets/models/playback/position_text.h"

namespace sandtable {
namespace {

QString strikeText(const Workspace& workspace, const World& world, UnitId attacker, UnitId target)
{
    const QString name = toQt(world.scenario().label(attacker));
    if (world.scenario().unit(attacker).weapons.size() == 1)
        return tr("Struck by %1:").arg(name) + '\n' + toQt(fullForecastText(world, attacker, target));
    const std::optional<ActionId> picked =
        workspace.aiming.user() == attacker ? workspace.aiming.picked() : std::nullopt;
    const ActionId weapon = picked && world.arsenal()[*picked].weapon ? *picked : weaponFor(world, {attacker, target});
    return tr("Struck by %1 with %2:").arg(name, toQt(world.arsenal()[weapon].spec.name)) + '\n'
        + toQt(fullForecastText(world, attacker, target, weapon));
}

QString unitText(const Workspace& workspace, const World& world, UnitId unit)
{
    if (workspace.viewpoint.on(world).hides(unit))
        return tr("A face-down unit of %1").arg(toQt(world.spec(unit).side));
    const QString form =
        world.isKnockedOut(unit) ? tr("%1 (%2)\nKnocked out: health %3 of %4") : tr("%1 (%2)\nHealth %3 of %4");
    QString text = form.arg(toQt(world.scenario().label(unit)), toQt(world.spec(unit).side),
                            QString::number(world.healthLeft(unit)), QString::number(world.healthOf(unit)));
    if (world.isFaceDown(unit))
        return text + '\n' + tr("Face down");
    if (heedsFacing(world) && world.isFighter(unit))
        text += '\n' + tr("Faces %1").arg(toQt(headingName(world.unit(unit).facing)));
    if (world.spec(unit).mobility.flies)
        text += '\n' + tr("Flies");
    if (canBeRevived(world, unit))
        text += '\n' + tr("Can be revived");
    if (const QStringList resources = toQtList(resourceLines(world, unit)); !resources.isEmpty())
        text += '\n' + resources.join(", ");
    for (const QString& line : toQtList(statusLines(world, unit)) + toQtList(traitLines(world, unit)))
        text += '\n' + line;
    if (const std::vector<ActionId>& weapons = world.scenario().unit(unit).weapons; weapons.size() > 1)
        for (const ActionId weapon : weapons)
            text += '\n' + toQt(abilitySummary(world.scenario(), weapon));
    for (const ActionId ability : abilitiesOf(world, unit))
        text += '\n'
            + tr("%1: %2").arg(toQt(world.scenario().arsenal()[ability].spec.name),
                               toQt(readinessText(world, unit, ability)));
    const std::optional<UnitId> attacker = workspace.hand.actor() ? workspace.hand.actor() : workspace.focusUnit();
    if (attacker && world.isStanding(unit) && world.isFighter(*attacker)
        && world.sideOf(*attacker) != world.sideOf(unit)) {
        text += "\n\n" + strikeText(workspace, world, *attacker, unit);
        if (const QString position = positionText(world, *attacker, unit); !position.isEmpty())
            text += '\n' + position;
    }
    return text;
}

QString terrainText(const Terrain& terrain)
{
    QStringList effects;
    if (terrain.blocksMovement)
        effects << tr("blocks movement");
    else if (terrain.moveCost > 1)
        effects << tr("costs %1 steps").arg(terrain.moveCost);
    if (terrain.blocksSight)
        effects << tr("blocks sight");
    if (terrain.cover != 0)
        effects << tr("cover %1").arg(terrain.cover);
    if (terrain.shields != Cover::None)
        effects << (terrain.shields == Cover::Full ? tr("full cover beside it") : tr("half cover beside it"));
    if (terrain.damage > 0)
        effects << tr("%1 damage on entry").arg(terrain.damage);
    return toQt(terrain.name) + (effects.isEmpty() ? "" : ": " + effects.join(", "));
}

// Its height, and what is on each of its sides.
QString reliefText(const Grid& grid, Cell cell)
{
    QStringList lines;
    if (grid.heightAt(cell) > 0)
        lines << tr("Height %1").arg(grid.heightAt(cell));
    for (std::size_t side = 0; side < grid.lattice().sides().size(); ++side) {
        QStringList parts;
        if (const std::optional<EdgeKind> edge = grid.edgeAt(cell, side))
            parts << toQt(edgeName(*edge));
        const bool canShelter = grid.hasCover() && !grid.blocksMovement(cell);
        if (const Cover cover = canShelter ? shieldOn(grid, {cell}, side).cover : Cover::None; cover != Cover::None)
            parts << (cover == Cover::Full ? tr("full cover") : tr("half cover"));
        const QString way = toQt(headingName(signsOf(grid.lattice().sides()[side])));
        if (!parts.isEmpty())
            lines << tr("%1: %2").arg(way.left(1).toUpper() + way.mid(1), parts.join(", "));
    }
    return lines.join('\n');
}

QString impendingText(const World& world, const Impending& impending)
{
    const std::int64_t ticks = countOf(impending.landsAt) - countOf(world.state().tick);
    std::string wait = counted(ticks, "tick");
    if (world.scenario().isRealTime())
        wait = secondsText(static_cast<Tick>(ticks));
    else if (world.scenario().hasRounds())
        wait = counted((ticks + world.roundLength() - 1) / world.roundLength(), "round");
    return tr("%1's %2 lands here in %3")
        .arg(toQt(world.scenario().label(impending.unit)), toQt(world.arsenal()[impending.ability].spec.name),
             toQt(wait));
}

} // namespace

QString tooltipAt(const Workspace& workspace, Tile tile)
{
    const Battle* battle = workspace.playback.battle();
    if (battle == nullptr || !battle->world().grid().contains(tile))
        return {};
    const World& world = battle->world();
    const Cell cell = world.grid().cellAt(tile);
    QStringList parts;
    if (const std::optional<UnitId> unit = world.unitOn(cell))
        parts << unitText(workspace, world, *unit);
    if (const Terrain& terrain = world.grid().terrainAt(cell); Legend().find(terrain.glyph) == nullptr)
        parts << terrainText(terrain);
    if (const QString relief = reliefText(world.grid(), cell); !relief.isEmpty())
        parts << relief;
    for (const Impending& impending : world.state().impending)
        if (std::ranges::count(tilesCovered(world, castOf(world, impending)), tile) > 0)
            parts << impendingText(world, impending);
    return parts.join("\n\n");
}

} // namespace sandtable
