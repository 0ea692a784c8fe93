#pragma once

#include "core/rules/crowd.h"
#include "core/rules/event.h"
#include "core/rules/state.h"
#include "core/scenario/reckoner.h"
#include "core/scenario/scenario.h"

#include <algorithm>
#include <limits>

namespace sandtable {

struct Notebook;

/// What one thread works out and keeps. A copy starts with nothing, so that no two threads share any of it.
struct Workshop {
    std::shared_ptr<Notebook> notebook;
    /// A twin's is, and must not be trimmed, since the battle that owns it may be holding a forecast.
    bool isBorrowed = false;
    /// The AI's.
    std::shared_ptr<void> memo;

    Workshop() = default;
    Workshop(const Workshop& /*other*/) { }
    Workshop(Workshop&&) = default;
    Workshop& operator=(Workshop other) noexcept
    {
        notebook = std::move(other.notebook);
        isBorrowed = other.isBorrowed;
        memo = std::move(other.memo);
        return *this;
    }
    ~Workshop() = default;
};

/// A scenario and a state together, with an index of who is where: what every rule reads and writes.
/// The scenario must outlive it. Even its const functions write in its notebook, so each thread needs its own.
class World {
public:
    World(const Scenario& scenario, BattleSeed seed);

    /// Goes back to the starting positions without allocating.
    void reset(BattleSeed seed);
    void restore(const State& state);
    /// Gives every unit fresh dice.
    void reseed(BattleSeed seed);

    const Scenario& scenario() const { return *m_scenario; }
    const Arsenal& arsenal() const { return m_scenario->arsenal(); }
    /// As it is now. An effect that changes terrain replaces it.
    const Grid& grid() const { return *m_grid; }
    /// Null while the board is the scenario's.
    const std::shared_ptr<const Ground>& ground() const { return m_ground; }
    /// Equal for equal boards.
    std::uint64_t groundMark() const { return m_groundMark; }
    /// The same cells, with the steps, costs and ground that the unit has when its top left is on each.
    const Grid& gridFor(UnitId id) const { return walkwayOf(id).grid; }
    /// Whether steps of the unit's join the two, though a drop may join them one way only.
    bool areConnected(UnitId id, Cell one, Cell other) const
    {
        const std::vector<int>& regions = walkwayOf(id).regions;
        return regions[indexOf(one)] == regions[indexOf(other)] && regions[indexOf(one)] != 0;
    }
    /// The same from where it is. One that has been put on ground which it could not enter can still step off it.
    bool canWalkTo(UnitId id, Cell cell) const
    {
        bool isJoined = areConnected(id, cellOf(id), cell);
        if (gridFor(id).blocksMovement(cellOf(id))) [[unlikely]]
            gridFor(id).forEachStep(cellOf(id),
                                    [&](Cell next) { isJoined = isJoined || areConnected(id, next, cell); });
        return isJoined;
    }
    /// In ticks. In real time it is a second.
    int roundLength() const { return m_scenario->isRealTime() ? realTimeTicksPerSecond : rules().ticksPerRound; }
    /// From 1.
    int round() const { return 1 + static_cast<int>(countOf(m_state.tick) / roundLength()); }
    const Rules& rules() const { return m_scenario->rules(); }
    /// As it was written. What a status may change is asked of `stat`.
    const UnitSpec& spec(UnitId id) const { return m_scenario->unit(id).spec; }
    /// By Stat, as the changes of its statuses leave them. `currentStats` adds modifiers.
    std::span<const double> stats(UnitId id) const { return {&m_stats[indexOf(id) * m_statCount], m_statCount}; }
    double stat(UnitId id, Stat stat) const { return stats(id)[indexOf(stat)]; }
    /// These three include modifiers, as they stood after the last command.
    int speedOf(UnitId id) const { return m_summaries[indexOf(id)].speed; }
    int movementOf(UnitId id) const { return m_summaries[indexOf(id)].movement; }
    double paceOf(UnitId id) const { return m_summaries[indexOf(id)].tilesPerSecond; }
    /// The wounds that knock it out, which may have been rolled for this battle.
    int healthOf(UnitId id) const { return m_summaries[indexOf(id)].health; }
    /// By ResourceId.
    std::span<const int> resources(UnitId id) const
    {
        return {&m_state.resources[indexOf(id) * m_resourceCount], m_resourceCount};
    }
    /// Of its own traits and its statuses'.
    const Concerns& concernsOf(UnitId id) const { return m_burdens[indexOf(id)].concerns; }
    /// Stands for its statuses, their givers, and any stats that were rolled for it; 0 for none.
    std::uint64_t burdenMarkOf(UnitId id) const { return m_burdens[indexOf(id)].mark; }
    bool isAltered(UnitId id) const { return m_summaries[indexOf(id)].isAltered; }
    bool isStunned(UnitId id) const { return m_summaries[indexOf(id)].isStunned; }
    SideId sideOf(UnitId id) const { return m_summaries[indexOf(id)].side; }

