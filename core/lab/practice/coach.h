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
    /// Two that are ready, and are to be compared.
    using Pair = std::array<ScenarioPtr, 2>;

    /// With the party played by `player`, or as the file says, and after any practice that its players need. The result
    /// has the same `source`. It fails only if it is stopped.
    Result<ScenarioPtr> ready(const Scenario& scenario, std::optional<AiProfile> player, const Labour& labour = {});
    /// For a small change to an encounter that is ready: a short practice, which starts from that one's plan. If the
    /// odds then differ much, it has a whole practice of its own too, and takes the better plan.
    Result<ScenarioPtr> readyLike(const Scenario& scenario, const Scenario& ready, const Labour& labour = {});
    /// Both practise further and learn from each other, always equally, until their odds agree or the gap has outlasted
    /// a few fresh starts. So a gap comes of the encounters, and not of what practice happened to find.
    static Result<Pair> evenOut(Pair pair, const Labour& labour = {});

private:
    struct Lesson;

    std::shared_ptr<Lesson> lessonFor(const Scenario& scenario);

    std::mutex m_mutex;
    /// Newest first.
    std::deque<std::shared_ptr<Lesson>> m_lessons;
};

} // namespace sandtable
