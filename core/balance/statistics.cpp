#include "core/balance/statistics.h"

#include <cmath>

namespace sandtable {

Rate wilsonRate(std::uint64_t successes, std::uint64_t trials)
{
    if (trials == 0)
        return {};
    constexpr double z = 1.959963984540054;
    const auto n = static_cast<double>(trials);
    const double rate = static_cast<double>(successes) / n;
    const double scale = 1 + z * z / n;
    const double centre = (rate + z * z / (2 * n)) / scale;
    const double margin = z * std::sqrt(rate * (1 - rate) / n + z * z / (4 * n * n)) / scale;
    // Rounding would leave the ends a hair from 0 and 1.
    return {rate, successes == 0 ? 0 : centre - margin, successes == trials ? 1 : centre + margin};
}

} // namespace sandtable
