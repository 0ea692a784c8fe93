#pragma once

#include <cstdint>

namespace sandtable {

/// A proportion with its 95% interval, all from 0 to 1.
struct Rate {
    double rate = 0;
    double low = 0;
    double high = 1;
    /// Every battle behind it was the same one, so the interval says nothing.
    bool isOfOneBattle = false;
};

/// The Wilson score interval, which stays honest at 0% and 100%.
Rate wilsonRate(std::uint64_t successes, std::uint64_t trials);

/// The second rate less the first, from -1 to 1, given the pairs in which only one succeeded. The interval is Bonett
/// and Price's, which keeps some width when no pair differs.
Rate pairedDifference(std::uint64_t onlyFirst, std::uint64_t onlySecond, std::uint64_t pairs);

} // namespace sandtable
