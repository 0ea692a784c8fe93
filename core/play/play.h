#pragma once

#include "core/play/controllers.h"
#include "core/players/vantage.h"
#include "core/rules/conversation/conversation.h"

#include <optional>

namespace sandtable {

/// Who gave a command.
struct Origin {
    /// The AI's behaviour; empty for a person, a script or the clock.
    std::optional<Behavior> behavior;
    /// The deed of a decision to move and then act, which was made one command earlier.
    bool continuesDecision = false;

    bool operator==(const Origin&) const = default;
};

template <typename Submit>
void deployAll(const Battle& battle, Controllers& controllers, Submit& submit)
{
    for (const UnitId unit : battle.scenario().unitIds())
        if (const std::optional<Deploy> deploy = controllers.deploymentOf(battle, unit))
            submit(*deploy, Origin{Behavior::Guard, false});
}

/// Carries out a decision of the unit whose turn it is.
template <typename Submit>
[[gnu::always_inline]] inline void carryOutDecision(const Battle& battle, UnitId unit, const Decision& decision,
                                                    Submit& submit)
{
    if (decision.moveTo)
        submit(Move{unit, battle.world().grid().tileAt(*decision.moveTo)}, Origin{decision.behavior, false});
    // A move can end the battle, or the unit. A trigger on the way can also leave the deed impossible, or begin a
    // conversation that the deed would break off.
    const auto goOnWith = [&](const Command& deed) {
        if (battle.activeUnit() == unit && !unitToAnswer(battle.world())
            && (!decision.moveTo || !battle.scenario().hasMechanics() || !battle.check(deed)))
            submit(deed, Origin{decision.behavior, decision.moveTo.has_value()});
    };
    if (decision.target)
        goOnWith(Attack{unit, *decision.target, decision.weapon});
    if (decision.order)
        goOnWith(*decision.order);
    else if (!decision.moveTo && !decision.target)
        submit(battle.world().rules().board.facing == FacingRule::Chosen ? endOfTurn(battle.world(), unit)
                                                                         : EndTurn{unit},
               Origin{decision.behavior, false});
}

/// Real time: the controllers' orders for every unit but a person's, and then one tick.
template <typename Submit>
void playOneTick(const Battle& battle, Controllers& controllers, std::optional<UnitId> personsUnit, Submit submit)
{
    if (countOf(battle.state().tick) == 0 && !personsUnit)
        deployAll(battle, controllers, submit);
    for (const UnitId unit : controllers.unitsWithOrders(battle))
        if (const Decision decision = controllers.choose(battle, unit); decision.order && unit != personsUnit)
            submit(*decision.order, Origin{decision.behavior, false});
    submit(NextTurn{}, Origin{});
}

/// The play loop's one step: between turns it lets time pass, in a turn it carries out one decision, and in real
/// time it plays one tick.
/// `submit(command, origin)` must pass each command to the battle.
template <typename Submit>
void playOneDecision(const Battle& battle, Controllers& controllers, Submit submit)
{
    if (battle.scenario().isRealTime()) {
        playOneTick(battle, controllers, std::nullopt, submit);
        return;
    }
    const std::optional<UnitId> unit = battle.activeUnit();
    if (!unit) {
        const bool isFirst = battle.state().turnsBegun == 0;
        submit(NextTurn{}, Origin{});
        if (isFirst)
            deployAll(battle, controllers, submit);
        return;
    }
    if (unitToAnswer(battle.world())) {
        submit(cuedAnswer(battle.world()), Origin{Behavior::Converse, false});
        return;
    }
    carryOutDecision(battle, *unit, controllers.choose(battle, *unit), submit);
}

/// Throws on a refusal: the AI and the gate read the same rules, so one is a fault in Sandtable.
void expectAccepted(std::optional<Refusal> refusal);

} // namespace sandtable
