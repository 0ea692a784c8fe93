#include "core/lab/practice/coach.h"

#include "core/base/lists.h"
#include "core/lab/practice/practice.h"

#include <utility>

namespace sandtable {
namespace {

using enum Session::Length;

constexpr std::size_t mostRemembered = 24;
// In odds, from 0 to 1.
constexpr double noticeableGap = 0.025;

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

// From its own plan and the other's. If it is stopped, it is as it was.
ScenarioPtr afterLearningFrom(const ScenarioPtr& own, const Scenario& other, Session session, const Labour& labour)
{
    const std::optional<GamePlan> plan = practiseAll(
        *own, {GamePlan(own->roles().begin(), own->roles().end()), rolesCarriedOver(other, *own)}, session, labour);
    return plan ? own->practisedTo(*plan) : own;
}

// A new line of play seldom beats a polished one at first, so it is worked up apart.
ScenarioPtr afterAFreshStart(const ScenarioPtr& own, std::uint64_t attempt, const Labour& labour)
{
    GamePlan start(own->roles().begin(), own->roles().end());
    const std::optional<GamePlan> fresh =
        practise(*own, own->party(), {withoutRoles(start, *own, own->party())}, {Full, attempt}, labour);
    return fresh ? afterLearningFrom(own, *own->practisedTo(*fresh), {Short, attempt}, labour) : own;
}

Result<Coach::Pair> unlessStopped(const Coach::Pair& pair, const Labour& labour)
{
    if (labour.stop.stop_requested())
        return failure("it was cancelled");
    return pair;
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
    return withPlan(*played, practiseAll(*played, {rolesCarriedOver(ready, *played)}, {Short}, labour));
}

Result<Coach::Pair> Coach::evenOut(const Pair& ready, const Labour& labour)
{
    constexpr int mostRounds = 3;
    Pair pair{afterLearningFrom(ready[0], *ready[1], {Short}, labour),
              afterLearningFrom(ready[1], *ready[0], {Short}, labour)};
    // One that overtakes has found something that the other must now have the chance to learn.
    std::optional<std::size_t> last;
    for (int round = 0; round < mostRounds; ++round) {
        const double lead = oddsInTraining(*pair[0], labour) - oddsInTraining(*pair[1], labour);
        const std::size_t behind = lead > 0 ? 1 : 0;
        if (std::abs(lead) <= noticeableGap || std::exchange(last, behind) == behind)
            break;
        pair[behind] = afterLearningFrom(pair[behind], *pair[1 - behind], {Full, 1}, labour);
    }
    return unlessStopped(pair, labour);
}

Result<Coach::Pair> Coach::pressOn(Pair pair, std::size_t easier, const Labour& labour)
{
    constexpr std::uint64_t mostFreshStarts = 4;
    ScenarioPtr& own = pair[easier];
    ScenarioPtr& other = pair[1 - easier];
    const auto lead = [&] { return oddsInTraining(*own, labour) - oddsInTraining(*other, labour); };
    for (std::uint64_t attempt = 0; attempt <= mostFreshStarts && lead() < -noticeableGap; ++attempt) {
        own = attempt == 0 ? afterLearningFrom(own, *other, {Short, 1}, labour)
                           : afterAFreshStart(own, 1 + attempt, labour);
        // Or the change would get the credit for a better plan.
        if (lead() > noticeableGap)
            other = afterLearningFrom(other, *own, {Short, attempt}, labour);
    }
    return unlessStopped(pair, labour);
}

} // namespace sandtable
