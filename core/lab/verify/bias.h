#pragma once

#include <cstdint>
#include <map>

namespace sandtable {

/// The chance of each whole number. They come to 1.
using Distribution = std::map<int, double>;

/// Draws that each had a distribution of its own, and what came up.
class Draws {
public:
    /// One that could only go one way is left out.
    void add(const Distribution& chances, int seen);

    std::int64_t count() const { return m_count; }
    /// Means for one draw.
    double seen() const;
    double expected() const;
    /// The chance of a total as far out as this, on either side, if the distributions are right. It comes from the
    /// likelihood ratio, which unlike the normal curve stays honest for few draws and rare events.
    double pValue() const;

private:
    struct Tilted {
        double logOfSum = 0;
        double mean = 0;
    };
    Tilted tiltedBy(double tilt) const;

    /// With how many draws had each.
    std::map<Distribution, std::int64_t> m_kinds;
    std::int64_t m_count = 0;
    std::int64_t m_total = 0;
};

} // namespace sandtable
