#pragma once

#include "core/lab/design/knobs.h"

namespace sandtable {

/// An encounter, as the settings of those knobs that are not at home, by their places.
using Draft = std::map<std::size_t, int>;

/// How much a draft changes. The fewest changes come first, and then the slightest.
struct DraftSize {
    std::size_t changes = 0;
    /// Each change adds up to 1: a move by its share of the map, and a number by its share of its range.
    double extent = 0;

    auto operator<=>(const DraftSize&) const = default;
};

/// All the encounters that some freedoms allow.
class DesignSpace {
public:
    /// The scenario must outlive it.
    DesignSpace(const Scenario& scenario, std::vector<Knob> knobs, std::vector<FreeCount> counts);

    const Scenario& scenario() const { return m_scenario; }
    std::span<const Knob> knobs() const { return m_knobs; }
    std::span<const FreeCount> counts() const { return m_counts; }
    /// The map's width and height together, in tiles.
    int span() const { return m_scenario.grid().width() + m_scenario.grid().height(); }
    Tile tileOf(int setting) const { return m_scenario.grid().tileAt(static_cast<Cell>(setting)); }

    int settingOf(const Draft& draft, std::size_t knob) const;
    void set(Draft& draft, std::size_t knob, int setting) const;
    /// How many units of a FreeCount it has.
    int headcount(const Draft& draft, std::size_t count) const;
    /// Whether every count and number is within its range, as the encounter's own need not be.
    bool isWithinRanges(const Draft& draft) const;
    /// The one way to write it: recruits of a type are alike, so they are put in order.
    Draft tidied(Draft draft) const;

    DraftSize sizeOf(const Draft& draft) const;
    /// Whether the larger is only the smaller over again, or that with more.
    bool repeats(const Draft& larger, const Draft& smaller) const;

    /// Null if it is out of range, invalid or over at the start, or if its walls cut off a unit, an exit or an
    /// objective's zone.
    ScenarioPtr scenarioOf(const Draft& draft) const;

private:
    bool isSameChange(std::pair<std::size_t, int> one, std::pair<std::size_t, int> other) const;
    /// To remove one and add its like would be a move, which may not be free.
    bool swapsUnits(const Draft& draft) const;
    std::optional<Encounter> encounterOf(const Draft& draft) const;

    const Scenario& m_scenario;
    std::vector<Knob> m_knobs;
    std::vector<FreeCount> m_counts;
};

} // namespace sandtable
