#include "core/players/spots.h"

#include "core/base/vectorised.h"
#include "core/grid/walk_distances.h"

namespace sandtable {

namespace {

SANDTABLE_VECTORISED void clearFigures(Spots& spots, std::size_t padded)
{
#pragma omp simd
    for (std::size_t spot = 0; spot < padded / Spots::block * Spots::block; ++spot) {
        spots.steps[spot] = spots.distance[spot] = spots.toAlly[spot] = noRoute;
        spots.danger[spot] = spots.shelter[spot] = spots.exposure[spot] = 0;
        spots.ofGround[spot] = spots.ofBeingSeen[spot] = spots.score[spot] = spots.ifIdle[spot] = 0;
    }
}

SANDTABLE_VECTORISED void measureSquares(const Spots& spots, const Grid& grid, Tile from, int* distances)
{
    const std::size_t padded = spots.padded();
    grid.withMetric([=, x = spots.x.data(), y = spots.y.data()](auto metric) {
#pragma omp simd
        for (std::size_t spot = 0; spot < padded; ++spot)
            distances[spot] = metric(std::abs(x[spot] - from.x), std::abs(y[spot] - from.y));
    });
}

} // namespace

void Spots::begin(const Grid& grid, Cell own, std::size_t more)
{
    const std::size_t room = (more + block) / block * block;
    if (cell.size() < room) {
        cell.resize(room);
        facing.resize(room);
        for (std::vector<int>* list : {&x, &y, &terrain, &harm, &steps, &distance, &toAlly})
            list->resize(room);
        for (std::vector<double>* list : {&danger, &shelter, &exposure, &ofGround, &ofBeingSeen, &score, &ifIdle})
            list->resize(room);
    }
    clearFigures(*this, room);
    onTheWay.clear();
    isAnyHarmful = false;
    count = 0;
    add(grid, own, 0);
}

void Spots::measure(const Grid& grid, int size, Footprint from, std::vector<int>& distances) const
{
    if (distances.size() < padded())
        distances.resize(padded());
    if (size + from.size == 2 && !grid.lattice().isHex()) {
        measureSquares(*this, grid, grid.tileAt(from.at), distances.data());
        return;
    }
    for (std::size_t spot = 0; spot < count; ++spot)
        distances[spot] = grid.distance({cell[spot], size}, from);
}

} // namespace sandtable
