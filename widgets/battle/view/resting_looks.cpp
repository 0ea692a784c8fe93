#include "widgets/battle/view/resting_looks.h"

#include "core/rules/actions/abilities.h"
#include "widgets/battle/view/gauges.h"
#include "widgets/battle/view/real_time_marks.h"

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

} // namespace

std::vector<UnitLook> restingLooks(const Workspace& workspace)
{
    std::vector<UnitLook> looks;
    const Battle* battle = workspace.playback.battle();
    if (battle == nullptr)
        return looks;
    const World& world = battle->world();
    const bool isRealTime = world.scenario().isRealTime();
    const KnockOutLook knockOut = workspace.preferences.knockOutLook(isRealTime);
    for (const UnitId unit : world.scenario().unitIds()) {
        looks.push_back({.at = cornerOf(world.pointOf(unit)),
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
                         .presence = world.isAway(unit) ? 0.0 : 1.0});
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
