#include "core/lab/batches/batch_player.h"

#include "core/rules/actions/strikes.h"

#include <stdexcept>

namespace sandtable {

namespace {

// Whether two runs that have had the same draws and no whim have had the same battle, and could part at any command.
// Stories and real time go by the seed itself, and those with plans have whims from their first turn.
bool mayShareBattles(const Scenario& scenario, const BatchOptions& options)
{
    return !scenario.isRealTime() && options.agents.empty() && options.relay == nullptr
        && std::ranges::none_of(scenario.unitIds(), [&](UnitId unit) {
               return scenario.unit(unit).dialogue || followsAPlan(scenario.unit(unit).spec.ai.profile);
           });
}

// Without traits, nothing else sets off a roll.
bool mayDraw(const Scenario& scenario, const Command& command)
{
    return scenario.hasMechanics() || std::holds_alternative<Attack>(command) || std::holds_alternative<Use>(command)
        || std::holds_alternative<UseAt>(command);
}

} // namespace

Tally emptyTally(const Scenario& scenario, bool withDetails, std::span<const AgentSeat> agents)
{
    Tally tally;
    tally.lineup = lineupOf(scenario, sidesOf(agents, scenario));
    tally.wins.resize(scenario.sideIds().size());
    if (scenario.playsKnockEarly())
        tally.knocks = tally.knockWins = tally.wins;
    if (withDetails)
        tally.details.emplace(scenario);
    return tally;
}

BatchPlayer::BatchPlayer(const Scenario& scenario, std::span<const AgentSeat> agents, std::size_t tableBudgetBytes)
    : m_battle(scenario, {}, m_events)
    , m_controllers(scenario, tableBudgetBytes)
    , m_agents(agents, scenario, m_controllers)
    , m_stallWatch(scenario)
{
    std::ranges::copy_if(scenario.unitIds(), std::back_inserter(m_party), [&](UnitId id) {
        const ScenarioUnit& unit = scenario.unit(id);
        return unit.side == scenario.party() && !unit.summonedBy && !unit.spec.isProp;
    });
    m_partings.emplace_back().isAtTheStart = true;
}

std::optional<Tally> BatchPlayer::play(const BatchOptions& options, std::uint64_t first, std::size_t runs,
                                       const std::stop_token& stop)
{
    const Scenario& scenario = m_battle.scenario();
    m_options = &options;
    m_recorder.reset();
    m_tally = emptyTally(scenario, options.withDetails, options.agents);
    if (m_tally.details)
        m_recorder.emplace(*m_tally.details);
    m_convoy.gather(scenario, {options.seed, options.firstRun + first}, runs, mayShareBattles(scenario, options));
    while (m_convoy.takeNext()) {
        const std::uint64_t run = m_convoy.leader().run;
        if (m_tally.fault && m_tally.fault->first < run)
            continue;
        try {
            playOut(stop);
        } catch (const AgentFault& fault) {
            m_tally.fault = {run, fault.reason};
            continue;
        }
        if (stop.stop_requested())
            return std::nullopt;
        if (m_battle.state().fault)
            m_tally.fault = {run, *m_battle.state().fault};
        else
            count();
    }
    return std::move(m_tally);
}

void BatchPlayer::playOut(const std::stop_token& stop)
{
    m_draws.clear();
    m_battle.noteDrawsIn(m_convoy.members().size() > 1 ? &m_draws : nullptr);
    m_whimCount = m_battle.world().whimCount();
    if (const Parting& parting = m_partings[m_convoy.origin()]; parting.isAtTheStart)
        begin();
    else
        resume(parting);
    const auto submitter = [this](const Command& command, const Origin& origin) { submit(command, origin); };
    while (!m_battle.isOver() && !stop.stop_requested())
        playOneDecision(m_battle, m_controllers, submitter);
    m_agents.finish(m_battle);
}

void BatchPlayer::begin()
{
    const BattleSeed seed = m_convoy.leader();
    // A battle that is over at the start submits nothing, but still reports its end.
    m_events.clear();
    if (m_options->start != nullptr)
        m_battle.resume(*m_options->start, seed);
    else if (m_options->relay != nullptr)
        m_battle.restart(seed, m_events, [&](World& world) { m_options->relay->prepare(world, seed.run); });
    else
        m_battle.restart(seed, m_events);
    Parting& parting = nextParting();
    parting.isAtTheStart = true;
    partWays();
    m_stallWatch.begin();
    if (m_recorder)
        m_recorder->begin(m_battle.world(), m_events);
    m_agents.begin(m_battle, [&](const Command& command) { submit(command, {}); });
}

void BatchPlayer::resume(const Parting& parting)
{
    m_battle.resume(parting.state, m_convoy.leader(), [this](World& world) { m_convoy.deal(world); });
    m_stallWatch = parting.stallWatch.value();
    if (m_recorder) {
        m_recorder->resume(parting.recorded);
        m_recorder->standFor(m_convoy.members().size());
    }
    // A copy, since the next parting may move this one.
    if (const std::optional<std::pair<Command, Origin>> deed = parting.deed)
        submit(deed->first, deed->second);
}

inline void BatchPlayer::submit(const Command& command, const Origin& origin)
{
    m_events.clear();
    if (m_convoy.members().size() > 1)
        submitForAll(command, origin);
    else
        expectAccepted(m_battle.submit(command, m_events));
    m_stallWatch.note(m_battle.world(), m_events);
    if (m_recorder)
        m_recorder->note(m_battle.world(), command, origin, m_events);
}

// The state is saved before any command that runs could part at, and the rest only if some do.
void BatchPlayer::submitForAll(const Command& command, const Origin& origin)
{
    const bool mayPart = mayDraw(m_battle.scenario(), command) || m_battle.world().whimCount() != m_whimCount;
    Parting& parting = nextParting();
    if (mayPart)
        parting.state = m_battle.state();
    expectAccepted(m_battle.submit(command, m_events));
    if (!mayPart && !m_draws.empty())
        throw std::logic_error("a command that was taken to need no luck made a draw");
    if (!mayPart || !partWays())
        return;
    parting.isAtTheStart = false;
    parting.deed = origin.continuesDecision ? std::optional(std::pair(command, origin)) : std::nullopt;
    parting.stallWatch = m_stallWatch;
    if (m_recorder)
        m_recorder->save(parting.recorded);
}

// After the draws and the whims since the last time. False if all go on together.
bool BatchPlayer::partWays()
{
    const bool haveParted =
        m_battle.world().whimCount() != m_whimCount ? m_convoy.scatter() : m_convoy.keepThoseAlike(m_draws);
    m_draws.clear();
    if (m_convoy.members().size() == 1)
        m_battle.noteDrawsIn(nullptr);
    if (m_recorder)
        m_recorder->standFor(m_convoy.members().size());
    return haveParted;
}

BatchPlayer::Parting& BatchPlayer::nextParting()
{
    if (m_partings.size() <= m_convoy.partingCount())
        m_partings.emplace_back();
    return m_partings[m_convoy.partingCount()];
}

void BatchPlayer::countAftermath(const World& end, const Scores& scores, std::uint64_t runs)
{
    std::uint64_t hash = scramble(static_cast<std::uint64_t>(countOf(end.state().tick)))
        + static_cast<std::uint64_t>(end.state().turnsBegun);
    for (const UnitState& unit : end.state().units)
        hash = scramble(hash ^ ((static_cast<std::uint64_t>(unit.wounds) << 32U) + indexOf(unit.at)));
    Aftermath& aftermath = m_tally.aftermath;
    aftermath.runs += runs;
    aftermath.leastHash = std::min(aftermath.leastHash, hash);
    aftermath.greatestHash = std::max(aftermath.greatestHash, hash);
    for (std::size_t measure = 0; measure < measureCount; ++measure)
        if (const std::optional<std::uint32_t>& score = scores[measure])
            for (std::uint64_t run = 0; run < runs; ++run)
                aftermath.scores[measure].add(*score);
}

void BatchPlayer::count()
{
    const World& world = m_battle.world();
    const State& end = world.state();
    const Outcome& outcome = end.outcome.value();
    const std::uint64_t first = m_convoy.leader().run;
    const std::uint64_t runs = m_convoy.members().size();
    const Scores scores = scoresOf(world, m_party);
    m_tally.runs += runs;
    countAftermath(world, scores, runs);
    if (end.finale && end.finale->knocked) {
        m_tally.knocks[indexOf(end.finale->finisher)] += runs;
        m_tally.knockWins[indexOf(end.finale->finisher)] += outcome.winner == end.finale->finisher ? runs : 0;
    }
    if (outcome.winner) {
        m_tally.wins[indexOf(*outcome.winner)] += runs;
        m_tally.turnsInDecided += runs * static_cast<std::uint64_t>(end.turnsBegun);
        m_tally.ticksInDecided += runs * static_cast<std::uint64_t>(countOf(end.tick));
    } else {
        m_tally.draws += runs;
        m_tally.stalemates += isAtTheLimit(outcome) ? runs : 0;
    }
    if (isAtTheLimit(outcome) && (!m_tally.firstStall || first < m_tally.firstStall->run))
        m_tally.firstStall = {first, m_stallWatch.diagnosis(world)};
    if (m_options->relay != nullptr)
        m_options->relay->collect(world, first);
    if (m_recorder)
        m_recorder->finish(world, first);
    if (m_options->results == nullptr)
        return;
    for (const Convoy::Member& member : m_convoy.members()) {
        const std::uint64_t run = m_convoy.runOf(member);
        (*m_options->results)[run - m_options->firstRun] = {
            run, outcome, end.turnsBegun, end.tick, healthOfParty(world), scores};
    }
}

} // namespace sandtable
