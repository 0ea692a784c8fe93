#include "core/lab/practice/coach.h"

#include "core/base/lists.h"
#include "core/lab/practice/practice.h"
#include "core/model/brief.h"

#include <cmath>

namespace sandtable {
namespace {

constexpr std::size_t mostRemembered = 24;
// In odds, from 0 to 1: beyond this, a plan may no longer fit its encounter.
constexpr double smallChange = 0.05;

bool needsPractice(const Scenario& scenario)
{
    return !scenario.hasPractised() && anyonePractises(scenario);
}

ScenarioPtr playedBy(const Scenario& scenario, std::optional<AiProfile> player)
{
    return player ? scenario.playedBy(*player) : std::make_shared<const Scenario>(scenario);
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
    Encounter source = withoutNotes(scenario.source());
    const std::scoped_lock lock(m_mutex);
    for (const std::shared_ptr<Lesson>& lesson : m_lessons)
        if (lesson->profiles == profiles && lesson->dialogues == dialogues && lesson->source == source)
            return lesson;
    m_lessons.resize(std::min(m_lessons.size(), mostRemembered - 1));
    return m_lessons.emplace_front(std::make_shared<Lesson>(std::move(source), profiles, dialogues));
}

Result<ScenarioPtr> Coach::ready(const Scenario& scenario, std::optional<AiProfile> player, const Labour& labour)
{
    ScenarioPtr played = playedBy(scenario, player);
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

Result<ScenarioPtr> Coach::readyLike(const Scenario& scenario, const Example& like, const Labour& labour)
{
    const std::optional<AiProfile> player = like.ready->player();
    ScenarioPtr played = playedBy(scenario, player);
    if (!needsPractice(*played))
        return played;
    Result<ScenarioPtr> adapted = withPlan(
        *played, practiseAll(*played, {rolesCarriedOver(*like.ready, *played)}, {Session::Length::Short}, labour));
    if (!adapted)
        return adapted;
    const double odds = oddsInTraining(**adapted, labour);
    if (std::abs(odds - like.oddsInTraining) <= smallChange)
        return adapted;
    // A plan can rest on the very tile where a foe stops, and a short practice does not replace one that is broken.
    return ready(scenario, player, labour).map([&](const ScenarioPtr& fresh) {
        return oddsInTraining(*fresh, labour) > odds ? fresh : *adapted;
    });
}

} // namespace sandtable
