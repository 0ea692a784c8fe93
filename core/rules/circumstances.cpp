#include "core/rules/circumstances.h"

#include "core/base/per_thread.h"
#include "core/rules/likeness.h"
#include "core/rules/notebook.h"

namespace sandtable {

namespace {

void addAura(const World& world, UnitId holder, const Trait& trait, UnitId unit, Cell at,
             std::vector<Bearing>& bearings)
{
    if (trait.aura.empty() || holder == unit || !world.isStanding(holder)
        || world.grid().distance(world.footprintOf(holder), world.footprintOf(unit, at)) > trait.auraRange)
        return;
    const Affects kind = world.sideOf(holder) == world.sideOf(unit) ? Affects::Allies : Affects::Opponents;
    if (trait.auraAffects == kind || trait.auraAffects == Affects::Everyone)
        for (const TraitId given : trait.aura)
            bearings.push_back({given, holder, world.stats(holder)});
}

void addHeld(const Arsenal& arsenal, std::optional<ActionId> action, std::optional<TraitId> deals,
             std::vector<Bearing>& bearings)
{
    const auto add = [&](std::span<const TraitId> traits) {
        for (const TraitId trait : traits)
            if (std::ranges::count(bearings, trait, &Bearing::trait) == 0)
                bearings.push_back({trait});
    };
    if (action)
        add(arsenal[*action].traits);
    if (deals)
        add(arsenal[*deals].closure);
}

std::optional<TraitId> damageTypeOf(const Arsenal& arsenal, const Scene& scene)
{
    return scene.deals || !scene.action ? scene.deals : arsenal[*scene.action].deals;
}

void listBearingsIn(const World& world, const Scene& scene, UnitId unit, Cell at, std::vector<Bearing>& bearings)
{
    listBearings(world, unit, at, bearings);
    if (unit == scene.doer)
        addHeld(world.arsenal(), scene.action, damageTypeOf(world.arsenal(), scene), bearings);
    else
        addHeld(world.arsenal(), scene.opposed, {}, bearings);
}

void takeStance(const World& world, const Scene& scene, const Placing& placing, bool isSelf, Stance& stance)
{
    const UnitId unit = isSelf ? scene.self : scene.other.value_or(scene.self);
    const Cell at = isSelf ? placing.self : placing.other;
    // Enough for most units, so that the list seldom grows.
    stance.traits.reserve(16);
    listBearingsIn(world, scene, unit, at, stance.traits);
    stance.unit = unit;
    stance.x = world.grid().tileAt(at).x;
    stance.y = world.grid().tileAt(at).y;
    stance.resources = world.resources(unit);
    if (world.arsenal().countsUnits)
        static_cast<Company&>(stance) = companyOf(world, scene, placing, unit);
    stance.steps = stepsTakenBy(world, unit);
    stance.isHostile = world.isHostile(unit);
    stance.isAttacking = scene.action && unit == scene.doer;
    stance.hasOpened = scene.action && (unit == scene.doer) == scene.doerOpened;
}

void queueTriggers(World& world, const Bearing& bearing, Moment moment, const Scene& scene, Whose relation)
{
    for (const TriggerId id : world.arsenal()[bearing.trait].triggers) {
        const Trigger& trigger = world.arsenal()[id];
        if (trigger.moment != moment || (trigger.of != relation && trigger.of != Whose::Anyone))
            continue;
        // Made in place, since a task is large.
        auto& due = std::get<Reaction>(world.mutableState().agenda.emplace_back(std::in_place_type<Reaction>));
        due.rest = trigger.effects;
        due.scene = scene;
        due.trigger = id;
        due.isDue = true;
        due.scene.giver = bearing.giver;
        due.status = bearing.status;
    }
}

// By Stat, until the next are asked for, and whether some modifier gives no number.
inline std::pair<std::span<const double>, bool> statsAlone(const World& world, UnitId unit)
{
    const Cell at = world.cellOf(unit);
    const Concerns concerns = concernsOn(world, unit, at);
    if (!concerns.modifyAlone || !world.arsenal().hasMechanics)
        return {world.stats(unit), false};
    const auto& [stats, hasFault] =
        world.notebook().statsAlone.recall(likenessOf(world, {unit}, {at, at}, concerns.read, 0), [&] {
            const Strike alone = strikeAlone(world, unit);
            return Notebook::StatsAlone{{alone.attacker.stats.begin(), alone.attacker.stats.end()},
                                        alone.more->fault.has_value()};
        });
    return {stats, hasFault};
}

} // namespace

Company companyOf(const World& world, const Scene& scene, const Placing& placing, UnitId unit)
{
    const auto footprintOf = [&](UnitId one) {
        return world.footprintOf(
            one, one == scene.self ? placing.self : (one == scene.other ? placing.other : world.cellOf(one)));
    };
    const Footprint own = footprintOf(unit);
    Company company;
    for (const UnitId other : world.scenario().unitIds()) {
        if (other == unit || !world.isFighter(other))
            continue;
        const bool isAlly = world.sideOf(other) == world.sideOf(unit);
        ++(isAlly ? company.allies : company.opponents);
        (isAlly ? company.alliesBeside : company.opponentsBeside) +=
            world.grid().distance(own, footprintOf(other)) <= 1 ? 1 : 0;
    }
    return company;
}

int stepsTakenBy(const World& world, UnitId unit)
{
    const std::optional<Turn>& turn = world.state().turn;
    return turn && turn->unit == unit ? turn->steps : 0;
}

int distanceAfterIn(const World& world, const Scene& scene, const Placing& placing)
{
    const Footprint own = world.footprintOf(scene.self, placing.self);
    const Footprint other = world.footprintOf(scene.other.value_or(scene.self), placing.other);
    return scene.next
        ? world.grid().distance(world.footprintOf(scene.doer, *scene.next), scene.doer == scene.self ? other : own)
        : world.grid().distance(own, other);
}

void listBearings(const World& world, UnitId unit, Cell at, std::vector<Bearing>& bearings)
{
    const Arsenal& arsenal = world.arsenal();
    for (const TraitId trait : world.scenario().unit(unit).traits)
        bearings.push_back({trait});
    for (const Affliction& affliction : world.state().afflictions)
        if (affliction.unit == unit)
            for (const TraitId trait : arsenal[arsenal[affliction.status].trait].closure)
                bearings.push_back(
                    {trait, affliction.giver, world.stats(affliction.giver.value_or(unit)), affliction.status});
    for (const TraitId trait : arsenal.terrainTraits[world.gridFor(unit).terrainIndexAt(at)])
        bearings.push_back({trait});
    if (arsenal.hasAuras)
        listAuras(world, unit, at, bearings);
}

void listAuras(const World& world, UnitId unit, Cell at, std::vector<Bearing>& bearings)
{
    const Arsenal& arsenal = world.arsenal();
    for (const UnitId holder : world.scenario().unitIds()) {
        for (const TraitId trait : world.scenario().unit(holder).auras)
            addAura(world, holder, arsenal[trait], unit, at, bearings);
        for (const TraitId trait : arsenal.terrainTraits[world.gridFor(holder).terrainIndexAt(world.cellOf(holder))])
            addAura(world, holder, arsenal[trait], unit, at, bearings);
    }
    for (const Affliction& affliction : world.state().afflictions)
        for (const TraitId trait : arsenal[arsenal[affliction.status].trait].closure)
            addAura(world, affliction.unit, arsenal[trait], unit, at, bearings);
}

std::vector<Bearing> bearingsOf(const World& world, UnitId unit)
{
    std::vector<Bearing> bearings;
    listBearings(world, unit, world.cellOf(unit), bearings);
    return bearings;
}

Strike circumstancesOf(const World& world, const Scene& scene, const Placing& placing)
{
    const Arsenal& arsenal = world.arsenal();
    const auto on = [&](UnitId unit, Cell cell) {
        return Combatant{&world.spec(unit), world.unit(unit).wounds,
                         &arsenal.lexicon.legend.all()[world.gridFor(unit).terrainIndexAt(cell)], world.stats(unit)};
    };
    const UnitId other = scene.other.value_or(scene.self);
    Strike strike{
        on(scene.self, placing.self), on(other, placing.other),
        world.grid().distance(world.footprintOf(scene.self, placing.self), world.footprintOf(other, placing.other))};
    if (world.scenario().isPositional()) {
        const std::array positions = positionsOf(world, scene.self, other, placing);
        strike.attacker.position = positions.front();
        strike.target.position = positions.back();
    }
    if (!arsenal.hasMechanics)
        return strike;
    Particulars& more = strike.addParticulars();
    const Action* action = scene.action ? &arsenal[*scene.action] : nullptr;
    if (action != nullptr) {
        more.actionTraits = action->traits;
        strike.weapon = action->weapon ? &*action->weapon : &world.spec(scene.doer).weapon;
    }
    if (const std::optional<TraitId> deals = damageTypeOf(arsenal, scene))
        for (const TraitId trait : arsenal[*deals].closure)
            if (std::ranges::count(more.actionTraits, trait) == 0)
                more.actionTraits.push_back(trait);
    takeStance(world, scene, placing, true, more.stances.front());
    if (other != scene.self)
        takeStance(world, scene, placing, false, more.stances.back());
    else
        more.stances.back() = more.stances.front();
    more.hasOther = scene.other.has_value();
    more.isOwnTarget = other == scene.self;
    more.areAllies = world.sideOf(other) == world.sideOf(scene.self);
    more.isAction = action != nullptr;
    more.isWeapon = action != nullptr && action->weapon;
    more.isAnswer = scene.isAnswer;
    more.isCritical = scene.isCritical;
    more.round = world.round();
    more.distanceAfter = distanceAfterIn(world, scene, placing);
    more.amount = scene.amount;
    more.rolled = scene.rolled;
    more.bearing = {{}, scene.giver, world.stats(scene.giver.value_or(scene.self))};
    return strike;
}

Strike viewOf(const World& world, const Scene& scene)
{
    Strike view = circumstancesOf(world, scene, placingOf(world, scene));
    if (view.more)
        world.reckoner().modifyStats(view);
    return view;
}

Strike strikeAlone(const World& world, UnitId unit)
{
    return viewOf(world, {unit});
}

std::vector<double> currentStats(const World& world, UnitId unit)
{
    const std::span<const double> stats = statsAlone(world, unit).first;
    return {stats.begin(), stats.end()};
}

double currentStat(const World& world, UnitId unit, Stat stat)
{
    return statsAlone(world, unit).first[indexOf(stat)];
}

void refreshPaces(World& world)
{
    if (!world.arsenal().modifiesPace)
        return;
    for (const UnitId unit : world.scenario().unitIds()) {
        const auto [stats, hasFault] = statsAlone(world, unit);
        world.setPace(unit, stats);
        if (hasFault && world.isStanding(unit))
            world.fail(strikeAlone(world, unit).more->fault.value());
    }
}

std::optional<double> valueIn(const World& world, FormulaId formula, const Scene& scene, Luck* luck)
{
    const FormulaEntry& entry = world.arsenal()[formula];
    if (entry.constant)
        return entry.constant;
    const Placing placing = placingOf(world, scene);
    // With no giver, a giver's stats are the unit's own.
    const bool readsStats = !entry.statsRead.empty() || entry.variables.has(Variable::Giver);
    const Variables read = readsStats ? entry.variables | readByModifiers(world, scene, placing) : entry.variables;
    const Digest key = likenessOf(world, scene, placing, read, indexOf(formula));
    const auto view = [&] { return readsStats ? viewOf(world, scene) : circumstancesOf(world, scene, placing); };
    Notebook& notebook = world.notebook();
    Reckoner& reckoner = notebook.reckoner;
    if (entry.rolls)
        return reckoner.roll(formula, notebook.rolls.recall(key, [&] { return reckoner.load(formula, view()); }), luck);
    return notebook.values.recall(key, [&] { return reckoner.value(formula, view()); });
}

double reckon(World& world, FormulaId formula, const Scene& scene)
{
    Luck luck = world.luckOf(scene.self);
    const std::optional<double> value = valueIn(world, formula, scene, &luck);
    if (!value)
        world.fail(world.reckoner().faultOf(formula, viewOf(world, scene)));
    return value.value_or(0);
}

bool wouldHold(const World& world, FormulaId condition, const Scene& scene)
{
    return valueIn(world, condition, scene) != 0;
}

void announceAwaited(World& world, Moment moment, const Scene& scene)
{
    // Kept, since this is asked at every step and every hit.
    auto& bearings = perThread<std::vector<Bearing>, struct KeptBearings>();
    const std::uint32_t bit = Concerns::bitOf(moment);
    const auto ask = [&](const Scene& seen, Whose relation) {
        bearings.clear();
        const Cell at = placingOf(world, seen).self;
        if (relation == Whose::Self)
            listBearingsIn(world, seen, seen.self, at, bearings);
        else
            listBearings(world, seen.self, at, bearings);
        for (const Bearing& bearing : bearings)
            if (const Concerns& its = world.arsenal()[bearing.trait].concerns; ((its.own | its.ofOthers) & bit) != 0)
                queueTriggers(world, bearing, moment, seen, relation);
    };
    if ((concernsIn(world, scene, scene.self, placingOf(world, scene).self).own & bit) != 0)
        ask(scene, Whose::Self);
    if (!world.arsenal().awaitedOfOthers[indexOf(moment)])
        return;
    Scene seen = scene;
    seen.other = scene.self;
    seen.opposed.reset();
    for (const UnitId unit : world.scenario().unitIds()) {
        seen.self = unit;
        if (unit != scene.self && world.isStanding(unit)
            && (concernsOn(world, unit, placingOf(world, seen).self).ofOthers & bit) != 0)
            ask(seen, world.sideOf(unit) == world.sideOf(scene.self) ? Whose::Ally : Whose::Opponent);
    }
}

void announceTo(World& world, std::span<const TraitId> traits, Moment moment, const Scene& scene)
{
    for (const TraitId trait : traits)
        queueTriggers(world, {trait, scene.giver}, moment, scene, Whose::Self);
}

void announceToAll(World& world, Moment moment)
{
    for (const UnitId unit : world.scenario().unitIds())
        if (world.isStanding(unit))
            announce(world, moment, {unit});
}

} // namespace sandtable
