#pragma once

#include "core/grid/grid.h"

namespace sandtable {

/// Remembers a small number for each pair of cells that are near each other. Each thread needs its own.
class NearPairs {
public:
    /// `make` gives a number below 255, and must not come back here.
    template <typename Make>
    unsigned recall(const Grid& grid, Cell from, Cell to, Make make)
    {
        const Tile offset = grid.tileAt(to) - grid.tileAt(from) + Tile{side / 2, side / 2};
        if (static_cast<unsigned>(offset.x | offset.y) >= side) [[unlikely]]
            return make();
        if (m_starts.empty() || m_starts[indexOf(from)] == unseen) [[unlikely]]
            addSquare(grid, from);
        std::uint8_t& known = m_numbers[m_starts[indexOf(from)] + static_cast<std::size_t>(offset.y * side + offset.x)];
        if (known == unknown) [[unlikely]]
            known = static_cast<std::uint8_t>(make());
        return known;
    }

    void clear()
    {
        m_starts.clear();
        m_numbers.clear();
    }

private:
    /// Of the square round each cell. A power of two.
    static constexpr int side = 32;
    static constexpr std::uint8_t unknown = 255;
    static constexpr std::uint32_t unseen = ~0U;

    void addSquare(const Grid& grid, Cell from)
    {
        constexpr std::size_t mostBytes = std::size_t{4} << 20U;
        if (m_numbers.size() >= mostBytes)
            clear();
        m_starts.resize(grid.cellCount(), unseen);
        m_starts[indexOf(from)] = static_cast<std::uint32_t>(m_numbers.size());
        m_numbers.resize(m_numbers.size() + std::size_t{side} * side, unknown);
    }

    /// By Cell: where its square begins.
    std::vector<std::uint32_t> m_starts;
    std::vector<std::uint8_t> m_numbers;
};

} // namespace sandtable
