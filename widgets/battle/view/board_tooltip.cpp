#include "widgets/battle/view/board_tooltip.h"

#include "core/wording/ability_text.h"
#include "core/wording/forecast_text.h"
#include "widgets/common/controls.h"

namespace sandtable {
namespace {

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
    if (canBeRevived(world, unit))
        text += '\n' + tr("Can be revived");
    for (const std::string& line : statusLines(world, unit))
        text += '\n' + toQt(line);
    for (const ActionId ability : world.scenario().unit(unit).abilities)
        text += '\n'
            + tr("%1: %2").arg(toQt(world.scenario().arsenal()[ability].spec.name),
                               toQt(readinessText(world, unit, ability)));
    const std::optional<UnitId> attacker = workspace.hand.actor() ? workspace.hand.actor() : workspace.focusUnit();
    if (attacker && world.isStanding(unit) && world.isStanding(*attacker)
        && world.sideOf(*attacker) != world.sideOf(unit))
        text += "\n\n" + tr("Struck by %1:").arg(toQt(world.scenario().label(*attacker))) + '\n'
            + toQt(fullForecastText(world, *attacker, unit));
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
    if (terrain.damage > 0)
        effects << tr("%1 damage on entry").arg(terrain.damage);
    return toQt(terrain.name) + (effects.isEmpty() ? "" : ": " + effects.join(", "));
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
    if (const std::optional<UnitId> unit = world.occupant(cell))
        parts << unitText(workspace, world, *unit);
    if (const Terrain& terrain = world.grid().terrainAt(cell); Legend().find(terrain.glyph) == nullptr)
        parts << terrainText(terrain);
    return parts.join("\n\n");
}

} // namespace sandtable
