#include "core/rules/world.h"

#include "core/rules/circumstances.h"
#include "core/rules/notebook.h"
#include "core/scenario/formula_checks.h"

namespace sandtable {

World::World(const Scenario& scenario, BattleSeed seed)
    : m_scenario(&scenario)
    , m_grid(&scenario.grid())
    , m_walkways(scenario.ground().walkways.data())
    , m_ignoresBodies(scenario.rules().board.bodies == BodyRule::Ignored)
    , m_occupants(scenario.grid().cellCount(), nobody)
    , m_summaries(scenario.unitIds().size())
    , m_burdens(m_summaries.size())
    , m_statCount(spec(UnitId{}).flatStats.size())
    , m_resourceCount(scenario.arsenal().resources.size())
{
    m_stats.resize(m_statCount * m_summaries.size());
    for (const UnitId id : scenario.unitIds()) {
        Summary& summary = m_summaries[indexOf(id)];
        summary.size = static_cast<std::uint8_t>(spec(id).mobility.size);
        summary.gait = scenario.unit(id).gait;
        // So that its stats are filled in.
        summary.isAltered = true;
    }
    reset(seed);
}

void World::makeNotebook() const
{
    m_workshop.notebook = std::make_shared<Notebook>(*m_scenario);
}

Reckoner& World::reckoner() const
{
    return notebook().reckoner;
}

World World::twin() const
{
    notebook();
    World copy = *this;
    copy.m_workshop.notebook = m_workshop.notebook;
    copy.m_workshop.isBorrowed = true;
    copy.m_fate = nullptr;
    copy.m_draws = nullptr;
    return copy;
}

void World::reset(BattleSeed seed)
{
    liftUnits();
    std::vector<UnitState> units = std::move(m_state.units);
    units.clear();
    std::vector<int> stocks = std::move(m_state.resources);
    m_state = State{};
    m_state.units = std::move(units);
    m_state.resources = std::move(stocks);
    layGround();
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
        unit.presence = start.summonedBy ? Presence::Away : Presence::FaceUp;
        unit.facing = directionOf(start.spec.facing);
        if (!start.spec.hostile)
            unit.mind.alert = Alert::Calm;
        else if (!start.knowsTheBoard)
            unit.mind.alert = Alert::Wary;
    }
    reseed(seed);
    if (arsenal().rollsStats)
        rollStats();
    for (const UnitId id : m_scenario->reserves()) {
        mutableUnit(id).presence = isKnockedOut(id) ? Presence::FaceUp : Presence::FaceDown;
        mutableUnit(id).timer = 0;
    }
    if (m_scenario->plot().unfolds())
        beginPlot();
    indexUnits(m_scenario->unitIds());
    fillResources();
    if (m_scenario->hasRounds() && rules().turnOrder == TurnOrder::Initiative)
        rollInitiative();
}

void World::rollStats()
{
    for (const UnitId id : m_scenario->unitIds()) {
        const ScenarioUnit& start = m_scenario->unit(id);
        m_state.rolledStats.insert(m_state.rolledStats.end(), start.writtenStats.begin(), start.writtenStats.end());
        Luck luck = witsOf(id);
        if (const Result<void> settled =
                reckoner().settleStats(start.spec, start, std::span(m_state.rolledStats).last(m_statCount), &luck);
            !settled)
            fail(settled.error());
    }
    refreshStats();
}

void World::rollInitiative()
{
    for (const UnitId id : m_scenario->unitIds()) {
        const Strike alone = strikeAlone(*this, id);
        const std::optional<int> initiative = calculator().rollInitiative(alone, witsOf(id));
        mutableUnit(id).initiative = initiative.value_or(0);
        if (!initiative)
            fail(errorAt(pathToRule(m_scenario->source(), keyOf(FormulaKind::Initiative)),
                         describeFault(calculator(), FormulaKind::Initiative, {alone.attacker, {}})));
    }
}

void World::fillResources()
{
    m_state.resources.assign(m_summaries.size() * m_resourceCount, arsenal().hasMechanics ? 0 : 1);
    for (std::size_t place = 0; place < m_resourceCount && arsenal().hasMechanics; ++place) {
        const auto resource = static_cast<ResourceId>(place);
        const int start = arsenal()[resource].start;
        for (const UnitId id : m_scenario->unitIds())
            stock(id, resource) =
                std::min(maximumOf(*this, id, resource), start < 0 ? std::numeric_limits<int>::max() : start);
    }
}