    const State& state() const { return m_state; }
    /// For whatever the AI does by the battle's seed. Such a choice would differ in the next battle, so each is
    /// counted.
    std::uint64_t seedOfWhims() const
    {
        ++m_whimCount;
        return m_state.orderSeed;
    }
    std::uint64_t whimCount() const { return m_whimCount; }
    Notebook& notebook() const
    {
        if (!m_workshop.notebook) [[unlikely]]
            makeNotebook();
        return *m_workshop.notebook;
    }
    Reckoner& reckoner() const;
    StrikeCalculator& calculator(std::optional<ActionId> action = {}) const { return reckoner().calculator(action); }
    /// Made from this world when first asked for. There is room for one, so it must always be of the same type.
    template <typename Memo>
    Memo& memo() const
    {
        if (!m_workshop.memo) [[unlikely]]
            makeMemo<Memo>();
        return *static_cast<Memo*>(m_workshop.memo.get());
    }
    /// A copy to try things in, on this thread only, since the two share their notebook.
    World twin() const;

    const UnitState& unit(UnitId id) const { return m_state.units[indexOf(id)]; }
    Cell cellOf(UnitId id) const { return m_summaries[indexOf(id)].at; }
    Tile tileOf(UnitId id) const { return grid().tileAt(cellOf(id)); }
    int sizeOf(UnitId id) const { return m_summaries[indexOf(id)].size; }
    Footprint footprintOf(UnitId id) const { return {cellOf(id), sizeOf(id)}; }
    /// Were its top left on that cell.
    Footprint footprintOf(UnitId id, Cell at) const { return {at, sizeOf(id)}; }
    /// To aim at any cell of a large unit is to aim at all of it, unless it is the one that aims.
    Footprint footprintAt(Cell cell, std::optional<UnitId> aimer = {}) const
    {
        const std::optional<UnitId> there = occupant(cell);
        return there && there != aimer ? footprintOf(*there) : Footprint{cell};
    }
    /// Between their nearest cells.
    int distance(UnitId one, UnitId other) const { return grid().distance(footprintOf(one), footprintOf(other)); }

    /// Under the turn clock, nobody is ever walking or swinging.
    const Stride& stride(UnitId id) const { return activity(id).stride; }
    const Blow& blow(UnitId id) const { return activity(id).blow; }
    /// The cell whose centre it passed last.
    Cell footingOf(UnitId id) const { return m_state.activities.empty() ? cellOf(id) : stride(id).from; }
    /// Whether any cell that it is standing on passes the test.
    template <typename Test>
    bool standsOnAny(UnitId id, Test test) const
    {
        if (sizeOf(id) == 1) [[likely]]
            return test(footingOf(id));
        bool isOnOne = false;
        grid().forEachCellOf(footprintOf(id, footingOf(id)), [&](Cell cell) { isOnOne = isOnOne || test(cell); });
        return isOnOne;
    }
    bool isBetweenTiles(UnitId id) const { return footingOf(id) != cellOf(id); }
    /// Exactly where the unit is, which in real time may be between tiles.
    Point pointOf(UnitId id) const
    {
        return stride(id).progress == 0 ? Point::of(grid().tileAt(footingOf(id)), grid().lattice()) : pointOfWalker(id);
    }
    /// False beyond the room of a unit that stays in one. A unit that was put outside it may go anywhere.
    bool mayEnter(UnitId id, Cell cell) const
    {
        const int room = m_scenario->unit(id).room;
        return room == 0 || m_scenario->roomOf(cell) == room || m_scenario->roomOf(cellOf(id)) != room;
    }

