#include "core/rules/actions/effects.h"

#include "core/model/limits.h"
#include "core/rules/actions/board_effects.h"
#include "core/rules/actions/hits.h"
#include "core/rules/actions/performance.h"
#include "core/rules/actions/statuses.h"
#include "core/rules/actions/wounds.h"
#include "core/rules/conversation/conversation.h"
#include "core/rules/perception/hostility.h"

namespace sandtable {

namespace {

// One effect on one unit.
struct Application {
    World& world;
    const Effect& effect;
    const Reaction& reaction;
    UnitId recipient;
    /// With the recipient as `other`, unless that is `self`.
    const Scene& scene;
    Events& events;

    const Trait* trait() const
    {
        return reaction.trigger ? &world.arsenal()[world.arsenal()[*reaction.trigger].trait] : nullptr;
    }
    int amount() const
    {
        return std::clamp(wholeAmount(reckon(world, effect.amount, scene)), -limits::points, limits::points);
    }

    // What a trigger does to its own bearer is the doing of whoever gave it, if anybody did.
    std::optional<UnitId> author() const
    {
        return recipient == scene.self && reaction.trigger ? scene.giver : scene.self;
    }

    Scene blow() const
    {
        const UnitId by = author().value_or(recipient);
        const std::optional<ActionId> action = reaction.trigger ? std::nullopt : scene.action;
        return {.self = by, .other = recipient, .action = action, .deals = effect.trait, .isAnswer = scene.isAnswer};
    }

    int modifiedAmount(StrikeFigure figure) const
    {
        const double plain = reckon(world, effect.amount, scene);
        if (!world.arsenal().hasMechanics)
            return std::max(0, wholeAmount(plain));
        const Alteration& change = alterationOf(world, blow(), figure);
        if (change.fault)
            world.fail(*change.fault);
        for (const Modified& modifier : change.modifiers->all)
            world.report(events, modifier);
        return std::max(0, wholeAmount(change.adjustment.appliedTo(plain)));
    }

    void damage() const
    {
        const bool isOwn = recipient == scene.self && trait() != nullptr;
        const Scene done = blow();
        wound(world, recipient,
              Damaged{recipient, modifiedAmount(StrikeFigure::Damage), 0, isOwn && trait()->isTerrain, author(),
                      isOwn ? trait()->status : std::nullopt},
              events, &done);
        if (!isOwn)
            provoke(world, recipient, scene.self, events);
    }

    void give() const
    {
        for (const Bearing& bearing :
             world.arsenal().hasMechanics ? bearingsOf(world, recipient) : std::vector<Bearing>()) {
            if (const Trait& borne = world.arsenal()[bearing.trait];
                std::ranges::count(borne.immuneTo, effect.status) > 0) {
                world.report(events, Resisted{recipient, effect.status, borne.name});
                return;
            }
        }
        giveStatus(world, recipient, effect.status, author().value_or(scene.self), events);
    }

    void goOnWith(EffectRange effects, UnitId unit, int amount) const
    {
        if (effects.isEmpty())
            return;
        Reaction next{effects, scene, reaction.trigger};
        next.scene.other = unit == scene.self && effect.kind == EffectKind::Roll ? scene.other : unit;
        next.scene.amount = amount;
        world.mutableState().agenda.emplace_back(next);
    }

    void roll() const
    {
        const Chance chance = asChance(reckon(world, effect.amount, scene));
        const Roll thrown = world.luckOf(scene.self).rollAgainst(chance);
        world.report(events, Rolled{recipient, chance, thrown, thrown.passes(chance)});
        goOnWith(thrown.passes(chance) ? effect.then : effect.otherwise, recipient, scene.amount);
    }

    // A blast pushes from its middle, and a unit pushes itself from the other.
    void push(int tiles) const
    {
        Footprint source = world.footprintOf(recipient == scene.self ? scene.other.value_or(scene.self) : scene.self);
        if (!reaction.trigger && scene.action && world.arsenal()[*scene.action].spec.area > 0 && scene.aim
            && !world.grid().isUnder(world.footprintOf(recipient), *scene.aim)
            && !world.grid().isUnder(source, *scene.aim))
            source = {*scene.aim};
        const std::optional<Collision> collision = shove(world, recipient, scene.self, source, tiles, events);
        if (collision)
            goOnWith(effect.otherwise, recipient, collision->tilesLeft);
        if (collision && collision->with)
            goOnWith(effect.otherwise, *collision->with, collision->tilesLeft);
    }

    void use() const
    {
        const std::optional<ActionId> id = actionFor(world, effect, scene.self, recipient);
        if (!id || !lengthenChain(world, effect.path))
            return;
        const Action& action = world.arsenal()[*id];
        const bool isAnswer = reaction.trigger || scene.isAnswer;
        const Cast cast{scene.self, *id, world.cellOf(scene.self),
                        aimAt(world, scene.self, world.cellOf(scene.self), recipient), recipient};
        if (!action.weapon)
            spend(world, cast, events);
        pay(world, scene.self, action.costs, events, ResourceId::FirstOwn);
        if (action.delay > 0)
            resolveCast(world, cast, events);
        else
            world.mutableState().agenda.emplace_back(action.weapon
                                                         ? attackBy(world, scene.self, *id, recipient, isAnswer)
                                                         : performanceOf(world, cast, isAnswer));
    }

    void answer() const
    {
        if (const std::optional<ActionId> weapon = actionFor(world, effect, scene.self, recipient))
            world.mutableState().riposte = {{scene.self, *weapon}, effect.spec.order};
    }

