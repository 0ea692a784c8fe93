#pragma once

#include "core/grid/point.h"
#include "core/scenario/scenario.h"

#include <limits>

namespace sandtable {

/// Some units and where they are, packed so that many are quickly searched.
class Crowd {
public:
    void clear()
    {
        m_units.clear();
        m_points.clear();
    }
    void add(UnitId unit, Point point)
    {
        m_units.push_back(unit);
        m_points.push_back(point);
    }

    /// In the order that they were added.
    std::span<const UnitId> units() const { return m_units; }

    /// By straight line, and then by that order.
    std::optional<UnitId> nearestTo(Point from) const
    {
        // Packed like this, the least number is the answer, and finding it takes no branch.
        constexpr unsigned placeBits = 16;
        std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
        for (std::size_t place = 0; place < m_points.size(); ++place)
            least = std::min(least,
                             static_cast<std::uint64_t>(squaredDistance(from, m_points[place])) << placeBits | place);
        return m_units.empty() ? std::nullopt : std::optional(m_units[least % (1U << placeBits)]);
    }

private:
    std::vector<UnitId> m_units;
    std::vector<Point> m_points;
};

} // namespace sandtable
