#include "core/balance/batch.h"

#include "core/rules/strikes.h"
#include "core/run/play.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace sandtable {
namespace {

// Shared between all the threads' distance tables.
constexpr std::size_t tableBudgetBytes = std::size_t{512} << 20U;

Tally emptyTally(const Scenario& scenario)
{
    Tally tally;
    tally.wins.resize(scenario.sideIds().size());
    if (scenario.playsKnockEarly())
        tally.knocks = tally.knockWins = tally.wins;
    return tally;
}

void addEach(std::vector<std::uint64_t>& sums, const std::vector<std::uint64_t>& more)
{
    sums.resize(std::max(sums.size(), more.size()));
    for (std::size_t index = 0; index < more.size(); ++index)
        sums[index] += more[index];
}

void count(const Outcome& outcome, const State& end, Tally& tally)
{
    ++tally.runs;
    if (end.finale && end.finale->knocked) {
        ++tally.knocks[indexOf(end.finale->finisher)];
        tally.knockWins[indexOf(end.finale->finisher)] += outcome.winner == end.finale->finisher ? 1U : 0U;
    }
    if (!outcome.winner) {
        ++tally.draws;
        return;
    }
    ++tally.wins[indexOf(*outcome.winner)];
    tally.turnsInDecided += static_cast<std::uint64_t>(end.turnsBegun);
    tally.ticksInDecided += static_cast<std::uint64_t>(countOf(end.tick));
}

class BatchRun {
public:
    BatchRun(const Scenario& scenario, const BatchOptions& options, std::stop_token stop)
        : m_scenario(scenario)
        , m_options(options)
        , m_stop(std::move(stop))
        , m_threads(
              std::clamp<std::uint64_t>(options.threads > 0 ? options.threads : std::thread::hardware_concurrency(), 1,
                                        std::max<std::uint64_t>(options.runs, 1)))
        // Small enough that threads finish together, large enough that they rarely meet at the counter.
        , m_runsPerClaim(std::clamp<std::uint64_t>(options.runs / (m_threads * 16), 1, 256))
    {
    }

    Tally run()
    {
        std::vector<std::future<Tally>> others;
        for (std::uint64_t i = 1; i < m_threads; ++i)
            others.push_back(std::async(std::launch::async, [this] { return work(); }));
        Tally total = work();
        for (std::future<Tally>& other : others)
            total.add(other.get());
        return total;
    }

private:
    Tally work()
    {
        Tally tally = emptyTally(m_scenario);
        Events events;
        Battle battle(m_scenario, {}, events);
        Ai ai(m_scenario, std::min<std::size_t>(WalkDistances::defaultBudgetBytes, tableBudgetBytes / m_threads));
        const auto submit = [&](const Command& command, Origin) {
            events.clear();
            expectAccepted(battle.submit(command, events));
        };
        for (std::uint64_t first = claim(); first < m_options.runs; first = claim()) {
            const std::uint64_t end = std::min(m_options.runs, first + m_runsPerClaim);
            for (std::uint64_t run = first; run < end; ++run) {
                // A battle that is over at the start submits nothing, but still reports its end.
                events.clear();
                const BattleSeed seed{m_options.seed, m_options.firstRun + run};
                if (m_options.start != nullptr)
                    battle.resume(*m_options.start, seed);
                else
                    battle.restart(seed, events);
                while (!battle.isOver() && !m_stop.stop_requested())
                    playOneDecision(battle, ai, submit);
                const std::optional<Outcome>& outcome = battle.state().outcome;
                if (!outcome || m_stop.stop_requested())
                    return tally;
                if (outcome->reason == EndReason::FormulaFault) {
                    // The other threads finish what they have claimed, so the fault that is reported is always the
                    // first.
                    m_claimed = m_options.runs;
                    tally.fault = {seed.run, formulaFaultOf(battle.world())};
                    return tally;
                }
                count(*outcome, battle.state(), tally);
            }
            if (m_options.finished != nullptr)
                *m_options.finished += end - first;
        }
        return tally;
    }

    std::uint64_t claim() { return m_claimed.fetch_add(m_runsPerClaim); }

    const Scenario& m_scenario;
    const BatchOptions& m_options;
    std::stop_token m_stop;
    std::uint64_t m_threads;
    std::uint64_t m_runsPerClaim;
    std::atomic<std::uint64_t> m_claimed = 0;
};

} // namespace

void Tally::add(const Tally& other)
{
    runs += other.runs;
    draws += other.draws;
    if (other.fault && (!fault || other.fault->first < fault->first))
        fault = other.fault;
    turnsInDecided += other.turnsInDecided;
    ticksInDecided += other.ticksInDecided;
    addEach(wins, other.wins);
    addEach(knocks, other.knocks);
    addEach(knockWins, other.knockWins);
}

std::optional<double> Tally::meanTurnsDecided() const
{
    if (runs == draws)
        return std::nullopt;
    return static_cast<double>(turnsInDecided) / static_cast<double>(runs - draws);
}

std::optional<double> Tally::meanSecondsDecided() const
{
    if (runs == draws)
        return std::nullopt;
    return realtime::secondsOf(static_cast<Tick>(ticksInDecided)) / static_cast<double>(runs - draws);
}

Tally runBatch(const Scenario& scenario, const BatchOptions& options, const std::stop_token& stop)
{
    return BatchRun(scenario, options, stop).run();
}

} // namespace sandtable