void World::layGround()
{
    m_ground.reset();
    m_groundMark = 0;
    for (const auto& [cell, terrain] : m_state.repaints)
        m_groundMark = blend(m_groundMark, indexOf(cell) << 8U | terrain);
    const Ground& original = m_scenario->ground();
    if (!m_state.repaints.empty())
        m_ground = notebook().grounds.recall({m_groundMark}, [&] {
            return std::make_shared<const Ground>(original.repainted(m_state.repaints, m_scenario->gaits()));
        });
    m_walkways = (m_ground ? *m_ground : original).walkways.data();
    m_grid = &m_walkways->grid;
}

void World::repaint(std::span<const Cell> cells, std::size_t terrain)
{
    for (const Cell cell : cells) {
        const auto place = std::ranges::lower_bound(m_state.repaints, std::pair(cell, std::size_t{0}));
        if (place != m_state.repaints.end() && place->first == cell)
            place->second = terrain;
        else
            m_state.repaints.emplace(place, cell, terrain);
    }
    layGround();
    ++m_layoutRevision;
}

void World::beginPlot()
{
    m_state.progress.resize(m_scenario->plot().aims.size());
    for (const Wave& wave : m_scenario->plot().waves) {
        m_state.arrivals.push_back(wave.spec.after == WaveCue::Start ? std::optional(static_cast<Tick>(wave.ticks))
                                                                     : std::nullopt);
        for (const UnitId id : wave.members)
            mutableUnit(id).presence = Presence::Away;
    }
}

void World::restore(const State& state)
{
    const bool isRepainted = m_state.repaints != state.repaints;
    const bool hasOtherRolls = m_state.rolledStats != state.rolledStats;
    const bool hasOtherStatuses = m_state.afflictions != state.afflictions;
    // A trial leaves most units as they were, and only the others need to be indexed again.
    m_changed.clear();
    for (const UnitId id : m_scenario->unitIds()) {
        const UnitState& now = unit(id);
        const UnitState& then = state.units[indexOf(id)];
        if (now.at == then.at && now.wounds == then.wounds && now.presence == then.presence && !hasOtherRolls)
            continue;
        m_changed.push_back(id);
        if (holdsCells(id))
            markCells(footprintOf(id), nobody);
    }
    m_state = state;
    m_chainWork = 0;
    if (isRepainted)
        layGround();
    if (hasOtherRolls || hasOtherStatuses)
        refreshStats();
    indexUnits(m_changed);
}

void World::reseed(BattleSeed seed)
{
    if (m_workshop.notebook && !m_workshop.isBorrowed)
        m_workshop.notebook->trim();
    m_state.orderSeed = scramble(scramble(seed.seed) + seed.run);
    // A story that has begun keeps its seed, since its passages so far came of it.
    if (std::ranges::all_of(m_state.units, [](const UnitState& unit) { return unit.story == nullptr; }))
        m_state.storySeed = storySeedOf(seed);
    for (const UnitId id : m_scenario->unitIds())
        std::tie(mutableUnit(id).dice, mutableUnit(id).wits) = diceFor(m_scenario->unit(id), seed);
}

std::uint64_t World::layoutMark() const
{
    std::uint64_t mark = m_groundMark;
    for (const UnitId id : m_scenario->unitIds())
        mark = blend(mark, indexOf(cellOf(id)) << 3U | indexOf(unit(id).presence) << 1U | (isKnockedOut(id) ? 1U : 0U));
    return mark;
}

const Crowd& World::fightersAgainst(SideId side) const
{
    if (m_crowds.empty())
        m_crowds.resize(m_scenario->sideIds().size());
    auto& [revision, crowd] = m_crowds[indexOf(side)];
    if (const std::uint64_t now = m_layoutRevision + m_activityRevision; std::exchange(revision, now) != now) {
        crowd.clear();
        for (const UnitId rival : m_scenario->rivalsOf(side))
            if (isFighter(rival))
                crowd.add(rival, pointOf(rival));
    }
    return crowd;
}

Point World::pointOfWalker(UnitId id) const
{
    const Stride& stride = activity(id).stride;
    const Tile from = grid().tileAt(footingOf(id));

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
    stride.isOrdered = stride.isAnnounced = false;
}

void World::place(UnitId id, Cell cell)
{
    reserve(id, cell);
    halt(id);
}

void World::reserve(UnitId id, Cell cell)
{
    if (!m_ignoresBodies || holdsCells(id)) {
        markCells(footprintOf(id), nobody);
        markCells(footprintOf(id, cell), id);
    }
    mutableUnit(id).at = m_summaries[indexOf(id)].at = cell;
    ++m_layoutRevision;
}

void World::setWounds(UnitId id, std::int64_t wounds)
{
    const bool wasStanding = isStanding(id);
    const bool heldCells = m_ignoresBodies && holdsCells(id);
    mutableUnit(id).wounds = wounds;
    if (m_ignoresBodies && holdsCells(id) != heldCells) {
        markCells(footprintOf(id), heldCells ? nobody : id);
        ++m_layoutRevision;
    }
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
    indexUnits(m_scenario->unitIds());
}

