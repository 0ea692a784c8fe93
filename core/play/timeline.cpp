#include "core/play/timeline.h"

#include <utility>

namespace sandtable {

Timeline::Timeline(ScenarioPtr scenario, BattleSeed seed)
    : m_scenario(std::move(scenario))
    , m_seed(seed)
    , m_head(*m_scenario, seed, m_events)
    , m_openingEventCount(m_events.size())
    , m_keyframes{m_head.state()}
{
}

std::optional<Refusal> Timeline::submit(const Command& command, Origin origin)
{
    if (const auto refusal = m_head.submit(command, m_events))
        return refusal;
    m_entries.push_back({command, origin, m_events.size()});
    const bool isRealTime = m_scenario->isRealTime();
    if (!isRealTime && std::holds_alternative<NextTurn>(command))
        m_stepEnds.back() = m_entries.size();
    else if (!isRealTime || !origin.behavior)
        m_stepEnds.push_back(m_entries.size());
    if (m_entries.size() % entriesPerKeyframe == 0)
        m_keyframes.push_back(m_head.state());
    return std::nullopt;
}

void Timeline::playOn(Controllers& controllers, const std::function<bool(const Battle&)>& stop)
{
    while (!m_head.isOver() && !(stop && stop(m_head)))
        playOneDecision(m_head, controllers,
                        [&](const Command& command, Origin by) { expectAccepted(submit(command, by)); });
}

void Timeline::playTick(Controllers& controllers, std::optional<UnitId> personsUnit)
{
    playOneTick(m_head, controllers, personsUnit,
                [&](const Command& command, Origin by) { expectAccepted(submit(command, by)); });
}

Timeline Timeline::branchAt(std::size_t step) const
{
    Timeline branch(m_scenario, m_seed);
    for (const Entry& entry : entries().first(m_stepEnds.at(step)))
        expectAccepted(branch.submit(entry.command, entry.origin));
    return branch;
}

State Timeline::stateAt(std::size_t step) const
{
    const std::size_t end = m_stepEnds.at(step);
    const std::size_t keyframe = end / entriesPerKeyframe;
    Battle battle(*m_scenario, m_keyframes[keyframe]);
    Events unused;
    for (std::size_t i = keyframe * entriesPerKeyframe; i < end; ++i)
        expectAccepted(battle.submit(m_entries[i].command, unused));
    return battle.state();
}

const Entry* Timeline::entryAfter(std::size_t step) const
{
    return step < lastStep() ? &m_entries[m_stepEnds[step]] : nullptr;
}

std::span<const Entry> Timeline::entriesAfter(std::size_t step) const
{
    return entries().first(m_stepEnds[std::min(step + 1, lastStep())]).subspan(m_stepEnds.at(step));
}

std::span<const Event> Timeline::eventsOf(std::size_t step) const
{
    return events().first(eventCountAt(step)).subspan(step == 0 ? 0 : eventCountAt(step - 1));
}

std::size_t Timeline::eventCountAt(std::size_t step) const
{
    const std::size_t end = m_stepEnds.at(step);
    return end == 0 ? m_openingEventCount : m_entries[end - 1].eventsAfter;
}

std::size_t Timeline::stepOfEvent(std::size_t eventIndex) const
{
    if (eventIndex < m_openingEventCount)
        return 0;
    const auto entry = std::ranges::upper_bound(m_entries, eventIndex, {}, &Entry::eventsAfter);
    const auto step = std::ranges::upper_bound(m_stepEnds, static_cast<std::size_t>(entry - m_entries.begin()));
    return std::min(static_cast<std::size_t>(step - m_stepEnds.begin()), lastStep());
}

Timeline playBattle(ScenarioPtr scenario, BattleSeed seed)
{
    Timeline timeline(std::move(scenario), seed);
    Controllers controllers(timeline.scenario());
    timeline.playOn(controllers);
    return timeline;
}

} // namespace sandtable