    void stop() const
    {
        world.mutableState().interrupted.push_back(recipient);
        if (!world.scenario().isRealTime() || (world.stride(recipient).route.empty() && !world.blow(recipient).target))
            return;
        world.mutableActivity(recipient).blow.target.reset();
        world.halt(recipient);
        heedsInterruption(world, recipient, events);
    }

    void changeTimer() const
    {
        const int timer = std::clamp(world.unit(recipient).timer + amount(), 0, limits::points);
        world.mutableUnit(recipient).timer = timer;
        world.report(events, TimerSet{recipient, timer});
    }

    void rouse() const
    {
        if (world.isHostile(recipient))
            return;
        makeHostile(world, recipient, Cause::Effect, events);
        // It knows what the one who roused it knows.
        const std::optional<UnitId> about = reaction.scene.other;
        world.mutableUnit(recipient).mind.lastSeen = about && world.sideOf(*about) != world.sideOf(recipient)
            ? world.cellOf(*about)
            : world.unit(scene.self).mind.lastSeen;
    }

    // The tile aimed at, where there is one and nobody in particular is meant.
    Cell place() const
    {
        return !scene.other && scene.aim && effect.spec.to == Recipients::Other ? *scene.aim : world.cellOf(recipient);
    }

    void apply() const
    {
        switch (effect.kind) {
        case EffectKind::Damage:
            damage();
            break;
        case EffectKind::Heal:
            if (world.unit(recipient).wounds > 0)
                heal(world, recipient, modifiedAmount(StrikeFigure::Healing), author(), events);
            break;
        case EffectKind::Revive:
            heal(world, recipient, std::max(1, amount()), author(), events);
            break;
        case EffectKind::Give:
            give();
            break;
        case EffectKind::Take:
            takeStatus(world, recipient, effect.status, events);
            break;
        case EffectKind::Resource:
            changeStock(world, recipient, effect.resource, amount(), events);
            break;
        case EffectKind::Roll:
            roll();
            break;
        case EffectKind::Push:
        case EffectKind::Pull:
            push(effect.kind == EffectKind::Push ? amount() : -amount());
            break;
        case EffectKind::Swap:
            swapUnits(world, scene.self, recipient, events);
            break;
        case EffectKind::Teleport:
            teleport(world, scene.self, place(), events);
            break;
        case EffectKind::Summon:
            summon(world, effect, world.sideOf(scene.self), place(), amount(), events);
            break;
        case EffectKind::Terrain:
            changeTerrain(world, effect, place(), events);
            break;
        case EffectKind::Use:
            use();
            break;
        case EffectKind::Answer:
            answer();
            break;
        case EffectKind::Stop:
            stop();
            break;
        case EffectKind::Timer:
            changeTimer();
            break;
        case EffectKind::Rouse:
            rouse();
            break;
        case EffectKind::Calm:
            makeCalm(world, recipient, events);
            break;
        case EffectKind::Story:
            enterStory(world, effect, scene.self, recipient, events);
        }
    }
};

// Some effects are only about where a unit lies, or about what follows.
bool canTake(const World& world, EffectKind kind, UnitId recipient)
{
    if (world.isAway(recipient) || world.isFaceDown(recipient))
        return false;
    const bool needsNobody = kind == EffectKind::Roll || kind == EffectKind::Summon || kind == EffectKind::Terrain
        || kind == EffectKind::Use || kind == EffectKind::Teleport;
    return needsNobody || world.isKnockedOut(recipient) == (kind == EffectKind::Revive);
}

} // namespace

void applyEffect(World& world, const Effect& effect, const Reaction& reaction, UnitId recipient, Events& events)
{
    Scene scene = reaction.scene;
    if (recipient != scene.self)
        scene.other = recipient;
    if (canTake(world, effect.kind, recipient) && (!effect.condition || reckon(world, *effect.condition, scene) != 0))
        Application{world, effect, reaction, recipient, scene, events}.apply();
}

std::optional<ActionId> actionFor(const World& world, const Effect& effect, UnitId user, UnitId recipient)
{
    const bool answers = effect.kind == EffectKind::Answer;
    if (world.isStunned(user) || (answers && (world.state().riposte || world.sideOf(user) == world.sideOf(recipient))))
        return std::nullopt;
    const Arsenal& arsenal = world.arsenal();
    if (effect.ability) {
        const Action& ability = arsenal[*effect.ability];
        const Cast cast{user, *effect.ability, world.cellOf(user), world.cellOf(recipient)};
        const bool isAble = !checkCharge(world, user, cast.ability)
            && canPayNow(world, user, ability.costs, ResourceId::FirstOwn) && !checkAim(world, cast)
            && (!ability.condition || !arsenal[*ability.condition].isOfOneself
                || wouldHold(world, *ability.condition, {user}))
            && (!ability.atAim.isEmpty() || !subjectsOf(world, cast).empty());
        return isAble ? effect.ability : std::nullopt;
    }
    for (const ActionId id : world.scenario().unit(user).weapons) {
        const Action& weapon = arsenal[id];
        const bool isMeant = (effect.spec.action.empty() || effect.spec.action == weapon.spec.name)
            && (!effect.trait || effect.trait == weapon.deals || std::ranges::count(weapon.traits, *effect.trait) > 0);
        if (isMeant && world.isStanding(user) && canPayNow(world, user, weapon.costs, ResourceId::FirstOwn)
            && !checkReach(world, user, weapon.weapon.value(), recipient))
            return id;
    }
    return std::nullopt;
}

} // namespace sandtable
