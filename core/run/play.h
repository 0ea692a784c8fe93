#pragma once

#include "core/ai/ai.h"
#include "core/battle/battle.h"

#include <optional>

namespace sandtable {

/// Who gave a command.
struct Origin {
    /// The AI's behaviour; empty for a person, a script or the clock.
    std::optional<Behavior> behavior;
    /// The attack of a move-and-attack decision, which was made one command earlier.
    bool continuesDecision = false;

    bool operator==(const Origin&) const = default;
};

/// The play loop's one step: between turns it lets time pass, and in a turn it carries out one AI decision.
/// `submit(command, origin)` must pass each command to the battle.
template <typename Submit>
void playOneDecision(const Battle& battle, Ai& ai, Submit submit)
{
    const std::optional<UnitId> unit = battle.activeUnit();
    if (!unit) {
        submit(NextTurn{}, Origin{});
        return;
    }
    const Decision decision = ai.decide(battle, *unit);
    if (decision.moveTo)
        submit(Move{*unit, battle.world().grid().tileAt(*decision.moveTo)}, Origin{decision.behavior, false});
    if (decision.target)
        submit(Attack{*unit, *decision.target}, Origin{decision.behavior, decision.moveTo.has_value()});
    if (!decision.moveTo && !decision.target)
        submit(EndTurn{*unit}, Origin{decision.behavior, false});
}

/// Throws on a refusal: the AI and the gate read the same rules, so one is a fault in Sandtable.
void expectAccepted(std::optional<Refusal> refusal);

} // namespace sandtable
