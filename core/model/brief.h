#pragma once

#include "core/model/measure.h"
#include "core/model/specs.h"

#include <optional>

namespace sandtable {

/// One line of a brief: the range that a measure is to lie in. A share is from 0 to 1.
struct Criterion {
    Measure measure = Measure::Wins;
    /// Who plays the party; empty for the study's own player.
    std::optional<AiProfile> player = {};
    std::optional<double> least = {};
    std::optional<double> most = {};

    /// How far the value is above the range or, as a negative number, below it. 0 within it.
    double excessOf(double value) const;

    bool operator==(const Criterion&) const = default;
};

/// All that the author expects: the plain ranges, and then the brief's own lines.
std::vector<Criterion> criteriaOf(const Expectations& expected);

} // namespace sandtable
