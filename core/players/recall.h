#pragma once

#include "core/base/memory.h"
#include "core/players/decision.h"

namespace sandtable {

/// What the AI did when it last met the same position. The battles of a batch begin alike, and many stay so for long.
/// Nothing is kept that went by the battle's seed or by a plan, so a battle is the same with it as without.
class Recall {
public:
    /// Real time: a bit for each unit.
    struct Roster {
        std::uint64_t known = 0;
        /// Those of them that have an order to give.
        std::uint64_t due = 0;
    };

    /// All of the state that the AI goes by. Empty once this battle has gone too far from any other to be worth asking
    /// about.
    std::optional<Digest> positionOf(const World& world);

    template <typename Think>
    Decision decision(const World& world, UnitId unit, Think think)
    {
        std::optional<Digest> key = followsAPlan(world.spec(unit).ai.profile) ? std::nullopt : positionOf(world);
        if (!key)
            return think();
        key->tail += indexOf(unit);
        if (const Kept* known = noted(m_decisions.find(*key)))
            return {known->behavior, known->moveTo, known->target, known->order, known->weapon};
        const std::uint64_t whims = world.whimCount();
        const Decision made = think();
        if (world.whimCount() == whims)
            m_decisions.keep(*key, {made.order, made.moveTo, made.target, made.weapon, made.behavior});
        return made;
    }

    /// Appends the units of which `hasOrder` holds, in list order.
    template <typename Test>
    void listDue(const World& world, std::vector<UnitId>& due, Test hasOrder)
    {
        constexpr std::size_t mostUnits = 64;
        const std::span<const UnitId> units = world.scenario().unitIds();
        const std::optional<Digest> key = units.size() <= mostUnits ? positionOf(world) : std::nullopt;
        if (!key) {
            std::ranges::copy_if(units, std::back_inserter(due), hasOrder);
            return;
        }
        const Roster* found = noted(m_rosters.find(*key));
        Roster roster = found != nullptr ? *found : Roster{};
        for (const UnitId unit : units) {
            const std::uint64_t bit = std::uint64_t{1} << indexOf(unit);
            if ((roster.known & bit) == 0) {
                const std::uint64_t whims = world.whimCount();
                roster.due = hasOrder(unit) ? roster.due | bit : roster.due & ~bit;
                roster.known |= world.whimCount() == whims && !followsAPlan(world.spec(unit).ai.profile) ? bit : 0;
            }
            if ((roster.due & bit) != 0)
                due.push_back(unit);
        }
        if (found == nullptr)
            m_rosters.keep(*key, roster);
    }

private:
    /// A decision, packed more tightly.
    struct Kept {
        std::optional<Command> order;
        std::optional<Cell> moveTo;
        std::optional<UnitId> target;
        std::optional<WeaponId> weapon;
        Behavior behavior;
    };

    static constexpr std::size_t mostEntries = 32'768;

    template <typename Value>
    const Value* noted(const Value* found)
    {
        m_misses = found != nullptr ? 0 : m_misses + 1;
        return found;
    }

    Memory<Kept> m_decisions{mostEntries};
    Memory<Roster> m_rosters{mostEntries};
    std::vector<std::uint64_t> m_words;
    /// In a row, in this battle.
    int m_misses = 0;
    /// It only grows in one battle.
    std::int64_t m_moment = 0;
};

} // namespace sandtable
