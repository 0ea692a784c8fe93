#include "core/lab/practice/crew.h"

#include <future>
#include <thread>

namespace sandtable {

Crew::Crew(const Scenario& scenario, Labour labour)
    : m_labour(std::move(labour))
{
    // A round of practice is a few hundred battles, too few to share among more.
    constexpr unsigned mostThreads = 32;
    const unsigned threads = m_labour.threads > 0 ? m_labour.threads : std::thread::hardware_concurrency();
    while (m_playouts.size() < std::clamp(threads, 1U, mostThreads))
        m_playouts.push_back(std::make_unique<Playout>(scenario));
}

std::vector<Reckoning> Crew::play(std::size_t count, const Job& job)
{
    std::vector<Reckoning> results(count);
    std::atomic<std::size_t> claimed = 0;
    const auto work = [&](Playout& playout) {
        for (std::size_t index = claimed++; index < count && !isStopped(); index = claimed++)
            results[index] = job(playout, index);
    };
    std::vector<std::future<void>> others;
    for (std::size_t thread = 1; thread < std::min(count, m_playouts.size()); ++thread)
        others.push_back(std::async(std::launch::async, work, std::ref(*m_playouts[thread])));
    work(*m_playouts.front());
    for (std::future<void>& other : others)
        other.get();
    for (const Reckoning& result : results)
        m_effort += result.effort;
    return results;
}

} // namespace sandtable
