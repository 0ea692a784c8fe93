#include "core/players/worth.h"

#include "core/base/per_thread.h"
#include "core/players/might.h"
#include "core/players/vantage.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/statuses.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/objectives/objectives.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

// A unit that is taken out would have had about this many more attacks.
constexpr double attacksSpared = 3;
constexpr double finishBonus = 1;
// A status seldom has time to matter for longer.
constexpr double longestOutlook = 3;
// In points.
constexpr double costOfCooldown = 1;
constexpr double costOfAUse = 3;
// The share of its worth by which a unit that follows a plan may fancy a target, since people vary.
constexpr double fancyOfTarget = 0.04;

void addStrikes(const Judge& judge, Behavior behavior, UnitId target, const Forecast& odds, int hits, Parts& parts)
{
    const World& world = judge.world;
    const double left = world.healthLeft(target);
    const double most = 1.0 * odds.damage * hits;
    // A blow that would overkill is worth only the health that is there, but still only when it lands.
    const double dealt = expectedDamage(odds, hits) * (most > left ? left / most : 1);
    addHarm(judge, behavior, target, dealt, most >= left ? dealt / left : 0, parts);
}

// The unit will have turned to strike, or come from that side.
double answerFrom(const World& world, UnitId target, UnitId unit, Cell from)
{
    const Cell at = world.cellOf(target);
    if (!world.arsenal().readsFacing)
        return expectedDamage(forecast(world, target, at, unit, from), world.spec(target).weapon.hits);
    return Vantage(world, target, unit)
        .damageFrom(at, from, headingTowards(world, world.footprintOf(unit, from), world.footprintOf(target)));
}

struct Subject {
    UnitId unit;
    Parts parts;
    double total = parts.total();
};

/// How far an aim can be from the unit's cell, and still be in range when the unit has gone its stride.
class AimingRange {
public:
    AimingRange(const Judge& judge, const AbilitySpec& spec, int stride)
        : m_world(judge.world)
        , m_own(judge.world.footprintOf(judge.unit))
        , m_steps(stride + spec.maxRange)
        , m_tiles(spec.maxRange + static_cast<int>(std::ceil(judge.world.spec(judge.unit).pace.lunge)))
    {
    }

    bool holds(Cell aim) const
    {
        return m_world.scenario().isRealTime() ? isNear(aim, 0) : m_world.grid().distance(m_own, {aim}) <= m_steps;
    }
    bool mayCatch(UnitId other, int area) const
    {
        return m_world.grid().distance(m_own, m_world.footprintOf(other)) <= m_steps + 2 * area
            && (!m_world.scenario().isRealTime() || isNear(m_world.cellOf(other), area));
    }

private:
    bool isNear(Cell cell, int slack) const
    {
        const Tile way = m_world.grid().tileAt(cell) - m_world.grid().tileAt(m_own.at);
        return std::max(std::abs(way.x), std::abs(way.y)) <= m_tiles + slack;
    }

    const World& m_world;
    Footprint m_own;
    int m_steps;
    /// In real time, where ranges are straight lines from where the unit is.
    int m_tiles;
};

/// Where an area could be aimed to catch somebody who is worth catching.
class Aims {
public:
    /// Of equal aims the first wins, so those on a unit go first: they look meant.
    void list(const World& world, std::span<const Subject> subjects, int area, const AimingRange& range)
    {
        for (const Cell aim : m_cells)
            m_places[indexOf(aim)] = none;
        m_cells.clear();
        m_places.resize(std::max(m_places.size(), world.grid().cellCount()), none);
        for (const Subject& subject : subjects)
            if (subject.total > 0)
                world.grid().forEachOpenCellAround(world.cellOf(subject.unit), area, [&](Cell cell) {
                    if (m_places[indexOf(cell)] == none && range.holds(cell)) {
                        m_places[indexOf(cell)] = 0;
                        m_cells.push_back(cell);
                    }
                });
        std::ranges::sort(m_cells, {},
                          [&](Cell cell) { return (world.isFree(cell) ? m_places.size() : 0) + indexOf(cell); });
        for (std::size_t place = 0; place < m_cells.size(); ++place)
            m_places[indexOf(m_cells[place])] = static_cast<int>(place);
    }

    std::span<const Cell> cells() const { return m_cells; }

    /// Calls `visit(place)` for each whose area covers the footprint.
    template <typename Visit>
    void forEachCovering(const Grid& grid, int area, Footprint print, Visit visit) const
    {
        grid.forEachOpenCellAround(print.at, area + print.size - 1, [&](Cell aim) {
            if (m_places[indexOf(aim)] != none && grid.distance({aim}, print) <= area
                && covers(grid, {AreaShape::Circle, aim, aim, area}, print))
                visit(static_cast<std::size_t>(m_places[indexOf(aim)]));
        });
    }

private:
    static constexpr int none = -1;

