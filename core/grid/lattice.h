#pragma once

#include "core/base/described.h"
#include "core/grid/tile.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>

namespace sandtable {

/// For hexes, which columns are shifted down or which rows are shifted right.
SANDTABLE_ENUM(GridKind, Square, HexOddColumns, HexEvenColumns, HexOddRows, HexEvenRows)

/// Where a line runs exactly between two tiles it must take one. The line back, with the other lean, has the same
/// tiles.
enum class Lean : std::uint8_t { One, Other };

/// Where one unit is, as another is facing.
SANDTABLE_ENUM(Quarter, Front, Side, Back)

/// How tiles fit together on an endless board.
///
/// A way is the difference of two `centreOf`s. Hexes count half tiles along their shifted axis, so that one way is the
/// same direction from any tile. A heading is a way that is cut down to its signs.
class Lattice {
public:
    explicit constexpr Lattice(GridKind kind = GridKind::Square)
        : m_kind(kind)
    {
    }

    constexpr GridKind kind() const { return m_kind; }
    constexpr bool isHex() const { return m_kind != GridKind::Square; }
    /// Hexes with flat tops.
    constexpr bool shiftsColumns() const
    {
        return m_kind == GridKind::HexOddColumns || m_kind == GridKind::HexEvenColumns;
    }
    constexpr bool shiftsRows() const { return isHex() && !shiftsColumns(); }
    /// By half a tile, down or right.
    constexpr bool isShifted(Tile tile) const
    {
        const bool isOdd = ((shiftsColumns() ? tile.x : tile.y) & 1) != 0;
        return isHex() && isOdd == (m_kind == GridKind::HexOddColumns || m_kind == GridKind::HexOddRows);
    }

    constexpr Tile centreOf(Tile tile) const
    {
        const int shift = isShifted(tile) ? 1 : 0;
        if (!isHex())
            return tile;
        return shiftsColumns() ? Tile{tile.x, 2 * tile.y + shift} : Tile{2 * tile.x + shift, tile.y};
    }
    constexpr Tile wayBetween(Tile from, Tile to) const { return isHex() ? centreOf(to) - centreOf(from) : to - from; }
    /// `way` must lead from one tile to another.
    Tile moved(Tile tile, Tile way) const;

    /// The ways across a tile's four or six sides. Each is next to its opposite, so `side ^ 1` is the way back.
    std::span<const Tile> sides() const;
    /// The same, and then a square's corners.
    std::span<const Tile> sidesAndCorners() const;
    /// The place in `sides` of the one that the two share.
    std::optional<std::size_t> sideBetween(Tile from, Tile to) const;

    /// In steps from side to side.
    int stepsAlong(Tile way) const
    {
        if (!isHex())
            return std::abs(way.x) + std::abs(way.y);
        const int across = std::abs(shiftsColumns() ? way.x : way.y);
        const int halves = std::abs(shiftsColumns() ? way.y : way.x);
        return across + std::max(0, (halves - across) / 2);
    }
    /// The dot product, scaled so that a step across a side gives `dot(side, side)`.
    constexpr std::int64_t dot(Tile one, Tile other) const
    {
        return std::int64_t{one.x} * other.x * (shiftsColumns() ? 3 : 1)
            + std::int64_t{one.y} * other.y * (shiftsRows() ? 3 : 1);
    }
    /// Of the straight line, in tiles.
    double squaredLength(Tile way) const
    {
        return isHex() ? static_cast<double>(dot(way, way)) / 4 : way.x * way.x + way.y * way.y;
    }
    /// The step that points most nearly that way; nothing for no way. On squares a tie goes across.
    Tile stepAlong(Tile way, bool mayCutCorners) const;
    /// A square's diagonals count as the nearer quarter to the front. A hex has three sides in front and one behind.
    Quarter quarterOf(Tile facing, Tile way) const
    {
        const std::int64_t along = dot(facing, way);
        // The square of the cosine is a half at 45 degrees, and a quarter at 60.
        const std::int64_t excess = (isHex() ? 4 : 2) * along * along - dot(facing, facing) * dot(way, way);
        if (along >= 0)
            return excess >= 0 ? Quarter::Front : Quarter::Side;
        return excess > 0 ? Quarter::Back : Quarter::Side;
    }
    /// Whether something on that side of a tile lies between it and what is that way.
    bool screens(Tile side, Tile way) const;

    /// How many tiles a line has after its first, to its last.
    int lineLength(Tile from, Tile to) const;
    /// Tile number `index` of the line, which goes on past `to`. The two must differ.
    Tile onLine(Tile from, Tile to, int index, Lean lean) const;

    bool operator==(const Lattice&) const = default;

private:
    GridKind m_kind;
};

constexpr Tile signsOf(Tile way)
{
    return {(way.x > 0 ? 1 : 0) - (way.x < 0 ? 1 : 0), (way.y > 0 ? 1 : 0) - (way.y < 0 ? 1 : 0)};
}

} // namespace sandtable
