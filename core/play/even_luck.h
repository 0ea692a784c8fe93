#pragma once

#include "core/battle/battle.h"

namespace sandtable {

/// Luck without streaks. Each draw has its true chances, but the draws of one unit's turns are spread evenly, so that
/// about as many hit as should. Battles then differ more by how they are played than by how the dice fall.
class EvenLuck final : public Fate {
public:
    explicit EvenLuck(const Battle& battle)
        : m_battle(battle)
    {
    }

    void reseed(BattleSeed seed);
    std::size_t choose(std::span<const double> chances) override;
    int throwOf(DiceTerm term) override;

private:
    enum class Kind : std::uint8_t { Likely, Unlikely, Other };
    static constexpr std::size_t kindCount = 3;

    /// From 0 to 1.
    double next(Kind kind);

    const Battle& m_battle;
    /// By unit, with one more for draws outside any turn, and then by kind.
    std::vector<std::uint64_t> m_phases;
};

} // namespace sandtable
