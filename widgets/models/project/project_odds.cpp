#include "widgets/models/project/project_odds.h"

#include "core/lab/batches/batch.h"
#include "widgets/models/document/checked_encounter.h"
#include "widgets/models/playback/party_player.h"

#include <QElapsedTimer>

namespace sandtable {
namespace {

using Due = ProjectOdds::Due;
using Standing = ProjectOdds::Standing;

constexpr qint64 glanceMs = 40;
constexpr qint64 longestCountMs = 3000;
constexpr qint64 reportMs = 300;
// Fewer would show a figure that says next to nothing.
constexpr std::uint64_t fewestShownRuns = 20;

bool isEnough(Due due, std::uint64_t runs, qint64 ms)
{
    if (due == Due::Glance)
        return ms >= glanceMs || runs >= ProjectOdds::fewestRuns;
    return runs >= ProjectOdds::fullRuns || (runs >= ProjectOdds::fewestRuns && ms >= longestCountMs);
}

void countOdds(const Scenario& scenario, Standing standing, const std::stop_token& stop,
               const std::function<void(const Standing&)>& report)
{
    constexpr std::uint64_t mostAtOnce = 50;
    QElapsedTimer timer;
    timer.start();
    Tally total;
    for (qint64 reportedAt = 0; !stop.stop_requested();) {
        const std::uint64_t runs =
            std::min(std::clamp<std::uint64_t>(total.runs, 1, mostAtOnce), ProjectOdds::fullRuns - total.runs);
        total.add(runBatch(scenario, {.firstRun = total.runs, .runs = runs, .threads = 1}, stop));
        if (total.fault) {
            standing.problems.push_back(total.fault->second);
            report({Due::Nothing, standing.problems});
            return;
        }
        if (total.runs >= std::max(fewestShownRuns, standing.runs)) {
            standing.wins = total.winRate(scenario.party());
            standing.runs = total.runs;
        }
        if (isEnough(standing.due, total.runs, timer.elapsed())) {
            standing.due = standing.due == Due::Glance ? Due::Count : Due::Nothing;
            report(standing);
            return;
        }
        if (timer.elapsed() - reportedAt >= reportMs) {
            reportedAt = timer.elapsed();
            report(standing);
        }
    }
}

// Its last report is of a later `due`.
void assess(const Encounter& encounter, const QString& path, Standing standing, const std::stop_token& stop,
            const std::function<void(const Standing&)>& report)
{
    const CheckedEncounter checked = checkWithStories(encounter, path, stop);
    if (standing.due == Due::Glance)
        standing = {};
    standing.problems = checked.problems;
    if (!checked.scenario || (needsPractice(*checked.scenario) && standing.due != Due::Practice)) {
        report({checked.scenario ? Due::Practice : Due::Nothing, checked.problems});
        return;
    }
    if (const Result<ScenarioPtr> ready = Coach().ready(*checked.scenario, {}, {1, stop}))
        countOdds(*withoutThinkingAhead(*ready, checked.dialogues), standing, stop, report);
}

} // namespace

ProjectOdds::ProjectOdds(const Project& project)
    : m_project(project)
{
    m_following.setSingleShot(true);
    connect(&m_following, &QTimer::timeout, this, &ProjectOdds::advance);
    connect(&project, &Project::listChanged, this, &ProjectOdds::follow);
    connect(&project, &Project::fileChanged, this, &ProjectOdds::follow);
    connect(&project, &Project::scanned, this, &ProjectOdds::retryFaulty);
}

const ProjectOdds::Standing& ProjectOdds::standingOf(const QString& path) const
{
    static const Standing none{Due::Nothing};
    const auto entry = m_entries.find(path);
    return entry != m_entries.end() ? entry->second.standing : none;
}

Diagnostics ProjectOdds::problemsOf(const ProjectFile& file) const
{
    Diagnostics problems = file.problems;
    append(problems, standingOf(file.path).problems);
    return problems;
}

int ProjectOdds::waitingFor(Due due) const
{
    return static_cast<int>(
        std::ranges::count_if(m_entries, [due](const auto& entry) { return entry.second.standing.due <= due; }));
}

void ProjectOdds::follow()
{
    std::erase_if(m_entries, [this](const auto& entry) {
        const ProjectFile* file = m_project.find(entry.first);
        return file == nullptr || file->kind != ProjectFile::Kind::Encounter;
    });
    bool isOvertaken = !m_entries.contains(m_running);
    for (const ProjectFile& file : m_project.files()) {
        if (file.kind != ProjectFile::Kind::Encounter)
            continue;
        Entry& entry = m_entries[file.path];
        if (std::exchange(entry.encounter, file.encounter) == file.encounter)
            continue;
        entry.standing.due = Due::Glance;
        entry.standing.isStale = true;
        isOvertaken = isOvertaken || file.path == m_running || m_runningFor != Due::Glance;
    }
    if (isOvertaken) {
        m_job.cancel();
        m_running.clear();
    }
    m_following.start();
}

// A story or a picture that was missing may have come.
void ProjectOdds::retryFaulty()
{
    for (auto& [path, entry] : m_entries)
        if (entry.standing.due == Due::Nothing && hasErrors(entry.standing.problems))
            entry.standing.due = Due::Glance;
    m_following.start();
}

void ProjectOdds::advance()
{
    const std::span<const ProjectFile> files = m_project.files();
    const auto next = std::ranges::min_element(files, {}, [this](const ProjectFile& file) {
        const Standing& standing = standingOf(file.path);
        return std::pair(standing.due, standing.due == Due::Count && standing.wins);
    });
    if (!m_running.isEmpty() || next == files.end() || standingOf(next->path).due == Due::Nothing)
        return;
    m_running = next->path;
    m_runningFor = standingOf(m_running).due;
    m_job.start(
        [this, path = m_running, entry = m_entries.at(m_running)](const std::stop_token& stop, const auto& post) {
            assess(*entry.encounter, path, entry.standing, stop, [&](const Standing& standing) {
                post([this, path, standing] {
                    m_entries.at(path).standing = standing;
                    if (standing.due != m_runningFor)
                        m_running.clear();
                    emit changed(path);
                    advance();
                });
            });
        });
}

} // namespace sandtable
