#include "widgets/models/playback/pilot.h"

#include "core/battle/steering.h"
#include "core/rules/conversation/conversation.h"

#include <QTimer>

namespace sandtable {
namespace {

Tile directionOf(const std::set<int>& keys)
{
    const auto either = [&](int one, int other) { return keys.contains(one) || keys.contains(other) ? 1 : 0; };
    return {either(Qt::Key_D, Qt::Key_Right) - either(Qt::Key_A, Qt::Key_Left),
            either(Qt::Key_S, Qt::Key_Down) - either(Qt::Key_W, Qt::Key_Up)};
}

} // namespace

Pilot::Pilot(Branches& branches, Playback& playback)
    : m_branches(branches)
    , m_playback(playback)
{
    branches.setPilot([this](Timeline& timeline, UnitId unit) { giveOrders(timeline, unit); });
    connect(&playback, &Playback::moved, this, [this](Playback::Motion motion) {
        if (motion == Playback::Motion::Jump)
            releaseAll();
    });
}

std::optional<UnitId> Pilot::heroWithin(std::int64_t ticks) const
{
    const std::optional<UnitId> unit = m_branches.current().players.hero;
    const Battle* battle = m_playback.battle();
    const bool isLive = unit && !m_branches.current().isDeploying
        && m_playback.timeline() == m_branches.current().timeline && !battle->isOver()
        && countOf(m_playback.timeline()->head().state().tick) - countOf(battle->state().tick) <= ticks;
    return isLive && battle->world().isStanding(*unit) ? unit : std::nullopt;
}

bool Pilot::isMovementKey(int key)
{
    return directionOf({key}) != Tile{};
}

void Pilot::press(int key)
{
    m_held.insert(key);
    m_tapped.insert(key);
    m_wantsToTalkTo.reset();
}

void Pilot::release(int key)
{
    m_held.erase(key);
}

void Pilot::releaseAll()
{
    m_held.clear();
    m_tapped.clear();
    m_clicked.reset();
    m_order.reset();
    m_wantsToTalkTo.reset();
    m_punches = false;
}

void Pilot::punch()
{
    m_punches = true;
}

void Pilot::click(Tile tile, bool meansToStrike)
{
    const World& world = m_playback.battle()->world();
    const std::optional<UnitId> other = world.occupant(world.grid().cellAt(tile));
    m_wantsToTalkTo = other && !meansToStrike && !checkListener(world, *hero(), *other) ? other : std::nullopt;
    m_clicked = m_wantsToTalkTo ? std::nullopt : std::optional(tile);
}

void Pilot::approach(Timeline& timeline, const Talk& talk)
{
    const World& world = timeline.head().world();
    const std::optional<Refusal> refusal = timeline.head().check(talk);
    if (refusal == Refusal::TooFarToTalk || refusal == Refusal::NoLineOfSight) {
        if (world.stride(talk.unit).replanAt <= world.state().tick)
            timeline.submit(Steer{talk.unit, world.tileOf(talk.target)});
        return;
    }
    m_wantsToTalkTo.reset();
    // Once this tick has been shown, since the story may need time.
    QTimer::singleShot(0, this, [this, talk] {
        if (hero() == talk.unit)
            m_branches.say(talk);
    });
}

// An order that the battle refuses, such as a punch in its cooldown, is simply dropped.
void Pilot::giveOrders(Timeline& timeline, UnitId unit)
{
    const World& world = timeline.head().world();
    // A key that was already down must not walk out of a conversation that an effect has only just begun.
    const bool isAsked = unitToAnswer(world) == unit;
    if (!std::exchange(m_wasAsked, isAsked) && isAsked)
        releaseAll();
    if (const std::optional<Command> command = std::exchange(m_order, std::nullopt))
        timeline.submit(*command);
    if (m_wantsToTalkTo)
        approach(timeline, {unit, *m_wantsToTalkTo});
    if (const std::optional<Tile> tile = std::exchange(m_clicked, std::nullopt); tile && world.grid().contains(*tile)) {
        const std::optional<UnitId> other = world.occupant(world.grid().cellAt(*tile));
        if (!other || (world.sideOf(*other) == world.sideOf(unit) && !world.spec(*other).isProp))
            timeline.submit(Move{unit, *tile});
        else if (const auto refusal = timeline.submit(Attack{unit, *other});
                 refusal == Refusal::TooFar || refusal == Refusal::NoLineOfSight)
            timeline.submit(Steer{unit, *tile});
    }
    if (const std::optional<UnitId> target =
            std::exchange(m_punches, false) ? realtime::markedTarget(world, unit) : std::nullopt)
        timeline.submit(Attack{unit, *target});

    const bool isOnAClickedWalk = world.stride(unit).route.size() > 2;
    if (!realtime::isAboutToStop(world, unit) && (!isOnAClickedWalk || m_tapped.empty()))
        return;
    const Tile direction = directionOf(m_held.empty() ? m_tapped : m_held);
    m_tapped.clear();
    if (const std::optional<Move> step = realtime::stepTowards(world, unit, direction))
        timeline.submit(*step);
}

} // namespace sandtable
