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

using StandingSink = std::function<void(const Standing&)>;

// Shows the total now and then, and ends early on a fault or a stop.
Tally countFor(Due due, const Scenario& scenario, const std::stop_token& stop,
               const std::function<void(const Tally&)>& show = {})
{
    constexpr std::uint64_t mostAtOnce = 50;
    QElapsedTimer timer;
    timer.start();
    Batches batches(scenario);
    Tally total;
    for (qint64 shownAt = 0; !stop.stop_requested() && !total.fault && !isEnough(due, total.runs, timer.elapsed());) {
        if (show && timer.elapsed() - shownAt >= reportMs) {
            shownAt = timer.elapsed();
            show(total);
        }
        const std::uint64_t runs =
            std::min(std::clamp<std::uint64_t>(total.runs, 1, mostAtOnce), ProjectOdds::fullRuns - total.runs);
        total.add(batches.run({.firstRun = total.runs, .runs = runs, .threads = 1}, stop));
    }
    return total;
}

// Empty for the file's own.
std::optional<AiProfile> playerToCount(const Criterion& criterion, const Scenario& scenario)
{
    return criterion.player == scenario.player() ? std::nullopt : criterion.player;
}

bool takesTooLong(const Criterion& criterion, const ScenarioPtr& scenario)
{
    return isSlow(*withPlayer(scenario, criterion.player));
}

// Also says whether any line is still due a count.
void ruleOnBrief(Standing& standing, const ScenarioPtr& scenario)
{
    standing.due = Due::Nothing;
    standing.brief = {{}, scenario->isRealTime()};
    for (const Criterion& criterion : criteriaOf(scenario->spec().expected)) {
        const auto count = standing.counts.find(playerToCount(criterion, *scenario));
        const bool isQuick = !takesTooLong(criterion, scenario);
        const bool isCounted = count != standing.counts.end();
        standing.brief.rulings.push_back(isQuick && isCounted ? rulingOn(criterion, *scenario, count->second)
                                                              : Ruling{criterion});
        if (isQuick && !isCounted)
            standing.due = Due::Brief;
    }
}

Standing faulty(Diagnostics problems, const Tally& tally)
{
    problems.push_back(tally.fault.value().second);
    return {Due::Nothing, problems};
}

void countOdds(const CheckedEncounter& checked, Standing standing, const std::stop_token& stop,
               const StandingSink& report)
{
    const Result<ScenarioPtr> ready = Coach().ready(*checked.scenario, {}, {1, stop});
    if (!ready)
        return;
    const auto note = [&](const Tally& tally) {
        if (tally.runs < std::max(fewestShownRuns, standing.runs))
            return;
        standing.wins = tally.winRate(checked.scenario->party());
        standing.runs = tally.runs;
    };
    const Tally total =
        countFor(standing.due, *withoutThinkingAhead(*ready, checked.dialogues), stop, [&](const Tally& soFar) {
            note(soFar);
            report(standing);
        });
    if (stop.stop_requested())
        return;
    note(total);
    const bool isAGlance = standing.due == Due::Glance;
    if (!isAGlance)
        standing.counts[std::nullopt] = total;
    ruleOnBrief(standing, checked.scenario);
    standing.due = isAGlance ? Due::Count : standing.due;
    report(total.fault ? faulty(standing.problems, total) : standing);
}

void countBrief(const ScenarioPtr& scenario, Standing standing, const std::stop_token& stop, const StandingSink& report)
{
    for (const Criterion& criterion : criteriaOf(scenario->spec().expected)) {
        const std::optional<AiProfile> player = playerToCount(criterion, *scenario);
        if (standing.counts.contains(player) || takesTooLong(criterion, scenario))
            continue;
        ruleOnBrief(standing, scenario);
        report(standing);
        const Result<ScenarioPtr> ready = Coach().ready(*scenario, player, {1, stop});
        const Tally tally = ready ? countFor(Due::Brief, **ready, stop) : Tally{};
        if (stop.stop_requested())
            return;
        if (tally.fault) {
            report(faulty(standing.problems, tally));
            return;
        }
        standing.counts[player] = tally;
    }
    ruleOnBrief(standing, scenario);
    report(standing);
}

// Its last report is of a later `due`.
void doWhatIsDue(const Encounter& encounter, const QString& path, Standing standing, const std::stop_token& stop,
                 const StandingSink& report)
{
    const CheckedEncounter checked = checkWithStories(encounter, path, stop);
    if (standing.due == Due::Glance)
        standing = {};
    standing.problems = checked.problems;
    if (!checked.scenario)
        report({Due::Nothing, checked.problems});
    else if (standing.due == Due::Brief)
        countBrief(checked.scenario, std::move(standing), stop, report);
    else if (needsPractice(*checked.scenario) && standing.due != Due::Practice)
        report({Due::Practice, checked.problems});
    else
        countOdds(checked, std::move(standing), stop, report);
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
        const std::shared_ptr<const Encounter> before = std::exchange(entry.encounter, file.encounter);
        if (before == file.encounter)
            continue;
        // One that has come again unchanged may tell a story that has changed.
        const bool keepsCounts = entry.standing.due >= Due::Brief && entry.standing.wins && *before != *file.encounter
            && withoutNotes(*before) == withoutNotes(*file.encounter);
        entry.standing.due = keepsCounts ? Due::Brief : Due::Glance;
        entry.standing.isStale = !keepsCounts;
        entry.standing.brief = {};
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
            doWhatIsDue(*entry.encounter, path, entry.standing, stop, [&](const Standing& standing) {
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
