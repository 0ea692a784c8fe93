#include "core/lab/verify/setter.h"

#include "core/lab/verify/logged_names.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/circumstances.h"
#include "core/wording/ability_text.h"
#include "core/wording/refusal_text.h"

#include <cmath>

namespace sandtable {

Setter::Setter(Staged& staged)
    : m_staged(staged)
    , m_world(staged.world)
    , m_state(staged.world.state())
{
    for (UnitState& unit : m_state.units)
        unit.presence = Presence::Away;
    m_state.outcome.reset();
}

Result<void> Setter::bringOn(UnitId id, const LoggedUnit& logged)
{
    UnitState& unit = m_state.units[indexOf(id)];
    unit.presence = Presence::FaceUp;
    if (logged.at && !m_world.grid().contains(*logged.at + Tile{m_world.sizeOf(id) - 1, m_world.sizeOf(id) - 1}))
        refuse(fmt::format("{} is at {}, which is off the map", excerpt(logged.name), toText(*logged.at)));
    else if (logged.at
             && (!m_world.grid().contains(*logged.at)
                 || m_world.gridFor(id).blocksMovement(m_world.grid().cellAt(*logged.at))))
        refuse(fmt::format("{} is at {}, where it cannot stand", excerpt(logged.name), toText(*logged.at)));
    else if (logged.at)
        unit.at = m_world.grid().cellAt(*logged.at);
    if (logged.facing)
        unit.facing = directionOf(*logged.facing);
    if (logged.health && (*logged.health < 1 || *logged.health > m_world.healthOf(id)))
        refuse(fmt::format("{} has {} health before it; the rules allow 1 to {}", excerpt(logged.name), *logged.health,
                           m_world.healthOf(id)));
    else if (logged.health)
        unit.wounds = m_world.healthOf(id) - *logged.health;
    std::vector<std::pair<std::string, StatusId>> known;
    for (const Status& status :
         logged.statuses.empty() ? std::span<const Status>() : std::span(m_world.arsenal().statuses))
        known.emplace_back(status.name, static_cast<StatusId>(known.size()));
    if (!logged.statuses.empty())
        std::erase_if(m_state.afflictions, [&](const Affliction& any) { return any.unit == id; });
    for (const std::string& name : logged.statuses) {
        const Result<StatusId> status = calledAmong(known, name, "there is no status");
        if (!status)
            return tl::make_unexpected(status.error());
        m_state.afflictions.push_back({id, *status, m_world.arsenal()[*status].duration});
    }
    return {};
}

void Setter::begin(std::optional<int> round)
{
    if (round)
        m_state.tick = static_cast<Tick>(std::int64_t{*round - 1} * m_world.roundLength());
    m_state.turn = Turn{m_staged.opener, m_state.units[indexOf(m_staged.opener)].at};
    m_world.restore(m_state);
}

std::optional<Refusal> Setter::checkAimNow() const
{
    const Action& action = m_world.arsenal()[m_staged.action];
    // Whom an area caught says nothing of where it was aimed.
    if (!action.weapon)
        return action.hasArea()
            ? std::nullopt
            : checkAim(m_world, castOf(m_world, Use{m_staged.opener, m_staged.action, m_staged.opposer}));
    return checkReach(m_world, m_staged.opener, *action.weapon, m_staged.opposer);
}

void Setter::checkAimExactly()
{
    const std::optional<Refusal> refusal = checkAimNow();
    if (!refusal)
        return;
    const Tile aim = m_world.tileOf(m_staged.opposer);
    const bool isWeapon = m_world.arsenal()[m_staged.action].weapon.has_value();
    if (!isWeapon)
        refuse(describeCastRefusal(m_world, m_staged.opener, m_staged.action, aim, *refusal));
    refuse(describeObstacle(m_world, m_staged.opener, aim, *refusal,
                            isWeapon ? std::optional(m_staged.action) : std::nullopt));
}

void Setter::checkRangeRoughly()
{
    constexpr double acrossATile = 1.5;
    const Action& action = m_world.arsenal()[m_staged.action];
    const Tile way = m_world.tileOf(m_staged.opposer) - m_world.tileOf(m_staged.opener);
    const double apart = std::sqrt(1.0 * way.x * way.x + 1.0 * way.y * way.y);
    const double reach = action.spec.maxRange + m_world.spec(m_staged.opener).pace.lunge;
    if (action.weapon && apart > reach + acrossATile)
        refuse(fmt::format("they are {:.1f} tiles apart, and its weapon reaches {}", apart, reach));
}

void Setter::closeIn(UnitId mover, UnitId other)
{
    const AbilitySpec& spec = m_world.arsenal()[m_staged.action].spec;
    if (m_world.distance(mover, other) > 0 && !checkAimNow())
        return;
    const int wanted = std::max(spec.minRange, std::clamp(spec.maxRange, 1, 2));
    std::vector<Cell> cells = cellsAbout(m_world, m_world.cellOf(other), wanted);
    std::erase_if(cells, [&](Cell cell) {
        return m_world.gridFor(mover).blocksMovement(cell) || !m_world.hasRoomFor(mover, cell);
    });
    sortStably(cells, [&](Cell cell) {
        return std::abs(m_world.grid().distance(m_world.footprintOf(mover, cell), m_world.footprintOf(other)) - wanted);
    });
    for (const Cell cell : cells) {
        m_state.units[indexOf(mover)].at = cell;
        begin({});
        if (!checkAimNow())
            return;
    }
}

void Setter::refuse(std::string why)
{
    if (m_staged.impossibility.empty())
        m_staged.impossibility = std::move(why);
}

} // namespace sandtable
