#pragma once

#include "core/base/dice.h"
#include "core/lab/practice/repertoire.h"

#include <functional>

namespace sandtable {

/// A role for every unit, of which practice changes only one side's.
using GamePlan = std::vector<Role>;

/// It takes any other mark off that opponent.
void setMark(Role& role, std::optional<UnitId> Role::* mark, UnitId opponent);
/// How many things a plan asks the units to remember.
int departuresIn(const GamePlan& plan);
/// Each is the plan without one of those: first for every unit at once, and then for each alone.
std::vector<std::function<void(GamePlan&)>> simplificationsOf(const GamePlan& plan);

/// One kind of thing that a plan asks for, such as its posts, its targets or one habit.
struct Theme {
    GamePlan alone;
    /// The plan with all but that.
    GamePlan rest;
};
/// Those in that side's roles.
std::vector<Theme> themesOf(const GamePlan& plan, const Scenario& scenario, SideId side);

/// Thinks of changes to one side's plan, of the kinds that could matter in its encounter.
class Ideas {
public:
    /// `length` is that of a usual battle, in a post's measure of time. Each `attempt` has other ideas.
    Ideas(const Scenario& scenario, SideId side, int length, std::uint64_t attempt = 0);

    /// With that many changes, each for one unit, for those alike, or for all.
    GamePlan varied(GamePlan plan, int changes);
    /// Each unit's role, or each part of the roles, from one of the two.
    GamePlan crossed(GamePlan one, const GamePlan& other);
    /// The plan with one unit or another taking a step less, as it may have had to before an edit.
    std::vector<GamePlan> slowerTakesOn(const GamePlan& plan) const;
    const Repertoire& repertoire() const { return m_stock; }
    int below(std::size_t bound) { return m_dice.below(static_cast<int>(bound)); }

private:
    template <typename List>
    auto anyOf(const List& list)
    {
        return list[static_cast<std::size_t>(below(list.size()))];
    }
    bool oneIn(std::size_t count) { return below(count) == 0; }

    GamePlan slowed(GamePlan plan, UnitId unit, int steps) const;
    std::vector<UnitId> someUnits();
    void changeHabit(GamePlan& plan, std::span<const UnitId> units);
    void changeMark(GamePlan& plan, std::span<const UnitId> units);
    void changeShunned(GamePlan& plan, std::span<const UnitId> units);
    void changePost(GamePlan& plan, std::span<const UnitId> units);
    void shiftPost(GamePlan& plan, std::span<const UnitId> units, std::size_t stage);
    void changeDeployment(GamePlan& plan, std::span<const UnitId> units);

    const Scenario& m_scenario;
    Repertoire m_stock;
    Dice m_dice;
};

} // namespace sandtable
