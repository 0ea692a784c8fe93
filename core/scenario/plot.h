#pragma once

#include "core/base/ids.h"
#include "core/grid/grid.h"
#include "core/model/encounter.h"
#include "core/model/plot_specs.h"

namespace sandtable {

struct Zone {
    ZoneSpec spec;
    /// By Cell.
    std::vector<bool> covers;

    bool contains(Cell cell) const { return covers[indexOf(cell)]; }
};

struct Aim {
    ObjectiveSpec spec;
    std::optional<UnitId> unit;
    std::size_t zone = 0;
    std::int64_t ticks = 0;
    /// For All and Any.
    std::vector<std::size_t> parts = {};
    /// Of `ticks`. Timers fill on a round's last tick, so surviving it takes one more: the turns must be played.
    std::int64_t graceTicks = 0;
};

struct Wave {
    WaveSpec spec;
    std::optional<UnitId> unit;
    std::size_t zone = 0;
    std::int64_t ticks = 0;
    std::vector<UnitId> members = {};
};

/// A valid encounter's zones, objectives and waves, with names resolved to places in these lists.
struct Plot {
    std::vector<Zone> zones;
    std::vector<Aim> aims;
    /// Those that are part of no other.
    std::vector<std::size_t> topAims;
    std::vector<Wave> waves;

    Plot() = default;
    Plot(const Encounter& encounter, const Rules& rules, const Grid& grid);

    /// Whether anything here can change the course of a battle.
    bool unfolds() const { return !aims.empty() || !waves.empty(); }
    bool isStartFor(std::string_view side, Cell cell) const;
    bool hasStartZone(std::string_view side) const;
};

} // namespace sandtable
