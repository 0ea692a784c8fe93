#pragma once

#include "core/lab/practice/labour.h"
#include "core/scenario/scenario.h"

#include <deque>
#include <mutex>

namespace sandtable {

/// Makes scenarios ready for their players, and remembers the last plans, so that none is practised twice. A plan
/// follows from the encounter alone, and not from any seed. Threads may share a coach.
class Coach {
public:
    /// An encounter that is ready, for others like it to start from.
    struct Example {
        ScenarioPtr ready;
        /// The party's, from 0 to 1.
        double oddsInTraining = 0;
    };

    /// With the party played by `player`, or as the file says, and after any practice that its players need. The result
    /// has the same `source`. It fails only if it is stopped.
    Result<ScenarioPtr> ready(const Scenario& scenario, std::optional<AiProfile> player, const Labour& labour = {});
    /// For a small change to an encounter that is ready: a short practice, which starts from that one's plan. If the
    /// odds then differ much, it has a whole practice of its own too, and takes the better plan.
    Result<ScenarioPtr> readyLike(const Scenario& scenario, const Example& like, const Labour& labour = {});

private:
    struct Lesson;

    std::shared_ptr<Lesson> lessonFor(const Scenario& scenario);

    std::mutex m_mutex;
    /// Newest first.
    std::deque<std::shared_ptr<Lesson>> m_lessons;
};

} // namespace sandtable
