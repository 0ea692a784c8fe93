#pragma once

#include "app/cli/commands.h"
#include "core/files/studies/part_file.h"
#include "core/lab/studies/study.h"

#include <future>

namespace sandtable::cli {

inline constexpr std::uint64_t defaultRuns = 1000;

// What the commands that play many battles share.

/// With progress on standard error every few seconds.
void waitShowing(const Progress& progress, const std::function<bool(std::chrono::seconds)>& isDone);
/// Of encounters that have been opened. Unless the arguments give the runs, a study with an expert plays a tenth of the
/// usual.
Study studyOf(const Arguments& arguments, std::span<const ScenarioPtr> scenarios, std::uint64_t usualRuns);
Study studyOf(const Arguments& arguments, const ScenarioPtr& scenario, std::uint64_t usualRuns = defaultRuns);

/// Gives `work` the study, with its progress shown, and returns its result.
template <typename Work>
auto conduct(Study study, Work work)
{
    Progress progress;
    study.progress = &progress;
    auto result = std::async(std::launch::async, [&] { return work(std::as_const(study)); });
    waitShowing(progress,
                [&](std::chrono::seconds time) { return result.wait_for(time) == std::future_status::ready; });
    return result.get();
}

/// As the arguments say to play it, and after any practice.
ScenarioPtr readied(const Arguments& arguments, const ScenarioPtr& scenario);

/// The dials that `--vary` names. Empty after a complaint.
std::optional<std::vector<Dial>> dialsOf(const Arguments& arguments, const Scenario& scenario);
/// False after a complaint.
bool save(const std::string& path, std::string_view text);
/// Writes a shard's part, and its CSV if the arguments ask for one.
ExitStatus deliverPart(const Arguments& arguments, const std::string& part, const std::string& csv = {});
/// Prints a batch or a sweep, and writes a sweep's CSV.
ExitStatus present(const Arguments& arguments, const Measured& measured);

} // namespace sandtable::cli
