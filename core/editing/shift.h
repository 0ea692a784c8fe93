#pragma once

#include "core/grid/lattice.h"

namespace sandtable {

/// A move of many tiles together that keeps their shape. On hexes that is not always one offset for them all.
class Shift {
public:
    /// By whole columns and rows, whatever the grid.
    Shift(Tile offset)
        : m_to(offset)
    {
    }
    /// The one that takes `from` to `to`.
    Shift(Lattice lattice, Tile from, Tile to)
        : Shift(lattice, from, lattice, to)
    {
    }
    /// From one grid to another. Where their tiles differ in shape, columns and rows are all that can be kept.
    Shift(Lattice source, Tile from, Lattice target, Tile to)
        : m_from(from)
        , m_to(to)
    {
        if (source.shiftsColumns() == target.shiftsColumns() && source.shiftsRows() == target.shiftsRows()) {
            m_source = source;
            m_target = target;
        }
    }

    Tile operator()(Tile tile) const { return m_target.moved(m_to, m_source.wayBetween(m_from, tile)); }
    Shift back() const { return {m_target, m_to, m_source, m_from}; }

private:
    Lattice m_source;
    Lattice m_target;
    Tile m_from;
    Tile m_to;
};

/// The layout in which hexes keep their shape when that offset is added to every one.
constexpr GridKind layoutAfter(Lattice lattice, Tile offset)
{
    if (!lattice.isHex())
        return GridKind::Square;
    const bool shiftsEven = lattice.isShifted(offset);
    if (lattice.shiftsColumns())
        return shiftsEven ? GridKind::HexEvenColumns : GridKind::HexOddColumns;
    return shiftsEven ? GridKind::HexEvenRows : GridKind::HexOddRows;
}

} // namespace sandtable
