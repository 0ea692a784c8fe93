#include "core/lab/verify/bias.h"

#include "core/base/portable_math.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sandtable {

void Draws::add(const Distribution& chances, int seen)
{
    if (chances.size() < 2)
        return;
    // Rounded, so that those which differ only by the order of adding are one kind.
    Distribution kind = chances;
    for (auto& [value, chance] : kind)
        chance = std::max(1e-30, static_cast<double>(static_cast<float>(chance)));
    ++m_kinds[kind];
    ++m_count;
    m_total += std::clamp(seen, chances.begin()->first, chances.rbegin()->first);
}

double Draws::seen() const
{
    return static_cast<double>(m_total) / static_cast<double>(m_count);
}

double Draws::expected() const
{
    return tiltedBy(0).mean / static_cast<double>(m_count);
}

// The total's cumulant function at that point, and its slope.
Draws::Tilted Draws::tiltedBy(double tilt) const
{
    Tilted all;
    for (const auto& [chances, count] : m_kinds) {
        const double pivot = tilt > 0 ? chances.rbegin()->first : chances.begin()->first;
        double sum = 0;
        double weighted = 0;
        for (const auto& [value, chance] : chances) {
            const double weight = chance * portable::exponential(tilt * (value - pivot));
            sum += weight;
            weighted += weight * value;
        }
        all.logOfSum += static_cast<double>(count) * (portable::logarithm(sum) + tilt * pivot);
        all.mean += static_cast<double>(count) * weighted / sum;
    }
    return all;
}

double Draws::pValue() const
{
    int step = 0;
    for (const auto& [chances, count] : m_kinds)
        for (const auto& [value, chance] : chances)
            step = std::gcd(step, value - chances.begin()->first);
    // Half a step nearer, since the total is whole.
    const Tilted plain = tiltedBy(0);
    const double gap = static_cast<double>(m_total) - plain.mean;
    if (std::abs(gap) <= step / 2.0)
        return 1;
    const double total = static_cast<double>(m_total) - std::copysign(step / 2.0, gap);
    double near = 0;
    double far = std::copysign(64.0, gap);
    for (int halving = 0; halving < 40; ++halving)
        ((tiltedBy((near + far) / 2).mean < total) == (gap > 0) ? near : far) = (near + far) / 2;
    return portable::normalTails(
        std::sqrt(2 * std::max(0.0, near * total - (tiltedBy(near).logOfSum - plain.logOfSum))));
}

} // namespace sandtable
