#pragma once

#include "core/grid/grid.h"
#include "core/model/ai_spec.h"
#include "core/rules/command.h"

#include <array>
#include <numeric>

namespace sandtable {

/// A figure for each behaviour that is weighed, and one for a careless unit's mistake. As a score, 10 points are worth
/// one average attack.
class Parts {
public:
    double& operator[](Behavior behavior) { return m_values[placeOf(behavior)]; }
    double operator[](Behavior behavior) const { return m_values[placeOf(behavior)]; }
    double total() const { return std::accumulate(m_values.begin(), m_values.end(), 0.0); }

    void add(const Parts& more, double share = 1)
    {
        for (std::size_t place = 0; place < m_values.size(); ++place)
            m_values[place] += share * more.m_values[place];
    }

    static constexpr std::array<Behavior, weighedCount + 1> behaviors()
    {
        std::array<Behavior, weighedCount + 1> all{};
        for (std::size_t place = 0; place < weighedCount; ++place)
            all[place] = static_cast<Behavior>(place);
        all.back() = Behavior::Mistake;
        return all;
    }

    /// Among those.
    static std::size_t placeOf(Behavior behavior) { return std::min(indexOf(behavior), weighedCount); }

private:
    std::array<double, weighedCount + 1> m_values{};
};

/// A strike, or a use of an ability.
struct Deed {
    /// With an area, the unit that gains or loses most.
    UnitId target{};
    /// Empty for a weapon.
    std::optional<ActionId> ability = {};
    /// Only for an ability that is aimed at a tile.
    std::optional<Cell> aim = {};
    /// Only where the unit has several.
    std::optional<WeaponId> weapon = {};

    Command orderFor(UnitId unit, const Grid& grid) const
    {
        if (!ability)
            return Attack{unit, target, weapon};
        return aim ? Command(UseAt{unit, *ability, grid.tileAt(*aim)}) : Command(Use{unit, *ability, target});
    }

    bool operator==(const Deed&) const = default;
};

/// One way to spend what is left of a turn.
struct Plan {
    /// Where the unit ends the turn.
    Cell cell{};
    std::optional<Deed> deed = {};
    /// The deed comes before the move.
    bool actsFirst = false;
    Parts parts = {};
};

} // namespace sandtable