    bool isHostile(UnitId id) const { return unit(id).mind.alert != Alert::Calm; }
    bool isKnockedOut(UnitId id) const { return unit(id).wounds >= healthOf(id); }
    /// Whether the unit blocks others and can be targeted.
    bool isStanding(UnitId id) const { return m_summaries[indexOf(id)].isStanding; }
    /// Standing, and no prop: it takes turns, and is somebody to fight.
    bool isFighter(UnitId id) const { return m_summaries[indexOf(id)].isFighter; }
    /// Kept for a summons that has not been made. Nothing shows or counts it.
    bool isSpare(UnitId id) const { return isAway(id) && m_scenario->unit(id).summonedBy; }
    bool isFaceDown(UnitId id) const { return unit(id).presence == Presence::FaceDown; }
    bool isAway(UnitId id) const { return unit(id).presence == Presence::Away; }
    int healthLeft(UnitId id) const { return m_summaries[indexOf(id)].healthLeft; }

    bool isFree(Cell cell) const { return m_occupants[indexOf(cell)] == nobody; }
    /// Whether no other unit holds any cell that it would fill there.
    bool hasRoomFor(UnitId id, Cell at) const
    {
        return sizeOf(id) == 1 ? occupant(at).value_or(id) == id : hasRoomForAllOf(id, at);
    }
    /// Its occupant or, where bodies are ignored and so hold no cell, one that lies there.
    std::optional<UnitId> unitOn(Cell cell) const;
    std::optional<UnitId> occupant(Cell cell) const
    {
        const UnitId id = m_occupants[indexOf(cell)];
        return id == nobody ? std::nullopt : std::optional(id);
    }

    /// The fighters among its rivals, in list order. For use between commands, and valid until the next.
    const Crowd& fightersAgainst(SideId side) const;
    /// Changes whenever a unit moves, falls or stands up, so that a search can tell if it still holds.
    std::uint64_t layoutRevision() const { return m_layoutRevision; }
    /// Equal, in any battle, for the same board with the same units standing and lying on the same cells.
    std::uint64_t layoutMark() const;

    /// For rules and clocks. Positions and wounds change only through `place`, `reserve` and `setWounds`.
    State& mutableState() { return m_state; }
    UnitState& mutableUnit(UnitId id) { return m_state.units[indexOf(id)]; }
    /// Real time only.
    Activity& mutableActivity(UnitId id)
    {
        ++m_activityRevision;
        return m_state.activities[indexOf(id)];
    }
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
    /// `stats` are by Stat.
    void setPace(UnitId id, std::span<const double> stats);
    int& stock(UnitId id, ResourceId resource)
    {
        return m_state.resources[indexOf(id) * m_resourceCount + indexOf(resource)];
    }
    /// `terrain` is a place in the legend.
    void repaint(std::span<const Cell> cells, std::size_t terrain);
    /// The first fault ends the battle.
    void fail(Diagnostic fault)
    {
        if (!m_state.fault)
            m_state.fault = std::move(fault);
    }

