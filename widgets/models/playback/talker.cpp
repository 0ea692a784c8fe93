#include "widgets/models/playback/talker.h"

#include "core/rules/conversation/conversation.h"

#include <algorithm>

namespace sandtable {

Talker::Talker(Branches& branches, const Playback& playback, const Hand& hand, const Pilot& pilot)
    : m_branches(branches)
    , m_playback(playback)
    , m_hand(hand)
    , m_pilot(pilot)
{
}

std::optional<UnitId> Talker::speaker() const
{
    // An effect may begin a conversation in another unit's turn.
    const Battle* battle = m_playback.battle();
    const Branch& branch = m_branches.current();
    if (const std::optional<UnitId> asked =
            battle != nullptr && battle->activeUnit() ? unitToAnswer(battle->world()) : std::nullopt;
        asked && m_playback.timeline() == branch.timeline && m_playback.isAtEnd()
        && branch.players.people.contains(battle->world().sideOf(*asked)))
        return asked;
    const std::optional<UnitId> unit = m_pilot.hero() ? m_pilot.hero() : m_hand.actor();
    if (!unit)
        return std::nullopt;
    const Scenario& scenario = m_playback.battle()->scenario();
    const auto hasStory = [&](UnitId other) { return scenario.unit(other).dialogue != nullptr; };
    return std::ranges::any_of(scenario.unitIds(), hasStory) ? unit : std::nullopt;
}

std::optional<UnitId> Talker::listener() const
{
    const std::optional<UnitId> unit = speaker();
    return unit && !m_playback.battle()->state().conversation ? nearestListener(m_playback.battle()->world(), *unit)
                                                              : std::nullopt;
}

bool Talker::canAnswer() const
{
    const std::optional<UnitId> unit = speaker();
    if (!unit)
        return false;
    const std::optional<Conversation>& open = m_playback.battle()->state().conversation;
    return open && open->talker == unit;
}

void Talker::talk() const
{
    if (const std::optional<UnitId> other = listener())
        m_branches.say(Talk{*speaker(), *other});
    else if (!canAnswer())
        emit m_branches.refused(QObject::tr("Nobody calm with a story is near enough to talk to."));
}

void Talker::choose(int number) const
{
    if (canAnswer())
        m_branches.say(Choose{number});
}

void Talker::leave() const
{
    if (canAnswer())
        m_branches.say(Leave{});
}

} // namespace sandtable
