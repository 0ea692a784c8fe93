#include "core/wording/stall_text.h"

#include "core/base/portable_math.h"
#include "core/model/fields.h"
#include "core/wording/stuck_text.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

// To one figure, or two that end in 5.
double roundedUp(double value)
{
    const double unit = std::max(1.0, portable::powerOfTenBelow(value) / 2);
    return std::ceil(value / unit) * unit;
}

bool doesHarm(const Event& event)
{
    if (const auto* hit = std::get_if<Hit>(&event.what))
        return hit->amount > 0;
    const auto* harm = std::get_if<Damaged>(&event.what);
    return harm != nullptr && harm->amount > 0;
}

// Of those that stand: the ones that would fight come first, since theirs are the reasons worth reading.
std::vector<UnitId> fightersOf(const World& world, SideId side)
{
    std::vector<UnitId> fighters;
    for (const UnitId unit : world.scenario().unitIds())
        if (world.isFighter(unit) && world.sideOf(unit) == side)
            fighters.push_back(unit);
    std::ranges::sort(fighters, {}, [&](UnitId unit) {
        return std::pair(!world.isHostile(unit) || world.spec(unit).ai.profile == AiProfile::Idle, unit);
    });
    return fighters;
}

} // namespace

StallWatch::StallWatch(const Scenario& scenario)
    : m_isRealTime(scenario.isRealTime())
    , m_limit(m_isRealTime ? scenario.rules().timeLimitSeconds * realTimeTicksPerSecond : scenario.rules().turnLimit)
    , m_halfway(m_limit / 2)
{
}

void StallWatch::begin()
{
    m_lastHarmTick = 0;
    m_courses.clear();
}

void StallWatch::look(const World& world, std::span<const Event> events)
{
    if (m_isRealTime && std::ranges::any_of(events, doesHarm))
        m_lastHarmTick = countOf(world.state().tick);
    if (!m_courses.empty()) {
        for (const Event& event : events)
            follow(event.what);
    } else if (!m_isRealTime || countOf(world.state().tick) >= m_halfway) {
        for (const UnitId unit : world.scenario().unitIds())
            m_courses.push_back({world.healthLeft(unit), world.healthLeft(unit)});
    }
}

void StallWatch::follow(const Happening& happening)
{
    if (const auto* hit = std::get_if<Hit>(&happening)) {
        m_courses[indexOf(hit->unit)].hasStruck = true;
        m_courses[indexOf(hit->target)].health = hit->healthLeft;
    } else if (const auto* miss = std::get_if<Missed>(&happening)) {
        m_courses[indexOf(miss->unit)].hasStruck = true;
    } else if (const auto* harm = std::get_if<Damaged>(&happening)) {
        m_courses[indexOf(harm->unit)].health = harm->healthLeft;
    } else if (const auto* cure = std::get_if<Healed>(&happening)) {
        Course& course = m_courses[indexOf(cure->unit)];
        course.healed += cure->healthLeft - std::exchange(course.health, cure->healthLeft);
    }
}

std::string StallWatch::diagnosis(const World& end) const
{
    // A few rounds of misses, or of walking to the next foe, are still a fight.
    constexpr int longestPause = 5;
    const std::int64_t lastHarm = m_isRealTime ? m_lastHarmTick : end.state().lastHarmTurn;
    const std::int64_t roundLength = m_isRealTime
        ? realTimeTicksPerSecond
        : std::max<std::int64_t>(
              1, std::ranges::count_if(end.scenario().unitIds(), [&](UnitId unit) { return end.isFighter(unit); }));
    const std::int64_t quiet = m_limit - lastHarm;
    const auto quietRounds = static_cast<int>(quiet / roundLength);
    const bool isFighting = lastHarm > 0 && (4 * quiet <= m_limit || quietRounds <= longestPause);
    return isFighting ? fightText(end) : lullText(end, lastHarm, quietRounds);
}