    std::vector<Cell> m_cells;
    /// By Cell: its place among those.
    std::vector<int> m_places;
};

void listAreaUses(const Judge& judge, ActionId ability, std::span<const Subject> subjects, const AimingRange& range,
                  std::vector<Prospect>& prospects)
{
    const World& world = judge.world;
    const int area = world.arsenal()[ability].spec.area;
    auto& aims = perThread<Aims, struct KeptAims>();
    // By aim: the worth of the subject that it is said to be aimed at.
    auto& most = perThread<std::vector<double>, struct KeptMost>();
    aims.list(world, subjects, area, range);
    most.assign(aims.cells().size(), 0);
    const std::size_t first = prospects.size();
    const auto itself = std::ranges::find(subjects, judge.unit, &Subject::unit);
    const Behavior behavior = behaviorFor(world.arsenal()[ability]);
    for (const Cell aim : aims.cells())
        prospects.push_back(
            {{judge.unit, ability, aim}, behavior, {}, 0, itself == subjects.end() ? 0 : itself->total});
    for (const Subject& subject : subjects)
        if (subject.unit != judge.unit && !most.empty())
            aims.forEachCovering(world.grid(), area, world.footprintOf(subject.unit), [&](std::size_t place) {
                Prospect& prospect = prospects[first + place];
                prospect.parts.add(subject.parts);
                if (subject.total > most[place])
                    std::tie(most[place], prospect.deed.target) = std::pair(subject.total, subject.unit);
            });
}

void listUses(const Judge& judge, ActionId ability, int stride, std::vector<Prospect>& prospects)
{
    const World& world = judge.world;
    const AbilitySpec& spec = world.scenario().arsenal()[ability].spec;
    const Behavior behavior = behaviorFor(world.arsenal()[ability]);
    const AimingRange range(judge, spec, stride);
    // Kept, like the other lists here, since this is asked in most turns, and in real time at most ticks.
    auto& subjects = perThread<std::vector<Subject>, struct KeptSubjects>();
    subjects.clear();
    for (const UnitId other : world.scenario().unitIds())
        if (range.mayCatch(other, spec.area) && mayBeSubject(judge, ability, other))
            subjects.push_back({other, worthOfUse(judge, ability, other)});
    if (subjects.empty())
        return;
    const auto first = std::ssize(prospects);
    if (spec.area > 0)
        listAreaUses(judge, ability, subjects, range, prospects);
    else
        for (const Subject& subject : subjects)
            prospects.push_back({{subject.unit, ability}, behavior, subject.parts});
    const double cost = judge.weights[behavior] * costOfUsing(world, world.arsenal()[ability]);
    for (Prospect& prospect : std::span(prospects.begin() + first, prospects.end())) {
        prospect.parts[behavior] -= cost;
        prospect.total = prospect.parts.total();
    }
    const auto isWorthless = [](const Prospect& prospect) {
        return prospect.total + std::max(0.0, prospect.toItself) <= 0;
    };
    prospects.erase(std::remove_if(prospects.begin() + first, prospects.end(), isWorthless), prospects.end());
}

} // namespace

double pointsPerDamage(const World& world)
{
    return loreOf(world).might.pointsPerDamage;
}

double mightOf(const World& world, UnitId unit)
{
    return loreOf(world).might.ofUnit[indexOf(unit)];
}

void addHarm(const Judge& judge, Behavior behavior, UnitId target, double dealt, double fatalShare, Parts& parts)
{
    const World& world = judge.world;
    const double plain = dealt * pointsPerDamage(world);
    const double finish = fatalShare * finishBonus * mightOf(world, target) * pointsPerDamage(world);
    if (world.sideOf(target) == world.sideOf(judge.unit)) {
        parts[behavior] -= judge.weights[behavior] * (worthOfHarm(world, target, dealt) + finish);
        return;
    }
    parts[behavior] += judge.weights[behavior] * plain;
    parts[Behavior::FocusFire] +=
        judge.weights[Behavior::FocusFire] * (worthOfHarm(world, target, dealt) - plain + finish);
    if (judge.role != &plainRole)
        parts[Behavior::FocusFire] += judge.weights[behavior] * plain
            * (keennessFor(*judge.role, target) + fancyOfTarget * whimOf(world, judge.unit, 1 + indexOf(target)));
    if (world.scenario().plot().unfolds() && decidesTheBattle(world, target))
        parts[Behavior::PursueObjective] +=
            judge.weights[Behavior::PursueObjective] * (plain + 40 * dealt / world.healthLeft(target));
}

