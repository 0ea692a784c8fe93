#include "widgets/document/odds.h"

#include <QElapsedTimer>
#include <QThread>

namespace sandtable {
namespace {

// Rounds grow until they take about this long: quick encounters are not drowned in updates, slow ones still report.
constexpr qint64 roundMs = 150;

} // namespace

void Odds::measure(ScenarioPtr scenario, std::uint64_t seed)
{
    m_job.cancel();
    m_isStale = true;
    m_isRunning = scenario != nullptr;
    emit changed();
    if (!scenario)
        return;
    m_job.start([this, scenario = std::move(scenario), seed](const std::stop_token& stop, const auto& post) {
        // One core stays free for the window.
        const auto threads = static_cast<unsigned>(std::max(1, QThread::idealThreadCount() - 1));
        Tally total;
        QElapsedTimer sinceReport;
        sinceReport.start();
        for (std::uint64_t round = threads; total.runs < fullRuns && !stop.stop_requested();) {
            QElapsedTimer timer;
            timer.start();
            const BatchOptions options{.seed = seed,
                                       .firstRun = total.runs,
                                       .runs = std::min(round, fullRuns - total.runs),
                                       .threads = threads};
            total.add(runBatch(*scenario, options, stop));
            if (timer.elapsed() < roundMs / 2)
                round *= 2;
            if (total.runs < fullRuns && sinceReport.elapsed() < roundMs)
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

void Odds::clear()
{
    m_figures.reset();
    measure(nullptr, 0);
}

} // namespace sandtable
