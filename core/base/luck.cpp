#include "core/base/luck.h"

#include "core/base/per_thread.h"

#include <array>
#include <cmath>

namespace sandtable {

std::size_t optionAt(std::span<const double> chances, double point)
{
    std::size_t last = 0;
    for (std::size_t option = 0; option < chances.size() && point >= 0; ++option) {
        last = chances[option] > 0 ? option : last;
        point -= chances[option];
    }
    return last;
}

std::size_t Ways::choose(std::span<const double> chances)
{
    if (m_forksPassed == m_forks.size()) {
        const std::size_t first = m_forks.empty() ? 0 : m_forks.back().end;
        m_options.resize(first);
        for (std::size_t option = 0; option < chances.size(); ++option)
            if (chances[option] > 0)
                m_options.emplace_back(option, chances[option]);
        m_forks.push_back({first, m_options.size(), first});
    }
    return m_options[m_forks[m_forksPassed++].taken].first;
}

int Ways::throwOf(DiceTerm term)
{
    // The chances are slow to work out, and only a fork that is new needs them.
    return static_cast<int>(choose(m_forksPassed == m_forks.size() ? term.chances() : std::vector<double>()));
}

double Ways::breadth() const
{
    double ways = 1;
    for (const Fork& fork : m_forks)
        ways *= static_cast<double>(fork.end - fork.first);
    return ways;
}

double Ways::chance() const
{
    double chance = 1;
    for (const Fork& fork : m_forks)
        chance *= m_options[fork.taken].second;
    return chance;
}

bool Ways::advance()
{
    m_forksPassed = 0;
    while (!m_forks.empty() && ++m_forks.back().taken == m_forks.back().end)
        m_forks.pop_back();
    return !m_forks.empty();
}

Chance chanceWithTwoRolls(Chance shown)
{
    const double sums = 2 * std::ceil(shown.percent);
    const double pairs = sums <= 100 ? sums * (sums + 1) / 2 : 10'000 - (199 - sums) * (200 - sums) / 2;
    return {pairs / 100};
}

int Draw::madeWith(Dice& dice) const
{
    Luck luck(dice, nullptr, kind == Kind::FineRoll);
    if (kind == Kind::Total)
        return luck.totalOf(term);
    return (kind == Kind::TwoRolls ? luck.rollTwiceAgainst(chance) : luck.rollAgainst(chance)).passes(chance) ? 1 : 0;
}

Roll Luck::passOrFail(Chance chance)
{
    if (m_isFine)
        return {m_fate->choose(std::array{chance.probability(), 1 - chance.probability()}) == 0 ? 0 : Roll::sides};
    Roll firstToFail{std::max(0, static_cast<int>(chance.percent * 100) - 1)};
    while (firstToFail.passes(chance))
        ++firstToFail.hundredths;
    const double share = static_cast<double>(firstToFail.hundredths) / Roll::sides;
    return {m_fate->choose(std::array{share, 1 - share}) == 0 ? 0 : Roll::sides - 1};
}

Roll Luck::refined(Roll roll, Chance chance)
{
    constexpr int parts = 1 << 30;
    const double share = chance.percent * 100 - roll.hundredths;
    return roll.passes(chance) && share < 1 && m_dice.below(parts) >= share * parts ? Roll{roll.hundredths + 1} : roll;
}

Roll Luck::rollTwiceAgainst(Chance chance)
{
    if (m_fate != nullptr)
        return passOrFail(chanceWithTwoRolls(chance));
    const int first = m_dice.roll().hundredths / 100;
    const Roll mean{(first + m_dice.roll().hundredths / 100) / 2 * 100};
    note(Draw::Kind::TwoRolls, mean.passes(chance) ? 1 : 0, chance, {});
    return mean;
}

int Luck::totalOf(DiceTerm term)
{
    int total = term.least();
    if (m_fate != nullptr)
        return total + m_fate->throwOf(term);
    for (int die = 0; die < term.count; ++die)
        total += m_dice.below(term.sides);
    note(Draw::Kind::Total, total, {}, term);
    return total;
}

int Luck::scaledBelow(int bound)
{
    if (m_fate == nullptr)
        return m_dice.roll().hundredths * bound / Roll::sides;
    // Kept, since every wind-up in real time draws one, and nearly always with the same bound.
    auto& chances = perThread<std::vector<double>, struct KeptChances>();
    if (std::ssize(chances) != bound) {
        chances.assign(static_cast<std::size_t>(bound), 0);
        for (int face = 0; face < Roll::sides; ++face)
            chances[static_cast<std::size_t>(face * bound / Roll::sides)] += 1.0 / Roll::sides;
    }
    return static_cast<int>(m_fate->choose(chances));
}

} // namespace sandtable
