#include "core/lab/practice/evening_out.h"

#include "core/base/lists.h"
#include "core/lab/practice/practice.h"

#include <cmath>
#include <map>

namespace sandtable {
namespace {

// In odds, from 0 to 1: the least gap that is worth more practice, and the most that its luck could explain.
constexpr double noticeableGap = 0.025;
constexpr double widestLuck = 0.3;

// For each variant that is to practise further, those that it learns from.
using Partners = std::map<std::size_t, std::vector<std::size_t>>;

Partners partnersAlong(std::span<const VariantLine> lines,
                       const std::function<bool(std::size_t, std::size_t)>& areInDoubt)
{
    Partners partners;
    for (const VariantLine& line : lines) {
        for (std::size_t step = 1; step < line.size(); ++step) {
            if (!areInDoubt(line[step - 1], line[step]))
                continue;
            partners[line[step - 1]].push_back(line[step]);
            partners[line[step]].push_back(line[step - 1]);
        }
    }
    return partners;
}

// If it is stopped, it is as it was.
ScenarioPtr afterPractice(const ScenarioPtr& own, std::vector<GamePlan> starts, Session session, const Labour& labour)
{
    const std::optional<GamePlan> plan = practiseAll(*own, std::move(starts), session, labour);
    return plan ? own->practisedTo(*plan) : own;
}

ScenarioPtr afterLearningFrom(const ScenarioPtr& own, std::span<const ScenarioPtr> others, std::uint64_t attempt,
                              const Labour& labour)
{
    std::vector<GamePlan> starts{GamePlan(own->roles().begin(), own->roles().end())};
    for (const ScenarioPtr& other : others)
        starts.push_back(rolesCarriedOver(*other, *own));
    return afterPractice(own, std::move(starts), {Session::Length::Short, attempt}, labour);
}

// A new line of play seldom beats a polished one at first, so it is worked up apart.
ScenarioPtr afterAFreshStart(const ScenarioPtr& own, std::uint64_t attempt, const Labour& labour)
{
    GamePlan start(own->roles().begin(), own->roles().end());
    for (const SideId side : own->sideIds())
        if (practises(*own, side))
            start = withoutRoles(std::move(start), *own, side);
    return afterPractice(own, {std::move(start)}, {Session::Length::Full, attempt}, labour);
}

// All learn from the plans as they stood before it, so that their order makes no difference.
std::vector<ScenarioPtr> afterARound(const std::vector<ScenarioPtr>& variants, const Partners& partners,
                                     std::uint64_t attempt, const Labour& labour)
{
    const auto learners = collected(partners, [](const auto& entry) { return entry.first; });
    std::vector<ScenarioPtr> fresh = variants;
    forEachPiece(attempt > 0 ? learners.size() : 0, labour, [&](std::size_t piece) {
        fresh[learners[piece]] = afterAFreshStart(variants[learners[piece]], attempt, labour);
        return true;
    });
    std::vector<ScenarioPtr> next = variants;
    forEachPiece(learners.size(), labour, [&](std::size_t piece) {
        const std::size_t own = learners[piece];
        std::vector<ScenarioPtr> teachers{fresh[own]};
        for (const std::size_t other : partners.at(own))
            teachers.insert(teachers.end(), {variants[other], fresh[other]});
        next[own] = afterLearningFrom(variants[own], teachers, attempt, labour);
        return true;
    });
    return next;
}

} // namespace

Result<std::vector<ScenarioPtr>> evenedOut(std::vector<ScenarioPtr> variants, std::span<const VariantLine> lines,
                                           const Labour& labour)
{
    // With traits, each takes a minute or more.
    const std::uint64_t mostFreshStarts = std::ranges::any_of(variants, &Scenario::hasMechanics) ? 1 : 3;
    std::vector<double> odds(variants.size());
    Partners partners = partnersAlong(lines, [](std::size_t /*one*/, std::size_t /*other*/) { return true; });
    for (std::uint64_t attempt = 0; !partners.empty(); ++attempt) {
        variants = afterARound(variants, partners, attempt, labour);
        if (attempt == mostFreshStarts || labour.stop.stop_requested())
            break;
        for (const auto& [own, others] : partners)
            odds[own] = oddsInTraining(*variants[own], labour);
        partners = partnersAlong(lines, [&](std::size_t one, std::size_t other) {
            const double gap = std::abs(odds[one] - odds[other]);
            return gap > noticeableGap && gap <= widestLuck;
        });
    }
    if (labour.stop.stop_requested())
        return failure("it was cancelled");
    return variants;
}

Result<std::array<ScenarioPtr, 2>> evenedOut(const std::array<ScenarioPtr, 2>& pair, const Labour& labour)
{
    return evenedOut({pair[0], pair[1]}, std::array{VariantLine{0, 1}}, labour)
        .map([](const std::vector<ScenarioPtr>& both) { return std::array{both[0], both[1]}; });
}

} // namespace sandtable
