#pragma once

#include "core/rules/command.h"
#include "core/rules/world.h"

#include <span>
#include <vector>

namespace sandtable {

/// Why the unit could not stop with its top left on the tile, however far it moved.
std::optional<Refusal> checkStop(const World& world, UnitId unit, Tile tile);
/// Whether the two would each have room, and ground that it can be on, in the other's place.
bool canChangePlaces(const World& world, UnitId one, UnitId other);

/// That cell or, if the unit cannot stop there, the nearest that it connects to where it can.
std::optional<Cell> freeCellNear(const World& world, UnitId unit, Cell wanted);

/// Allies and the knocked out can be walked through, unless the rules say otherwise.
inline bool barsTheWay(const World& world, SideId side, UnitId other)
{
    const BoardRules& rules = world.rules().board;
    if (!world.isStanding(other))
        return rules.bodies == BodyRule::Solid && !world.isAway(other) && world.isKnockedOut(other);
    return world.sideOf(other) != side || rules.alliesBlock;
}

/// Whether another unit bars the way on any cell that it would fill there.
bool isBarredTo(const World& world, UnitId unit, Cell cell);

/// Of one move: in its own turn, less what it has spent of a move that it has split.
inline int movementLeft(const World& world, UnitId unit)
{
    const std::optional<Turn>& turn = world.state().turn;
    const int spent = turn && turn->spent > 0 && turn->unit == unit && world.unit(unit).isRefilled ? turn->spent : 0;
    return std::max(0, world.movementOf(unit) - spent);
}

/// Where a unit can move. It keeps its buffers, and its answer while the world's layout stays the same.
class Reach {
public:
    explicit Reach(const Grid& grid);

    /// Always give it the same world.
    void search(const World& world, UnitId unit, int moves = 1);

    /// In reach order: the order in which the search found them, which puts the cheapest first.
    std::span<const Cell> destinations() const { return {m_destinations.data(), m_destinationCount}; }
    bool contains(Cell cell) const;
    /// For each destination, the most that any path leaves. A zone of control leaves none.
    std::vector<int> movesLeft() const;
    /// The cell from which the path enters a destination.
    Cell stepBefore(Cell destination) const;
    /// From the unit's own cell to a destination, both included.
    std::vector<Cell> pathTo(Cell destination) const;
    /// Sets, for each cell that the search came to, the damage of the terrain on the way there. `grid` is the
    /// unit's, and `harm` is by Cell.
    void sumHarm(const Grid& grid, std::vector<double>& harm) const;

private:
    struct Visit {
        Cell cell{};
        Cell from{};
    };

    std::span<const Visit> visits() const { return {m_visits.data(), m_visitCount}; }
    void survey(const Grid& grid);
    void searchPlainly(const World& world);
    void searchByBreadth(const World& world);
    void markOthers(const World& world);
    void searchByCost(const World& world);

    /// By Cell: 1 for one that is no wall and, during a search, has not been come to.
    std::vector<std::uint16_t> m_isNew;
    /// In the order found, from the unit's own cell. It and the destinations have room for every cell, and one to
    /// spare.
    std::vector<Visit> m_visits;
    std::size_t m_visitCount = 0;
    std::vector<Cell> m_destinations;
    std::size_t m_destinationCount = 0;

    /// Cheapest first, then least harmful, then first found.
    struct Lead {
        int cost;
        std::int64_t harm;
        std::size_t found;
        Cell cell;
        Cell from;

        auto operator<=>(const Lead&) const = default;
    };
    std::vector<Lead> m_leads;
    /// By Cell: the last search by cost in which it was closed, and in which it was in a zone of control.
    struct Mark {
        std::uint64_t closedIn = 0;
        std::uint64_t zonedIn = 0;
    };
    std::vector<Mark> m_marks;
    std::uint64_t m_searches = 0;
    /// For each destination; empty after a search by breadth.
    std::vector<int> m_movesLeft;

    std::shared_ptr<const Ground> m_ground;
    UnitId m_unit{};
    int m_movement = 0;
    std::uint64_t m_layoutRevision = 0;
};

} // namespace sandtable
