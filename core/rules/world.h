#pragma once

#include "core/rules/event.h"
#include "core/rules/state.h"
#include "core/scenario/scenario.h"

#include <algorithm>
#include <limits>

namespace sandtable {

/// Each is made when first needed. A copy starts with none, so that no two threads share one.
class LazyCalculators {
public:
    LazyCalculators() = default;
    LazyCalculators(const LazyCalculators& /*other*/) { }
    LazyCalculators(LazyCalculators&&) = default;
    LazyCalculators& operator=(LazyCalculators other) noexcept
    {
        m_made = std::move(other.m_made);
        return *this;
    }
    ~LazyCalculators() = default;

    /// With no ability, the one for weapons.
    StrikeCalculator& get(const Scenario& scenario, std::optional<AbilityId> ability);
    void trim();

private:
    std::vector<std::unique_ptr<StrikeCalculator>> m_made;
};

/// A scenario and a state together, with an index of who is where: what every rule reads and writes.
/// The scenario must outlive it.
class World {
public:
    World(const Scenario& scenario, BattleSeed seed);

    /// Goes back to the starting positions without allocating.
    void reset(BattleSeed seed);
    void restore(const State& state);
    /// Gives every unit fresh dice.
    void reseed(BattleSeed seed);

    const Scenario& scenario() const { return *m_scenario; }
    const Grid& grid() const { return m_scenario->grid(); }
    const Rules& rules() const { return m_scenario->rules(); }
    /// As it was written. What a status may change is asked of `stat`.
    const UnitSpec& spec(UnitId id) const { return m_scenario->unit(id).spec; }
    /// By Stat, as its statuses leave them.
    std::span<const double> stats(UnitId id) const { return {&m_stats[indexOf(id) * m_statCount], m_statCount}; }
    double stat(UnitId id, Stat stat) const { return stats(id)[indexOf(stat)]; }
    int speedOf(UnitId id) const { return static_cast<int>(stat(id, Stat::Speed)); }
    int movementOf(UnitId id) const { return static_cast<int>(stat(id, Stat::Movement)); }
    bool isAltered(UnitId id) const { return m_summaries[indexOf(id)].isAltered; }
    bool isStunned(UnitId id) const { return m_summaries[indexOf(id)].isStunned; }
    SideId sideOf(UnitId id) const { return m_summaries[indexOf(id)].side; }

    const State& state() const { return m_state; }
    StrikeCalculator& calculator(std::optional<AbilityId> ability = {}) const
    {
        return m_calculators.get(*m_scenario, ability);
    }
    const UnitState& unit(UnitId id) const { return m_state.units[indexOf(id)]; }
    Cell cellOf(UnitId id) const { return m_summaries[indexOf(id)].at; }
    Tile tileOf(UnitId id) const { return grid().tileAt(cellOf(id)); }

    /// Under the turn clock, nobody is ever walking or swinging.
    const Stride& stride(UnitId id) const { return activity(id).stride; }
    const Blow& blow(UnitId id) const { return activity(id).blow; }
    /// The cell whose centre it passed last.
    Cell footingOf(UnitId id) const { return m_state.activities.empty() ? cellOf(id) : stride(id).from; }
    bool isBetweenTiles(UnitId id) const { return footingOf(id) != cellOf(id); }
    /// Exactly where the unit is, which in real time may be between tiles.
    Point pointOf(UnitId id) const;
    /// False beyond the room of a unit that stays in one. A unit that was put outside it may go anywhere.
    bool mayEnter(UnitId id, Cell cell) const
    {
        const int room = m_scenario->unit(id).room;
        return room == 0 || m_scenario->roomOf(cell) == room || m_scenario->roomOf(cellOf(id)) != room;
    }

    bool isHostile(UnitId id) const { return unit(id).mind.alert != Alert::Calm; }
    bool isKnockedOut(UnitId id) const { return sandtable::isKnockedOut(m_scenario->unit(id).spec, unit(id).wounds); }
    /// Whether the unit takes turns, blocks others and can be targeted.
    bool isStanding(UnitId id) const { return m_summaries[indexOf(id)].isStanding; }
    bool isFaceDown(UnitId id) const { return unit(id).presence == Presence::FaceDown; }
    bool isAway(UnitId id) const { return unit(id).presence == Presence::Away; }
    int healthLeft(UnitId id) const { return m_summaries[indexOf(id)].healthLeft; }

    bool isFree(Cell cell) const { return m_occupants[indexOf(cell)] == nobody; }
    std::optional<UnitId> occupant(Cell cell) const
    {
        const UnitId id = m_occupants[indexOf(cell)];
        return id == nobody ? std::nullopt : std::optional(id);
    }

    /// Changes whenever a unit moves, falls or stands up, so that a search can tell if it still holds.
    std::uint64_t layoutRevision() const { return m_layoutRevision; }

    /// For rules and clocks. Positions and wounds change only through `place`, `reserve` and `setWounds`.
    State& mutableState() { return m_state; }
    UnitState& mutableUnit(UnitId id) { return m_state.units[indexOf(id)]; }
    /// Real time only.
    Activity& mutableActivity(UnitId id) { return m_state.activities[indexOf(id)]; }
    /// Ends any walk, on the cell that it holds.
    void halt(UnitId id);
    void place(UnitId id, Cell cell);
    /// Takes the cell for a unit that has yet to walk there.
    void reserve(UnitId id, Cell cell);
    void setWounds(UnitId id, std::int64_t wounds);
    void turnFaceUp(UnitId id);
    void bringIn(UnitId id, Cell cell);
    void swapPlaces(UnitId one, UnitId other);
    void refreshStats();

    Luck luckOf(UnitId id) { return {mutableUnit(id).dice, m_ways}; }
    Luck witsOf(UnitId id) { return {mutableUnit(id).wits, m_ways}; }
    /// With null, luck is sampled again.
    void walk(Ways* ways) { m_ways = ways; }

    /// A template, so that the event is built in place, with no copy of a variant.
    template <typename Kind>
    void report(Events& events, const Kind& happening) const
    {
        events.emplace_back(m_state.tick, happening);
    }

private:
    /// What the inner loops ask of a unit, derived from the state and packed together.
    struct Summary {
        Cell at{};
        int healthLeft = 0;
        SideId side{};
        bool isStanding = false;
        bool isAltered = false;
        bool isStunned = false;
    };

    static constexpr auto nobody = static_cast<UnitId>(std::numeric_limits<std::uint16_t>::max());
    static inline const Activity idle{};

    const Activity& activity(UnitId id) const
    {
        return m_state.activities.empty() ? idle : m_state.activities[indexOf(id)];
    }
    void liftUnits();
    void indexUnits();
    void summarise(UnitId id);
    void beginPlot();

    const Scenario* m_scenario;
    State m_state;
    std::vector<UnitId> m_occupants;
    std::uint64_t m_layoutRevision = 0;
    std::vector<Summary> m_summaries;
    std::size_t m_statCount;
    /// By unit, and then by Stat.
    std::vector<double> m_stats;
    mutable LazyCalculators m_calculators;
    Ways* m_ways = nullptr;
};

inline bool isInConversation(const World& world, UnitId unit)
{
    const std::optional<Conversation>& open = world.state().conversation;
    return open && (open->talker == unit || open->listener == unit);
}

/// Ends the conversation if the unit is in it.
void breakOff(World& world, UnitId unit, Events& events);

} // namespace sandtable
