#pragma once

#include "core/base/dice.h"
#include "core/scenario/role_table.h"

#include <functional>

namespace sandtable {

/// A role for every unit, of which practice changes only one side's.
using GamePlan = std::vector<Role>;

/// How many things a plan asks the units to remember.
int departuresIn(const GamePlan& plan);
/// Each is the plan without one of those: first for every unit at once, and then for each alone.
std::vector<std::function<void(GamePlan&)>> simplificationsOf(const GamePlan& plan);

/// Thinks of changes to one side's plan, of the kinds that could matter in its encounter.
class Ideas {
public:
    /// `length` is that of a usual battle, in a post's measure of time.
    Ideas(const Scenario& scenario, SideId side, int length);

    /// With one to a few changes, each for one unit, for those alike, or for all.
    GamePlan varied(GamePlan plan, int changes);
    /// Each unit's role, or each part of the roles, from one of the two.
    GamePlan crossed(GamePlan one, const GamePlan& other);
    int below(std::size_t bound) { return m_dice.below(static_cast<int>(bound)); }

private:
    template <typename List>
    auto anyOf(const List& list)
    {
        return list[static_cast<std::size_t>(below(list.size()))];
    }
    bool oneIn(std::size_t count) { return below(count) == 0; }

    void listHabits();
    void listCells();
    std::vector<UnitId> someUnits();
    void changeHabit(GamePlan& plan, std::span<const UnitId> units);
    void changeMark(GamePlan& plan, std::span<const UnitId> units);
    void changePost(GamePlan& plan, std::span<const UnitId> units);
    void shiftPost(GamePlan& plan, std::span<const UnitId> units, std::size_t stage);
    void changeDeployment(GamePlan& plan, std::span<const UnitId> units);

    const Scenario& m_scenario;
    SideId m_side;
    int m_length;
    Dice m_dice;
    std::vector<UnitId> m_units;
    std::vector<UnitId> m_opponents;
    /// Those that matter more often are listed more often.
    std::vector<Habit> m_habits;
    /// Where the side can walk, nearest first.
    std::vector<Cell> m_cells;
    std::vector<Cell> m_startCells;
};

} // namespace sandtable
