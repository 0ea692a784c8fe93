#include "core/rules/actions/threat.h"

#include "core/rules/actions/abilities.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/movement/movement.h"

namespace sandtable {

namespace {

// How often the unit could move and still pay for the action; empty if it cannot pay at all.
std::optional<int> movesBefore(const World& world, UnitId unit, const Action& action)
{
    constexpr int mostMoves = 8;
    std::optional<int> moves;
    for (int times = 0; times <= (world.scenario().isRealTime() ? 1 : mostMoves)
         && canPayBoth(world, unit, world.arsenal().moveCosts, action.costs, times);
         ++times)
        moves = times;
    return moves;
}

std::vector<Cell> cellsStruck(const World& world, UnitId unit, ActionId id)
{
    const Action& action = world.arsenal()[id];
    const Cell from = world.cellOf(unit);
    std::vector<Cell> aims = cellsAbout(world, from, action.spec.maxRange);
    std::erase_if(aims, [&](Cell cell) {
        return (action.weapon ? checkAim(world, unit, *action.weapon, from, cell)
                              : checkAim(world, Cast{unit, id, from, cell}))
            .has_value();
    });
    return aims;
}

std::vector<ActionId> harmfulActionsOf(const World& world, UnitId unit)
{
    std::vector<ActionId> actions = world.scenario().unit(unit).weapons;
    std::ranges::copy_if(abilitiesOf(world, unit), std::back_inserter(actions), [&](ActionId ability) {
        return world.arsenal()[ability].affects != Affects::Allies && world.arsenal()[ability].actsOnUnits()
            && !checkReady(world, unit, ability);
    });
    return actions;
}

void markThreatened(const World& world, UnitId foe, ActionId id, std::vector<bool>& isAimedAt,
                    std::vector<bool>& isThreatened)
{
    const Action& action = world.arsenal()[id];
    for (const Cell aim : cellsStruck(world, foe, id)) {
        // A circle is the same from wherever it is cast.
        if (action.spec.shape == AreaShape::Circle && isAimedAt[indexOf(aim)])
            continue;
        isAimedAt[indexOf(aim)] = isThreatened[indexOf(aim)] = true;
        if (action.hasArea())
            for (const Cell cell : cellsOf(world.grid(), areaOf(world, {foe, id, world.cellOf(foe), aim})))
                isThreatened[indexOf(cell)] = true;
    }
}

} // namespace

std::vector<Cell> threatenedCells(World world, SideId side, const std::stop_token& stop)
{
    std::vector<bool> isThreatened(world.grid().cellCount());
    Reach reach(world.scenario().grid());
    for (const UnitId foe : world.scenario().rivalsOf(side)) {
        if (!world.isFighter(foe))
            continue;
        // One that is in the middle of its turn is judged by its next, like the rest.
        world.mutableUnit(foe).isRefilled = false;
        for (const ActionId action : harmfulActionsOf(world, foe)) {
            const std::optional<int> moves = movesBefore(world, foe, world.arsenal()[action]);
            if (!moves)
                continue;
            reach.search(world, foe, *moves);
            std::vector<Cell> stands(reach.destinations().begin(), reach.destinations().end());
            // Its own cell is last, which also puts it back.
            stands.push_back(world.cellOf(foe));
            std::vector<bool> isAimedAt(isThreatened.size());
            for (const Cell stand : stands) {
                if (stop.stop_requested())
                    return {};
                world.place(foe, stand);
                markThreatened(world, foe, action, isAimedAt, isThreatened);
            }
        }
    }
    std::vector<Cell> cells = world.grid().openCells();
    std::erase_if(cells, [&](Cell cell) { return !isThreatened[indexOf(cell)]; });
    return cells;
}

} // namespace sandtable
