#pragma once

#include <pcg_random.hpp>

#include <compare>
#include <cstdint>
#include <string_view>

namespace sandtable {

struct Chance {
    double percent = 0;

    constexpr double probability() const { return percent / 100; }
    auto operator<=>(const Chance&) const = default;
};

/// A throw from 0.00 to 99.99, which the log can show exactly.
struct Roll {
    static constexpr int sides = 10'000;

    int hundredths = 0;

    constexpr double percent() const { return hundredths / 100.0; }
    constexpr bool passes(Chance chance) const { return percent() < chance.percent; }
    bool operator==(const Roll&) const = default;
};

/// The SplitMix64 finaliser: neighbouring seeds, runs and streams must give unrelated engines.
constexpr std::uint64_t scramble(std::uint64_t value)
{
    value += 0x9E3779B97F4A7C15U;
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31U);
}

/// From 0 up to 1, by the top 53 bits.
constexpr double fractionOf(std::uint64_t bits)
{
    return static_cast<double>(bits >> 11U) * 0x1p-53;
}

/// Names one battle: number `run` of the batch with this seed.
struct BattleSeed {
    std::uint64_t seed = 1;
    std::uint64_t run = 0;

    bool operator==(const BattleSeed&) const = default;
};

/// One stream of rolls, the same on every platform.
class Dice {
public:
    Dice() = default;
    Dice(BattleSeed seed, std::uint64_t stream);

    /// The stream for a name. It does not depend on list order, so adding a unit leaves the others' luck alone.
    static std::uint64_t streamFor(std::string_view name);

    Roll roll();
    /// From 0 to one less than the bound, each equally likely.
    int below(int bound);
    bool operator==(const Dice& other) const { return m_engine == other.m_engine; }

private:
    pcg32_oneseq m_engine;
};

} // namespace sandtable