std::string StallWatch::fightText(const World& end) const
{
    const Scenario& scenario = end.scenario();
    std::int64_t healed = 0;
    std::int64_t lostInAll = 0;
    // For each side that stands: how many more halves of the limit it would last.
    std::vector<double> halves;
    for (const SideId side : scenario.sideIds()) {
        std::int64_t left = 0;
        std::int64_t lost = 0;
        for (const UnitId unit : scenario.unitIds()) {
            if (end.sideOf(unit) != side || end.isSpare(unit) || end.spec(unit).isProp)
                continue;
            left += end.healthLeft(unit);
            lost += m_courses.at(indexOf(unit)).healthAtFirst - end.healthLeft(unit);
            healed += m_courses.at(indexOf(unit)).healed;
        }
        lostInAll += lost;
        if (left > 0 && lost > 0)
            halves.push_back(static_cast<double>(left) / static_cast<double>(lost));
    }
    if (healed > 0 && (halves.empty() || 10 * lostInAll < healed))
        return fmt::format("Wounds are healed as fast as they are dealt: in the second half of the battle, {} health "
                           "was lost and {} came back.",
                           healed + lostInAll, healed);
    // A fight slows as its fighters fall, and other battles are longer than this one.
    constexpr double margin = 2;
    const double more = halves.empty() ? 1 : std::ranges::min(halves);
    return tooLowText("the fight was still making progress", margin * (1 + more / 2));
}

std::string StallWatch::lullText(const World& end, std::int64_t lastHarm, int quietRounds) const
{
    constexpr std::size_t mostOfASide = 3;
    constexpr std::size_t mostNamed = 9;
    std::vector<std::string> reasons;
    std::size_t others = 0;
    for (const SideId side : end.scenario().sideIds()) {
        for (std::size_t place = 0; const UnitId unit : fightersOf(end, side)) {
            if (++place > mostOfASide || reasons.size() == mostNamed) {
                ++others;
                continue;
            }
            const bool hasStruck = lastHarm < m_halfway && m_courses.at(indexOf(unit)).hasStruck;
            const std::string why = whyStuck(end, unit, {quietRounds, hasStruck});
            if (why.empty())
                return tooLowText(end.scenario().label(unit) + " was still on its way", 4);
            reasons.push_back(end.scenario().label(unit) + ' ' + why);
        }
    }
    const std::string since = m_isRealTime ? fmt::format("second {}", (lastHarm - 1) / realTimeTicksPerSecond + 1)
                                           : fmt::format("turn {}", lastHarm);
    std::string text = lastHarm == 0 ? "Nobody was ever hurt" : "Nobody has been hurt since " + since;
    if (!reasons.empty())
        text += fmt::format(": {}", fmt::join(reasons, "; "));
    return text + (others > 0 ? fmt::format(" ({} more still standing).", others) : ".");
}

// `needed` is in times the limit.
std::string StallWatch::tooLowText(std::string_view because, double needed) const
{
    const FieldInfo& field = *findField(encounterFields(), m_isRealTime ? "rules.timeLimitSeconds" : "rules.turnLimit");
    const std::int64_t limit = m_isRealTime ? m_limit / realTimeTicksPerSecond : m_limit;
    const double wanted = roundedUp(needed * static_cast<double>(limit));
    return fmt::format("The {} limit is too low: {}. {}", m_isRealTime ? "time" : "turn", because,
                       wanted <= field.max
                           ? fmt::format("Raise {} from {} to about {:.0f}.", field.key, limit, wanted)
                           : fmt::format("Even the highest {}, {:.0f}, may not do.", field.key, field.max));
}

std::string stallText(const Timeline& timeline)
{
    const std::optional<Outcome>& outcome = timeline.head().state().outcome;
    if (!outcome || !isAtTheLimit(*outcome))
        return {};
    Events events;
    Battle battle(timeline.scenario(), timeline.seed(), events);
    StallWatch watch(timeline.scenario());
    for (const Entry& entry : timeline.entries()) {
        events.clear();
        expectAccepted(battle.submit(entry.command, events));
        watch.note(battle.world(), events);
    }
    return watch.diagnosis(battle.world());
}

} // namespace sandtable
