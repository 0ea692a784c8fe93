#include "core/lab/practice/repertoire.h"

#include "core/grid/walk_distances.h"
#include "core/players/stealth.h"
#include "core/players/worth.h"

namespace sandtable {
namespace {

void listHabits(const Scenario& scenario, SideId side, Repertoire& stock)
{
    using enum Habit;
    const auto add = [&](bool matters, std::initializer_list<Habit> habits) {
        if (matters)
            stock.habits.insert(stock.habits.end(), habits);
    };
    const auto anyHas = [&](auto test) {
        return std::ranges::any_of(stock.units, [&](UnitId unit) { return test(scenario.unit(unit)); });
    };
    const bool inTurns = !scenario.isRealTime();
    const bool hasCards = inTurns && anyHas([](const ScenarioUnit& unit) { return unit.spec.faceDown; });
    add(true, {Focus, Retreat});
    add(inTurns, {Advance, Advance, Caution, Caution, Reach, Reach, Range, Cover, Patience, Delay});
    add(inTurns && stock.units.size() > 1, {Company});
    add(inTurns && stock.units.size() > 1, {Spacing});
    add(inTurns && stock.units.size() > 1 && scenario.rules().turnOrder == TurnOrder::Sides, {Order, Order});
    add(true, {Abilities, Healing});
    add(!scenario.plot().aims.empty(), {Objective, Objective});
    add(!scenario.plot().aims.empty() && !inTurns, {Advance});
    add(hasCards, {Reserves, Reserves});
    add(hasCards && scenario.playsKnockEarly(), {Boldness, Boldness});
    add(maySneak(scenario, stock.units.front()), {Sneak, Sneak});
    add(std::ranges::any_of(stock.opponents, [&](UnitId unit) { return scenario.unit(unit).keepsWatch; }), {Lure});
    add(!inTurns, {Dodge, HitAndRun});
    add(scenario.seeksExit(side), {Run});
    std::erase_if(stock.habits, [&](Habit habit) {
        return std::ranges::none_of(stock.units, [&](UnitId unit) { return canMatterTo(scenario, unit, habit); });
    });
}

void listCells(const Scenario& scenario, SideId side, Repertoire& stock)
{
    const Grid& grid = scenario.grid();
    std::vector<int> steps(grid.cellCount(), noRoute);
    for (const UnitId unit : stock.units) {
        WalkDistances walk(scenario.ground().walkways[scenario.unit(unit).gait].grid, 0);
        const WalkDistances::Table table = walk.from(grid.cellAt(scenario.unit(unit).spec.at));
        for (std::size_t cell = 0; cell < steps.size(); ++cell)
            steps[cell] = std::min(steps[cell], table.to(static_cast<Cell>(cell)));
    }
    for (const Cell cell : grid.openCells()) {
        if (steps[indexOf(cell)] != noRoute)
            stock.cells.push_back(cell);
        if (scenario.plot().isStartFor(scenario.sideName(side), cell))
            stock.startCells.push_back(cell);
    }
    std::ranges::sort(stock.cells, {}, [&](Cell cell) { return std::pair(steps[indexOf(cell)], cell); });
}

} // namespace

bool canMatterTo(const Scenario& scenario, UnitId unit, Habit habit)
{
    const ScenarioUnit& own = scenario.unit(unit);
    const auto isHelp = [&](ActionId id) { return behaviorFor(scenario.arsenal()[id]) != Behavior::UseAbility; };
    const auto shoots = [&](UnitId rival) { return scenario.unit(rival).longestRange > 1; };
    switch (habit) {
    case Habit::Abilities:
        return !std::ranges::all_of(own.abilities, isHelp);
    case Habit::Healing:
        return std::ranges::any_of(own.abilities, isHelp);
    case Habit::Range:
        return own.longestRange > 1 || !own.abilities.empty();
    case Habit::Cover:
        return scenario.grid().hasOwnTerrain() || std::ranges::any_of(scenario.rivalsOf(own.side), shoots);
    default:
        return true;
    }
}

Repertoire repertoireOf(const Scenario& scenario, SideId side, int length)
{
    Repertoire stock;
    stock.length = std::max(stock.length, length);
    for (const UnitId id : scenario.unitIds()) {
        const ScenarioUnit& unit = scenario.unit(id);
        if (unit.summonedBy || unit.spec.isProp)
            continue;
        if (unit.side != side)
            stock.opponents.push_back(id);
        else if (followsAPlan(unit.spec.ai.profile))
            stock.units.push_back(id);
    }
    listHabits(scenario, side, stock);
    listCells(scenario, side, stock);
    return stock;
}

} // namespace sandtable
