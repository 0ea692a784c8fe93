#pragma once

#include <cstdint>

namespace sandtable {

/// What a formula can read that may differ between two strikes with the same units, statuses, action and kinds of
/// ground.
enum class Variable : std::uint8_t {
    // Of one party.
    Wounds,
    Coordinates,
    Company,
    Steps,
    Temper,
    Stocks,
    // Of the strike.
    Distance,
    DistanceAfter,
    Position,
    Round,
    Giver,
    Amount,
    Rolled
};

/// A set of them, for the attacker and for the target.
class Variables {
public:
    constexpr Variables() = default;
    constexpr explicit Variables(Variable variable, bool isOfTarget = false)
        : m_bits(1U << (static_cast<unsigned>(variable) + (isOfTarget ? half : 0)))
    {
    }

    constexpr bool has(Variable variable, bool isOfTarget) const
    {
        return (m_bits & Variables(variable, isOfTarget).m_bits) != 0;
    }
    constexpr bool has(Variable variable) const { return has(variable, false) || has(variable, true); }
    constexpr bool isEmpty() const { return m_bits == 0; }
    /// As the target's formulas see them.
    constexpr Variables turned() const { return Variables(m_bits << half | m_bits >> half); }
    constexpr Variables without(Variable variable) const
    {
        return Variables(m_bits & ~(Variables(variable, false) | Variables(variable, true)).m_bits);
    }
    constexpr Variables operator|(Variables more) const { return Variables(m_bits | more.m_bits); }
    constexpr Variables& operator|=(Variables more) { return *this = *this | more; }

private:
    static constexpr unsigned half = 16;

    constexpr explicit Variables(std::uint32_t bits)
        : m_bits(bits)
    {
    }

    std::uint32_t m_bits = 0;
};

} // namespace sandtable
