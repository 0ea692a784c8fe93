#include "core/lab/practice/coach.h"

#include "core/base/lists.h"
#include "core/lab/practice/practice.h"

#include <cmath>

namespace sandtable {
namespace {

using enum Session::Length;

constexpr std::size_t mostRemembered = 24;
// In odds, from 0 to 1: the least gap that is worth more practice, and the most that its luck could explain.
constexpr double noticeableGap = 0.025;
constexpr double widestLuck = 0.3;
// In odds: beyond this, a plan may no longer fit its encounter.
constexpr double smallChange = 0.05;

bool needsPractice(const Scenario& scenario)
{
    return !scenario.hasPractised()
        && std::ranges::any_of(scenario.sideIds(), [&](SideId side) { return practises(scenario, side); });
}

// The other sides go first, against tactician, so that the party's player does not change whom it meets.
std::optional<GamePlan> practiseAll(const Scenario& scenario, std::vector<GamePlan> starts, Session session,
                                    const Labour& labour)
{
    std::vector<SideId> sides(scenario.sideIds().begin(), scenario.sideIds().end());
    std::erase(sides, scenario.party());
    sides.push_back(scenario.party());
    for (const SideId side : sides) {
        if (!practises(scenario, side))
            continue;
        const ScenarioPtr sparring = side != scenario.party() ? scenario.playedBy(AiProfile::Tactician) : nullptr;
        std::optional<GamePlan> plan = practise(sparring ? *sparring : scenario, side, starts, session, labour);
        if (!plan)
            return std::nullopt;
        starts.front() = std::move(*plan);
    }
    return starts.front();
}

Result<ScenarioPtr> withPlan(const Scenario& scenario, const std::optional<GamePlan>& plan)
{
    if (!plan)
        return failure("it was cancelled");
    return scenario.practisedTo(*plan);
}

// From its own plan and theirs. If it is stopped, it is as it was.
ScenarioPtr afterLearningFrom(const ScenarioPtr& own, std::initializer_list<ScenarioPtr> others, std::uint64_t attempt,
                              const Labour& labour)
{
    std::vector<GamePlan> starts{GamePlan(own->roles().begin(), own->roles().end())};
    for (const ScenarioPtr& other : others)
        starts.push_back(rolesCarriedOver(*other, *own));
    const std::optional<GamePlan> plan = practiseAll(*own, std::move(starts), {Short, attempt}, labour);
    return plan ? own->practisedTo(*plan) : own;
}

// A new line of play seldom beats a polished one at first, so it is worked up apart.
ScenarioPtr afterAFreshStart(const ScenarioPtr& own, std::uint64_t attempt, const Labour& labour)
{
    GamePlan start(own->roles().begin(), own->roles().end());
    for (const SideId side : own->sideIds())
        if (practises(*own, side))
            start = withoutRoles(std::move(start), *own, side);
    const std::optional<GamePlan> plan = practiseAll(*own, {std::move(start)}, {Full, attempt}, labour);
    return plan ? own->practisedTo(*plan) : own;
}

} // namespace

struct Coach::Lesson {
    Encounter source;
    /// By unit. In practice an expert plays as practised.
    std::vector<AiProfile> profiles;
    /// The same text in the encounter may name a story that has changed since.
    std::vector<std::shared_ptr<const Dialogue>> dialogues;
    /// Held while it is practised.
    std::timed_mutex mutex = {};
    std::optional<GamePlan> plan = {};
};

std::shared_ptr<Coach::Lesson> Coach::lessonFor(const Scenario& scenario)
{
    const auto profiles = collected(scenario.unitIds(), [&](UnitId unit) {
        const AiProfile profile = scenario.unit(unit).spec.ai.profile;
        return followsAPlan(profile) ? AiProfile::Practised : profile;
    });
    const auto dialogues = collected(scenario.unitIds(), [&](UnitId unit) { return scenario.unit(unit).dialogue; });
    const std::scoped_lock lock(m_mutex);
    for (const std::shared_ptr<Lesson>& lesson : m_lessons)
        if (lesson->profiles == profiles && lesson->dialogues == dialogues && lesson->source == scenario.source())
            return lesson;
    m_lessons.resize(std::min(m_lessons.size(), mostRemembered - 1));
    return m_lessons.emplace_front(std::make_shared<Lesson>(scenario.source(), profiles, dialogues));
}

Result<ScenarioPtr> Coach::ready(const Scenario& scenario, std::optional<AiProfile> player, const Labour& labour)
{
    ScenarioPtr played = player ? scenario.playedBy(*player) : std::make_shared<const Scenario>(scenario);
    if (!needsPractice(*played))
        return played;
    const std::shared_ptr<Lesson> lesson = lessonFor(*played);
    std::unique_lock lock(lesson->mutex, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(20)))
        if (labour.stop.stop_requested())
            return withPlan(*played, std::nullopt);
    if (!lesson->plan)
        lesson->plan = practiseAll(
            *played, {collected(played->unitIds(), [&](UnitId unit) { return roleIn(*played, unit); })}, {}, labour);
    return withPlan(*played, lesson->plan);
}

Result<ScenarioPtr> Coach::readyLike(const Scenario& scenario, const Scenario& ready, const Labour& labour)
{
    const std::optional<AiProfile> player = ready.player();
    ScenarioPtr played = player ? scenario.playedBy(*player) : std::make_shared<const Scenario>(scenario);
    if (!needsPractice(*played))
        return played;
    Result<ScenarioPtr> adapted =
        withPlan(*played, practiseAll(*played, {rolesCarriedOver(ready, *played)}, {Short}, labour));
    if (!adapted)
        return adapted;
    const double odds = oddsInTraining(**adapted, labour);
    if (std::abs(odds - oddsInTraining(ready, labour)) <= smallChange)
        return adapted;
    // A plan can rest on the very tile where a foe stops, and a short practice does not replace one that is broken.
    return this->ready(scenario, player, labour).map([&](const ScenarioPtr& fresh) {
        return oddsInTraining(*fresh, labour) > odds ? fresh : *adapted;
    });
}

Result<Coach::Pair> Coach::evenOut(Pair pair, const Labour& labour)
{
    // With traits, each takes a minute or more.
    const std::uint64_t mostFreshStarts = pair[0]->hasMechanics() || pair[1]->hasMechanics() ? 1 : 3;
    for (std::uint64_t attempt = 0; attempt <= mostFreshStarts; ++attempt) {
        const Pair fresh = attempt == 0
            ? pair
            : Pair{afterAFreshStart(pair[0], attempt, labour), afterAFreshStart(pair[1], attempt, labour)};
        pair = {afterLearningFrom(pair[0], {fresh[0], pair[1], fresh[1]}, attempt, labour),
                afterLearningFrom(pair[1], {fresh[1], pair[0], fresh[0]}, attempt, labour)};
        const double gap = std::abs(oddsInTraining(*pair[0], labour) - oddsInTraining(*pair[1], labour));
        if (labour.stop.stop_requested())
            return failure("it was cancelled");
        if (gap <= noticeableGap || gap > widestLuck)
            break;
    }
    return pair;
}

} // namespace sandtable
