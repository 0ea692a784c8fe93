#include "core/play/even_luck.h"

namespace sandtable {

void EvenLuck::reseed(BattleSeed seed)
{
    m_phases.resize((m_battle.scenario().unitIds().size() + 1) * kindCount);
    for (std::uint64_t draw = scramble(scramble(~seed.seed) + seed.run); std::uint64_t& phase : m_phases)
        phase = draw = scramble(draw);
}

double EvenLuck::next(Kind kind)
{
    // Steps of the golden ratio leave the most even gaps, however many are taken.
    constexpr std::uint64_t goldenStep = 0x9E37'79B9'7F4A'7C15U;
    const std::optional<UnitId> unit = m_battle.activeUnit();
    std::uint64_t& phase = m_phases[(unit ? indexOf(*unit) + 1 : 0) * kindCount + indexOf(kind)];
    phase += goldenStep;
    return fractionOf(phase);
}

std::size_t EvenLuck::choose(std::span<const double> chances)
{
    // A fate is not told what a draw is for, but hits are mostly likely and criticals unlikely.
    constexpr double likely = 0.35;
    if (const auto sure = std::ranges::find(chances, 1.0); sure != chances.end())
        return static_cast<std::size_t>(sure - chances.begin());
    const Kind ofTwo = chances.front() >= likely ? Kind::Likely : Kind::Unlikely;
    return optionAt(chances, next(chances.size() == 2 ? ofTwo : Kind::Other));
}

int EvenLuck::throwOf(DiceTerm term)
{
    // Within the middle half of the range.
    return static_cast<int>((0.25 + 0.5 * next(Kind::Other)) * term.totals());
}

} // namespace sandtable
