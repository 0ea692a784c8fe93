#include "core/lab/batches/batch_player.h"

#include "core/lab/batches/opening.h"
#include "core/rules/actions/strikes.h"

namespace sandtable {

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

BatchPlayer::BatchPlayer(const Scenario& scenario, const BatchOptions& options, std::size_t tableBudgetBytes)
    : m_options(options)
    , m_tally(emptyTally(scenario, options.withDetails, options.agents))
    , m_battle(scenario, {}, m_events)
    , m_controllers(scenario, tableBudgetBytes)
    , m_agents(options.agents, scenario, m_controllers)
    , m_stallWatch(scenario)
{
    if (m_tally.details)
        m_recorder.emplace(*m_tally.details);
    std::ranges::copy_if(scenario.unitIds(), std::back_inserter(m_party), [&](UnitId id) {
        const ScenarioUnit& unit = scenario.unit(id);
        return unit.side == scenario.party() && !unit.summonedBy && !unit.spec.isProp;
    });
}

bool BatchPlayer::play(std::uint64_t run, const std::stop_token& stop)
{
    // Finding the opening costs about a battle, which a batch of only a few would not earn back.
    constexpr std::uint64_t runsBeforeOpening = 4;
    if (m_tally.runs == runsBeforeOpening && m_options.start == nullptr && m_options.relay == nullptr
        && m_agents.empty())
        learnOpening(stop);
    for (const auto& [count, more] : m_openingCounts)
        *count += more;
    // A battle that is over at the start submits nothing, but still reports its end.
    m_events.clear();
    if (const State* start = m_openingEnd ? &*m_openingEnd : m_options.start)
        m_battle.resume(*start, {m_options.seed, run});
    else if (m_options.relay != nullptr)
        m_battle.restart({m_options.seed, run}, m_events, [&](World& world) { m_options.relay->prepare(world, run); });
    else
        m_battle.restart({m_options.seed, run}, m_events);
    try {
        playOut(stop);
    } catch (const AgentFault& fault) {
        m_tally.fault = {run, fault.reason};
        return false;
    }
    if (stop.stop_requested())
        return false;
    if (m_battle.state().fault) {
        m_tally.fault = {run, *m_battle.state().fault};
        return false;
    }
    count(m_battle.state(), run);
    if (m_options.relay != nullptr)
        m_options.relay->collect(m_battle.world(), run);
    if (m_recorder)
        m_recorder->finish(m_battle.world(), run);
    return true;
}

void BatchPlayer::playOut(const std::stop_token& stop)
{
    const auto submit = [this](const Command& command, const Origin& origin) {
        m_events.clear();
        expectAccepted(m_battle.submit(command, m_events));
        m_stallWatch.note(m_battle.world(), m_events);
        if (m_recorder)
            m_recorder->note(m_battle.world(), command, origin, m_events);
    };
    m_stallWatch.begin();
    if (m_recorder)
        m_recorder->begin(m_battle.world(), m_events);
    m_agents.begin(m_battle, [&](const Command& command) { submit(command, {}); });
    while (!m_battle.isOver() && !stop.stop_requested())
        playOneDecision(m_battle, m_controllers, submit);
    m_agents.finish(m_battle);
}

void BatchPlayer::learnOpening(const std::stop_token& stop)
{
    const std::optional<Opening> opening = findOpening(m_battle, m_controllers, stop);
    if (opening)
        m_openingEnd = opening->end;
    if (!opening || !m_tally.details)
        return;
    const auto note = [this](std::vector<std::uint64_t>& counts, const std::vector<std::uint64_t>& more) {
        for (std::size_t place = 0; place < more.size(); ++place)
            if (more[place] > 0)
                m_openingCounts.emplace_back(&counts[place], more[place]);
    };
    note(m_tally.details->units, opening->details.units);
    note(m_tally.details->behaviors, opening->details.behaviors);
    note(m_tally.details->heat[indexOf(Heat::Stands)], opening->details.heat[indexOf(Heat::Stands)]);
    for (const auto& [place, more] : opening->details.chronicle.value().heat)
        m_openingCounts.emplace_back(&m_tally.details->chronicle.value().heat[place], more);
}

RunResult BatchPlayer::result(std::uint64_t run) const
{
    const State& end = m_battle.state();
    return {run, end.outcome.value(), end.turnsBegun, end.tick, healthOfParty(m_battle.world()), m_scores};
}

void BatchPlayer::countAftermath(const World& end)
{
    std::uint64_t hash = scramble(static_cast<std::uint64_t>(countOf(end.state().tick)))
        + static_cast<std::uint64_t>(end.state().turnsBegun);
    for (const UnitState& unit : end.state().units)
        hash = scramble(hash ^ ((static_cast<std::uint64_t>(unit.wounds) << 32U) + indexOf(unit.at)));
    m_scores = scoresOf(end, m_party);
    Aftermath& aftermath = m_tally.aftermath;
    ++aftermath.runs;
    aftermath.leastHash = std::min(aftermath.leastHash, hash);
    aftermath.greatestHash = std::max(aftermath.greatestHash, hash);
    for (std::size_t measure = 0; measure < measureCount; ++measure)
        if (const std::optional<std::uint32_t>& score = m_scores[measure])
            aftermath.scores[measure].add(*score);
}

void BatchPlayer::count(const State& end, std::uint64_t run)
{
    const Outcome& outcome = end.outcome.value();
    ++m_tally.runs;
    countAftermath(m_battle.world());
    if (end.finale && end.finale->knocked) {
        ++m_tally.knocks[indexOf(end.finale->finisher)];
        m_tally.knockWins[indexOf(end.finale->finisher)] += outcome.winner == end.finale->finisher ? 1U : 0U;
    }
    if (!outcome.winner) {
        ++m_tally.draws;
        m_tally.stalemates += isAtTheLimit(outcome) ? 1U : 0U;
        // A thread plays its runs in order.
        if (isAtTheLimit(outcome) && !m_tally.firstStall)
            m_tally.firstStall = {run, m_stallWatch.diagnosis(m_battle.world())};
        return;
    }
    ++m_tally.wins[indexOf(*outcome.winner)];
    m_tally.turnsInDecided += static_cast<std::uint64_t>(end.turnsBegun);
    m_tally.ticksInDecided += static_cast<std::uint64_t>(countOf(end.tick));
}

} // namespace sandtable
