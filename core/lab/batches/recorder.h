#pragma once

#include "core/base/memory.h"
#include "core/lab/batches/chronicler.h"
#include "core/lab/batches/details.h"
#include "core/play/play.h"

namespace sandtable {

/// Turns or, in real time, seconds rounded up.
std::size_t lengthOf(const Scenario& scenario, int turns, Tick ticks);
std::int64_t healthOfParty(const World& world);

/// Watches battles, and adds what happens to the details.
class Recorder {
public:
    struct Fighter {
        int health = 0;
        bool hasFallen = false;
    };
    /// All that it knows of the battle in hand, so that another can go on from the same moment.
    struct Course {
        std::vector<Fighter> fighters;
        bool hasAnyFallen = false;
        bool hasActed = false;
        Chronicler::Course chronicled;
    };

    explicit Recorder(Details& details)
        : m_details(details)
        , m_chronicler(details.chronicle.value())
    {
    }

    /// With the events from before any command.
    void begin(const World& world, std::span<const Event> events);
    /// After each command, with the events that it gave.
    void note(const World& world, const Command& command, const Origin& origin, std::span<const Event> events);
    /// `run` is the first of those that it stands for.
    void finish(const World& world, std::uint64_t run);
    /// What follows counts for that many battles.
    void standFor(std::uint64_t battles)
    {
        m_weight = battles;
        m_chronicler.standFor(battles);
    }
    void save(Course& course);
    void resume(const Course& course);

private:
    void add(UnitId unit, UnitFigure kind, int amount = 1)
    {
        m_details.units[Details::placeOf(unit, kind)] += m_weight * static_cast<std::uint64_t>(amount);
    }
    void noteHeat(const World& world, Heat kind, UnitId unit);
    void noteHarm(const World& world, std::optional<UnitId> by, UnitId victim, int amount, int healthLeft);
    void noteFall(const World& world, UnitId unit);
    void noteTurn(const World& world, UnitId unit, bool wasIdle);
    void noteSecond(const World& world);

    Details& m_details;
    Chronicler m_chronicler;
    std::uint64_t m_weight = 1;
    /// Quicker than the chronicle's own map of heat, into which it points.
    tsl::robin_map<std::uint64_t, std::uint64_t*, WordHash> m_heat;
    std::vector<Fighter> m_fighters;
    bool m_hasAnyFallen = false;
    /// In the turn that is open.
    bool m_hasActed = false;
};

} // namespace sandtable
