#pragma once

#include "core/battle/real_time_clock.h"
#include "core/battle/turn_clock.h"
#include "core/rules/actions/foresight.h"

namespace sandtable {

/// The one gate to a running battle: players, the AI, the console and replays all come through `submit`.
///
/// The scenario must outlive it. Even its const functions use scratch space, so each thread needs its own.
class Battle {
public:
    /// Begins at tick 0, before the first turn. A battle that is already decided reports its end at once.
    Battle(const Scenario& scenario, BattleSeed seed, Events& events);
    Battle(const Scenario& scenario, const State& state);

    void restart(BattleSeed seed, Events& events);
    /// `prepare` may change the starting position before anything happens in it.
    void restart(BattleSeed seed, Events& events, const std::function<void(World&)>& prepare);
    void restore(const State& state);

    /// Goes on from a moment of another battle, with other luck.
    void resume(const State& state, BattleSeed seed);
    /// `prepare` may then deal other dice.
    void resume(const State& state, BattleSeed seed, const std::function<void(World&)>& prepare);
    /// Every draw of the dice is appended there from now on, until it is given null.
    void noteDrawsIn(std::vector<Draw>* draws) { m_world.noteDrawsIn(draws); }
    /// It decides every draw from now on, in place of the dice; null gives them back.
    void follow(Fate* fate) { m_world.follow(fate); }

    const World& world() const { return m_world; }
    const Scenario& scenario() const { return m_world.scenario(); }
    const State& state() const { return m_world.state(); }
    bool isOver() const { return state().outcome.has_value(); }
    std::optional<UnitId> activeUnit() const { return state().turn ? std::optional(state().turn->unit) : std::nullopt; }

    /// Valid until the battle changes or another unit's reach is asked for.
    const Reach& reach(UnitId unit) const;

    std::optional<Refusal> check(const Command& command) const;
    /// Appends what happened to `events`. A refused command changes nothing.
    std::optional<Refusal> submit(const Command& command, Events& events);

    /// How an order could leave every unit, with answers and triggers, and before the turn ends. If it is not that
    /// unit's turn, it is as if it were; in real time, as if the blow landed now. Empty if it is stopped.
    tl::expected<std::optional<Foresight>, Refusal> foresee(const Command& order, const Effort& effort = {}) const;
    /// A copy in which a unit that is standing has the turn, with its resources refilled and no trigger set off.
    Battle inTurnOf(UnitId unit) const;

    /// Shows `visit` each way that any command could turn out, with its chance from 0 to 1, until it returns false.
    /// Ways multiply with each draw, and two may end alike. This battle is left as it is.
    using OutcomeVisitor = std::function<bool(const Battle& after, const Events& events, double chance)>;
    std::optional<Refusal> forEachOutcome(const Command& command, const OutcomeVisitor& visit) const;

private:
    /// For a trial on this thread, which shares what this one has worked out.
    explicit Battle(World twin);
    void giveTurnTo(UnitId unit);
    void begin(Events& events);
    void carryOut(const Command& command, Events& events);
    void settleTraits(Events& events);
    void tidyUp();
    void settle(Events& events);

    World m_world;
    mutable Reach m_reach;
    realtime::Scratch m_scratch;
};

} // namespace sandtable
