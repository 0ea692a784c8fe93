#include "core/lab/campaigns/campaign_count.h"

#include "core/base/lists.h"
#include "core/lab/batches/batch_player.h"
#include "core/lab/campaigns/party_state.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// The first stage plays the very battles of a batch with that seed. Others' seeds are small enough for any JSON reader.
std::uint64_t seedOfStage(std::uint64_t seed, std::size_t stage)
{
    return stage == 0 ? seed : scramble(scramble(seed) + stage) >> 16U;
}

// The runs that have reached one stage, in order, on their way through it.
class Crossing {
public:
    Crossing(const Itinerary& itinerary, std::size_t stage, std::vector<PartyState> parties, std::uint64_t firstRun)
        : m_carry(itinerary.campaign.carry)
        , m_rest(itinerary.campaign.stages[stage].rest)
        , m_firstRun(firstRun)
    {
        const Leg& leg = itinerary.legs[stage];
        for (const PartyPlace& place : leg.places)
            m_members.emplace_back(place.member, leg.scenario->findUnit(place.unit).value());
        for (PartyState& party : parties)
            m_runs.push_back({std::move(party)});
    }

    Relay relay()
    {
        return {[this](World& world, std::uint64_t run) { arrive(world, m_runs[run - m_firstRun]); },
                [this](const World& end, std::uint64_t run) { leave(end, m_runs[run - m_firstRun]); }};
    }

    // Gives up the parties that won.
    std::vector<PartyState> finish(Arrivals& arrivals)
    {
        std::vector<PartyState> winners;
        for (Run& run : m_runs) {
            arrivals.fallen += run.arrival.fallen;
            arrivals.health += run.arrival.health;
            if (run.isWon)
                winners.push_back(std::move(run.party));
        }
        return winners;
    }

private:
    struct Run {
        PartyState party;
        std::vector<int> freshStocks = {};
        Arrivals arrival = {};
        bool isWon = false;
    };

    void arrive(World& world, Run& run) const
    {
        run.freshStocks = world.state().resources;
        if (!run.party.empty()) {
            State start = world.state();
            for (const auto& [id, unit] : m_members)
                if (const auto member = run.party.find(id); member != run.party.end())
                    bringToBattle(member->second, unit, world, start);
            world.restore(start);
        }
        std::uint64_t left = 0;
        std::uint64_t whole = 0;
        for (const auto& [id, unit] : m_members) {
            run.arrival.fallen += world.isKnockedOut(unit) ? 1U : 0U;
            left += static_cast<std::uint64_t>(world.healthLeft(unit));
            whole += static_cast<std::uint64_t>(world.healthOf(unit));
        }
        run.arrival.health = whole > 0 ? left * Aftermath::wholeHealth / whole : Aftermath::wholeHealth;
    }

    void leave(const World& end, Run& run) const
    {
        run.isWon = end.state().outcome.value().winner == end.scenario().party();
        if (!run.isWon || !m_carry.isAnything())
            return;
        for (const auto& [id, unit] : m_members)
            takeFromBattle(run.party[id], unit, end, run.freshStocks, m_carry);
        for (auto& [id, member] : run.party)
            takeRest(member, m_rest);
    }

    Carry m_carry;
    Rest m_rest;
    std::uint64_t m_firstRun;
    std::vector<std::pair<std::string, UnitId>> m_members;
    std::vector<Run> m_runs;
};

} // namespace

bool Itinerary::isPlayable() const
{
    return !legs.empty() && std::ranges::all_of(legs, [](const Leg& leg) { return leg.scenario != nullptr; });
}

Diagnostics Itinerary::problems() const
{
    Diagnostics all;
    for (const Leg& leg : legs)
        for (const Diagnostic& problem : leg.problems)
            if (std::ranges::count(all, problem) == 0)
                all.push_back(problem);
    return all;
}

std::optional<AiProfile> Itinerary::player() const
{
    const auto players =
        collected(legs, [](const Leg& leg) { return leg.scenario ? leg.scenario->player() : std::nullopt; });
    return !players.empty() && std::ranges::count(players, players.front()) == std::ssize(players) ? players.front()
                                                                                                   : std::nullopt;
}

CampaignCount::CampaignCount(const Itinerary& itinerary, Study study)
    : m_itinerary(itinerary)
    , m_study(std::move(study))
    , m_curve{m_study.player}
{
}

Result<void> CampaignCount::playMore(std::uint64_t runs, const std::stop_token& stop)
{
    m_study.stop = stop;
    // Keeps the memory that the parties take the same for any number of runs.
    constexpr std::uint64_t partiesAtATime = 2048;
    Result<void> played = m_curve.stages.empty() ? getReady() : Result<void>();
    for (std::uint64_t done = 0; played && done < runs; done += partiesAtATime)
        played = playThrough(std::min(partiesAtATime, runs - done));
    return played;
}

Result<void> CampaignCount::getReady()
{
    for (const Leg& leg : m_itinerary.legs) {
        const Result<ScenarioPtr> ready = m_study.ready(leg.scenario);
        if (!ready)
            return tl::make_unexpected(ready.error());
        const Tally none = emptyTally(**ready, false, m_study.agents);
        m_curve.stages.push_back({*ready, seedOfStage(m_study.seed, m_curve.stages.size()), none, {}, none});
    }
    return {};
}

Result<void> CampaignCount::playThrough(std::uint64_t runs)
{
    std::vector<PartyState> parties(runs);
    for (std::size_t stage = 0; stage < m_curve.stages.size(); ++stage) {
        StageFigures& figures = m_curve.stages[stage];
        const std::uint64_t reached = parties.size();
        Crossing crossing(m_itinerary, stage, std::move(parties), figures.tally.runs);
        const Relay relay = crossing.relay();
        Result<void> played = playBatch(stage, reached, &relay, figures.tally);
        if (stage == 0)
            figures.fresh = figures.tally;
        else if (played)
            played = playBatch(stage, runs, nullptr, figures.fresh);
        if (!played)
            return played;
        parties = crossing.finish(figures.arrivals);
        // The battles that lost runs never fight are part of what was expected.
        if (m_study.progress != nullptr)
            m_study.progress->done += runs - reached;
    }
    m_curve.runs += runs;
    return {};
}

Result<void> CampaignCount::playBatch(std::size_t stage, std::uint64_t runs, const Relay* relay, Tally& tally) const
{
    BatchOptions options = m_study.options();
    options.seed = m_curve.stages[stage].seed;
    options.firstRun = tally.runs;
    options.runs = runs;
    options.relay = relay;
    if (runs > 0)
        tally.add(runBatch(*m_curve.stages[stage].scenario, options, m_study.stop));
    if (m_study.stop.stop_requested())
        return failure("it was cancelled");
    if (!tally.fault)
        return {};
    Diagnostic fault = tally.fault->second;
    fault.file = m_itinerary.legs[stage].path;
    fault.message += fmt::format(" (at stage {} of the campaign)", stage + 1);
    return tl::make_unexpected(fault);
}

Result<Curve> measureCampaign(const Itinerary& itinerary, const Study& study)
{
    study.expect(2 * itinerary.legs.size() - 1);
    CampaignCount count(itinerary, study);
    return count.playMore(study.runs, study.stop).map([&] { return count.curve(); });
}

} // namespace sandtable
