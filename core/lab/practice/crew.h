#pragma once

#include "core/lab/practice/labour.h"
#include "core/play/playout.h"

namespace sandtable {

/// Shares playouts out among threads.
class Crew {
public:
    using Job = std::function<Reckoning(Playout&, std::size_t)>;

    /// The scenario must outlive it.
    Crew(const Scenario& scenario, Labour labour);

    /// The results of jobs 0 to `count` - 1, in order. Once it has been stopped, they mean nothing.
    std::vector<Reckoning> play(std::size_t count, const Job& job);
    bool isStopped() const { return m_labour.stop.stop_requested(); }
    /// Of all the playouts so far.
    std::int64_t effort() const { return m_effort; }

private:
    Labour m_labour;
    std::vector<std::unique_ptr<Playout>> m_playouts;
    std::int64_t m_effort = 0;
};

} // namespace sandtable