    Luck luckOf(UnitId id)
    {
        return {mutableUnit(id).dice, m_fate, arsenal().hasMechanics, m_draws, streamOf(id, false)};
    }
    Luck witsOf(UnitId id) { return {mutableUnit(id).wits, m_fate, false, m_draws, streamOf(id, true)}; }
    /// A unit's dice and its wits, as a battle begins, and their numbers among all the units'.
    static std::pair<Dice, Dice> diceFor(const ScenarioUnit& unit, BattleSeed seed)
    {
        return {Dice(seed, unit.diceStream), Dice(seed, ~unit.diceStream)};
    }
    static constexpr std::size_t streamsOfAUnit = 2;
    static std::uint16_t streamOf(UnitId id, bool isWits)
    {
        return static_cast<std::uint16_t>(streamsOfAUnit * indexOf(id) + (isWits ? 1 : 0));
    }
    /// Each draw of the dice is appended to them from now on, unless they are null.
    void noteDrawsIn(std::vector<Draw>* draws) { m_draws = draws; }
    /// With null, luck is sampled again.
    void follow(Fate* fate) { m_fate = fate; }
    /// While it is paused, an order only puts its task on the agenda, and each task stops after each draw.
    void pause(bool isPaused) { m_isPaused = isPaused; }
    bool isPaused() const { return m_isPaused; }
    /// The triggers and actions that the present command has set off.
    int& chainWork() { return m_chainWork; }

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
        int health = 0;
        int speed = 0;
        int movement = 0;
        SideId side{};
        bool isStanding = false;
        bool isAltered = false;
        bool isStunned = false;
        bool isFighter = false;
        std::uint8_t size = 1;
        std::uint8_t gait = 0;
        double tilesPerSecond = 0;
    };

    struct Burden {
        Concerns concerns;
        std::uint64_t mark = 0;
    };

    static constexpr auto nobody = static_cast<UnitId>(std::numeric_limits<std::uint16_t>::max());
    static inline const Activity idle{};

    const Activity& activity(UnitId id) const
    {
        return m_state.activities.empty() ? idle : m_state.activities[indexOf(id)];
    }
    template <typename Memo>
    [[gnu::noinline]] void makeMemo() const
    {
        m_workshop.memo = std::make_shared<Memo>(*this);
    }

    const Walkway& walkwayOf(UnitId id) const { return m_walkways[m_summaries[indexOf(id)].gait]; }
    bool holdsCells(UnitId id) const { return !isAway(id) && !(m_ignoresBodies && isKnockedOut(id)); }
    Point pointOfWalker(UnitId id) const;
    void makeNotebook() const;
    bool hasRoomForAllOf(UnitId id, Cell at) const;
    void markCells(Footprint print, UnitId holder);
    void liftUnits();
    void indexUnits(std::span<const UnitId> units);
    void summarise(UnitId id);
    void beginPlot();
    void rollStats();
    void rollInitiative();
    void fillResources();
    void layGround();

    const Scenario* m_scenario;
    const Grid* m_grid;
    /// By gait.
    const Walkway* m_walkways;
    bool m_ignoresBodies;
    std::shared_ptr<const Ground> m_ground;
    std::uint64_t m_groundMark = 0;
    State m_state;
    std::vector<UnitId> m_occupants;
    std::uint64_t m_layoutRevision = 0;
    std::vector<Summary> m_summaries;
    std::vector<Burden> m_burdens;
    std::size_t m_statCount;
    std::size_t m_resourceCount;
    /// By unit, and then by Stat.
    std::vector<double> m_stats;
    std::vector<UnitId> m_changed;
    /// Changes whenever a walker may have come farther.
    std::uint64_t m_activityRevision = 0;
    /// By side, each with the sum of the two revisions when it was made.
    mutable std::vector<std::pair<std::optional<std::uint64_t>, Crowd>> m_crowds;
    mutable Workshop m_workshop;
    mutable std::uint64_t m_whimCount = 0;
    Fate* m_fate = nullptr;
    std::vector<Draw>* m_draws = nullptr;
    bool m_isPaused = false;
    int m_chainWork = 0;
};

inline bool isInConversation(const World& world, UnitId unit)
{
    const std::optional<Conversation>& open = world.state().conversation;
    return open && (open->talker == unit || open->listener == unit);
}

/// The talker, while a conversation that an effect began is open. It may answer in anybody's turn.
inline std::optional<UnitId> unitToAnswer(const World& world)
{
    const std::optional<Conversation>& open = world.state().conversation;
    return open && open->entrance ? std::optional(open->talker) : std::nullopt;
}

/// Ends the conversation if the unit is in it.
void breakOff(World& world, UnitId unit, Events& events);

} // namespace sandtable
