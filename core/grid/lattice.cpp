#include "core/grid/lattice.h"

#include <algorithm>
#include <cstdlib>

namespace sandtable {
namespace {

constexpr auto squareSteps =
    std::to_array<Tile>({{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}});
constexpr auto columnSteps = std::to_array<Tile>({{0, -2}, {0, 2}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}});
constexpr auto rowSteps = std::to_array<Tile>({{-2, 0}, {2, 0}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}});

// `index / length` of `whole`, to the nearest. The lean settles a half.
int shareOf(int whole, int index, int length, Lean lean)
{
    const int size = (2 * index * std::abs(whole) + length - (lean == Lean::One ? 1 : 0)) / (2 * length);
    return whole < 0 ? -size : size;
}

} // namespace

Tile Lattice::moved(Tile tile, Tile way) const
{
    const Tile centre = centreOf(tile) + way;
    if (!isHex())
        return centre;
    return shiftsColumns() ? Tile{centre.x, centre.y >> 1} : Tile{centre.x >> 1, centre.y};
}

std::span<const Tile> Lattice::sides() const
{
    return sidesAndCorners().first(isHex() ? 6 : 4);
}

std::span<const Tile> Lattice::sidesAndCorners() const
{
    if (!isHex())
        return squareSteps;
    return shiftsColumns() ? columnSteps : rowSteps;
}

std::optional<std::size_t> Lattice::sideBetween(Tile from, Tile to) const
{
    const std::span<const Tile> all = sides();
    const auto found = std::ranges::find(all, wayBetween(from, to));
    return found != all.end() ? std::optional(static_cast<std::size_t>(found - all.begin())) : std::nullopt;
}

Tile Lattice::stepAlong(Tile way, bool mayCutCorners) const
{
    if (isHex())
        return way == Tile{} ? way : std::ranges::max(sides(), {}, [&](Tile side) { return dot(side, way); });
    const Tile signs = signsOf(way);
    const int across = std::abs(way.x);
    const int down = std::abs(way.y);
    if (mayCutCorners && 2 * std::min(across, down) > std::max(across, down))
        return signs;
    return across >= down ? Tile{signs.x, 0} : Tile{0, signs.y};
}

bool Lattice::screens(Tile side, Tile way) const
{
    const std::int64_t along = dot(side, way);
    return along > 0 && (!isHex() || 4 * along * along > dot(side, side) * dot(way, way));
}

int Lattice::lineLength(Tile from, Tile to) const
{
    const Tile way = wayBetween(from, to);
    return isHex() ? stepsAlong(way) : std::max(std::abs(way.x), std::abs(way.y));
}

Tile Lattice::onLine(Tile from, Tile to, int index, Lean lean) const
{
    const Tile way = wayBetween(from, to);
    const int length = lineLength(from, to);
    if (!isHex())
        return from + Tile{shareOf(way.x, index, length, lean), shareOf(way.y, index, length, lean)};
    // Any way is made of steps across two sides that are next to each other: so many of one, and the rest of the other.
    const auto turned = [this](Tile any) { return shiftsColumns() ? any : Tile{any.y, any.x}; };
    const Tile upright = turned(way);
    // A level way takes its slant from its direction, so that the way back has the opposite one.
    const Tile slant{upright.x < 0 ? -1 : 1, (upright.y != 0 ? upright.y : upright.x) < 0 ? -1 : 1};
    const bool isSteep = std::abs(upright.y) >= std::abs(upright.x);
    const Tile other = isSteep ? Tile{0, 2 * slant.y} : Tile{slant.x, -slant.y};
    const int slants = shareOf(isSteep ? std::abs(upright.x) : (length + std::abs(upright.y)) / 2, index, length, lean);
    const int others = index - slants;
    return moved(from, turned({slants * slant.x + others * other.x, slants * slant.y + others * other.y}));
}

} // namespace sandtable
