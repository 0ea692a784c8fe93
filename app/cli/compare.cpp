#include "app/cli/players.h"
#include "app/cli/studies.h"
#include "core/base/lists.h"
#include "core/files/studies/balance_output.h"
#include "core/files/studies/mission_folder.h"
#include "core/lab/findings/study_findings.h"
#include "core/story/ink.h"

#include <iostream>

namespace sandtable::cli {

ExitStatus compareCommand(const Arguments& arguments)
{
    Arguments second = arguments;
    second.file = arguments.secondFile;
    second.overrides.insert(second.overrides.end(), arguments.secondOverrides.begin(), arguments.secondOverrides.end());
    const std::array<Mission, 2> missions{
        {{"A: " + arguments.file, openEncounter(arguments)}, {"B: " + second.file, openEncounter(second)}}};
    if (!missions[0].scenario || !missions[1].scenario)
        return ExitStatus::BadInput;
    const std::vector<ScenarioPtr> played = collected(missions, &Mission::scenario);
    const Result<Comparison> comparison = conduct(studyOf(arguments, played, defaultRuns), [&](const Study& study) {
        study.expect(2);
        return compare(*played[0], *played[1], study);
    });
    if (!comparison)
        return refuse({comparison.error()});
    const std::uint64_t run = arguments.isRunGiven ? arguments.run : comparison->firstChangedRun.value_or(0);
    std::optional<Divergence> divergence;
    try {
        divergence = findDivergence(comparison->played[0], comparison->played[1], {arguments.seed, run},
                                    agentsOf(arguments, played).value());
    } catch (const AgentFault& fault) {
        return refuseBattle(arguments, *played[0], fault.reason, run);
    }
    std::cout << (arguments.json ? toJson(*comparison, divergence, arguments.seed)
                                 : toText(findingsOf(*comparison, missions, run, divergence)));
    return ExitStatus::Done;
}

ExitStatus difficultyCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    const std::vector<AgentSeat> agents = agentsOf(arguments, std::span(&scenario, 1)).value();
    if (std::ranges::count(sidesOf(agents, *scenario), scenario->party()) > 0)
        return refuse(
            arguments, *scenario,
            errorAt("--agent", "difficulty gives the party to each player in turn; for an agent's odds, use batch"));
    // The party's own AI plays no rung, so it has no say in the runs.
    const Study ofRungs = studyOf(arguments, scenario->playedBy(AiProfile::Tactician));
    const auto levels = conduct(ofRungs, [&](const Study& study) { return measureDifficulty(*scenario, study); });
    if (!levels)
        return refuse(arguments, *scenario, levels.error());
    std::cout << (arguments.json ? toJson(*scenario, *levels, ofRungs)
                                 : toText(findingsOf(*scenario, *levels, arguments.measure)));
    return ExitStatus::Done;
}

ExitStatus sensitivityCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    const std::vector<std::string> paths =
        arguments.vary.empty() ? pathsWorthVarying(scenario->source()) : arguments.vary;
    const auto ranking = conduct(studyOf(arguments, scenario),
                                 [&](const Study& study) { return rankInfluences(*scenario, paths, study); });
    if (!ranking)
        return refuse(arguments, *scenario, ranking.error());
    std::cout << (arguments.json ? toJson(*ranking, studyOf(arguments, scenario))
                                 : toText(findingsOf(*scenario, *ranking)));
    return ExitStatus::Done;
}

ExitStatus impactCommand(const Arguments& arguments)
{
    Arguments saved = arguments;
    saved.overrides.clear();
    saved.player.reset();
    const ScenarioPtr before = openEncounter(saved);
    const ScenarioPtr after = before ? openEncounter(arguments) : nullptr;
    if (!after)
        return ExitStatus::BadInput;
    if (!before->source().rulebook || !after->source().rulebook
        || before->source().rulebook == after->source().rulebook)
        return refuse(
            arguments, *before,
            errorAt("--set", "it changes nothing in a rulebook; a shared rule's path begins with \"rulebook.\""));
    Diagnostics warnings;
    std::vector<Mission> missions =
        missionsSharingRulebook(before->source(), arguments.file, warnings, makeInkNarrator);
    missions.insert(missions.begin(), {arguments.file, before});
    const std::vector<ScenarioPtr> scenarios = collected(missions, &Mission::scenario);
    complain(warnings);
    if (const Diagnostics errors = checkAgents(arguments, scenarios); !errors.empty())
        return refuse(errors);
    const auto impacts = conduct(studyOf(arguments, scenarios, 2 * defaultRuns), [&](const Study& study) {
        return impactOf(*after->source().rulebook, missions, study);
    });
    if (!impacts)
        return refuse(arguments, *before, impacts.error());
    std::cout << (arguments.json ? toJson(*impacts, arguments.seed) : toText(findingsOf(*impacts)));
    return ExitStatus::Done;
}

} // namespace sandtable::cli
