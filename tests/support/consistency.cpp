#include "tests/support/consistency.h"

#include <stdexcept>

namespace sandtable::test {
namespace {

void checkUnit(const World& world, UnitId id)
{
    const UnitState& unit = world.unit(id);
    insist(unit.wounds >= 0 && unit.timer >= 0, "wounds and timers are never negative");
    insist(world.isKnockedOut(id) == (world.healthLeft(id) == 0), "just the knocked out have no health left");
    insist(world.isStanding(id) == (unit.presence == Presence::FaceUp && !world.isKnockedOut(id)),
           "just those that are face up and have health stand");
    const bool holdsCells =
        !world.isAway(id) && (!world.isKnockedOut(id) || world.rules().board.bodies != BodyRule::Ignored);
    int filled = 0;
    world.grid().forEachCellOf(world.footprintOf(id), [&](Cell cell) {
        // Only where units differ in their ground can one be left on what blocks others.
        const bool isWall = world.scenario().gaits().size() > 1 ? world.grid().terrainAt(cell).isSolid()
                                                                : world.grid().blocksMovement(cell);
        insist(world.isAway(id) || !isWall, "nobody is in a wall");
        insist((world.occupant(cell) == id) == holdsCells, "one unit to a tile");
        ++filled;
    });
    insist(world.isAway(id) || filled == world.sizeOf(id) * world.sizeOf(id), "all of a unit is on the map");
    insist(!world.isAway(id) || world.scenario().unit(id).wave || world.isSpare(id),
           "only the units of waves and summons are away");
    insist(std::ranges::min(world.resources(id)) >= 0, "no resource is overspent");
    insist(!world.isFaceDown(id) || (world.spec(id).faceDown && !world.isKnockedOut(id)),
           "only a reserve is face down");

    const Stride& stride = world.stride(id);
    const bool isStill = stride.route.empty() && !world.blow(id).target;
    insist(isStill || (world.scenario().isRealTime() && world.isStanding(id)), "only the standing walk or swing");
    insist(!world.isBetweenTiles(id) || std::ranges::count(stride.route, unit.at) > 0, "a walk leads to the cell held");
    insist(!world.isKnockedOut(id) || unit.timer == 0, "a fallen unit's timer is 0");
}

void checkEffects(const World& world)
{
    for (const Affliction& affliction : world.state().afflictions)
        insist(affliction.timeLeft > 0 && !world.isKnockedOut(affliction.unit), "a status has time left and a bearer");
    for (const UnitId id : world.scenario().unitIds()) {
        const ScenarioUnit& unit = world.scenario().unit(id);
        for (std::size_t place = unit.firstCharge; const ActionId ability : unit.abilities) {
            const int uses = world.scenario().arsenal()[ability].spec.uses;
            insist(world.state().charges.at(place++).timesUsed <= uses || uses == 0, "no ability is overspent");
        }
    }
}

// Whatever a world keeps up to date as it goes must be what it would work out afresh.
void checkIndexes(const Battle& battle)
{
    const Battle afresh(battle.scenario(), battle.state());
    const World& kept = battle.world();
    const World& made = afresh.world();
    for (const Cell cell : kept.grid().openCells())
        insist(kept.occupant(cell) == made.occupant(cell), "the occupants follow from the state");
    for (const UnitId id : kept.scenario().unitIds())
        insist(kept.cellOf(id) == made.cellOf(id) && kept.healthLeft(id) == made.healthLeft(id)
                   && kept.isStunned(id) == made.isStunned(id) && kept.speedOf(id) == made.speedOf(id)
                   && kept.movementOf(id) == made.movementOf(id) && kept.isAltered(id) == made.isAltered(id)
                   && std::ranges::equal(kept.stats(id), made.stats(id)),
               "the summaries follow from the state");
    if (const std::optional<UnitId> unit = battle.activeUnit())
        insist(std::ranges::equal(battle.reach(*unit).destinations(), afresh.reach(*unit).destinations()),
               "a remembered reach still holds");
}

} // namespace

void insist(bool held, const char* rule)
{
    if (!held)
        throw std::logic_error(std::string("broken: ") + rule);
}

void insistOnConsistency(const Battle& battle)
{
    const World& world = battle.world();
    const State& state = battle.state();
    for (const UnitId id : world.scenario().unitIds())
        checkUnit(world, id);
    checkEffects(world);
    checkIndexes(battle);
    insist(!state.turn || (!world.scenario().isRealTime() && world.isStanding(state.turn->unit)),
           "a turn is a standing unit's");
    insist(state.agenda.empty() && !state.riposte && state.interrupted.empty(), "a command leaves nothing undone");
    insist(!state.outcome || !state.turn, "no turn outlasts the battle");
    insist(!state.fault || state.outcome, "a formula's fault ends the battle");
    insist(!state.finale || world.scenario().playsKnockEarly(), "only Knock Early has a final turn");
    if (state.conversation && !state.outcome)
        insist(world.isStanding(state.conversation->talker) && world.isStanding(state.conversation->listener),
               "only the standing talk");
}

} // namespace sandtable::test
