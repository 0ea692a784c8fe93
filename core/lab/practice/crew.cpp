#include "core/lab/practice/crew.h"

#include "core/base/threads.h"

namespace sandtable {

namespace {

// A round of practice is a few hundred battles, too few to share among more.
constexpr std::size_t mostThreads = 32;

} // namespace

Crew::Crew(const Scenario& scenario, Labour labour)
    : Crew(std::vector{&scenario}, std::move(labour))
{
}

Crew::Crew(std::vector<const Scenario*> scenarios, Labour labour)
    : m_labour(std::move(labour))
    , m_scenarios(std::move(scenarios))
    , m_team(std::min(threadsFor(m_labour.threads), mostThreads))
    , m_playouts(m_team.size() * m_scenarios.size())
{
}

std::vector<Reckoning> Crew::play(std::size_t count, const Job& job,
                                  const std::function<std::size_t(std::size_t)>& scenarioOf)
{
    std::vector<Reckoning> results(count);
    std::atomic<std::size_t> claimed = 0;
    const auto work = [&](std::size_t thread) {
        for (std::size_t index = claimed++; index < count && !isStopped(); index = claimed++) {
            const std::size_t scenario = scenarioOf ? scenarioOf(index) : 0;
            std::unique_ptr<Playout>& playout = m_playouts[thread * m_scenarios.size() + scenario];
            if (!playout)
                playout = std::make_unique<Playout>(*m_scenarios[scenario]);
            results[index] = job(*playout, index);
        }
    };
    if (count > 1)
        m_team.run(work);
    else
        work(0);
    for (const Reckoning& result : results)
        m_effort += result.effort;
    return results;
}

} // namespace sandtable
