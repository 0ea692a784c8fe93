#include "widgets/models/studies/odds.h"

#include "widgets/models/playback/party_player.h"

#include <QElapsedTimer>

namespace sandtable {
namespace {

// Rounds grow until they take about this long: quick encounters are not drowned in updates, slow ones still report.
constexpr qint64 roundMs = 150;

std::uint64_t goalWithin(const Scenario& scenario, std::uint64_t goal)
{
    return isSlow(scenario) ? std::min(goal, Odds::slowRuns) : goal;
}

} // namespace

struct Odds::Task {
    /// To go on from.
    Figures figures;
    std::uint64_t seed = 1;
    std::optional<State> start;
    std::uint64_t goal = 0;
    bool isUrgent = false;
};

void Odds::aim(Source source, std::uint64_t seed, std::optional<State> start)
{
    m_job.cancel();
    m_goal = 0;
    m_source = std::move(source);
    m_seed = seed;
    m_start = std::move(start);
    m_scenario.reset();
    m_progress.reset();
    m_isStale = true;
    m_fault.reset();
    emit changed();
}

bool Odds::lacks(std::uint64_t goal) const
{
    const Figures* fresh = freshFigures();
    return m_source && !m_fault && (fresh == nullptr || fresh->tally.runs < goalWithin(*fresh->scenario, goal));
}

void Odds::countTo(std::uint64_t goal, bool isUrgent)
{
    // Starting again would throw away the practice so far, and a count that ends early can be asked for more.
    if (goal == m_goal || isPreparing() || !lacks(goal))
        return;
    m_goal = goal;
    m_progress = std::make_shared<Progress>();
    const Task task{freshFigures() != nullptr ? *freshFigures() : Figures{m_scenario, {}}, m_seed, m_start, goal,
                    isUrgent};
    m_job.start([this, task, source = m_source, progress = m_progress](const std::stop_token& stop, const auto& post) {
        Task own = task;
        if (!own.figures.scenario) {
            const Result<ScenarioPtr> ready = source({spareThreads(), stop, progress.get()});
            if (!ready)
                return;
            own.figures.scenario = *ready;
            post([this, scenario = *ready] {
                m_scenario = scenario;
                emit changed();
            });
        }
        count(std::move(own), stop, post);
    });
    emit changed();
}

void Odds::count(Task task, const std::stop_token& stop, const BackgroundJob::Post& post)
{
    Figures& figures = task.figures;
    Tally& total = figures.tally;
    const std::uint64_t end = goalWithin(*figures.scenario, task.goal);
    const bool isUrgent = task.isUrgent && !isSlow(*figures.scenario);
    Batches batches(*figures.scenario);
    QElapsedTimer sinceReport;
    sinceReport.start();
    for (std::uint64_t round = 1; total.runs < end && !stop.stop_requested();) {
        QElapsedTimer timer;
        timer.start();
        const std::uint64_t goal = total.runs < firstRuns ? std::min(firstRuns, end) : end;
        const unsigned threads = isUrgent && total.runs < firstRuns && figures.ms < 2 * roundMs
            ? static_cast<unsigned>(QThread::idealThreadCount())
            : spareThreads();
        const BatchOptions options{.seed = task.seed,
                                   .firstRun = total.runs,
                                   .runs = std::min(round * threads, goal - total.runs),
                                   .threads = threads,
                                   .start = task.start ? &*task.start : nullptr};
        total.add(batches.run(options, stop));
        figures.ms += timer.elapsed();
        if (total.fault) {
            post([this, fault = total.fault->second] {
                m_fault = fault;
                m_figures.reset();
                m_goal = 0;
                emit changed();
            });
            return;
        }
        if (timer.elapsed() < roundMs / 2)
            round *= 2;
        if (total.runs < goal && sinceReport.elapsed() < roundMs)
            continue;
        sinceReport.restart();
        post([this, figures, end] {
            m_figures = figures;
            m_isStale = false;
            if (figures.tally.runs == end)
                m_goal = 0;
            emit changed();
        });
    }
}

void Odds::hold()
{
    m_job.cancel();
    if (std::exchange(m_goal, 0) > 0)
        emit changed();
}

void Odds::clear()
{
    m_figures.reset();
    outdate();
}

} // namespace sandtable
