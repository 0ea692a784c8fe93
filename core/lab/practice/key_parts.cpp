#include "core/lab/practice/key_parts.h"

#include "core/base/lists.h"
#include "core/lab/practice/tryouts.h"
#include "core/wording/role_text.h"

#include <fmt/format.h>

#include <numeric>

namespace sandtable {
namespace {

// Every theme is screened in a few battles, and the likeliest are measured in fresh ones.
constexpr std::size_t mostScreeningRuns = 60;
constexpr std::size_t leastScreeningRuns = 8;
constexpr std::size_t measured = 4;
constexpr std::size_t runsPerScreeningRun = 6;
constexpr std::size_t mostListed = 3;
constexpr double leastWorth = 0.03;

double oddsIn(std::span<const double> wins)
{
    return std::reduce(wins.begin(), wins.end()) / static_cast<double>(wins.size());
}

} // namespace

std::vector<KeyPart> keyPartsOf(const Scenario& played, const Labour& labour)
{
    const GamePlan plan(played.roles().begin(), played.roles().end());
    std::vector<Theme> themes = themesOf(plan, played, played.party());
    if (themes.empty())
        return {};
    const std::array known{std::make_shared<const Scenario>(played)};
    Tryouts tryouts(known, played.party(), plan, 0.3, labour);
    tryouts.useRealDice();
    const std::size_t screeningRuns =
        std::min(mostScreeningRuns, tryouts.battles() / (themes.size() + (1 + measured) * runsPerScreeningRun));
    if (screeningRuns < leastScreeningRuns) {
        tryouts.close();
        return {};
    }
    Contenders field;
    for (const Theme& theme : themes)
        tryouts.admit(field, theme.rest);
    tryouts.rank(field, screeningRuns);

    const std::size_t runs = screeningRuns * runsPerScreeningRun;
    const std::uint64_t firstRun = tryouts.freshRuns(runs);
    const auto winsOf = [&](const GamePlan& tried) {
        return collected(tryouts.play(std::array{&tried}, runs, firstRun),
                         [](const Reckoning& result) { return result.isWon ? 1.0 : 0.0; });
    };
    const std::vector<double> withAll = winsOf(plan);
    std::vector<KeyPart> parts;
    for (const Contender& worst : std::span(field).last(std::min(measured, field.size()))) {
        const std::vector<double> without = winsOf(worst.plan);
        const ScenarioPtr alone = played.practisedTo(std::ranges::find(themes, worst.plan, &Theme::rest)->alone);
        if (oddsIn(withAll) - oddsIn(without) >= leastWorth && clearlyLeads(withAll, without))
            parts.push_back(
                {fmt::format("{}", fmt::join(accountOfPlan(*alone, played.party()).lines, " ")), oddsIn(without)});
    }
    std::ranges::sort(parts, {}, [](const KeyPart& part) { return std::pair(part.oddsWithout, part.text); });
    parts.resize(tryouts.close() ? std::min(mostListed, parts.size()) : 0);
    return parts;
}

} // namespace sandtable
