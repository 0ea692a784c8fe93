#include "core/lab/studies/expectations.h"

namespace sandtable {
namespace {

tl::unexpected<Diagnostic> blamed(const Mission& mission, Diagnostic error)
{
    error.file = mission.name;
    return tl::make_unexpected(std::move(error));
}

} // namespace

Result<std::vector<Checked>> checkMissions(std::span<const Mission> missions, const Study& study)
{
    study.expect(missions.size());
    std::vector<Checked> all;
    for (const Mission& mission : missions) {
        const Result<Tally> tally = measure(*mission.scenario, study);
        if (!tally)
            return blamed(mission, tally.error());
        const Result<Assessment> brief = assess(*mission.scenario, study, &*tally);
        if (!brief)
            return blamed(mission, brief.error());
        all.push_back({mission, *tally, *brief});
    }
    return all;
}

Result<std::vector<Impact>> impactOf(const Rulebook& rulebook, std::span<const Mission> missions, const Study& study)
{
    study.expect(2 * missions.size());
    std::vector<Impact> all;
    for (const Mission& mission : missions) {
        Encounter changed = mission.scenario->source();
        changed.rulebook = rulebook;
        const Result<ScenarioPtr> after = recompiled(*mission.scenario, std::move(changed));
        if (!after) {
            all.push_back({mission.name, std::nullopt, {toText(after.error())}});
            continue;
        }
        const Result<Comparison> comparison = compare(*mission.scenario, **after, study);
        if (!comparison)
            return blamed(mission, comparison.error());
        const Result<Assessment> brief = assess(**after, study, &comparison->tally);
        if (!brief)
            return blamed(mission, brief.error());
        all.push_back({mission.name, *comparison, missesIn(*brief)});
    }
    return all;
}

} // namespace sandtable
