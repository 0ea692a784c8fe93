#include "core/lab/batches/statistics.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

// For 95%.
constexpr double z = 1.959963984540054;

} // namespace

void Moments::add(const Moments& other)
{
    count += other.count;
    sum += other.sum;
    squaresLow += other.squaresLow;
    squaresHigh += other.squaresHigh + (squaresLow < other.squaresLow ? 1 : 0);
}

Rate meanOf(const Moments& moments)
{
    const auto n = static_cast<double>(moments.count);
    const double mean = static_cast<double>(moments.sum) / n;
    const double squares =
        std::ldexp(static_cast<double>(moments.squaresHigh), 64) + static_cast<double>(moments.squaresLow);
    const double margin = z * std::sqrt(std::max(0.0, squares / n - mean * mean) / std::max(1.0, n - 1));
    return {mean, mean - margin, mean + margin};
}

Rate wilsonRate(std::uint64_t successes, std::uint64_t trials)
{
    if (trials == 0)
        return {};

    const auto n = static_cast<double>(trials);
    const double rate = static_cast<double>(successes) / n;
    const double scale = 1 + z * z / n;
    const double centre = (rate + z * z / (2 * n)) / scale;
    const double margin = z * std::sqrt(rate * (1 - rate) / n + z * z / (4 * n * n)) / scale;
    // Rounding would leave the ends a hair from 0 and 1.
    return {rate, successes == 0 ? 0 : centre - margin, successes == trials ? 1 : centre + margin};
}

Rate pairedDifference(std::uint64_t onlyFirst, std::uint64_t onlySecond, std::uint64_t pairs)
{
    const auto n = static_cast<double>(pairs);
    const double lost = (static_cast<double>(onlyFirst) + 1) / (n + 2);
    const double gained = (static_cast<double>(onlySecond) + 1) / (n + 2);
    const double margin = z * std::sqrt((lost + gained - (gained - lost) * (gained - lost)) / (n + 2));
    const double rate = (static_cast<double>(onlySecond) - static_cast<double>(onlyFirst)) / std::max(1.0, n);
    return {rate, std::clamp(gained - lost - margin, -1.0, rate), std::clamp(gained - lost + margin, rate, 1.0)};
}

} // namespace sandtable
