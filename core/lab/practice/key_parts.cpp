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

} // namespace

std::vector<KeyPart> keyPartsOf(const Scenario& played, const Labour& labour)
{
    const GamePlan plan(played.roles().begin(), played.roles().end());
    std::vector<Theme> themes = themesOf(plan, played, played.party());
    if (themes.empty())
        return {};
    Tryouts tryouts(played, played.party(), plan, 0.3, {.threads = labour.threads, .stop = labour.stop});
    tryouts.useRealDice();
    const std::size_t screeningRuns =
        std::min(mostScreeningRuns, tryouts.battles() / (themes.size() + (1 + measured) * runsPerScreeningRun));
    if (screeningRuns < leastScreeningRuns)
        return {};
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
        const double worth = (std::reduce(withAll.begin(), withAll.end()) - std::reduce(without.begin(), without.end()))
            / static_cast<double>(runs);
        const ScenarioPtr alone = played.practisedTo(std::ranges::find(themes, worst.plan, &Theme::rest)->alone);
        if (worth >= leastWorth && clearlyLeads(withAll, without))
            parts.push_back({fmt::format("{}", fmt::join(accountOfPlan(*alone, played.party()).lines, " ")), worth});
    }
    std::ranges::sort(parts, {}, [](const KeyPart& part) { return std::pair(-part.worth, part.text); });
    parts.resize(tryouts.close() ? std::min(mostListed, parts.size()) : 0);
    return parts;
}

} // namespace sandtable
