#pragma once

#include "core/exchange/tiled/mapping.h"

namespace sandtable::tiled {

/// The terrain that a mapping gives each cell of a map, by name.
struct TerrainPlan {
    /// The first is floor.
    std::vector<std::string> names;
    /// Row by row; each is an index into the names.
    std::vector<std::uint16_t> cells;
};

Result<TerrainPlan> planTerrain(const Map& map, const Mapping& mapping);

/// Replaces the encounter's grid and map with a flat one, and adds the terrain that it lacks. That takes its effects
/// from the properties of the tile whose class it is, or else from the ready-made terrain of its name.
Result<void> importTerrain(const Map& map, const Mapping& mapping, Encounter& encounter);

/// The terrain that an import can add with effects of its own.
std::vector<std::string> readyMadeTerrain();

/// For a map whose shapes would take too long to turn into tiles.
tl::unexpected<Diagnostic> tooManyShapes(const Layer& layer);

} // namespace sandtable::tiled
