#include "app/cli/run.h"
#include "app/cli/studies.h"
#include "core/files/battles/replay_file.h"
#include "core/files/studies/balance_output.h"
#include "core/files/text/text_file.h"
#include "core/lab/findings/practice_findings.h"
#include "core/model/limits.h"
#include "core/story/ink.h"

#include <iostream>

namespace sandtable::cli {
namespace {

ExitStatus printReview(const Arguments& arguments, const Timeline& timeline)
{
    const Result<Review> found = conduct({.threads = static_cast<unsigned>(arguments.threads)},
                                         [&](const Study& study) { return review(timeline, study.labour()); });
    if (!found)
        return refuse({found.error()}, arguments.file);
    std::cout << (arguments.json ? toJson(timeline, *found) : toText(findingsOf(timeline, *found)));
    return ExitStatus::Done;
}

ExitStatus reviewReplay(const Arguments& arguments)
{
    if (arguments.isSeedGiven || arguments.isRunGiven || arguments.player || !arguments.script.empty()
        || !arguments.overrides.empty() || !arguments.variant.empty())
        return refuse({errorAt({},
                               "a replay is one battle already; --seed, --run, --script, --variant, --player and --set "
                               "are for an encounter")},
                      arguments.file);
    Diagnostics diagnostics;
    const std::optional<Replay> replay = loadReplay(arguments.file, diagnostics, makeInkNarrator);
    complain(diagnostics);
    return replay ? printReview(arguments, replay->timeline) : ExitStatus::BadInput;
}

} // namespace

ExitStatus reviewCommand(const Arguments& arguments)
{
    if (isReplay(readTextFile(arguments.file, limits::replayBytes).value_or("")))
        return reviewReplay(arguments);
    const ScenarioPtr scenario = openEncounter(arguments);
    const std::optional<Played> played = scenario ? playOne(arguments, scenario) : std::nullopt;
    if (!played || played->isFaulty || played->status == Reply::Status::Refused)
        return ExitStatus::BadInput;
    const ExitStatus status = printReview(arguments, played->timeline);
    return status == ExitStatus::Done && played->status != Reply::Status::Done ? ExitStatus::CheckFailed : status;
}

} // namespace sandtable::cli
