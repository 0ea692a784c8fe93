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
Study studyOf(const Arguments& arguments, std::uint64_t usualRuns);

/// Gives `work` the study that the arguments describe, and returns its result.
template <typename Work>
auto conduct(const Arguments& arguments, std::uint64_t usualRuns, Work work)
{
    Progress progress;
    Study study = studyOf(arguments, usualRuns);
    study.progress = &progress;
    auto result = std::async(std::launch::async, [&] { return work(std::as_const(study)); });
    waitShowing(progress,
                [&](std::chrono::seconds time) { return result.wait_for(time) == std::future_status::ready; });
    return result.get();
}

/// The dials that `--vary` names. Empty after a complaint.
std::optional<std::vector<Dial>> dialsOf(const Arguments& arguments, const Scenario& scenario);
/// False after a complaint.
bool save(const std::string& path, std::string_view text);
/// Prints a batch or a sweep, and writes a sweep's CSV.
ExitStatus present(const Arguments& arguments, const Measured& measured);

} // namespace sandtable::cli
