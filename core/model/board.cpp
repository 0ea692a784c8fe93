#include "core/model/board.h"

#include "core/model/limits.h"
#include "core/model/owner.h"

namespace sandtable {
namespace {

std::optional<std::uint8_t> costListed(const NamedValues& costs, std::string_view name)
{
    const auto found = costs.find(std::string(name));
    const double* cost = found != costs.end() ? std::get_if<double>(&found->second) : nullptr;
    if (cost == nullptr)
        return std::nullopt;
    return *cost >= impassable ? std::uint8_t{0} : static_cast<std::uint8_t>(std::max(1.0, *cost));
}

} // namespace

Lattice latticeOf(const Encounter& encounter)
{
    EncounterSpec spec;
    if (const auto written = encounter.settings.values.find("map.grid"); written != encounter.settings.values.end())
        applyValues(encounterFields(), {*written}, spec);
    return Lattice(spec.grid);
}

GridRules gridRulesOf(const EncounterSpec& spec)
{
    const BoardRules& board = spec.rules.board;
    return {.diagonals = spec.rules.diagonals,
            .metric = spec.rules.distance,
            .kind = spec.grid,
            .solidDiagonals = board.solidDiagonals,
            .coverFromWalls = board.coverFromWalls,
            .wallHeight = board.wallHeight,
            .vaultCost = board.vaultCost,
            .climbCost = board.climbCost};
}

Grid gridOf(const Encounter& encounter)
{
    return Grid(encounter.map, legendOf(encounter), gridRulesOf(resolve(encounter)));
}

Gait gaitOf(const Mobility& mobility, const Legend& legend)
{
    Gait gait{Gait::usualOn(legend).costs, mobility.climb, mobility.jump, mobility.size, mobility.flies};
    for (std::size_t place = 0; const Terrain& terrain : legend.all()) {
        std::uint8_t& cost = gait.costs[place++];
        cost = mobility.flies && !terrain.isSolid() ? 1 : cost;
        cost = costListed(terrain.costs, mobility.type).value_or(cost);
        cost = costListed(mobility.terrainCosts, terrain.name).value_or(cost);
    }
    return gait;
}

Gait gaitOn(const TileMap& map, const Mobility& mobility, const Legend& legend)
{
    Gait gait = gaitOf(mobility, legend);
    if (map.heights.empty() || gait.flies)
        std::tie(gait.climb, gait.jump) = std::pair(Gait().climb, Gait().jump);
    return gait;
}

int sizeOf(const Encounter& encounter, const UnitEntry& unit)
{
    const auto* size = std::get_if<std::int64_t>(writtenValue(encounter, unit, "size"));
    return size != nullptr && *size >= 1 && *size <= limits::unitSize ? static_cast<int>(*size) : 1;
}

} // namespace sandtable
