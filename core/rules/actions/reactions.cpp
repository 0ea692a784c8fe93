#include "core/rules/actions/effects.h"
#include "core/rules/actions/tasks.h"
#include "core/rules/resources.h"

namespace sandtable {

namespace {

UnitId recipientOf(const Effect& effect, const Scene& scene)
{
    return effect.spec.to == Recipients::Self ? scene.self : scene.other.value_or(scene.self);
}

int periodNow(const World& world, Period period)
{
    return period == Period::Battle ? 0 : (period == Period::Round ? world.round() : world.state().turnsBegun);
}

auto findFiring(std::vector<Firing>& firings, UnitId unit, TriggerId trigger)
{
    return std::ranges::find_if(firings, [&](const Firing& any) { return any.unit == unit && any.trigger == trigger; });
}

bool isWithinLimit(World& world, UnitId unit, TriggerId id)
{
    const Trigger& trigger = world.arsenal()[id];
    std::vector<Firing>& firings = world.mutableState().firings;
    const auto past = findFiring(firings, unit, id);
    return past == firings.end() || past->period != periodNow(world, trigger.per) || past->count < trigger.limit;
}

void countFiring(World& world, UnitId unit, TriggerId id)
{
    std::vector<Firing>& firings = world.mutableState().firings;
    const int period = periodNow(world, world.arsenal()[id].per);
    if (const auto past = findFiring(firings, unit, id); past == firings.end())
        firings.push_back({unit, id, period, 1});
    else
        *past = {unit, id, period, past->period == period ? past->count + 1 : 1};
}

// A status that has ended since its trigger came due sets off nothing more.
bool isStillBorne(const World& world, std::optional<StatusId> status, UnitId unit)
{
    return !status || std::ranges::any_of(world.state().afflictions, [&](const Affliction& any) {
        return any.unit == unit && any.status == *status;
    });
}

bool goesOff(World& world, Reaction& reaction, Events& events)
{
    const TriggerId id = reaction.trigger.value();
    const Trigger& trigger = world.arsenal()[id];
    const Scene& scene = reaction.scene;
    const bool isOwnFall = trigger.moment == Moment::KnockedOut && world.isKnockedOut(scene.self);
    if ((!isOwnFall && (!world.isStanding(scene.self) || !isStillBorne(world, reaction.status, scene.self)))
        || (trigger.limit > 0 && !isWithinLimit(world, scene.self, id)) || !canPayNow(world, scene.self, trigger.costs))
        return false;
    // A plain field's has no condition, and nothing to tell. A terrain's is its damage, which a flier is above.
    if (trigger.path.empty())
        return !world.arsenal()[trigger.trait].isTerrain || !world.spec(scene.self).mobility.flies;
    for (const Effect& first : world.arsenal().effectsIn(reaction.rest).first(reaction.rest.isEmpty() ? 0 : 1))
        if ((first.kind == EffectKind::Use || first.kind == EffectKind::Answer) && first.spec.to <= Recipients::Self
            && !actionFor(world, first, scene.self, recipientOf(first, scene)))
            return false;
    if ((trigger.condition && reckon(world, *trigger.condition, scene) == 0) || !lengthenChain(world, trigger.path))
        return false;
    if (trigger.limit > 0)
        countFiring(world, scene.self, id);
    reaction.isLink = true;
    world.report(events, Triggered{scene.self, world.arsenal()[trigger.trait].name, trigger.moment});
    pay(world, scene.self, trigger.costs, events);
    if (std::optional<Turn>& turn = world.mutableState().turn)
        turn->isCommitted = true;
    return true;
}

// Who is in the group is settled first, and then each has the effect in list order, or from the nearest.
void queueForGroup(World& world, const Reaction& reaction, EffectRange one)
{
    const EffectSpec& spec = world.arsenal().effects[one.first].spec;
    const Scene& scene = reaction.scene;
    const UnitId centre = spec.around == Centre::Self ? scene.self : scene.other.value_or(scene.self);
    const auto distanceTo = [&](UnitId unit) { return world.distance(centre, unit); };
    const EffectKind effect = world.arsenal().effects[one.first].kind;
    const auto isFit = [&](UnitId unit) {
        if (effect == EffectKind::Revive)
            return world.isKnockedOut(unit) && !world.isAway(unit);
        return world.isStanding(unit) && (effect != EffectKind::Heal || world.unit(unit).wounds > 0);
    };
    std::vector<UnitId> group;
    for (const UnitId unit : world.scenario().unitIds()) {
        const Recipients kind =
            world.sideOf(unit) == world.sideOf(scene.self) ? Recipients::Allies : Recipients::Opponents;
        if (unit != scene.self && unit != centre && isFit(unit)
            && (spec.to == Recipients::Everyone || (spec.to == kind && !world.spec(unit).isProp))
            && (spec.within == 0 || distanceTo(unit) <= spec.within))
            group.push_back(unit);
    }
    if (spec.nearest > 0) {
        std::ranges::sort(group, {}, [&](UnitId unit) { return std::pair(distanceTo(unit), unit); });
        group.resize(std::min(group.size(), static_cast<std::size_t>(spec.nearest)));
    }
    // Groups within groups multiply, so each member counts toward the work that a command may set off.
    for (const UnitId unit : group)
        if (!world.state().fault && lengthenChain(world, world.arsenal().effects[one.first].path))
            world.mutableState().agenda.emplace_back(Reaction{one, scene, reaction.trigger, unit});
}

} // namespace

bool advance(World& world, Reaction& reaction, Events& events)
{
    const std::size_t told = events.size();
    const bool isDue = std::exchange(reaction.isDue, false);
    if (isDue && !goesOff(world, reaction, events))
        return true;
    const std::size_t before = world.state().agenda.size();
    while (!reaction.rest.isEmpty() && !world.state().fault) {
        const EffectRange one{reaction.rest.first, reaction.rest.first + 1};
        const Effect& effect = world.arsenal().effects[reaction.rest.first++];
        if (!reaction.recipient && effect.spec.to >= Recipients::Allies)
            queueForGroup(world, reaction, one);
        else
            applyEffect(world, effect, reaction, reaction.recipient.value_or(recipientOf(effect, reaction.scene)),
                        events);
        if (world.isPaused() || world.state().agenda.size() != before)
            break;
    }
    // A trigger that nothing came of had no part, so it is not told of.
    const State& state = world.state();
    if (isDue && reaction.isLink && reaction.rest.isEmpty() && events.size() == told + 1
        && state.agenda.size() == before && !state.riposte && state.interrupted.empty())
        events.pop_back();
    return reaction.rest.isEmpty();
}

} // namespace sandtable
