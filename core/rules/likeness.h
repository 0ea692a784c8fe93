#pragma once

#include "core/base/digest.h"
#include "core/rules/position.h"
#include "core/rules/world.h"

// Which scenes are alike to formulas. It must keep in step with `circumstancesOf`, which says what they see.
namespace sandtable {

/// Of all the traits that the unit could have on that cell, leaving aside what it holds.
inline Concerns concernsOn(const World& world, UnitId unit, Cell at)
{
    Concerns concerns = world.concernsOf(unit);
    return concerns |= world.arsenal().terrainConcerns[world.gridFor(unit).terrainIndexAt(at)];
}

/// With what it holds in the scene.
inline Concerns concernsIn(const World& world, const Scene& scene, UnitId unit, Cell at)
{
    Concerns concerns = concernsOn(world, unit, at);
    if (const std::optional<ActionId>& held = unit == scene.doer ? scene.action : scene.opposed)
        concerns |= world.arsenal()[*held].concerns;
    if (scene.deals && unit == scene.doer)
        concerns |= world.arsenal()[*scene.deals].concerns;
    return concerns;
}

/// By those of both parties.
inline Variables readByModifiers(const World& world, const Scene& scene, const Placing& placing)
{
    if (!world.arsenal().hasMechanics)
        return {};
    const Variables read = concernsIn(world, scene, scene.self, placing.self).read;
    return scene.other ? read | concernsIn(world, scene, *scene.other, placing.other).read.turned() : read;
}

/// Equal for two scenes that no formula could tell apart by reading those variables. `topic` is what is asked of them.
Digest likenessOf(const World& world, const Scene& scene, const Placing& placing, Variables read, std::uint64_t topic);

} // namespace sandtable
