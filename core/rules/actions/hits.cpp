#include "core/rules/actions/hits.h"

#include "core/rules/actions/wounds.h"
#include "core/scenario/formula_checks.h"

namespace sandtable {

namespace {

struct HitRollResult {
    bool hits = true;
    /// Empty when the result was forced, or the roll does not count.
    std::optional<Roll> roll = {};
};

inline HitRollResult rollToHit(World& world, UnitId attacker, const Forecast& odds, bool counts)
{
    Luck luck = world.luckOf(attacker);
    std::vector<bool>& forced = world.mutableState().forcedRolls;
    // A forced result still uses up its roll, so the attacker's later luck is the same with and without it.
    const Chance chance = forced.empty() ? odds.shownChance : Chance{};
    const Roll roll =
        world.rules().hitRoll == HitRoll::AverageOfTwo ? luck.rollTwiceAgainst(chance) : luck.rollAgainst(chance);
    if (forced.empty())
        return {roll.passes(odds.shownChance), counts ? std::optional(roll) : std::nullopt};
    const bool hits = forced.front();
    forced.erase(forced.begin());
    return {hits, std::nullopt};
}

[[gnu::cold]] Diagnostic faultIn(const World& world, const Scene& scene)
{
    const Strike strike = strikeIn(world, scene, placingOf(world, scene));
    if (strike.more && strike.more->fault)
        return *strike.more->fault;
    const Action& action = world.arsenal()[scene.action.value()];
    StrikeCalculator& calculator = world.calculator(scene.action);
    const FormulaKind kind = calculator.forecast(strike).fault.value();
    return errorAt(action.weapon ? pathToRule(world.scenario().source(), keyOf(kind)) : pathToFormula(action, kind),
                   describeFault(calculator, kind, strike));
}

// `lost` is empty for a miss.
void followUp(World& world, Scene scene, std::optional<int> lost)
{
    const Action& action = world.arsenal()[scene.action.value()];
    scene.amount = lost.value_or(0);
    if (const EffectRange effects = lost ? action.effects : action.onMiss; !effects.isEmpty())
        world.mutableState().agenda.emplace_back(Reaction{effects, scene});
    // What only helps, and cannot miss, is no strike.
    if (action.spec.effect != BasicEffect::Damage && action.spec.hitChance.empty())
        return;
    announce(world, lost ? Moment::Hits : Moment::Misses, scene);
    announce(world, lost ? Moment::IsHit : Moment::IsMissed, scene.turned());
}

void land(World& world, const Scene& scene, const Forecast& odds, Events& events)
{
    const Action& action = world.arsenal()[*scene.action];
    const UnitId target = *scene.other;
    const bool isToBeFollowed =
        (world.arsenal().hasMechanics || !action.weapon) && (action.revives || !world.isKnockedOut(target));
    const auto [hits, roll] = action.weapon || !action.spec.hitChance.empty()
        ? rollToHit(world, scene.self, odds, !action.weapon || rollsToHit(world.rules()))
        : HitRollResult{};
    Luck luck = world.luckOf(scene.self);
    // A miss uses up the roll too, but nothing hangs on it.
    const bool critical = odds.criticalChance.percent > 0 && luck.passes(hits ? odds.criticalChance : Chance{});
    if (!hits) {
        world.report(events, Missed{scene.self, target, odds.shownChance, roll});
        if (isToBeFollowed)
            followUp(world, scene, std::nullopt);
        return;
    }
    const auto [amount, pips] = odds.rollsDice
        ? world.calculator(scene.action).rollDamage(odds, critical, luck)
        : StrikeCalculator::DamageRoll{critical ? odds.criticalDamage : odds.damage, 0};
    const std::ptrdiff_t queued = std::ssize(world.state().agenda);
    int lost = 0;
    if (action.spec.effect == BasicEffect::Damage)
        lost = wound(world, target, Hit{scene.self, target, amount, 0, odds.shownChance, roll, critical, pips}, events,
                     &scene);
    else if (action.hasLead())
        heal(world, target, std::max(amount, action.revives ? 1 : 0), scene.self, events);
    if (!isToBeFollowed)
        return;
    // The hit's own effects and triggers go before those of the wound.
    std::vector<Task>& agenda = world.mutableState().agenda;
    const std::ptrdiff_t ofWound = std::ssize(agenda);
    Scene landed = scene;
    landed.isCritical = critical;
    followUp(world, landed, lost);
    std::rotate(agenda.begin() + queued, agenda.begin() + ofWound, agenda.end());
}

} // namespace

void resolveHit(World& world, const Scene& scene, std::uint64_t& reported, Events& events)
{
    const ActionId action = *scene.action;
    const UnitId target = *scene.other;
    const bool isWeapon = world.arsenal()[action].weapon.has_value();
    if (isWeapon && isTabulated(world, scene.self, target) && !world.scenario().odds(scene.self, target).fault) {
        land(world, scene, world.scenario().odds(scene.self, target), events);
        return;
    }
    const Quote quote = quoteOf(world, scene, placingOf(world, scene));
    if (quote.hasFault) {
        // Nothing that follows a knock-out can change the battle, and a formula may well divide by the health left.
        if (!isWeapon || world.isStanding(target))
            world.fail(faultIn(world, scene));
        return;
    }
    if (quote.modifiers != nullptr && std::exchange(reported, quote.modifiers->mark) != quote.modifiers->mark)
        for (const Modified& modifier : quote.modifiers->all)
            world.report(events, modifier);
    land(world, scene, *quote.odds, events);
}

} // namespace sandtable
