#pragma once

#include "core/base/lists.h"
#include "core/rules/circumstances.h"
#include "widgets/art/art.h"

namespace sandtable {

/// In the order of `resourceLines`.
inline std::vector<Gauge> gaugesOf(const World& world, UnitId unit)
{
    return collected(world.scenario().unit(unit).resources, [&](ResourceId resource) {
        return Gauge{resource, world.resources(unit)[indexOf(resource)], maximumOf(world, unit, resource)};
    });
}

} // namespace sandtable
