#pragma once

#include "core/base/dice.h"
#include "core/base/dice_term.h"

#include <span>

namespace sandtable {

/// Decides draws in place of the dice.
class Fate {
public:
    virtual ~Fate() = default;

    /// Which of these comes up. Those with no chance never do.
    virtual std::size_t choose(std::span<const double> chances) = 0;
    /// How far above their least the dice come up.
    virtual int throwOf(DiceTerm term) = 0;
};

/// The option that a point from 0 to 1 falls on, with the chances laid end to end.
std::size_t optionAt(std::span<const double> chances, double point);

/// Walks through every way in which some draws can fall. The code that draws is run once for each way.
class Ways : public Fate {
public:
    std::size_t choose(std::span<const double> chances) override;
    int throwOf(DiceTerm term) override;
    /// Of the present way, from 0 to 1, once all its draws are made.
    double chance() const;
    /// How many ways there would be, if all had the draws of the present one.
    double breadth() const;
    /// Goes on to the next way. After the last it gives false, and is ready for other draws.
    bool advance();

private:
    /// Places in the options.
    struct Fork {
        std::size_t first = 0;
        std::size_t end = 0;
        std::size_t taken = 0;
    };

    /// Those that have a chance, with it, one fork after another.
    std::vector<std::pair<std::size_t, double>> m_options;
    std::vector<Fork> m_forks;
    std::size_t m_forksPassed = 0;
};

/// Two rolls of 0 to 99 whose mean, rounded down, is below the chance: their sum is below twice its ceiling.
Chance chanceWithTwoRolls(Chance shown);

/// A draw that has been made, as other dice would have to make it again.
struct Draw {
    enum class Kind : std::uint8_t { Roll, FineRoll, TwoRolls, Total };

    Kind kind = Kind::Roll;
    std::uint16_t stream = 0;
    /// All that a battle goes by: whether a roll passed, or the number that came up.
    int result = 0;
    Chance chance = {};
    DiceTerm term = {};

    int madeWith(Dice& dice) const;
};

/// Where the rules draw their luck. It samples from the dice or, given a fate, leaves the dice alone.
class Luck {
public:
    /// A roll is in hundredths, so a chance between two of those is passed as often as the higher. If luck is fine, a
    /// further draw settles that one roll, and every chance is exactly what it says.
    /// Each draw of the dice is appended to any `draws`, as one of that stream.
    Luck(Dice& dice, Fate* fate, bool isFine = false, std::vector<Draw>* draws = nullptr, std::uint16_t stream = 0)
        : m_dice(dice)
        , m_fate(fate)
        , m_draws(draws)
        , m_stream(stream)
        , m_isFine(isFine)
    {
    }

    /// With a fate, the lowest roll stands for all that pass and the highest for all that fail.
    Roll rollAgainst(Chance chance)
    {
        if (m_fate != nullptr)
            return passOrFail(chance);
        const Roll roll = m_isFine ? refined(m_dice.roll(), chance) : m_dice.roll();
        note(m_isFine ? Draw::Kind::FineRoll : Draw::Kind::Roll, roll.passes(chance) ? 1 : 0, chance, {});
        return roll;
    }
    /// The mean of two whole rolls, rounded down.
    Roll rollTwiceAgainst(Chance chance);
    bool passes(Chance chance) { return rollAgainst(chance).passes(chance); }
    int totalOf(DiceTerm term);
    /// One roll, scaled to lie from 0 to one less than the bound. It is not noted as a draw: only real time has
    /// a use for it, and those battles are not shared between runs.
    int scaledBelow(int bound);

private:
    void note(Draw::Kind kind, int result, Chance chance, DiceTerm term)
    {
        if (m_draws != nullptr)
            m_draws->push_back({kind, m_stream, result, chance, term});
    }
    Roll passOrFail(Chance chance);
    Roll refined(Roll roll, Chance chance);

    Dice& m_dice;
    Fate* m_fate;
    std::vector<Draw>* m_draws;
    std::uint16_t m_stream;
    bool m_isFine;
};

} // namespace sandtable
