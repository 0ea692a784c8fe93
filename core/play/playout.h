#pragma once

#include "core/play/even_luck.h"
#include "core/play/play.h"
#include "core/players/ai.h"

namespace sandtable {

/// How a playout went for one side.
struct Reckoning {
    bool isWon = false;
    /// From 1 to 2 for a win, by what is left of the side, and from 0 to 1 for a loss, by how near it came. That tells
    /// plans apart in fewer battles than wins alone.
    double merit = 0;
    /// Steps of the play loop, by which budgets are counted.
    std::int64_t effort = 0;
};

/// By a standard error. The two lists of merits met the same luck at each place, and the second is no shorter.
bool clearlyLeads(std::span<const double> one, std::span<const double> other);

/// Even luck compares plans sooner, but only dice give true odds.
enum class Fortune : std::uint8_t { Dice, Even };

/// Plays battles that nobody sees, to judge a plan or a choice by. Experts follow their plans in them. Each thread
/// needs its own, and the scenario must outlive it.
class Playout {
public:
    explicit Playout(const Scenario& scenario);
    Playout(const Playout&) = delete;
    Playout& operator=(const Playout&) = delete;
    ~Playout() = default;

    Ai& ai() { return *m_ai; }
    const Battle& battle() const { return m_battle; }

    void begin(BattleSeed seed, Fortune fortune = Fortune::Dice);
    void resume(const State& state, BattleSeed seed, Fortune fortune = Fortune::Dice);
    void carryOut(UnitId unit, const Decision& decision);
    /// False if it is refused.
    bool submit(const Command& command);
    /// Real time: one tick, with the AI playing every unit but that one.
    void playTick(std::optional<UnitId> personsUnit);
    /// One step of the play loop.
    void step();
    /// Plays on to the end. A battle that takes more than that effort is a draw.
    Reckoning finish(SideId side, std::int64_t mostEffort);

private:
    auto submitter()
    {
        return [this](const Command& command, const Origin& /*origin*/) {
            m_events.clear();
            expectAccepted(m_battle.submit(command, m_events));
        };
    }

    void setFortune(BattleSeed seed, Fortune fortune);

    Events m_events;
    Battle m_battle;
    EvenLuck m_evenLuck{m_battle};
    std::shared_ptr<Ai> m_ai;
    Controllers m_controllers;
};

} // namespace sandtable
