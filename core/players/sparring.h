#pragma once

#include "core/players/sandbox.h"

namespace sandtable {

/// What lasting things are worth, found by setting a unit beside an opponent as both began the battle, and trying a
/// round with the thing and without it. Worth is in health: what the opponent loses, less what the unit's side does.
/// Each figure follows from the scenario alone, so keeping it cannot make one battle depend on another.
class Sparring {
public:
    explicit Sparring(const World& like);

    /// Of one use, by its damage and healing.
    double worthOfAction(UnitId unit, UnitId opponent, ActionId action);
    /// Of the harm alone that it can do in a turn, at best.
    double bestHarm(UnitId unit, UnitId opponent, std::span<const ActionId> actions);

    struct Lasting {
        double eachTurn = 0;
        /// It is gone once it has had its effect.
        bool isSpent = false;
    };
    Lasting worthOfStatus(UnitId bearer, UnitId opponent, StatusId status);
    /// For each turn of standing on it, beyond standing on floor. `terrain` is a place in the legend.
    double worthOfGround(UnitId unit, UnitId opponent, std::size_t terrain);
    double worthOfTreading(UnitId unit, UnitId opponent, std::size_t terrain);
    /// Of holding that much. What pays for actions counts for less with each further use that it would pay for.
    double worthOfStock(UnitId unit, UnitId opponent, ResourceId resource, int stock);

private:
    struct Ring {
        State state;
        UnitId unit;
        UnitId opponent;
        std::optional<UnitId> ally;
    };
    struct Price {
        double ofAUse = 0;
        /// 0 if no action costs it, when the price is that of one point.
        int cost = 0;
    };
    template <typename Id>
    using Key = std::tuple<UnitId, UnitId, Id>;

    Ring ringFor(UnitId unit, UnitId opponent);
    Ring changed(Ring ring, const Sandbox::Start& change);
    /// What the opponent loses as Attack, and what the unit's side gains as Heal.
    Parts tryIn(const Ring& ring, const Sandbox::Start& start);
    Parts tryAction(const Ring& ring, ActionId action);
    double prowessIn(const Ring& ring);
    Price priceOf(UnitId unit, UnitId opponent, ResourceId resource);

    Sandbox m_sandbox;
    State m_start;
    /// Set by a trial in which the unit has lost a status.
    bool m_hasLostStatus = false;
    std::map<Key<ActionId>, double> m_actions;
    std::map<Key<StatusId>, Lasting> m_statuses;
    std::map<Key<std::size_t>, double> m_grounds;
    std::map<Key<std::size_t>, double> m_treads;
    std::map<Key<ResourceId>, Price> m_prices;
};

} // namespace sandtable
