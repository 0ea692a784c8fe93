#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sandtable {

/// `2d6`. With no dice it is always 0.
struct DiceTerm {
    static constexpr int mostDice = 100;
    static constexpr int mostSides = 1000;

    int count = 0;
    int sides = 1;

    int least() const { return count; }
    int totals() const { return count * (sides - 1) + 1; }
    /// The chance of each total, from the least.
    std::vector<double> chances() const;
    bool operator==(const DiceTerm&) const = default;
};

/// `2d6` or `d6`, within the limits.
std::optional<DiceTerm> parseDice(std::string_view text);

} // namespace sandtable
