#include "core/lab/batches/batch.h"

#include "core/base/threads.h"
#include "core/lab/batches/batch_player.h"

#include <algorithm>
#include <chrono>

namespace sandtable {
namespace {

// Shared between all the threads' distance tables.
constexpr std::size_t tableBudgetBytes = std::size_t{512} << 20U;

// Each thread claims runs from here, a convoy at a time. How they are cut up changes no result.
class Claims {
public:
    Claims(std::uint64_t runs, std::size_t threads)
        : m_runs(runs)
        , m_threads(threads)
    {
    }

    // The first, and how many. They grow fewer towards the end, so that threads finish together.
    std::pair<std::uint64_t, std::uint64_t> take(std::uint64_t most)
    {
        const std::uint64_t left = m_runs - std::min(m_runs, m_claimed.load());
        const std::uint64_t runs = std::clamp<std::uint64_t>(left / (2 * m_threads - 1), 1, most);
        const std::uint64_t first = std::min(m_runs, m_claimed.fetch_add(runs));
        return {first, std::min(runs, m_runs - first)};
    }

    void close() { m_claimed = m_runs; }

private:
    std::uint64_t m_runs;
    std::size_t m_threads;
    std::atomic<std::uint64_t> m_claimed = 0;
};

// The larger a convoy is, the more its runs share, but none of them counts as finished until all are.
std::uint64_t runsAfter(const Scenario& scenario, std::uint64_t runs, std::chrono::duration<double> took)
{
    constexpr double longestSeconds = 0.25;
    constexpr double mostGrowth = 64;
    const double next = static_cast<double>(runs) * std::min(mostGrowth, longestSeconds / std::max(1e-6, took.count()));
    return std::clamp<std::uint64_t>(static_cast<std::uint64_t>(next), 1, Convoy::mostRunsOf(scenario));
}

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

struct Batches::Seat {
    BatchPlayer player;
    /// For its next convoy.
    std::uint64_t runs = 1;

    Seat(const Scenario& scenario, std::span<const AgentSeat> agents, std::size_t threads)
        : player(scenario, agents, std::min(WalkDistances::defaultBudgetBytes, tableBudgetBytes / threads))
    {
    }
};

Batches::Batches(const Scenario& scenario)
    : m_scenario(scenario)
{
}

Batches::~Batches() = default;

Tally Batches::run(const BatchOptions& options, const std::stop_token& stop)
{
    if (options.results != nullptr)
        options.results->resize(options.runs);
    std::vector<Tally> shares(std::clamp<std::uint64_t>(options.runs, 1, threadsFor(options.threads)));
    m_seats.resize(shares.size());
    Claims claims(options.runs, shares.size());
    onThreads(shares.size(), [&](std::size_t thread) {
        // An agent is seated for one batch, on the thread that plays it.
        std::unique_ptr<Seat> ofAgents;
        std::unique_ptr<Seat>& seat = options.agents.empty() ? m_seats[thread] : ofAgents;
        if (!seat)
            seat = std::make_unique<Seat>(m_scenario, options.agents, shares.size());
        Tally& share = shares[thread] = emptyTally(m_scenario, options.withDetails, options.agents);
        while (!share.fault) {
            const auto began = std::chrono::steady_clock::now();
            const auto [first, runs] = claims.take(seat->runs);
            const std::optional<Tally> played = runs > 0 ? seat->player.play(options, first, runs, stop) : std::nullopt;
            if (!played)
                return;
            share.add(*played);
            if (options.finished != nullptr)
                *options.finished += runs;
            seat->runs = runsAfter(m_scenario, runs, std::chrono::steady_clock::now() - began);
        }
        // The other threads finish what they have claimed, so the fault that is reported is always the first.
        claims.close();
    });
    Tally total = std::move(shares.front());
    for (const Tally& share : std::span(shares).subspan(1))
        total.add(share);
    return total;
}

Tally runBatch(const Scenario& scenario, const BatchOptions& options, const std::stop_token& stop)
{
    return Batches(scenario).run(options, stop);
}

} // namespace sandtable
