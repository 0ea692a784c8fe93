#include "core/rules/world.h"

namespace sandtable {

StrikeCalculator& LazyCalculators::get(const Scenario& scenario, std::optional<AbilityId> ability)
{
    m_made.resize(1 + scenario.arsenal().abilities.size());
    std::unique_ptr<StrikeCalculator>& made = m_made[ability ? 1 + indexOf(*ability) : 0];
    if (!made) {
        const Legend& legend = scenario.grid().legend();
        made = std::make_unique<StrikeCalculator>(
            (ability ? calculatorFor(scenario.arsenal()[*ability].spec, scenario.rules(), legend)
                     : StrikeCalculator::compile(scenario.rules(), legend))
                .value());
    }
    return *made;
}

void LazyCalculators::trim()
{
    for (const std::unique_ptr<StrikeCalculator>& made : m_made)
        if (made)
            made->forget();
}

World::World(const Scenario& scenario, BattleSeed seed)
    : m_scenario(&scenario)
    , m_occupants(scenario.grid().cellCount(), nobody)
    , m_summaries(scenario.unitIds().size())
    , m_statCount(spec(UnitId{}).flatStats.size())
{
    for (const UnitId id : scenario.unitIds())
        m_stats.insert(m_stats.end(), spec(id).flatStats.begin(), spec(id).flatStats.end());
    reset(seed);
}

void World::reset(BattleSeed seed)
{
    liftUnits();
    std::vector<UnitState> units = std::move(m_state.units);
    units.clear();
    m_state = State{};
    m_state.units = std::move(units);
    m_state.charges.resize(m_scenario->chargeCount());
    refreshStats();
    for (const UnitId id : m_scenario->unitIds()) {
        const ScenarioUnit& start = m_scenario->unit(id);
        UnitState& unit = m_state.units.emplace_back();
        unit.at = unit.mind.lastSeen = grid().cellAt(start.spec.at);
        if (m_scenario->isRealTime())
            m_state.activities.push_back({{.from = unit.at, .goal = unit.at}, {}});
        unit.wounds = start.spec.wounds;
        unit.timer = isKnockedOut(id) ? 0 : start.spec.actionTimer;
        unit.facing = directionOf(start.spec.facing);
        if (!start.spec.hostile)
            unit.mind.alert = Alert::Calm;
        else if (!start.knowsTheBoard)
            unit.mind.alert = Alert::Wary;
    }
    for (const UnitId id : m_scenario->reserves()) {
        mutableUnit(id).presence = isKnockedOut(id) ? Presence::FaceUp : Presence::FaceDown;
        mutableUnit(id).timer = 0;
    }
    reseed(seed);
    if (m_scenario->plot().unfolds())
        beginPlot();
    if (m_scenario->hasRounds() && rules().turnOrder == TurnOrder::Initiative)
        for (const UnitId id : m_scenario->unitIds())
            mutableUnit(id).initiative = calculator().rollInitiative(spec(id), witsOf(id));

    indexUnits();
}

void World::beginPlot()
{
    m_state.progress.resize(m_scenario->plot().aims.size());
    for (const Wave& wave : m_scenario->plot().waves) {
        m_state.arrivals.push_back(wave.spec.after == Trigger::Start ? std::optional(static_cast<Tick>(wave.ticks))
                                                                     : std::nullopt);
        for (const UnitId id : wave.members)
            mutableUnit(id).presence = Presence::Away;
    }
}

void World::restore(const State& state)
{
    liftUnits();
    m_state = state;
    refreshStats();
    indexUnits();
}

void World::reseed(BattleSeed seed)
{
    m_calculators.trim();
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
    const Stride& stride = activity(id).stride;
    const Tile from = grid().tileAt(footingOf(id));
    if (stride.progress == 0)
        return Point::of(from);
    const Tile way = grid().tileAt(stride.route.back()) - from;
    const int along = way.x != 0 && way.y != 0 ? stride.progress * stepsPerTile / stepsPerDiagonal : stride.progress;
    return {from.x * stepsPerTile + way.x * along, from.y * stepsPerTile + way.y * along};
}

void World::halt(UnitId id)
{
    if (m_state.activities.empty())
        return;
    Stride& stride = mutableActivity(id).stride;
    stride.from = unit(id).at;
    stride.progress = 0;
    stride.route.clear();
    stride.isOrdered = false;
}

void World::place(UnitId id, Cell cell)
{
    reserve(id, cell);
    halt(id);
}

void World::reserve(UnitId id, Cell cell)
{
    m_occupants[indexOf(cellOf(id))] = nobody;
    m_occupants[indexOf(cell)] = id;
    mutableUnit(id).at = m_summaries[indexOf(id)].at = cell;
    ++m_layoutRevision;
}

void World::setWounds(UnitId id, std::int64_t wounds)
{
    const bool wasStanding = isStanding(id);
    mutableUnit(id).wounds = wounds;
    if (isKnockedOut(id))
        mutableUnit(id).presence = Presence::FaceUp;
    summarise(id);
    if (isStanding(id) != wasStanding)
        ++m_layoutRevision;
}

void World::turnFaceUp(UnitId id)
{
    mutableUnit(id).presence = Presence::FaceUp;
    summarise(id);
    ++m_layoutRevision;
}

void World::bringIn(UnitId id, Cell cell)
{
    UnitState& unit = mutableUnit(id);
    const bool isDealtDown = spec(id).faceDown && !m_scenario->isRealTime() && !isKnockedOut(id) && !m_state.finale;
    unit.presence = isDealtDown ? Presence::FaceDown : Presence::FaceUp;
    unit.at = cell;
    halt(id);
    indexUnits();
}

void World::swapPlaces(UnitId one, UnitId other)
{
    std::swap(mutableUnit(one).at, mutableUnit(other).at);
    halt(one);
    halt(other);
    indexUnits();
}

void World::liftUnits()
{
    for (const UnitState& unit : m_state.units)
        m_occupants[indexOf(unit.at)] = nobody;
}

void World::indexUnits()
{
    for (const UnitId id : m_scenario->unitIds()) {
        summarise(id);
        if (!isAway(id))
            m_occupants[indexOf(cellOf(id))] = id;
    }
    ++m_layoutRevision;
}

void World::summarise(UnitId id)
{
    const ScenarioUnit& start = m_scenario->unit(id);
    Summary& summary = m_summaries[indexOf(id)];
    summary.at = unit(id).at;
    summary.healthLeft = sandtable::healthLeft(start.spec, unit(id).wounds);
    summary.side = start.side;
    summary.isStanding = unit(id).presence == Presence::FaceUp && !isKnockedOut(id);
}

void World::refreshStats()
{
    for (const UnitId id : m_scenario->unitIds()) {
        Summary& summary = m_summaries[indexOf(id)];
        summary.isStunned = false;
        if (std::exchange(summary.isAltered, false))
            std::ranges::copy(spec(id).flatStats, &m_stats[indexOf(id) * m_statCount]);
    }
    for (const Affliction& affliction : m_state.afflictions) {
        const Status& status = m_scenario->arsenal()[affliction.status];
        Summary& summary = m_summaries[indexOf(affliction.unit)];
        summary.isStunned = summary.isStunned || status.stuns;
        summary.isAltered = summary.isAltered || !status.statChanges.empty();
        for (const StatChange& change : status.statChanges) {
            double& value = m_stats[indexOf(affliction.unit) * m_statCount + indexOf(change.stat)];
            value = change.appliedTo(value);
        }
    }
    // Movement may have changed.
    ++m_layoutRevision;
}

void breakOff(World& world, UnitId unit, Events& events)
{
    if (!isInConversation(world, unit))
        return;
    const Conversation ended = std::exchange(world.mutableState().conversation, std::nullopt).value();
    world.report(events, TalkEnded{ended.talker, ended.listener});
}

} // namespace sandtable
