#pragma once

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
    explicit Recorder(Details& details)
        : m_details(details)
        , m_chronicler(details.chronicle.value())
    {
    }

    /// With the events from before any command.
    void begin(const World& world, std::span<const Event> events);
    /// After each command, with the events that it gave.
    void note(const World& world, const Command& command, const Origin& origin, std::span<const Event> events);
    void finish(const World& world, std::uint64_t run);

private:
    struct Fighter {
        int health = 0;
        bool hasFallen = false;
    };

    std::uint64_t& figure(UnitId unit, UnitFigure kind) { return m_details.units[Details::placeOf(unit, kind)]; }
    void noteHeat(const World& world, Heat kind, UnitId unit);
    void noteHarm(const World& world, std::optional<UnitId> by, UnitId victim, int amount, int healthLeft);
    void noteFall(const World& world, UnitId unit);
    void noteTurn(const World& world, UnitId unit, bool wasIdle);
    void noteSecond(const World& world);

    Details& m_details;
    Chronicler m_chronicler;
    std::vector<Fighter> m_fighters;
    bool m_hasAnyFallen = false;
    /// In the turn that is open.
    bool m_hasActed = false;
};

} // namespace sandtable
