#include "widgets/models/playback/aiming.h"

#include "core/wording/ability_text.h"
#include "core/wording/refusal_text.h"
#include "widgets/art/conversions.h"

namespace sandtable {

Aiming::Aiming(Playback& playback, Hand& hand, Pilot& pilot)
    : m_playback(playback)
    , m_hand(hand)
    , m_pilot(pilot)
{
    connect(&playback, &Playback::timelineChanged, this, &Aiming::follow);
    connect(&hand, &Hand::changed, this, &Aiming::follow);
}

std::optional<UnitId> Aiming::user() const
{
    if (m_playback.battle() == nullptr)
        return std::nullopt;
    return m_playback.battle()->scenario().isRealTime() ? m_pilot.heroWithin(m_playback.isPlaying() ? 1 : 0)
                                                        : m_hand.actor();
}

bool Aiming::canPick(ActionId ability) const
{
    const std::optional<UnitId> unit = user();
    return unit && !checkReady(m_playback.battle()->world(), *unit, ability)
        && turns::allowanceOf(m_playback.battle()->world(), *unit).action;
}

void Aiming::pick(std::optional<ActionId> ability)
{
    m_pickedFor = user();
    if (std::exchange(m_ability, ability && canPick(*ability) ? ability : std::nullopt) != m_ability)
        emit changed();
}

Command Aiming::orderAt(Tile tile) const
{
    const World& world = m_playback.battle()->world();
    const std::optional<UnitId> target =
        world.grid().contains(tile) ? world.occupant(world.grid().cellAt(tile)) : std::nullopt;
    if (target && world.scenario().arsenal()[*m_ability].spec.area == 0)
        return Use{*m_pickedFor, *m_ability, *target};
    return UseAt{*m_pickedFor, *m_ability, tile};
}

Hand::Intent Aiming::intentAt(Tile tile) const
{
    const Battle& battle = *m_playback.battle();
    const World& world = battle.world();
    const Command order = orderAt(tile);
    if (const std::optional<Refusal> refusal = battle.check(order))
        return {std::nullopt, toQt(describe(battle, order, *refusal))};
    const Cast cast = castOf(world, UseAt{*m_pickedFor, *m_ability, tile});
    return {order,
            tr("%1: %2").arg(toQt(world.scenario().arsenal()[cast.ability].spec.name), toQt(castText(world, cast)))};
}

std::vector<Cell> Aiming::cellsInRange() const
{
    const World& world = m_playback.battle()->world();
    const Cell from = world.cellOf(*m_pickedFor);
    const int slack = static_cast<int>(world.spec(*m_pickedFor).pace.lunge) + 1;
    std::vector<Cell> cells =
        world.grid().openCellsAround(from, world.scenario().arsenal()[*m_ability].spec.maxRange + slack);
    std::erase_if(cells,
                  [&](Cell cell) { return checkAim(world, Cast{*m_pickedFor, *m_ability, from, cell}).has_value(); });
    return cells;
}

bool Aiming::useAt(Tile tile)
{
    const std::optional<Command> order = intentAt(tile).command;
    if (!order)
        return false;
    pick({});
    if (m_playback.battle()->scenario().isRealTime())
        m_pilot.order(*order);
    else
        m_hand.give(*order);
    return true;
}

void Aiming::follow()
{
    if (m_ability && (user() != m_pickedFor || !canPick(*m_ability)))
        pick({});
}

} // namespace sandtable