void World::swapPlaces(UnitId one, UnitId other)
{
    liftUnits();
    std::swap(mutableUnit(one).at, mutableUnit(other).at);
    halt(one);
    halt(other);
    indexUnits(m_scenario->unitIds());
}

bool World::hasRoomForAllOf(UnitId id, Cell at) const
{
    bool hasRoom = true;
    grid().forEachCellOf(footprintOf(id, at),
                         [&](Cell cell) { hasRoom = hasRoom && occupant(cell).value_or(id) == id; });
    return hasRoom;
}

std::optional<UnitId> World::unitOn(Cell cell) const
{
    for (const UnitId id : m_ignoresBodies&& isFree(cell) ? m_scenario->unitIds() : std::span<const UnitId>())
        if (!isAway(id) && grid().isUnder(footprintOf(id), cell))
            return id;
    return occupant(cell);
}

inline void World::markCells(Footprint print, UnitId holder)
{
    if (print.size == 1) [[likely]]
        m_occupants[indexOf(print.at)] = holder;
    else
        grid().forEachCellOf(print, [&](Cell cell) { m_occupants[indexOf(cell)] = holder; });
}

void World::liftUnits()
{
    for (std::size_t place = 0; place < m_state.units.size(); ++place)
        markCells({m_state.units[place].at, m_summaries[place].size}, nobody);
}

void World::indexUnits(std::span<const UnitId> units)
{
    for (const UnitId id : units) {
        summarise(id);
        if (holdsCells(id))
            markCells(footprintOf(id), id);
    }
    ++m_layoutRevision;
}

void World::summarise(UnitId id)
{
    const ScenarioUnit& start = m_scenario->unit(id);
    Summary& summary = m_summaries[indexOf(id)];
    summary.at = unit(id).at;
    summary.healthLeft = static_cast<int>(std::max<std::int64_t>(0, summary.health - unit(id).wounds));
    summary.side = start.side;
    summary.isStanding = unit(id).presence == Presence::FaceUp && !isKnockedOut(id);
    summary.isFighter = summary.isStanding && !start.spec.isProp;
}

void World::setPace(UnitId id, std::span<const double> stats)
{
    Summary& summary = m_summaries[indexOf(id)];
    summary.speed = static_cast<int>(stats[indexOf(Stat::Speed)]);
    summary.tilesPerSecond = stats[indexOf(Stat::TilesPerSecond)];
    if (const int movement = static_cast<int>(stats[indexOf(Stat::Movement)]);
        std::exchange(summary.movement, movement) != movement)
        ++m_layoutRevision;
}

void World::refreshStats()
{
    for (const UnitId id : m_scenario->unitIds()) {
        Summary& summary = m_summaries[indexOf(id)];
        summary.isStunned = false;
        m_burdens[indexOf(id)] = {m_scenario->unit(id).concerns};
        if (!std::exchange(summary.isAltered, false) && !arsenal().rollsStats)
            continue;
        const std::span<const double> own = m_state.rolledStats.empty()
            ? spec(id).flatStats
            : std::span<const double>(m_state.rolledStats).subspan(indexOf(id) * m_statCount, m_statCount);
        std::ranges::copy(own, &m_stats[indexOf(id) * m_statCount]);
        summary.health = static_cast<int>(own[indexOf(Stat::Health)]);
        setPace(id, own);
        if (!m_state.rolledStats.empty())
            m_burdens[indexOf(id)].mark = digestOf(std::as_bytes(own)).head;
    }
    for (const Affliction& affliction : m_state.afflictions) {
        const Status& status = m_scenario->arsenal()[affliction.status];
        Summary& summary = m_summaries[indexOf(affliction.unit)];
        Burden& burden = m_burdens[indexOf(affliction.unit)];
        burden.concerns |= arsenal()[status.trait].concerns;
        burden.mark = blend(burden.mark, codeOf(affliction.giver) << 16U | indexOf(affliction.status));
        summary.isStunned = summary.isStunned || status.stuns;
        summary.isAltered = summary.isAltered || !status.statChanges.empty();
        for (const StatChange& change : status.statChanges) {
            double& value = m_stats[indexOf(affliction.unit) * m_statCount + indexOf(change.stat)];
            value = changedBy(change, value);
        }
        if (!status.statChanges.empty())
            setPace(affliction.unit, stats(affliction.unit));
    }
}

void breakOff(World& world, UnitId unit, Events& events)
{
    if (!isInConversation(world, unit))
        return;
    const Conversation ended = std::exchange(world.mutableState().conversation, std::nullopt).value();
    world.report(events, TalkEnded{ended.talker, ended.listener});
}

} // namespace sandtable
