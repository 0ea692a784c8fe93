#include "core/lab/batches/opening.h"

#include "core/lab/batches/recorder.h"

#include <algorithm>

namespace sandtable {
namespace {

// In a much longer lull, the AI begins to wander by the seed.
constexpr int longestRounds = 5;

bool beginsWithoutLuck(const Scenario& scenario)
{
    return !scenario.isRealTime() && !scenario.hasMechanics() && scenario.rules().turnOrder != TurnOrder::Initiative
        && scenario.watchers().empty() && std::ranges::none_of(scenario.unitIds(), [&](UnitId unit) {
               const AiProfile profile = scenario.unit(unit).spec.ai.profile;
               return scenario.unit(unit).dialogue || profile == AiProfile::Careless || followsAPlan(profile);
           });
}

bool isMereWalking(const Event& event)
{
    return std::holds_alternative<Moved>(event.what) || std::holds_alternative<TurnStarted>(event.what)
        || std::holds_alternative<TurnEnded>(event.what) || std::holds_alternative<RoundStarted>(event.what);
}

} // namespace

std::optional<Opening> findOpening(Battle& battle, Controllers& controllers, const std::stop_token& stop)
{
    if (!beginsWithoutLuck(battle.scenario()))
        return std::nullopt;
    Events events;
    // Plays up to this many turns, and gives how many of them were only walking.
    const auto walk = [&](int turns, Details& details) {
        events.clear();
        battle.restart({}, events);
        Recorder recorder(details);
        recorder.begin(battle.world(), events);
        int walked = 0;
        for (bool isWalking = !battle.isOver(); isWalking && walked < turns && !stop.stop_requested();) {
            playOneDecision(battle, controllers, [&](const Command& command, Origin origin) {
                events.clear();
                expectAccepted(battle.submit(command, events));
                recorder.note(battle.world(), command, origin, events);
                isWalking = isWalking && std::ranges::all_of(events, isMereWalking);
            });
            walked += isWalking && !battle.activeUnit() ? 1 : 0;
        }
        return walked;
    };
    battle.restart({}, events);
    const auto standing = std::ranges::count_if(battle.scenario().unitIds(),
                                                [&](UnitId unit) { return battle.world().isStanding(unit); });
    Details unused(battle.scenario());
    const int turns = walk(longestRounds * static_cast<int>(standing), unused);
    Details details(battle.scenario());
    if (turns == 0 || walk(turns, details) < turns)
        return std::nullopt;
    return Opening{battle.state(), std::move(details)};
}

} // namespace sandtable
