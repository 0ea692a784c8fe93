#pragma once

#include <cstdint>

namespace sandtable {

/// A proportion, from 0 to 1, or another mean, with its 95% interval.
struct Rate {
    double rate = 0;
    double low = 0;
    double high = 1;
    /// Every battle behind it was the same one, so the interval says nothing.
    bool isOfOneBattle = false;
};

/// The sums behind a mean and its interval. They are whole, so the order of adding cannot change them.
struct Moments {
    std::uint64_t count = 0;
    std::uint64_t sum = 0;
    /// The two halves of a number of 128 bits.
    std::uint64_t squaresLow = 0;
    std::uint64_t squaresHigh = 0;

    void add(std::uint32_t value) { add({1, value, std::uint64_t{value} * value, 0}); }
    void add(const Moments& other);
    bool operator==(const Moments&) const = default;
};

/// With the normal interval. There must be a value.
Rate meanOf(const Moments& moments);

/// The Wilson score interval, which stays honest at 0% and 100%.
Rate wilsonRate(std::uint64_t successes, std::uint64_t trials);

/// The second rate less the first, from -1 to 1, given the pairs in which only one succeeded. The interval is Bonett
/// and Price's, which keeps some width when no pair differs.
Rate pairedDifference(std::uint64_t onlyFirst, std::uint64_t onlySecond, std::uint64_t pairs);

} // namespace sandtable
