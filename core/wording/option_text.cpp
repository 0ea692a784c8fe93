#include "core/wording/option_text.h"

#include "core/base/overloaded.h"
#include "core/base/strings.h"
#include "core/players/real_time_ai.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/position.h"
#include "core/wording/command_text.h"
#include "core/wording/position_text.h"

#include <fmt/format.h>

namespace sandtable {

std::string orderPhrase(const World& world, const Command& order)
{
    const Scenario& scenario = world.scenario();
    const auto named = [&](ActionId action) { return excerpt(scenario.arsenal()[action].spec.name); };
    const Overloaded words{
        [&](const Move& move) { return "move to " + toText(move.to); },
        [&](const Steer& steer) { return "head for " + toText(steer.to); },
        [&](const Attack& attack) {
            return "strike " + scenario.label(attack.target)
                + (attack.weapon ? " with " + named(weaponFor(world, attack)) : "");
        },
        [&](const Use& use) {
            return fmt::format("use {} on {}", named(use.ability),
                               use.target == use.unit ? "itself" : scenario.label(use.target));
        },
        [&](const UseAt& use) { return fmt::format("use {} at {}", named(use.ability), toText(use.to)); },
        [&](const Talk& talk) { return "talk to " + scenario.label(talk.target); },
        [&](const Flip& flip) { return "turn up the card at " + toText(world.tileOf(flip.target)); },
        [&](const Activate& activate) { return fmt::format("let {} go first", scenario.label(activate.unit)); },
        [&](const Deploy& deploy) {
            return fmt::format("deploy {} at {}", scenario.label(deploy.unit), toText(deploy.to));
        },
        [&](const Choose& choice) { return fmt::format("give answer {}", choice.amount); },
        [](const Leave&) { return std::string("end the conversation"); },
        [](const EndTurn&) { return std::string("end the turn"); },
        [&](const Face& face) { return "face " + headingName(headingTo(world, face.unit, face.to)); },
        [](const TakeBack&) { return std::string("take the move back"); },
        [](const Delay&) { return std::string("delay"); },
        [](const Knock&) { return std::string("knock"); },
        [&](const auto& other) { return toLine(scenario, other); },
    };
    return std::visit(words, order);
}

std::string ordersName(const World& world, std::span<const Command> orders)
{
    std::vector<std::string> parts;
    for (const Command& order : orders)
        if (parts.empty() || !std::holds_alternative<EndTurn>(order))
            parts.push_back(orderPhrase(world, order));
    std::string text = parts.empty() ? "end the turn" : fmt::format("{}", fmt::join(parts, " and "));
    text.front() = static_cast<char>(text.front() - 'a' + 'A');
    return text;
}

std::string decisionName(const World& world, UnitId unit, const Decision& decision)
{
    std::vector<Command> orders;
    if (decision.moveTo)
        orders.emplace_back(Move{unit, world.grid().tileAt(*decision.moveTo)});
    if (decision.target)
        orders.emplace_back(Attack{unit, *decision.target, decision.weapon});
    if (decision.order)
        orders.push_back(*decision.order);
    return ordersName(world, orders);
}

std::string urgeName(const Battle& battle, UnitId unit)
{
    State state = battle.state();
    state.activities[indexOf(unit)].stride.isOrdered = false;
    const Impulse impulse = impulseOf(Battle(battle.scenario(), state), unit);
    if (impulse.order && !std::holds_alternative<Steer>(*impulse.order))
        return ordersName(battle.world(), std::array{*impulse.order});
    if (impulse.isHiding)
        return "Let the patrol go by";
    std::string text(infoOf(impulse.behavior).label);
    if (impulse.opponent)
        return fmt::format("{} ({})", text, battle.scenario().label(*impulse.opponent));
    return impulse.behavior == Behavior::DefaultBehavior ? "Wait" : text;
}

} // namespace sandtable
