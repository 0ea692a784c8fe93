#include "widgets/battle/view/resting_looks.h"

#include "core/rules/actions/abilities.h"
#include "widgets/battle/view/gauges.h"
#include "widgets/battle/view/real_time_marks.h"
#include "widgets/models/playback/position_text.h"

namespace sandtable {
namespace {

// Only for looks: a unit faces the side of the board where most of its opponents are.
bool facesLeft(const World& world, UnitId unit)
{
    int lean = 0;
    for (const UnitId rival : world.scenario().rivalsOf(world.sideOf(unit)))
        if (world.isFighter(rival))
            lean += world.tileOf(rival).x - world.tileOf(unit).x;
    return lean < 0;
}

void turnLook(const Workspace& workspace, UnitId unit, UnitLook& look)
{
    const std::optional<Tile> offered = workspace.hand.actor() == unit ? workspace.hand.offeredHeading() : std::nullopt;
    look.heading = offered.value_or(workspace.playback.battle()->world().unit(unit).facing);
    if (look.heading.x != 0)
        look.facesLeft = look.heading.x < 0;
}

} // namespace

std::vector<UnitLook> restingLooks(const Workspace& workspace)
{
    std::vector<UnitLook> looks;
    const Battle* battle = workspace.playback.battle();
    if (battle == nullptr)
        return looks;
    const World& world = battle->world();
    const BoardGeometry geometry(world.grid().lattice());
    const bool isRealTime = world.scenario().isRealTime();
    const KnockOutLook knockOut = workspace.preferences.knockOutLook(isRealTime);
    for (const UnitId unit : world.scenario().unitIds()) {
        looks.push_back({.at = geometry.cornerOf(world.pointOf(unit)),
                         .healthLeft = world.healthLeft(unit),
                         .health = world.healthOf(unit),
                         .fallen = world.isKnockedOut(unit) ? 1.0 : 0.0,
                         .facesLeft = world.isFighter(unit) && facesLeft(world, unit),
                         .isActive = battle->activeUnit() == unit,
                         .isSelected = workspace.selection.contains(world.spec(unit).id)
                             && !workspace.viewpoint.on(world).hides(unit),
                         .showsHealth = workspace.preferences.isOn(Setting::HealthBars)
                             && (world.isHostile(unit) || world.unit(unit).wounds > 0),
                         .hasHealthOverhead = isRealTime,
                         .knockOut = knockOut,
                         .turnedDown = world.isFaceDown(unit) ? 1.0 : 0.0,
                         .isSecret = workspace.viewpoint.on(world).hides(unit),
                         .presence = world.isAway(unit) ? 0.0 : 1.0,
                         .size = world.sizeOf(unit),
                         .flies = world.spec(unit).mobility.flies});
        if (heedsFacing(world))
            turnLook(workspace, unit, looks.back());
        if (isRealTime)
            poseInRealTime(workspace, unit, looks.back());
        looks.back().canBeRevived = !battle->isOver() && canBeRevived(world, unit);
        if (world.isStanding(unit) && looks.back().showsHealth)
            looks.back().gauges = gaugesOf(world, unit);
    }
    for (const Affliction& affliction : world.state().afflictions)
        looks[indexOf(affliction.unit)].statuses.push_back(iconOf(world.scenario().arsenal()[affliction.status]));
    return looks;
}

} // namespace sandtable
