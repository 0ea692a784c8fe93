#include "core/model/brief.h"

namespace sandtable {

double Criterion::excessOf(double value) const
{
    // A rate of exactly 55% must not fail on a rounding of 0.5500000000000001.
    constexpr double slack = 1e-11;
    if (least && value < *least - slack)
        return value - *least;
    return most && value > *most + slack ? value - *most : 0;
}

std::vector<Criterion> criteriaOf(const Expectations& expected)
{
    std::vector<Criterion> criteria;
    const auto add = [&](Measure measure, double least, double most, double noLimit) {
        const double scale = isShare(measure) ? 100 : 1;
        if (least > 0 || most != noLimit)
            criteria.push_back({.measure = measure,
                                .least = least > 0 ? std::optional(least / scale) : std::nullopt,
                                .most = most != noLimit ? std::optional(most / scale) : std::nullopt});
    };
    add(Measure::Wins, expected.minWinPercent, expected.maxWinPercent, 100);
    add(Measure::Draws, 0, expected.maxDrawPercent, 100);
    add(Measure::Length, expected.minLength, expected.maxLength, 0);
    return criteria;
}

} // namespace sandtable
