#pragma once

#include <vector>

namespace sandtable {

class Scenario;

/// How dangerous each unit is on plain ground, as the AI reckons it. Face-down units add nothing to the figures of
/// others, so that no decision can give them away.
struct Might {
    /// By unit: the damage that it is expected to do in the time that an average unit takes over one attack.
    std::vector<double> ofUnit;
    /// The mean damage of an attack. Scores are counted in tenths of it, so they suit any scale of numbers.
    double blow = 1;
    /// The turns that the sides need to meet, if both come on.
    double turnsToMeet = 0;

    Might() = default;
    explicit Might(const Scenario& scenario);
};

} // namespace sandtable
