#include "core/rules/likeness.h"

#include "core/base/per_thread.h"
#include "core/rules/circumstances.h"

namespace sandtable {

namespace {

std::uint64_t withParty(std::uint64_t sofar, const World& world, const Scene& scene, const Placing& placing,
                        Variables read, bool isTarget)
{
    const UnitId unit = isTarget ? scene.other.value_or(scene.self) : scene.self;
    if (read.has(Variable::Wounds, isTarget))
        sofar = blend(sofar, world.unit(unit).wounds);
    if (read.has(Variable::Coordinates, isTarget))
        sofar = blend(sofar, isTarget && unit != scene.self ? placing.other : placing.self);
    if (read.has(Variable::Company, isTarget)) {
        const Company near = companyOf(world, scene, placing, unit);
        sofar = blend(sofar,
                      ((std::int64_t{near.allies} * 512 + near.opponents) * 512 + near.alliesBeside) * 512
                          + near.opponentsBeside);
    }
    if (read.has(Variable::Steps, isTarget))
        sofar = blend(sofar, stepsTakenBy(world, unit));
    if (read.has(Variable::Temper, isTarget))
        sofar = blend(sofar, world.isHostile(unit));
    if (read.has(Variable::Stocks, isTarget))
        sofar = blend(sofar, digestOf(std::as_bytes(world.resources(unit))).head);
    return sofar;
}

// A giver's stats follow from who it is and what it bears.
std::uint64_t withGiver(std::uint64_t sofar, const World& world, std::optional<UnitId> giver)
{
    return blend(blend(sofar, codeOf(giver)), giver ? world.burdenMarkOf(*giver) : 0);
}

std::uint64_t withVariables(std::uint64_t sofar, const World& world, const Scene& scene, const Placing& placing,
                            Variables read)
{
    const UnitId other = scene.other.value_or(scene.self);
    sofar = withParty(withParty(sofar, world, scene, placing, read, false), world, scene, placing, read, true);
    if (read.has(Variable::Position)) {
        const std::array positions = positionsOf(world, scene.self, other, placing);
        sofar = blend(sofar, codeOf(positions.front()) << 32U | codeOf(positions.back()));
    }
    if (read.has(Variable::DistanceAfter))
        sofar = blend(sofar, distanceAfterIn(world, scene, placing));
    if (read.has(Variable::Round))
        sofar = blend(sofar, world.round());
    if (read.has(Variable::Amount))
        sofar = blend(sofar, scene.amount);
    if (read.has(Variable::Rolled))
        sofar = blend(sofar, scene.rolled);
    if (!read.has(Variable::Giver))
        return sofar;
    for (const Affliction& affliction : world.state().afflictions)
        if (affliction.unit == scene.self || affliction.unit == other)
            sofar = withGiver(sofar, world, affliction.giver);
    return withGiver(sofar, world, scene.giver);
}

std::uint64_t withAuras(std::uint64_t sofar, const World& world, UnitId unit, Cell at)
{
    auto& bearings = perThread<std::vector<Bearing>, struct KeptBearings>();
    bearings.clear();
    listAuras(world, unit, at, bearings);
    for (const Bearing& bearing : bearings)
        sofar = withGiver(blend(sofar, bearing.trait), world, bearing.giver);
    return blend(sofar, bearings.size());
}

} // namespace

Digest likenessOf(const World& world, const Scene& scene, const Placing& placing, Variables read, std::uint64_t topic)
{
    // The bits of a unit's id, a distance and a place in the legend.
    static_assert(limits::units <= 256 && 2 * limits::mapSide <= 1024);
    const UnitId other = scene.other.value_or(scene.self);
    const int distance = read.has(Variable::Distance)
        ? world.grid().distance(world.footprintOf(scene.self, placing.self), world.footprintOf(other, placing.other))
        : 0;
    Digest key{codeOf(scene.action) << 42U | static_cast<std::uint64_t>(distance) << 32U | indexOf(scene.self) << 24U
                   | indexOf(other) << 16U | world.gridFor(scene.self).terrainIndexAt(placing.self) << 8U
                   | world.gridFor(other).terrainIndexAt(placing.other),
               topic};
    if (world.arsenal().hasMechanics)
        key.tail = blend(topic,
                         codeOf(scene.opposed) << 32U | codeOf(scene.deals) << 12U | indexOf(scene.doer) << 4U
                             | (scene.other ? 8U : 0U) | (scene.isAnswer ? 4U : 0U) | (scene.doerOpened ? 2U : 0U)
                             | (scene.isCritical ? 1U : 0U));
    if ((world.burdenMarkOf(scene.self) | world.burdenMarkOf(other)) != 0)
        key.tail = blend(blend(key.tail, world.burdenMarkOf(scene.self)), world.burdenMarkOf(other));
    read = read.without(Variable::Distance);
    if (!world.scenario().isPositional())
        read = read.without(Variable::Position);
    if (!read.isEmpty())
        key.tail = withVariables(key.tail, world, scene, placing, read);
    if (world.arsenal().hasAuras)
        key.tail = withAuras(withAuras(key.tail, world, scene.self, placing.self), world, other, placing.other);
    return key;
}

} // namespace sandtable
