#pragma once

#include "core/lab/batches/batch.h"
#include "widgets/models/support/background_job.h"
#include "widgets/models/support/effort.h"

#include <QObject>

namespace sandtable {

/// A batch played in the background, whose figures sharpen as it goes. It can be held, and then go on.
class Odds : public QObject {
    Q_OBJECT

public:
    static constexpr std::uint64_t fullRuns = 10'000;
    /// Enough for a first answer, within about 3 points, which is reported as soon as it is in.
    static constexpr std::uint64_t firstRuns = 1000;
    /// The most that are played of slow battles.
    static constexpr std::uint64_t slowRuns = 100;

    /// Makes the scenario ready, off the window's thread. It fails only if it is stopped.
    using Source = std::function<Result<ScenarioPtr>(const Labour&)>;

    struct Figures {
        ScenarioPtr scenario;
        Tally tally;
        /// The time spent on the battles.
        qint64 ms = 0;

        Rate partyWins() const { return tally.winRate(scenario->party()); }
    };

    /// Sets what to count, from the start or from a moment of a battle. The figures so far become stale.
    void aim(Source source, std::uint64_t seed, std::optional<State> start = {});
    /// Goes on until that many battles are in. An urgent count may take every core for a moment.
    void countTo(std::uint64_t goal, bool isUrgent = false);
    void hold();
    /// Makes the figures stale, and leaves nothing to count.
    void outdate() { aim({}, 0); }
    /// Forgets the figures too.
    void clear();
    /// Why the last count was given up: a formula gave no number in one of its battles.
    const std::optional<Diagnostic>& fault() const { return m_fault; }

    /// Null before the first battles are in.
    const Figures* figures() const { return m_figures ? &*m_figures : nullptr; }
    /// Null also while they are stale.
    const Figures* freshFigures() const { return m_isStale ? nullptr : figures(); }
    /// Whether the figures are of an earlier encounter or seed.
    bool isStale() const { return m_isStale; }
    bool isRunning() const { return m_goal > 0; }
    /// Whether counting to that goal would add anything.
    bool lacks(std::uint64_t goal) const;
    /// Whether it is running, but the source has yet to give the scenario.
    bool isPreparing() const { return isRunning() && !m_scenario; }
    /// Of the source's work, from 0 to 1.
    double preparation() const { return shareDone(m_progress.get()); }

signals:
    void changed();

private:
    struct Task;

    void count(Task task, const std::stop_token& stop, const BackgroundJob::Post& post);

    Source m_source;
    std::uint64_t m_seed = 1;
    std::optional<State> m_start;
    /// What the source gave.
    ScenarioPtr m_scenario;
    std::shared_ptr<Progress> m_progress;
    /// 0 while it is not running.
    std::uint64_t m_goal = 0;
    std::optional<Figures> m_figures;
    std::optional<Diagnostic> m_fault;
    bool m_isStale = false;
    BackgroundJob m_job;
};

} // namespace sandtable
