#pragma once

#include "core/grid/near_pairs.h"
#include "core/rules/world.h"

namespace sandtable {

/// Something about two cells that follows from what blocks lines and shields units, between them and just round them.
class GroundMemory {
public:
    template <typename Make>
    unsigned recall(const World& world, Cell from, Cell to, Make make)
    {
        const Grid& grid = world.grid();
        const Ground* ground = world.ground().get();
        if (ground == nullptr || ground->rebuilt.empty()) [[likely]]
            return m_original.recall(grid, from, to, make);
        if (std::exchange(m_mark, ground->rebuildingMark) != ground->rebuildingMark)
            m_rebuilt.clear();
        return m_rebuilt.recall(grid, from, to, [&]() -> unsigned {
            return isRebuiltNear(*ground, grid.tileAt(from), grid.tileAt(to)) ? make()
                                                                              : m_original.recall(grid, from, to, make);
        });
    }

private:
    static bool isRebuiltNear(const Ground& ground, Tile from, Tile to);

    NearPairs m_original;
    NearPairs m_rebuilt;
    std::uint64_t m_mark = 0;
};

} // namespace sandtable
