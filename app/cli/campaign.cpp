#include "app/cli/players.h"
#include "app/cli/studies.h"
#include "core/base/lists.h"
#include "core/files/campaigns/campaign_opening.h"
#include "core/files/campaigns/campaign_output.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/campaign_findings.h"
#include "core/story/ink.h"

#include <iostream>

namespace sandtable::cli {
namespace {

// The first is the headline. It is one of the ladder's too, unless the files give the party to somebody else.
Result<std::vector<Curve>> measureCurves(const Itinerary& itinerary, Study study, bool withPractice)
{
    std::vector<std::optional<AiProfile>> players{study.player};
    if (!study.player && study.agents.empty()) {
        players.front() = itinerary.player();
        std::ranges::copy_if(usualPlayers, std::back_inserter(players), [&](AiProfile player) {
            return player != itinerary.player() && (withPractice || !followsAPlan(player));
        });
    }
    std::vector<Curve> curves;
    for (const std::optional<AiProfile> player : players) {
        study.player = player;
        Result<Curve> curve = measureCampaign(itinerary, study);
        if (!curve)
            return tl::make_unexpected(curve.error());
        curves.push_back(std::move(*curve));
    }
    return curves;
}

void warnOfStalemates(const Itinerary& itinerary, const Curve& curve)
{
    for (std::size_t stage = 0; stage < curve.stages.size(); ++stage) {
        const StageFigures& figures = curve.stages[stage];
        if (const std::string warning = figures.odds() ? stalemateWarning(*figures.scenario, figures.tally) : "";
            !warning.empty())
            complain({{Severity::Warning, itinerary.legs[stage].path, {}, 0, 0, warning}});
    }
}

} // namespace

ExitStatus campaignCommand(const Arguments& arguments)
{
    Diagnostics found;
    const std::optional<ProjectCampaign> project = loadCampaign(arguments.file, found);
    complain(found);
    if (!project)
        return ExitStatus::BadInput;
    if (project->campaign.stages.empty())
        return refuse({errorAt("encounters", "the campaign has none; list their files in order")}, project->path);
    StoryShelf shelf(makeInkNarrator);
    const Itinerary itinerary = openCampaign(*project, shelf);
    complain(itinerary.problems());
    if (!itinerary.isPlayable())
        return ExitStatus::BadInput;
    const std::vector<ScenarioPtr> scenarios = collected(itinerary.legs, &Leg::scenario);
    if (const Diagnostics errors = checkAgents(arguments, scenarios); !errors.empty())
        return refuse(errors, arguments.file);

    // Practice costs the same however few the runs, which a script should not pay for unasked.
    Result<std::vector<Curve>> curves = conduct(studyOf(arguments, scenarios, defaultRuns), [&](const Study& study) {
        return measureCurves(itinerary, study, !arguments.json);
    });
    if (!curves)
        return refuse({curves.error()}, arguments.file);
    const Curve headline = curves->front();
    warnOfStalemates(itinerary, headline);
    std::erase_if(*curves, [](const Curve& curve) { return !curve.player; });
    std::ranges::sort(*curves, {}, [](const Curve& curve) { return std::ranges::find(ladder, curve.player); });
    std::cout << (arguments.json ? toJson(itinerary, headline, *curves)
                                 : toText(findingsOf(itinerary, headline, *curves)));
    return ExitStatus::Done;
}

} // namespace sandtable::cli
