#pragma once

#include "core/battle/battle.h"
#include "tests/support/fight.h"

#include <initializer_list>

namespace sandtable::test {

/// From this seed on, encounters have traits too.
inline constexpr std::uint64_t firstTraitSeed = 1'000'001;
/// From this one on, they have the rules of position, and every other one has traits.
inline constexpr std::uint64_t firstBoardSeed = 2'000'001;

/// Makes small, crowded encounters that mix every feature, and commands to try in them. A seed fixes all of it, on any
/// platform, so a change to what is drawn here changes the fingerprint.
class Mixer {
public:
    explicit Mixer(std::uint64_t seed);

    /// From `least` to `most`, both included.
    int between(int least, int most) { return least + m_dice.below(most - least + 1); }
    bool oneIn(int count) { return m_dice.below(count) == 0; }

    ScenarioPtr scenario(ClockKind clock);
    /// Of any kind, legal or not.
    Command command(const Battle& battle);

private:
    void set(const std::string& key, std::initializer_list<std::string> options);
    void set(const std::string& key, int least, int most);
    std::string openTiles(int count);

    std::string drawMap();
    void mixRules();
    void mixArsenal();
    void mixPlot();
    void mixFighter(const std::string& unit);
    void mixHabits(const std::string& unit);

    Dice m_dice;
    bool m_hasTraits;
    bool m_hasBoard;
    Overrides m_overrides;
    std::vector<Tile> m_open;
    std::string m_letters;
    bool m_hasWaves = false;
};

} // namespace sandtable::test