bool isInTheThick(const Judge& judge, UnitId unit)
{
    const World& world = judge.world;
    return std::ranges::any_of(judge.opponents, [&](UnitId other) {
        return world.distance(unit, other) <= world.movementOf(other) + threatRange(world, other);
    });
}

bool isSeenTo(const World& world, UnitId user, ActionId ability, UnitId subject)
{
    return world.scenario().isRealTime() && std::ranges::any_of(world.scenario().unitIds(), [&](UnitId other) {
               const Blow& blow = world.blow(other);
               return blow.target == subject && blow.ability == ability && world.sideOf(other) == world.sideOf(user);
           });
}

double outlookOf(const World& world, const Status& status, UnitId bearer)
{
    const Pace& pace = world.spec(bearer).pace;
    const double cycleSeconds = std::max(50, pace.windUpMs + pace.swingMs + pace.cooldownMs) / 1000.0;
    return std::min(longestOutlook, world.scenario().isRealTime() ? status.seconds / cycleSeconds : status.turns);
}

double worthOfStatus(const Judge& judge, StatusId id, UnitId bearer)
{
    const World& world = judge.world;
    const Status& status = world.scenario().arsenal()[id];
    if ((!status.stacks && timeLeftOf(world, bearer, id) > 0) || (isBoon(status) && !isInTheThick(judge, bearer)))
        return 0;
    const double ticks = world.scenario().isRealTime() ? status.seconds : status.turns;
    const double turns = outlookOf(world, status, bearer);
    const double doses = std::min(ticks, 2 * longestOutlook);

    double share = status.stuns && !world.isStunned(bearer) ? -3 : 0;
    for (auto change = status.statChanges.begin(); const auto& [name, written] : status.changes) {
        // Evades are percentages. Any other change is weighed against the stat that it is made to.
        const double scale = name.ends_with("Evade") ? 100 : std::max(5.0, std::abs(world.stat(bearer, change->stat)));
        share += std::clamp(1.2 * change++->amount / scale, -1.0, 1.0);
    }
    const double left = world.healthLeft(bearer);
    const double lasting = worthOfHarm(world, bearer, std::min(world.healthOf(bearer) - left, status.healing * doses))
        - worthOfHarm(world, bearer, std::min(left, status.damage * doses));
    return share * turns * std::max(5.0, mightOf(world, bearer) * pointsPerDamage(world)) + 0.7 * lasting;
}

// A scratch can wait.
double worthOfHealing(const World& world, UnitId unit, double restored)
{
    return worthOfHarm(world, unit, restored) * (1.3 - 1.0 * world.healthLeft(unit) / world.healthOf(unit));
}

double worthOfRevival(const World& world, UnitId unit, double restored)
{
    return (restored + 2 * attacksSpared * mightOf(world, unit)) * pointsPerDamage(world) + 10;
}

double costOfUsing(const World& world, const Action& ability)
{
    const bool coolsDown = (world.scenario().isRealTime() ? ability.spec.cooldownMs : ability.spec.cooldown) > 0;
    return (coolsDown ? costOfCooldown : 0) + (ability.spec.uses > 0 ? costOfAUse : 0);
}

bool isKnownTo(const Judge& judge, UnitId other)
{
    const World& world = judge.world;
    return world.sideOf(other) == world.sideOf(judge.unit) || world.isKnockedOut(other) || world.spec(other).isProp
        || std::ranges::binary_search(judge.opponents, other);
}

Behavior behaviorFor(const Action& action)
{
    if (action.weapon || action.revives)
        return action.weapon ? Behavior::Attack : Behavior::Revive;
    return action.spec.effect == BasicEffect::Heal ? Behavior::Heal : Behavior::UseAbility;
}

Parts weightsAt(std::span<const BehaviorEntry> entries, int priority)
{
    Parts weights;
    for (const BehaviorEntry& entry : entries)
        if (entry.priority == priority && isWeighed(entry.behavior))
            weights[entry.behavior] = entry.weight;
    return weights;
}

double worthOfHarm(const World& world, UnitId unit, double amount)
{
    const double left = std::max(1, world.healthLeft(unit));
    return (amount + attacksSpared * mightOf(world, unit) * std::min(1.0, amount / left)) * pointsPerDamage(world);
}

double expectedDamage(const Forecast& odds, int hits)
{
    return odds.hitChance.probability() * hits
        * (odds.damage + odds.criticalChance.probability() * (1.0 * odds.criticalDamage - odds.damage));
}

