#include "core/lab/practice/coach.h"

#include "core/base/lists.h"
#include "core/lab/practice/practice.h"

namespace sandtable {
namespace {

constexpr std::size_t mostRemembered = 24;

bool needsPractice(const Scenario& scenario)
{
    return !scenario.hasPractised()
        && std::ranges::any_of(scenario.sideIds(), [&](SideId side) { return practises(scenario, side); });
}

// The other sides go first, against tactician, so that the party's player does not change whom it meets.
std::optional<GamePlan> practiseAll(const Scenario& scenario, GamePlan start, Session session, const Labour& labour)
{
    std::optional<GamePlan> plan = std::move(start);
    for (const SideId side : scenario.sideIds())
        if (plan && side != scenario.party() && practises(scenario, side))
            plan = practise(*scenario.playedBy(AiProfile::Tactician), side, *plan, session, labour);
    if (plan && practises(scenario, scenario.party()))
        plan = practise(scenario, scenario.party(), *plan, session, labour);
    return plan;
}

Result<ScenarioPtr> withPlan(const Scenario& scenario, const std::optional<GamePlan>& plan)
{
    if (!plan)
        return failure("it was cancelled");
    return scenario.practisedTo(*plan);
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
    const ScenarioPtr played = player ? scenario.playedBy(*player) : std::make_shared<const Scenario>(scenario);
    if (!needsPractice(*played))
        return played;
    const std::shared_ptr<Lesson> lesson = lessonFor(*played);
    std::unique_lock lock(lesson->mutex, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(20)))
        if (labour.stop.stop_requested())
            return withPlan(*played, std::nullopt);
    if (!lesson->plan)
        lesson->plan =
            practiseAll(*played, collected(played->unitIds(), [&](UnitId unit) { return roleIn(*played, unit); }),
                        Session::Full, labour);
    return withPlan(*played, lesson->plan);
}

Result<ScenarioPtr> Coach::readyLike(const Scenario& scenario, const Scenario& ready, const Labour& labour)
{
    const std::optional<AiProfile> player = ready.player();
    const ScenarioPtr played = player ? scenario.playedBy(*player) : std::make_shared<const Scenario>(scenario);
    if (!needsPractice(*played))
        return played;
    // A change may have added or removed units to be summoned, which come last and have no roles.
    GamePlan start(ready.roles().begin(), ready.roles().end());
    start.resize(played->unitIds().size());
    return withPlan(*played, practiseAll(*played, start, Session::Short, labour));
}

} // namespace sandtable
