#pragma once

#include "core/base/threads.h"
#include "core/lab/practice/labour.h"
#include "core/play/playout.h"

namespace sandtable {

/// Shares playouts out among threads.
class Crew {
public:
    using Job = std::function<Reckoning(Playout&, std::size_t)>;

    /// The scenario must outlive it.
    Crew(const Scenario& scenario, Labour labour);
    /// The same for several, of which each job plays one.
    Crew(std::vector<const Scenario*> scenarios, Labour labour);

    /// The results of jobs 0 to `count` - 1, in order. Once it has been stopped, they mean nothing.
    std::vector<Reckoning> play(std::size_t count, const Job& job,
                                const std::function<std::size_t(std::size_t)>& scenarioOf = {});
    bool isStopped() const { return m_labour.stop.stop_requested(); }
    /// Of all the playouts so far.
    std::int64_t effort() const { return m_effort; }

private:
    Labour m_labour;
    std::vector<const Scenario*> m_scenarios;
    Team m_team;
    /// By thread, and then by scenario. Each is made on its own thread, when that first needs it.
    std::vector<std::unique_ptr<Playout>> m_playouts;
    std::int64_t m_effort = 0;
};

} // namespace sandtable