Parts worthOfStrike(const Judge& judge, UnitId target, Cell from)
{
    const World& world = judge.world;
    const int hits = world.spec(judge.unit).weapon.hits;
    const Forecast& odds = forecast(world, judge.unit, from, target, world.cellOf(target));
    Parts parts;
    addStrikes(judge, Behavior::Attack, target, odds, hits, parts);
    // So that a formula which fails is met, and reported, instead of being steered round.
    if (odds.fault)
        parts[Behavior::Attack] = 1e6;
    if (expectsCounter(world, target, judge.unit, from)) {
        const double survival =
            1.0 * odds.damage * hits >= world.healthLeft(target) ? 1 - odds.hitChance.probability() : 1;
        const double taken = survival * answerFrom(world, target, judge.unit, from);
        // The counter would come on the opponent's own turn anyway, so it never makes a strike quite worthless.
        const double cost = judge.weights[Behavior::Attack] * 0.6 * worthOfHarm(world, judge.unit, taken);
        parts[Behavior::Attack] -= std::min(cost, 0.9 * parts.total());
    }
    return parts;
}

Parts worthOfUse(const Judge& judge, ActionId id, UnitId subject)
{
    const World& world = judge.world;
    const Action& ability = world.scenario().arsenal()[id];
    const Behavior behavior = behaviorFor(ability);
    const Forecast& odds = forecast(world, judge.unit, id, subject);
    const double health = world.healthOf(subject);
    const double left = world.healthLeft(subject);
    const double restored = std::min<double>(odds.damage, health - left);

    Parts parts;
    double toSubject = 0;
    if (ability.spec.effect == BasicEffect::Damage)
        addStrikes(judge, behavior, subject, odds, 1, parts);
    const bool onlyHarms = ability.spec.effect == BasicEffect::Damage && !ability.revives && !ability.status;
    if (onlyHarms || isSeenTo(world, judge.unit, id, subject))
        return parts;
    // A heal that would be mostly wasted can wait.
    if (ability.spec.effect == BasicEffect::Heal && restored > 0)
        toSubject = worthOfHealing(world, subject, restored) * restored / std::min(health, 1.0 * odds.damage);
    if (ability.revives)
        toSubject = worthOfRevival(world, subject, restored);
    if (ability.status && (ability.spec.effect != BasicEffect::Damage || odds.damage < left))
        toSubject += worthOfStatus(judge, *ability.status, subject);
    const double sign = world.sideOf(subject) == world.sideOf(judge.unit) ? 1 : -1;
    parts[behavior] += judge.weights[behavior] * sign * odds.hitChance.probability() * toSubject;
    return parts;
}

bool mayBeSubject(const Judge& judge, ActionId ability, UnitId other)
{
    const Action& action = judge.world.arsenal()[ability];
    const bool isInVain = action.spec.effect == BasicEffect::Heal && !action.status && !action.revives
        && judge.world.unit(other).wounds == 0;
    return !isInVain && !checkSubject(judge.world, judge.unit, ability, other) && isKnownTo(judge, other);
}

void listProspects(const Judge& judge, int stride, std::vector<Prospect>& prospects)
{
    const World& world = judge.world;
    const Cell here = world.cellOf(judge.unit);
    for (const UnitId target : judge.weights[Behavior::Attack] > 0 ? judge.opponents : std::span<const UnitId>()) {
        if (world.distance(judge.unit, target) > stride + world.spec(judge.unit).weapon.maxRange)
            continue;
        const Parts parts = worthOfStrike(judge, target, here);
        prospects.push_back({{target}, Behavior::Attack, parts, parts.total()});
    }
    for (const ActionId ability : world.scenario().unit(judge.unit).abilities)
        if (judge.weights[behaviorFor(world.arsenal()[ability])] > 0 && !checkReady(world, judge.unit, ability))
            listUses(judge, ability, stride, prospects);
}

bool canUseFrom(const World& world, UnitId unit, const Deed& deed, Cell from)
{
    const Cell aim = deed.aim.value_or(aimAt(world, unit, from, deed.target));
    const Cast cast{unit, *deed.ability, from, aim};
    return !checkAim(world, cast)
        && (deed.target != unit || world.scenario().hasMechanics()
            || covers(world.grid(), areaOf(world, cast), world.footprintOf(unit, from)));
}

bool decidesTheBattle(const World& world, UnitId unit)
{
    return std::ranges::any_of(world.scenario().plot().aims, [&](const Aim& aim) { return aim.unit == unit; });
}

std::uint64_t moodOf(const World& world, UnitId unit)
{
    const State& state = world.state();
    const auto moment = static_cast<std::uint64_t>(
        world.scenario().isRealTime() ? countOf(state.tick) / realTimeTicksPerSecond : state.turnsBegun);
    return scramble(world.seedOfWhims() + moment) + world.scenario().unit(unit).diceStream;
}

bool isInALapse(const World& world, UnitId unit)
{
    const UnitSpec& spec = world.spec(unit);
    return spec.ai.profile == AiProfile::Careless && 100 * whimOf(world, unit, 0) < spec.mistakeChance;
}

} // namespace sandtable
