#include "core/players/sparring.h"

#include "core/rules/actions/performance.h"
#include "core/rules/actions/statuses.h"
#include "core/rules/movement/movement.h"

namespace sandtable {

namespace {

// How often, in a round, an opponent walks where the unit could react, and fights the ally beside it.
constexpr double ofAStep = 0.7;
constexpr double ofAnAlly = 0.5;
// A use that is no better than what costs nothing still has this share of its worth in keeping.
constexpr double leastPremium = 0.15;

template <typename Map, typename Make>
auto remembered(Map& known, const typename Map::key_type& key, Make make)
{
    const auto found = known.find(key);
    return found != known.end() ? found->second : known.emplace(key, make()).first->second;
}

// Hurt enough that healing shows.
void enterRing(World& world, UnitId unit, std::optional<Cell> cell)
{
    if (world.isAway(unit) && cell)
        world.bringIn(unit, *cell);
    else if (cell)
        world.place(unit, *cell);
    if (!world.isAway(unit))
        world.turnFaceUp(unit);
    world.setWounds(unit, world.healthOf(unit) / 4);
    world.mutableUnit(unit).mind.alert = Alert::Chasing;
}

std::optional<Cell> cellInRangeOf(const World& world, UnitId unit, UnitId opponent)
{
    const Weapon& weapon = world.spec(unit).weapon;
    std::vector<Cell> cells = cellsAbout(world, world.cellOf(unit), std::min(weapon.minRange, 10));
    std::erase_if(cells, [&](Cell cell) {
        return checkStop(world, opponent, world.grid().tileAt(cell))
            || checkAim(world, unit, weapon, world.cellOf(unit), world.footprintOf(opponent, cell), std::nullopt);
    });
    if (cells.empty())
        return freeCellNear(world, opponent, world.cellOf(unit));
    return std::ranges::min(cells, {}, [&](Cell cell) {
        return world.grid().distance(world.footprintOf(opponent, cell), world.footprintOf(unit));
    });
}

void strike(World& world, UnitId attacker, UnitId target, Events& events)
{
    const int distance = world.distance(attacker, target);
    perform(world, attackBy(world, attacker, weaponAt(world, attacker, distance), target), events);
}

const Cost* costIn(const Costs& costs, ResourceId resource)
{
    const auto found = std::ranges::find(costs, resource, &Cost::resource);
    return found != costs.end() ? &*found : nullptr;
}

std::vector<ActionId> actionsOf(const World& world, UnitId unit)
{
    std::vector<ActionId> actions = world.scenario().unit(unit).weapons;
    std::ranges::copy(abilitiesOf(world, unit), std::back_inserter(actions));
    return actions;
}

} // namespace

Sparring::Sparring(const World& like)
    : m_sandbox(like)
{
    m_sandbox.world().reset({});
    m_start = m_sandbox.world().state();
    m_start.fault.reset();
}

Sparring::Ring Sparring::ringFor(UnitId unit, UnitId opponent)
{
    World& world = m_sandbox.world();
    world.restore(m_start);
    enterRing(world, unit, world.isAway(unit) ? freeCellNear(world, unit, world.cellOf(unit)) : std::nullopt);
    enterRing(world, opponent, cellInRangeOf(world, unit, opponent));
    std::optional<UnitId> ally;
    for (const UnitId other : world.scenario().unitIds())
        if (!ally && other != unit && world.isFighter(other) && world.sideOf(other) == world.sideOf(unit))
            ally = other;
    if (ally)
        enterRing(world, *ally, freeCellNear(world, *ally, world.cellOf(unit)));
    return {world.state(), unit, opponent, ally};
}

Sparring::Ring Sparring::changed(Ring ring, const Sandbox::Start& change)
{
    Events events;
    m_sandbox.world().restore(ring.state);
    change(m_sandbox.world(), events);
    ring.state = m_sandbox.world().state();
    return ring;
}

Parts Sparring::tryIn(const Ring& ring, const Sandbox::Start& start)
{
    return m_sandbox.average(ring.state, start, [&](const World& after) {
        Parts parts;
        for (const UnitId unit : after.scenario().unitIds()) {
            const UnitState& before = ring.state.units[indexOf(unit)];
            const bool isOwn = after.sideOf(unit) == after.sideOf(ring.unit);
            const std::int64_t had =
                before.presence == Presence::Away ? 0 : std::max<std::int64_t>(0, after.healthOf(unit) - before.wounds);
            if (!after.isAway(unit) && !after.spec(unit).isProp)
                parts[isOwn ? Behavior::Heal : Behavior::Attack] +=
                    static_cast<double>((after.healthLeft(unit) - had) * (isOwn ? 1 : -1));
        }
        const auto borne = [&](const State& state) {
            return std::ranges::count(state.afflictions, ring.unit, &Affliction::unit);
        };
        m_hasLostStatus = m_hasLostStatus || (after.isStanding(ring.unit) && borne(after.state()) < borne(ring.state));
        return parts;
    });
}

Parts Sparring::tryAction(const Ring& ring, ActionId action)
{
    return tryIn(ring, [&](World& world, Events& events) {
        const Action& used = world.arsenal()[action];
        const UnitId subject = used.affects == Affects::Allies ? ring.unit : ring.opponent;
        Performance use = attackBy(world, ring.unit, action, subject);
        if (!used.weapon && used.actsOnUnits())
            use.waiting = {subject};
        perform(world, use, events);
    });
}

double Sparring::worthOfAction(UnitId unit, UnitId opponent, ActionId action)
{
    return remembered(m_actions, {unit, opponent, action}, [&] {
        const Action& used = m_sandbox.world().arsenal()[action];
        // What it is struck back with is no measure of the action.
        const Parts parts = tryAction(ringFor(unit, opponent), action);
        const double ofStatus = used.status
            ? std::abs(worthOfStatus(used.affects == Affects::Allies ? unit : opponent,
                                     used.affects == Affects::Allies ? opponent : unit, *used.status)
                           .eachTurn)
            : 0;
        return parts[Behavior::Attack] + std::max(0.0, parts[Behavior::Heal]) + ofStatus;
    });
}

double Sparring::bestHarm(UnitId unit, UnitId opponent, std::span<const ActionId> actions)
{
    constexpr int mostUses = 4;
    const Ring ring = ringFor(unit, opponent);
    double best = 0;
    for (const ActionId action : actions) {
        const World& world = m_sandbox.world();
        m_sandbox.world().restore(ring.state);
        const Costs& costs = world.arsenal()[action].costs;
        int uses = 1;
        while (uses < mostUses && world.arsenal()[action].weapon && !world.scenario().isRealTime()
               && canPayBoth(world, unit, costs, costs, uses))
            ++uses;
        best = std::max(best, uses * tryAction(ring, action)[Behavior::Attack]);
    }
    return best;
}

double Sparring::prowessInOwnTurn(const Ring& ring)
{
    const UnitId unit = ring.unit;
    World& world = m_sandbox.world();
    world.restore(ring.state);
    const std::vector<double> stats = currentStats(world, unit);
    const std::vector<double>& usual = world.spec(unit).flatStats;
    const auto gainIn = [&](Stat stat) {
        return std::clamp((stats[indexOf(stat)] - usual[indexOf(stat)]) / std::max(1.0, usual[indexOf(stat)]), -1.0,
                          1.0);
    };
    const double pace = world.isStunned(unit)
        ? 0
        : std::max(0.0,
                   1 + (world.scenario().hasRounds() ? 0 : gainIn(Stat::Speed)) + 0.3 * gainIn(Stat::Movement)
                       + gainIn(world.arsenal().maximumOf(ResourceId::Action)));
    std::vector<ActionId> actions = actionsOf(world, unit);
    std::erase_if(actions, [&](ActionId action) {
        return world.arsenal()[action].affects == Affects::Allies
            || !canPayNow(world, unit, world.arsenal()[action].costs, ResourceId::FirstOwn);
    });
    std::optional<Parts> best;
    for (const ActionId action : actions)
        if (const Parts parts = tryAction(ring, action); !best || parts[Behavior::Attack] > (*best)[Behavior::Attack])
            best = parts;
    const auto passTime = [&](World& trial, Events&) {
        for (const Moment moment : {Moment::RoundStart, Moment::TurnStart, Moment::TurnEnd, Moment::RoundEnd})
            announce(trial, moment, {unit});
    };
    const auto step = [&](World& trial, Events&) { announce(trial, Moment::Step, {unit}); };
    const double ofDeed = best && pace > 0 ? pace * (*best)[Behavior::Attack] + (*best)[Behavior::Heal] : 0;
    const double ofTime = tryIn(ring, passTime).total();
    return ofDeed + ofTime + ofAStep * tryIn(ring, step).total();
}

double Sparring::prowessIn(const Ring& ring, bool hasOwnTurn)
{
    const auto worthOf = [&](const Sandbox::Start& start) { return tryIn(ring, start).total(); };
    const UnitId unit = ring.unit;
    const UnitId opponent = ring.opponent;
    double prowess = hasOwnTurn ? prowessInOwnTurn(ring) : 0;
    prowess += worthOf([&](World& trial, Events& events) { strike(trial, opponent, unit, events); });
    prowess += ofAStep * worthOf([&](World& trial, Events& events) {
                   const Cell away = trial.grid().moved(
                       trial.cellOf(opponent),
                       stepBetween(trial.grid(), trial.footprintOf(unit), trial.footprintOf(opponent)));
                   announce(trial, Moment::BeforeStep, {.self = opponent, .next = away});
                   runAgenda(trial, events);
                   announce(trial, Moment::Step, {opponent});
                   announce(trial, Moment::Step, {unit});
               });
    if (const std::optional<UnitId> ally = ring.ally)
        prowess += ofAnAlly
            * (worthOf([&](World& trial, Events& events) { strike(trial, *ally, opponent, events); })
               + worthOf([&](World& trial, Events& events) { strike(trial, opponent, *ally, events); }));
    return prowess;
}

Sparring::Lasting Sparring::worthOfStatus(UnitId bearer, UnitId opponent, StatusId status)
{
    return remembered(m_statuses, {bearer, opponent, status}, [&] {
        const Ring ring = ringFor(bearer, opponent);
        const Status& given = m_sandbox.world().arsenal()[status];
        const bool seesATurn = given.endsAt == StatusEnd::TurnEnd || given.duration > 1;
        const double without = prowessIn(ring, seesATurn);
        m_hasLostStatus = false;
        const double with = prowessIn(changed(ring,
                                              [&](World& world, Events& events) {
                                                  giveStatus(world, bearer, status, ring.ally.value_or(bearer), events);
                                              }),
                                      seesATurn);
        return Lasting{with - without, m_hasLostStatus};
    });
}

double Sparring::worthOfGround(UnitId unit, UnitId opponent, std::size_t terrain)
{
    return remembered(m_grounds, {unit, opponent, terrain}, [&] {
        const Ring ring = ringFor(unit, opponent);
        const auto on = [&](std::size_t ground) {
            return prowessIn(
                changed(ring, [&](World& world, Events&) { world.repaint(std::array{world.cellOf(unit)}, ground); }));
        };
        // It is already there, so it takes no step onto it.
        return on(terrain) - on(0) - ofAStep * worthOfTreading(unit, opponent, terrain);
    });
}

double Sparring::worthOfTreading(UnitId unit, UnitId opponent, std::size_t terrain)
{
    return remembered(m_treads, {unit, opponent, terrain}, [&] {
        return tryIn(ringFor(unit, opponent),
                     [&](World& world, Events&) {
                         announceTo(world, world.arsenal().terrainTraits[terrain], Moment::Step, {unit});
                     })
            .total();
    });
}

Sparring::Price Sparring::priceOf(UnitId unit, UnitId opponent, ResourceId resource)
{
    const Ring ring = ringFor(unit, opponent);
    const Arsenal& arsenal = m_sandbox.world().arsenal();
    const int most = maximumOf(m_sandbox.world(), unit, resource);
    Price price;
    double free = 0;
    for (const ActionId action : actionsOf(m_sandbox.world(), unit)) {
        const Cost* cost = costIn(arsenal[action].costs, resource);
        const double worth = worthOfAction(unit, opponent, action);
        if (cost != nullptr && (price.cost == 0 || worth > price.ofAUse))
            price = {worth, cost->takesAll ? std::max(1, most) : cost->amount};
        if (std::ranges::all_of(arsenal[action].costs,
                                [](const Cost& any) { return any.resource < ResourceId::FirstOwn; })
            && arsenal[action].weapon)
            free = std::max(free, worth);
    }
    const ResourceSpec& spec = arsenal[resource];
    const double comesBack = spec.per == Period::Battle
        ? 0
        : (spec.refill < 0 ? 1 : std::min(1.0, 1.0 * spec.refill / std::max(1, price.cost)));
    if (price.cost > 0)
        return {(1 - comesBack) * std::max(price.ofAUse - free, leastPremium * price.ofAUse), price.cost};
    const auto holding = [&](int stock) {
        return prowessIn(changed(ring, [&](World& world, Events&) { world.stock(unit, resource) = stock; }));
    };
    return {most > 0 && comesBack < 1 ? 2 * (holding(most) - holding(0)) / most : 0};
}

double Sparring::worthOfStock(UnitId unit, UnitId opponent, ResourceId resource, int stock)
{
    const Price price =
        remembered(m_prices, {unit, opponent, resource}, [&] { return priceOf(unit, opponent, resource); });
    if (price.cost == 0)
        return price.ofAUse * stock;
    // The last use is worth 0.6 of its premium, so that it is made in the end, and the one before that 0.26.
    const double uses = 1.0 * stock / price.cost;
    return price.ofAUse * 1.5 * uses / (uses + 1.5);
}

} // namespace sandtable
