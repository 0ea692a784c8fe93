#include "core/rules/actions/hits.h"

#include "core/rules/actions/wounds.h"
#include "core/scenario/formula_checks.h"

#include <bit>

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

void reportModifiers(World& world, const Scene& scene, const Strike& strike, std::uint64_t& reported, Events& events)
{
    const std::vector<Modified> modifiers = modifiersIn(world, scene, strike, &world.calculator(scene.action));
    std::uint64_t mark = 0;
    for (const Modified& modifier : modifiers)
        mark = scramble(mark + Dice::streamFor(modifier.trait) + indexOf(modifier.unit))
            + std::bit_cast<std::uint64_t>(modifier.value);
    if (std::exchange(reported, mark) != mark)
        for (const Modified& modifier : modifiers)
            world.report(events, modifier);
}

Diagnostic faultOf(const World& world, ActionId id, FormulaKind kind, const Strike& strike)
{
    const Action& action = world.arsenal()[id];
    return errorAt(action.weapon ? pathToRule(world.scenario().source(), keyOf(kind)) : pathToFormula(action, kind),
                   describeFault(world.calculator(id), kind, strike));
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

// `strike` may be null unless the odds roll dice.
[[gnu::always_inline]] inline void land(World& world, const Scene& scene, const Forecast& odds, const Strike* strike,
                                        Events& events)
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
        ? world.calculator(scene.action).rollDamage(*strike, critical, luck)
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

std::vector<Modified> modifiersIn(const World& world, const Scene& scene, const Strike& strike,
                                  const StrikeCalculator* calculator)
{
    std::vector<Modified> modifiers;
    for (const Contribution& part : strike.more ? std::span(strike.more->contributions) : std::span<Contribution>()) {
        const Modifier& modifier = world.arsenal().modifiers[part.modifier];
        if (modifier.figure
            || (calculator != nullptr && calculator->readsStat(part.changesTarget, modifier.stat, *strike.weapon)))
            modifiers.push_back({part.isBorneByTarget ? scene.other.value_or(scene.self) : scene.self,
                                 world.arsenal()[modifier.trait].name, modifier.change, modifier.how, part.amount});
    }
    return modifiers;
}

void resolveHit(World& world, const Scene& scene, std::uint64_t& reported, Events& events)
{
    const ActionId action = *scene.action;
    const UnitId target = *scene.other;
    const bool isWeapon = world.arsenal()[action].weapon.has_value();
    if (isWeapon && isTabulated(world, scene.self, target) && !world.scenario().odds(scene.self, target).fault) {
        land(world, scene, world.scenario().odds(scene.self, target), nullptr, events);
        return;
    }
    const Strike strike = strikeIn(world, scene, placingOf(world, scene));
    const Forecast& odds = world.calculator(action).forecast(strike);
    if (odds.fault || (strike.more && strike.more->fault)) {
        // Nothing that follows a knock-out can change the battle, and a formula may well divide by the health left.
        if (!isWeapon || world.isStanding(target))
            world.fail(strike.more && strike.more->fault ? *strike.more->fault
                                                         : faultOf(world, action, odds.fault.value(), strike));
        return;
    }
    if (strike.more)
        reportModifiers(world, scene, strike, reported, events);
    land(world, scene, odds, &strike, events);
}

} // namespace sandtable
