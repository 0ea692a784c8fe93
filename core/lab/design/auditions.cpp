#include "core/lab/design/auditions.h"

#include "core/base/lists.h"
#include "core/base/threads.h"
#include "core/lab/practice/practice.h"

#include <fmt/format.h>

namespace sandtable {

// Some runs of one audition, for one thread to play.
struct Auditions::Stint {
    Audition* audition = nullptr;
    std::size_t player = 0;
    ScenarioPtr played;
    std::uint64_t firstRun = 0;
    std::uint64_t runs = 0;
    Tally tally = {};
};

Auditions::Auditions(const Scenario& scenario, std::span<const Criterion> criteria, const Study& study,
                     std::uint64_t budget)
    : m_scenario(scenario)
    , m_study(study)
    , m_budget(budget)
    , m_measures(collected(criteria, &Criterion::measure))
{
    for (const Criterion& criterion : criteria) {
        const Study own = studyFor(criterion.player, scenario, study);
        const auto known = std::ranges::find_if(m_players, [&](const Study& other) {
            return other.agents.size() == own.agents.size()
                && (other.player ? other.player : scenario.player()) == (own.player ? own.player : scenario.player());
        });
        m_playerOfCriterion.push_back(static_cast<std::size_t>(known - m_players.begin()));
        if (known != m_players.end())
            continue;
        m_players.push_back(own);
        m_standsIn.push_back(anyonePractises(scenario, own.player));
    }
}

bool Auditions::hasStandIns() const
{
    return std::ranges::count(m_standsIn, true) > 0;
}

std::vector<BriefGauge::Figure> Auditions::figuresOf(const Audition& audition) const
{
    std::size_t criterion = 0;
    return collected(m_measures, [&](Measure measure) {
        const Tally& tally = audition.tallies[playerOf(criterion++)];
        return BriefGauge::Figure{estimateOf(m_scenario, tally, measure), &tally,
                                  static_cast<double>(audition.runs) / static_cast<double>(m_study.runs)};
    });
}

std::uint64_t Auditions::costOf(std::uint64_t runs) const
{
    return runs * playerCount() + static_cast<std::uint64_t>(std::ranges::count(m_standsIn, true)) * m_study.runs;
}

ScenarioPtr Auditions::asPlayed(const Audition& audition, std::size_t player, Care care) const
{
    const std::optional<AiProfile> profile = m_players[player].player;
    if (!standsIn(player))
        return profile ? audition.scenario->playedBy(*profile) : audition.scenario;
    if (care == Care::Glance) {
        const std::optional<AiProfile> party = profile ? profile : audition.scenario->player();
        const ScenarioPtr played = party
            ? audition.scenario->playedBy(followsAPlan(*party) ? AiProfile::Tactician : *party)
            : audition.scenario;
        return played->practisedTo({played->roles().begin(), played->roles().end()});
    }
    return audition.practised[player];
}

void Auditions::practise(Audition& audition)
{
    for (std::size_t player = 0; player < playerCount(); ++player) {
        if (!standsIn(player))
            continue;
        const Result<ScenarioPtr> ready =
            m_study.coach->ready(*audition.scenario, m_players[player].player, {m_study.threads, m_study.stop});
        if (!ready)
            throw Abandoned{ready.error()};
        audition.practised[player] = *ready;
        ++m_practices;
        if (m_study.progress != nullptr)
            m_study.progress->done += m_study.runs;
    }
}

// A long stint shares more among its runs, and short ones at the end let the threads finish together. No sum changes.
std::vector<Auditions::Stint> Auditions::cutUp(std::span<const Stint> whole) const
{
    const std::uint64_t threads = threadsFor(m_study.threads);
    std::uint64_t left = 0;
    for (const Stint& stint : whole)
        left += stint.runs;
    const std::uint64_t shortest = 1 + left / (32 * threads);
    std::vector<Stint> pieces;
    for (Stint rest : whole)
        while (rest.runs > 0) {
            const std::uint64_t runs = std::min(rest.runs, std::max(shortest, left / (2 * threads - 1)));
            pieces.emplace_back(rest).runs = runs;
            rest.firstRun += runs;
            rest.runs -= runs;
            left -= runs;
        }
    return pieces;
}

void Auditions::playAtOnce(std::span<Stint> stints, std::uint64_t seed) const
{
    shareOut(stints.size(), m_study.threads, [&](std::size_t place) {
        if (m_study.stop.stop_requested())
            return;
        Stint& stint = stints[place];
        BatchOptions options = m_players[stint.player].options();
        options.seed = seed;
        options.firstRun = stint.firstRun;
        options.runs = stint.runs;
        options.threads = 1;
        stint.tally = runBatch(*stint.played, options, m_study.stop);
    });
    if (m_study.stop.stop_requested())
        throw Abandoned{errorAt({}, "it was cancelled")};
}

std::uint64_t Auditions::runsOf(std::size_t player, std::uint64_t runs, Care care) const
{
    return care == Care::Glance ? runs : (runs * m_players[player].runs + m_study.runs - 1) / m_study.runs;
}

void Auditions::passOverFaults(Audition& audition) const
{
    for (const Tally& tally : audition.tallies) {
        if (!tally.fault || !audition.scenario)
            continue;
        Diagnostic fault = tally.fault->second;
        fault.message += fmt::format(" (in run {})", tally.fault->first);
        if (!m_study.agents.empty() || audition.scenario->source() == m_scenario.source())
            throw Abandoned{fault};
        audition.scenario = nullptr;
    }
}

void Auditions::play(std::span<Audition* const> auditions, std::uint64_t seed, std::uint64_t runs, Care care,
                     std::uint64_t reserve)
{
    std::vector<Stint> stints;
    for (Audition* audition : auditions) {
        const bool needsPractice = care == Care::Whole && std::ranges::all_of(audition->practised, std::logical_not());
        if ((runs - audition->runs) * playerCount() + (needsPractice ? costOf(0) : 0) + reserve > left())
            continue;
        audition->practised.resize(playerCount());
        audition->tallies.resize(playerCount());
        audition->runs = runs;
        if (needsPractice)
            practise(*audition);
        for (std::size_t player = 0; player < playerCount(); ++player) {
            const ScenarioPtr played = asPlayed(*audition, player, care);
            const std::uint64_t end = runsOf(player, runs, care);
            m_battles += end - audition->tallies[player].runs;
            stints.push_back(
                {audition, player, played, audition->tallies[player].runs, end - audition->tallies[player].runs});
        }
    }
    stints = cutUp(stints);
    playAtOnce(stints, seed);
    for (const Stint& stint : stints)
        stint.audition->tallies[stint.player].add(stint.tally);
    for (Audition* audition : auditions)
        passOverFaults(*audition);
}

} // namespace sandtable
