#include "core/lab/studies/plan_study.h"

namespace sandtable {

Result<PlanStudy> studyPlan(const Scenario& scenario, const Study& study)
{
    study.expect(2);
    PlanStudy found;
    // By level, and then by run.
    std::vector<std::vector<bool>> wins;
    Study rung = study;
    for (const AiProfile player : {AiProfile::Tactician, AiProfile::Practised}) {
        rung.player = player;
        wins.emplace_back();
        const Result<Tally> tally = rung.ready(scenario).and_then([&](const ScenarioPtr& played) {
            found.played = played;
            return measure(*played, rung, Depth::Outcomes, [&](std::span<const RunResult> runs) {
                for (const RunResult& run : runs)
                    wins.back().push_back(run.outcome.winner == scenario.party());
            });
        });
        if (!tally)
            return tl::make_unexpected(tally.error());
        found.levels.push_back({player, *tally});
    }
    found.keyParts = keyPartsOf(*found.played, study.labour());
    if (study.labour().stop.stop_requested())
        return failure("it was cancelled");
    const auto meritOf = [&](std::uint64_t run) {
        return std::pair<bool, bool>(wins[1][run], wins[1][run] && !wins[0][run]);
    };
    for (std::uint64_t run = 1; run < wins[1].size(); ++run)
        if (meritOf(run) > meritOf(found.runToWatch))
            found.runToWatch = run;
    found.isWonByTactician = wins[0].at(found.runToWatch);
    found.isWonByThePlan = wins[1].at(found.runToWatch);
    return found;
}

} // namespace sandtable
