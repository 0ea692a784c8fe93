#include "core/lab/practice/crew.h"

#include "core/base/threads.h"

namespace sandtable {

Crew::Crew(const Scenario& scenario, Labour labour)
    : m_labour(std::move(labour))
{
    // A round of practice is a few hundred battles, too few to share among more.
    constexpr std::size_t mostThreads = 32;
    while (m_playouts.size() < std::min(threadsFor(m_labour.threads), mostThreads))
        m_playouts.push_back(std::make_unique<Playout>(scenario));
}

std::vector<Reckoning> Crew::play(std::size_t count, const Job& job)
{
    std::vector<Reckoning> results(count);
    std::atomic<std::size_t> claimed = 0;
    onThreads(std::min(count, m_playouts.size()), [&](std::size_t thread) {
        for (std::size_t index = claimed++; index < count && !isStopped(); index = claimed++)
            results[index] = job(*m_playouts[thread], index);
    });
    for (const Reckoning& result : results)
        m_effort += result.effort;
    return results;
}

} // namespace sandtable
