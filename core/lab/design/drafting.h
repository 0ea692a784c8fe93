#pragma once

#include "core/base/dice.h"
#include "core/lab/design/design_space.h"

namespace sandtable {

/// Makes random changes to one draft.
class Drafter {
public:
    Drafter(const DesignSpace& space, Draft draft, Dice& dice);

    /// With counts and numbers brought within their ranges.
    Draft finished();

    /// Any knob, by any amount. Each kind of freedom is as likely as another, however many knobs it has.
    void changeOne();
    /// One that is changed already, by a little.
    void adjustOne();
    /// Takes one change back, wholly or in part.
    void lessenOne();
    /// Moves much of one side the same way, or gathers it round a tile.
    void march();
    void takeFrom(const Draft& other);
    /// Goes that share, from 0 to 1, of the way to the other.
    void approach(const Draft& other, double share);

    bool isLucky(int percent) { return m_dice.below(100) < percent; }
    std::size_t below(std::size_t bound) { return static_cast<std::size_t>(m_dice.below(static_cast<int>(bound))); }
    template <typename Items>
    auto anyOf(const Items& items)
    {
        return *std::next(items.begin(), static_cast<std::ptrdiff_t>(below(items.size())));
    }

private:
    const Knob& knob(std::size_t place) const { return m_space.knobs()[place]; }
    int settingOf(std::size_t place) const { return m_space.settingOf(m_draft, place); }
    bool isOnTheMap(std::size_t place) const;
    template <typename Test>
    std::vector<std::size_t> knobsThat(Test passes) const;
    /// From 1 to `most`, with each doubling as likely as the last.
    int anyStride(int most);

    void move(std::size_t piece);
    void placeNear(std::size_t piece, Tile tile, int radius);
    Tile anyTileOf(const std::string& side, bool isOfThatSide);
    void recount(std::size_t count, bool isMore);
    void turn(std::size_t number, int most);
    void paint(std::size_t ground);
    void slide(std::size_t place, int goal, double share);

    const DesignSpace& m_space;
    Draft m_draft;
    Dice& m_dice;
};

} // namespace sandtable
