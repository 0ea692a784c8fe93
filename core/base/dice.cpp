#include "core/base/dice.h"

#include <limits>

namespace sandtable {

Dice::Dice(BattleSeed seed, std::uint64_t stream)
    : m_engine(scramble(scramble(scramble(seed.seed) + seed.run) + stream))
{
}

std::uint64_t Dice::streamFor(std::string_view name)
{
    std::uint64_t stream = 0;
    for (const char letter : name)
        stream = scramble(stream + static_cast<unsigned char>(letter));
    return stream;
}

Roll Dice::roll()
{
    // The standard distributions differ between libraries, so the range is reduced here, without bias.
    constexpr std::uint32_t sides = Roll::sides;
    constexpr std::uint32_t fairLimit = std::numeric_limits<std::uint32_t>::max() / sides * sides;
    std::uint32_t drawn = m_engine();
    while (drawn >= fairLimit)
        drawn = m_engine();
    return {static_cast<int>(drawn % sides)};
}

int Dice::below(int bound)
{
    // Draws from the last, incomplete run of values are thrown away.
    const auto span = static_cast<std::uint32_t>(bound);
    const std::uint32_t usable = std::numeric_limits<std::uint32_t>::max() / span * span;
    std::uint32_t drawn = m_engine();
    while (drawn >= usable)
        drawn = m_engine();
    return static_cast<int>(drawn % span);
}

} // namespace sandtable
