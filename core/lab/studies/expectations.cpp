#include "core/lab/studies/expectations.h"

#include "core/base/percent.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

tl::unexpected<Diagnostic> blamed(const Mission& mission, Diagnostic error)
{
    error.file = mission.name;
    return tl::make_unexpected(std::move(error));
}

// Each figure that is outside the encounter's expected ranges, in words.
std::vector<std::string> missesOf(const Scenario& scenario, const Tally& tally)
{
    const Expectations& expected = scenario.spec().expected;
    std::vector<std::string> misses;
    const auto check = [&](std::string_view what, double found, std::string_view unit, double least, double most) {
        // A rate of exactly 55% must not fail on a rounding of 55.00000000000001.
        constexpr double slack = 1e-9;
        if (found < least - slack || found > most + slack)
            misses.push_back(fmt::format("{} {}{}, {} the expected {}{}", what,
                                         unit == "%" ? percentFigure(found, 1) : fmt::format("{:.1f}", found), unit,
                                         found < least ? "below" : "above", found < least ? least : most, unit));
    };
    check("the party wins", 100 * tally.winRate(scenario.party()).rate, "%", expected.minWinPercent,
          expected.maxWinPercent);
    check("draws are", 100 * tally.drawRate().rate, "%", 0, expected.maxDrawPercent);
    if (const std::optional<double> length = meanLengthOf(scenario, tally))
        check("it lasts", *length, scenario.isRealTime() ? " s" : " turns", expected.minLength,
              expected.maxLength > 0 ? expected.maxLength : *length);
    else if (expected.minLength > 0 || expected.maxLength > 0)
        misses.emplace_back("no battle was decided, so it has no length");
    return misses;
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
        all.push_back({mission, *tally, missesOf(*mission.scenario, *tally)});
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
        all.push_back({mission.name, *comparison, missesOf(**after, comparison->tally)});
    }
    return all;
}

} // namespace sandtable
