#include "widgets/battle/view/cover_marks.h"

#include "widgets/models/playback/moves.h"
#include "widgets/models/playback/position_text.h"

namespace sandtable {
namespace {

// The unit that a click on an empty tile would move.
std::optional<UnitId> walkerOf(const Workspace& workspace)
{
    const std::optional<UnitId> actor = workspace.hand.actor();
    const bool canMove = actor && !workspace.aiming.picked() && !workspace.hand.offeredHeading()
        && turns::allowanceOf(workspace.playback.battle()->world(), *actor).move;
    return canMove ? actor : std::nullopt;
}

void addShieldsOf(const World& world, UnitId unit, ShieldsItem::Weight weight, ShieldsItem& shields)
{
    shields.add(world.grid(), world.footprintOf(unit), weight, heedsFacing(world) ? world.unit(unit).facing : Tile{});
}

} // namespace

void drawStandingCover(const Workspace& workspace, const StepAnimator& animator, ShieldsItem& shields)
{
    const Battle& battle = *workspace.playback.battle();
    const World& world = battle.world();
    if (!world.grid().hasCover())
        return;
    // The places of a large unit overlap, and so would their shields.
    if (const std::optional<UnitId> walker = walkerOf(workspace);
        walker && world.sizeOf(*walker) == 1 && !animator.isActingOut())
        for (const Cell cell : battle.reach(*walker).destinations())
            shields.add(world.grid(), {cell}, ShieldsItem::Weight::Faint);
    for (const UnitId unit : world.scenario().unitIds())
        if (world.isStanding(unit) && !world.spec(unit).isProp && !world.isBetweenTiles(unit)
            && !animator.isMoving(unit))
            addShieldsOf(world, unit, ShieldsItem::Weight::Plain, shields);
}

void drawPointedCover(const Workspace& workspace, ShieldsItem& shields)
{
    const Battle& battle = *workspace.playback.battle();
    const World& world = battle.world();
    const Grid& grid = world.grid();
    const std::optional<Selection::Pointer>& pointer = workspace.selection.pointer();
    if (!grid.hasCover() || !pointer || !grid.contains(pointer->tile) || workspace.hand.offeredHeading())
        return;
    const Cell cell = grid.cellAt(pointer->tile);
    const std::optional<UnitId> walker = walkerOf(workspace);
    if (const std::optional<UnitId> target = world.occupant(cell)) {
        const std::optional<UnitId> attacker = workspace.hand.actor() ? workspace.hand.actor() : workspace.focusUnit();
        if (attacker && world.isFighter(*target) && world.sideOf(*attacker) != world.sideOf(*target)
            && isFlankedBy(world, *target, *attacker))
            addShieldsOf(world, *target, ShieldsItem::Weight::Flanked, shields);
    } else if (const Tile to = walker ? destinationCovering(battle, *walker, pointer->tile) : pointer->tile;
               walker && !battle.check(Move{*walker, to})) {
        shields.add(grid, world.footprintOf(*walker, grid.cellAt(to)));
    } else if (!grid.blocksMovement(cell)) {
        shields.add(grid, {cell});
    }
}

} // namespace sandtable
