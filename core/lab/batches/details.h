#pragma once

#include "core/lab/batches/chronicle.h"
#include "core/scenario/scenario.h"

#include <array>

namespace sandtable {

/// The first four are amounts of health, the next two count battles, and the last two turns or, in real time, seconds.
enum class UnitFigure : std::uint8_t {
    Damage,
    Healing,
    Overkill,
    DamageTaken,
    KnockedOut,
    FellFirst,
    Turns,
    IdleTurns
};
inline constexpr std::size_t unitFigureCount = 8;

enum class Heat : std::uint8_t { Falls, Hits, Stands };
inline constexpr std::array heatKinds{Heat::Falls, Heat::Hits, Heat::Stands};

/// The run that is most something. Of equals it is the first, so the order of adding cannot change it.
struct BestRun {
    std::int64_t mark = 0;
    std::uint64_t run = 0;

    bool operator==(const BestRun&) const = default;
};

/// The full statistics of a batch. Its size depends on the encounter, and not on the number of runs.
struct Details {
    /// By unit, and then by figure.
    std::vector<std::uint64_t> units;
    /// Decisions, by side and then by behaviour.
    std::vector<std::uint64_t> behaviors;
    /// By kind, and then by Cell, of all sides together.
    std::array<std::vector<std::uint64_t>, heatKinds.size()> heat;
    /// The party's, by length: turns or, in real time, whole seconds.
    std::vector<std::uint64_t> winsByLength;
    std::vector<std::uint64_t> lossesByLength;
    /// By length, the first such loss; `noRun` for none.
    std::vector<std::uint64_t> firstLossByLength;
    /// Its mark is minus the party's health at the end.
    std::optional<BestRun> closestWin;
    /// Of the decided battles.
    std::optional<BestRun> longest;
    std::optional<BestRun> firstDraw;
    /// Empty if any of the battles are from a part that release 0.1 wrote.
    std::optional<Chronicle> chronicle;

    static constexpr std::uint64_t noRun = std::numeric_limits<std::uint64_t>::max();

    Details() = default;
    explicit Details(const Scenario& scenario);

    void add(const Details& other);

    static std::size_t placeOf(UnitId unit, UnitFigure figure)
    {
        return indexOf(unit) * unitFigureCount + indexOf(figure);
    }
    static std::size_t placeOf(SideId side, Behavior behavior)
    {
        return indexOf(side) * behaviorCount + indexOf(behavior);
    }
    std::uint64_t of(UnitId unit, UnitFigure figure) const { return units[placeOf(unit, figure)]; }
    std::uint64_t of(SideId side, Behavior behavior) const { return behaviors[placeOf(side, behavior)]; }
    /// Without a side, of all. It is 0 for any one side if there is no chronicle.
    std::uint64_t of(Heat kind, Cell cell, std::optional<SideId> side = {}) const;

    /// Wins and losses together.
    std::vector<std::uint64_t> decidedByLength() const;
    /// The first loss of the median length.
    std::optional<std::uint64_t> typicalLoss() const;

    bool operator==(const Details&) const = default;
};

void keepBest(std::optional<BestRun>& best, const std::optional<BestRun>& other);
/// Grows the sums to fit.
void addEach(std::vector<std::uint64_t>& sums, const std::vector<std::uint64_t>& more);
/// The least place with at least this share of the counts at or before it; empty when all are 0.
std::optional<std::size_t> quantileOf(std::span<const std::uint64_t> counts, double share);

} // namespace sandtable
