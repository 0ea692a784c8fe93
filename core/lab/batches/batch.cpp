#include "core/lab/batches/batch.h"

#include "core/base/threads.h"
#include "core/lab/batches/batch_player.h"

#include <algorithm>

namespace sandtable {
namespace {

// Shared between all the threads' distance tables.
constexpr std::size_t tableBudgetBytes = std::size_t{512} << 20U;

class BatchRun {
public:
    BatchRun(const Scenario& scenario, const BatchOptions& options, std::stop_token stop)
        : m_scenario(scenario)
        , m_options(options)
        , m_stop(std::move(stop))
        , m_threads(std::clamp<std::uint64_t>(options.runs, 1, threadsFor(options.threads)))
        // Small enough that threads finish together, large enough that they rarely meet at the counter.
        , m_runsPerClaim(std::clamp<std::uint64_t>(options.runs / (m_threads * 16), 1, 256))
    {
    }

    Tally run()
    {
        if (m_options.results != nullptr)
            m_options.results->resize(m_options.runs);
        std::vector<Tally> shares(m_threads);
        onThreads(shares.size(), [&](std::size_t thread) { shares[thread] = work(); });
        Tally total = std::move(shares.front());
        for (const Tally& share : std::span(shares).subspan(1))
            total.add(share);
        return total;
    }

private:
    Tally work()
    {
        BatchPlayer player(m_scenario, m_options,
                           std::min<std::size_t>(WalkDistances::defaultBudgetBytes, tableBudgetBytes / m_threads));
        for (std::uint64_t first = claim(); first < m_options.runs; first = claim()) {
            const std::uint64_t end = std::min(m_options.runs, first + m_runsPerClaim);
            for (std::uint64_t run = first; run < end; ++run) {
                if (!player.play(m_options.firstRun + run, m_stop)) {
                    // The other threads finish what they have claimed, so the fault that is reported is always the
                    // first.
                    m_claimed = m_options.runs;
                    return player.tally();
                }
                if (m_options.results != nullptr)
                    (*m_options.results)[run] = player.result(m_options.firstRun + run);
            }
            if (m_options.finished != nullptr)
                *m_options.finished += end - first;
        }
        return player.tally();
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

void Aftermath::add(const Aftermath& other)
{
    runs += other.runs;
    for (std::size_t measure = 0; measure < measureCount; ++measure)
        scores[measure].add(other.scores[measure]);
    leastHash = std::min(leastHash, other.leastHash);
    greatestHash = std::max(greatestHash, other.greatestHash);
}

void Tally::add(const Tally& other)
{
    if (runs == 0)
        lineup = other.lineup;
    aftermath.add(other.aftermath);
    if (other.firstStall && (!firstStall || other.firstStall->run < firstStall->run))
        firstStall = other.firstStall;
    runs += other.runs;
    draws += other.draws;
    stalemates += other.stalemates;
    if (other.fault && (!fault || other.fault->first < fault->first))
        fault = other.fault;
    turnsInDecided += other.turnsInDecided;
    ticksInDecided += other.ticksInDecided;
    addEach(wins, other.wins);
    addEach(knocks, other.knocks);
    addEach(knockWins, other.knockWins);
    if (details && other.details)
        details->add(*other.details);
    else if (other.details)
        details = other.details;
}

Rate Tally::rateOf(std::uint64_t count, std::uint64_t outOf) const
{
    Rate rate = wilsonRate(count, outOf);
    rate.isOfOneBattle = areAllAlike();
    return rate;
}

bool Tally::areAllAlike() const
{
    return runs > 1 && aftermath.runs == runs && aftermath.leastHash == aftermath.greatestHash;
}

std::optional<double> Tally::meanFallen() const
{
    if (aftermath.runs == 0)
        return std::nullopt;
    return meanOf(aftermath.scores[indexOf(Measure::Fallen)]).rate;
}

std::optional<double> Tally::meanHealthLeft() const
{
    if (aftermath.runs == 0)
        return std::nullopt;
    return meanOf(aftermath.scores[indexOf(Measure::HealthLeft)]).rate / Aftermath::wholeHealth;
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
