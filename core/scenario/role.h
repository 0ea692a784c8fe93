#pragma once

#include "core/base/ids.h"
#include "core/grid/grid.h"

#include <array>
#include <optional>

namespace sandtable {

/// A way in which a plan can depart from tactician's play. Each has a level, which is 0 for no departure.
enum class Habit : std::uint8_t {
    Advance,
    Caution,
    Focus,
    Range,
    Cover,
    Abilities,
    Healing,
    Objective,
    Company,
    Spacing,
    Reach,
    Patience,
    Retreat,
    Order,
    Delay,
    Boldness,
    Reserves,
    Sneak,
    Lure,
    Dodge,
    HitAndRun,
    Run,
};
inline constexpr std::size_t habitCount = static_cast<std::size_t>(Habit::Run) + 1;

/// Somewhere to wait.
struct Post {
    Cell cell{};
    /// From the start of the battle: rounds or, in real time, half seconds.
    int until = 0;
    /// The steps that it may go from there to strike.
    int leash = 0;

    bool operator==(const Post&) const = default;
};

/// In a unit's own turns.
inline constexpr std::size_t openingLength = 8;

/// One unit's part in its side's plan.
struct Role {
    /// By Habit.
    std::array<std::int8_t, habitCount> levels{};
    /// The opponents that it would fell first and second, and the one that it leaves for last.
    std::optional<UnitId> first = {};
    std::optional<UnitId> second = {};
    std::optional<UnitId> last = {};
    /// The opponent whose reach it keeps out of.
    std::optional<UnitId> shuns = {};
    std::optional<Cell> deploysAt = {};
    /// The most of its movement that it uses; 0 for all.
    int stride = 0;
    /// It keeps to the first whose time is not up.
    std::array<std::optional<Post>, 2> posts = {};
    /// Where it ends each of its first turns, if it can get there.
    std::array<std::optional<Cell>, openingLength> opening = {};

    int operator[](Habit habit) const { return levels[indexOf(habit)]; }
    bool operator==(const Role&) const = default;
};

} // namespace sandtable
