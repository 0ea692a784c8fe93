#include "core/rules/world.h"

namespace sandtable {

World::World(const Scenario& scenario, BattleSeed seed)
    : m_scenario(&scenario)
    , m_occupants(scenario.grid().cellCount(), nobody)
{
    reset(seed);
}

void World::reset(BattleSeed seed)
{
    liftUnits();
    std::vector<UnitState> units = std::move(m_state.units);
    units.clear();
    m_state = State{};
    m_state.units = std::move(units);
    for (const UnitId id : m_scenario->unitIds()) {
        const ScenarioUnit& start = m_scenario->unit(id);
        UnitState& unit = m_state.units.emplace_back();
        unit.at = unit.stride.from = unit.stride.goal = unit.mind.lastSeen = grid().cellAt(start.spec.at);
        unit.wounds = start.spec.wounds;
        unit.timer = isKnockedOut(id) ? 0 : start.spec.actionTimer;
        unit.facing = directionOf(start.spec.facing);
        if (!start.spec.hostile)
            unit.mind.alert = Alert::Calm;
        else if (!start.knowsTheBoard)
            unit.mind.alert = Alert::Wary;
    }
    for (const UnitId id : m_scenario->reserves()) {
        mutableUnit(id).isFaceDown = !isKnockedOut(id);
        mutableUnit(id).timer = 0;
    }
    reseed(seed);
    indexUnits();
}

void World::restore(const State& state)
{
    liftUnits();
    m_state = state;
    indexUnits();
}

void World::reseed(BattleSeed seed)
{
    m_state.orderSeed = scramble(scramble(seed.seed) + seed.run);
    // A story that has begun keeps its seed, since its passages so far came of it.
    if (std::ranges::all_of(m_state.units, [](const UnitState& unit) { return unit.story == nullptr; }))
        m_state.storySeed = storySeedOf(seed);
    for (const UnitId id : m_scenario->unitIds()) {
        const std::uint64_t stream = m_scenario->unit(id).diceStream;
        mutableUnit(id).dice = Dice(seed, stream);
        mutableUnit(id).wits = Dice(seed, ~stream);
    }
}

Point World::pointOf(UnitId id) const
{
    const Stride& stride = unit(id).stride;
    const Tile from = grid().tileAt(stride.from);
    if (stride.progress == 0)
        return Point::of(from);
    const Tile way = grid().tileAt(stride.route.back()) - from;
    const int along = way.x != 0 && way.y != 0 ? stride.progress * stepsPerTile / stepsPerDiagonal : stride.progress;
    return {from.x * stepsPerTile + way.x * along, from.y * stepsPerTile + way.y * along};
}

void World::place(UnitId id, Cell cell)
{
    reserve(id, cell);
    mutableUnit(id).halt();
}

void World::reserve(UnitId id, Cell cell)
{
    m_occupants[indexOf(cellOf(id))] = nobody;
    m_occupants[indexOf(cell)] = id;
    mutableUnit(id).at = cell;
    ++m_layoutRevision;
}

void World::setWounds(UnitId id, std::int64_t wounds)
{
    const bool wasStanding = isStanding(id);
    mutableUnit(id).wounds = wounds;
    if (isKnockedOut(id))
        mutableUnit(id).isFaceDown = false;
    if (isStanding(id) != wasStanding)
        ++m_layoutRevision;
}

void World::turnFaceUp(UnitId id)
{
    mutableUnit(id).isFaceDown = false;
    ++m_layoutRevision;
}

void World::liftUnits()
{
    for (const UnitState& unit : m_state.units)
        m_occupants[indexOf(unit.at)] = nobody;
}

void World::indexUnits()
{
    for (const UnitId id : m_scenario->unitIds())
        m_occupants[indexOf(cellOf(id))] = id;
    ++m_layoutRevision;
}

} // namespace sandtable
