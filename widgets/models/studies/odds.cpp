#include "widgets/models/studies/odds.h"

#include <QElapsedTimer>
#include <QThread>

namespace sandtable {
namespace {

// Rounds grow until they take about this long: quick encounters are not drowned in updates, slow ones still report.
constexpr qint64 roundMs = 150;
// Enough for a first answer, within about 3 points, which is reported as soon as it is in.
constexpr std::uint64_t firstRuns = 1000;

} // namespace

void Odds::measure(ScenarioPtr scenario, std::uint64_t seed, std::optional<State> start)
{
    m_job.cancel();
    m_isStale = true;
    m_isRunning = scenario != nullptr;
    m_fault.reset();
    emit changed();
    if (!scenario)
        return;
    m_job.start([this, scenario = std::move(scenario), seed, start = std::move(start)](const std::stop_token& stop,
                                                                                       const auto& post) {
        const auto cores = static_cast<unsigned>(std::max(1, QThread::idealThreadCount()));
        Tally total;
        QElapsedTimer sinceReport;
        sinceReport.start();
        const QElapsedTimer sinceStart = sinceReport;
        for (std::uint64_t round = cores; total.runs < fullRuns && !stop.stop_requested();) {
            QElapsedTimer timer;
            timer.start();
            const std::uint64_t goal = total.runs < firstRuns ? firstRuns : fullRuns;
            // One core stays free for the window, except while a quick first answer is on its way.
            const unsigned threads =
                goal == firstRuns && sinceStart.elapsed() < 2 * roundMs ? cores : std::max(1U, cores - 1);
            const BatchOptions options{.seed = seed,
                                       .firstRun = total.runs,
                                       .runs = std::min(round, goal - total.runs),
                                       .threads = threads,
                                       .start = start ? &*start : nullptr};
            total.add(runBatch(*scenario, options, stop));
            if (total.fault) {
                post([this, fault = total.fault->second] {
                    m_fault = fault;
                    m_figures.reset();
                    m_isRunning = false;
                    emit changed();
                });
                return;
            }
            if (timer.elapsed() < roundMs / 2)
                round *= 2;
            if (total.runs < goal && sinceReport.elapsed() < roundMs)
                continue;
            sinceReport.restart();
            post([this, figures = Figures{scenario, total}] {
                m_figures = figures;
                m_isStale = false;
                m_isRunning = figures.tally.runs < fullRuns;
                emit changed();
            });
        }
    });
}

void Odds::noteEdit(bool continuesStep)
{
    if (!continuesStep && m_figures && !m_isStale)
        m_rateBeforeEdit = m_figures->partyWins().rate;
    m_job.cancel();
    m_isStale = true;
    m_isRunning = true;
    emit changed();
}

std::optional<double> Odds::changeByEdit() const
{
    if (!m_figures || m_isStale || !m_rateBeforeEdit)
        return std::nullopt;
    return m_figures->partyWins().rate - *m_rateBeforeEdit;
}

void Odds::clear()
{
    forgetEdit();
    m_figures.reset();
    measure(nullptr, 0);
}

} // namespace sandtable
