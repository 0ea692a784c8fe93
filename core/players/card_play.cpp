#include "core/players/card_play.h"

#include "core/rules/actions/strikes.h"
#include "core/rules/knock/reserves.h"
#include "core/rules/knock/scores.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace sandtable {
namespace {

// The reckoning counts in tenths of a point of score.
constexpr int finesse = 10;

// One opponent's last turn, as the knocker fears it.
struct FearedBlow {
    UnitId target{};
    int hits = 0;
    double chance = 0;
    int damage = 0;
    int criticalDamage = 0;
    double criticalChance = 0;
};

// A hidden card is taken to be as strong as the hardest hitter that its side has shown, or else as the knocker.
UnitId standInFor(const World& world, UnitId opponent, UnitId knocker)
{
    if (!Observation(world, world.sideOf(knocker)).hides(opponent))
        return opponent;
    std::optional<UnitId> hardest;
    const auto force = [&](UnitId unit) {
        return std::int64_t{forecast(world, unit, knocker).damage} * world.spec(unit).weapon.hits;
    };
    for (const UnitId unit : world.scenario().unitIds())
        if (world.sideOf(unit) == world.sideOf(opponent) && !world.isFaceDown(unit)
            && (!hardest || force(unit) > force(*hardest)))
            hardest = unit;
    return hardest.value_or(knocker);
}

// `health` is what each unit is expected to have left, so that blows are not all aimed at one that is nearly down.
std::optional<FearedBlow> worstBlowFrom(const Situation& now, UnitId opponent, std::vector<double>& health)
{
    const World& world = now.battle.world();
    const UnitId known = standInFor(world, opponent, now.unit);
    const UnitSpec& spec = world.spec(known);
    std::optional<FearedBlow> worst;
    double worstShare = 0;
    double worstHarm = 0;
    for (const UnitId target : world.scenario().unitIds()) {
        if (world.sideOf(target) != world.sideOf(now.unit) || world.isKnockedOut(target) || world.isAway(target))
            continue;
        const bool isInReach = now.scratch.walk.towards(world, known, world.cellOf(opponent)).to(world.cellOf(target))
                <= threatRange(world, known)
            || !checkAim(world, known, world.cellOf(opponent), world.cellOf(target));
        const Forecast& odds = forecast(world, known, target);
        const double harm =
            std::min(health[indexOf(target)], odds.hitChance.probability() * odds.damage * spec.weapon.hits);
        if (!isInReach || harm / world.healthOf(target) <= worstShare)
            continue;
        worstShare = harm / world.healthOf(target);
        worstHarm = harm;
        worst = {target,
                 spec.weapon.hits,
                 odds.hitChance.probability(),
                 std::min(odds.damage, world.healthLeft(target)),
                 std::min(odds.criticalDamage, world.healthLeft(target)),
                 odds.criticalChance.probability()};
    }
    if (worst)
        health[indexOf(worst->target)] -= worstHarm;
    return worst;
}

// `spread[i]` is the chance that the score has risen by i tenths. What passes its end is a lost lead.
void takeBlow(std::vector<double>& spread, const FearedBlow& blow, double tenthsPerPoint)
{
    const double criticalChance = blow.criticalChance;
    const auto rise = [&](int damage) { return static_cast<std::size_t>(std::llround(damage * tenthsPerPoint)); };
    const auto from = [&](std::size_t at, std::size_t by) { return by <= at ? spread[at - by] : 0; };
    for (int hit = 0; hit < blow.hits; ++hit)
        for (std::size_t at = spread.size(); at-- > 0;)
            spread[at] = (1 - blow.chance) * spread[at]
                + blow.chance
                    * ((1 - criticalChance) * from(at, rise(blow.damage))
                       + criticalChance * from(at, rise(blow.criticalDamage)));
}

// A plan moves it towards 0 or 100.
double boldnessOf(const Situation& now)
{
    const double own = now.battle.world().spec(now.unit).boldness;
    const int level = now.role[Habit::Boldness];
    return own + (level > 0 ? 100 - own : own) * 0.48 * level;
}

KnockReckoning reckon(const Situation& now)
{
    const World& world = now.battle.world();
    const SideId side = world.sideOf(now.unit);
    const Observation seen(world, side);
    const double lost = healthLostBy(seen, side);
    KnockReckoning reckoning{.ownScore = plainScore(lost).total(),
                             .lowestOther = std::numeric_limits<int>::max(),
                             .hasHurtRival = hasHurtRival(seen, side),
                             .chanceNeeded = 1 - boldnessOf(now) / 100};
    for (const SideId other : world.scenario().sideIds())
        if (other != side)
            reckoning.lowestOther = std::min(reckoning.lowestOther, plainScore(healthLostBy(seen, other)).total());

    std::size_t margin = 0;
    while (reckoning.hasHurtRival && margin <= std::size_t{100} * finesse
           && finishersScore(world.rules(), lost + static_cast<double>(margin) / finesse, reckoning.lowestOther).total()
               < reckoning.lowestOther)
        ++margin;
    reckoning.leads = margin > 0;
    if (!reckoning.leads)
        return reckoning;

    std::vector<double> spread(margin);
    spread.front() = 1;
    std::vector<double> health;
    for (const UnitId unit : world.scenario().unitIds())
        health.push_back(world.sideOf(unit) == side ? world.healthLeft(unit) : 0);
    const auto members =
        static_cast<double>(world.scenario().unitIds().size() - world.scenario().rivalsOf(side).size());
    for (const UnitId opponent : world.scenario().rivalsOf(side)) {
        const std::optional<FearedBlow> blow = world.isKnockedOut(opponent) || world.isAway(opponent)
            ? std::nullopt
            : worstBlowFrom(now, opponent, health);
        if (!blow)
            continue;
        const double scorePerPoint = 100 / members / world.healthOf(blow->target);
        takeBlow(spread, *blow, scorePerPoint * finesse);
        reckoning.expectedRise += blow->hits * blow->chance * blow->damage * scorePerPoint;
        ++reckoning.threats;
        reckoning.hiddenThreats += seen.hides(opponent) ? 1 : 0;
    }
    reckoning.chanceToWin = std::accumulate(spread.begin(), spread.end(), 0.0);
    return reckoning;
}

int stepsToNearestOpponent(const Situation& now, UnitId card)
{
    const World& world = now.battle.world();
    int least = noRoute;
    for (const UnitId opponent : now.opponents)
        least = std::min(least, now.scratch.walk.stepsTo(world, card, opponent));
    return least;
}

ReserveNeed needFor(const Situation& now, std::span<const UnitId> cards)
{
    const World& world = now.battle.world();
    if (world.rules().knockEarly.enabled && cards.size() == 1)
        return ReserveNeed::KeepsLastCard;
    std::ptrdiff_t standing = 0;
    std::int64_t left = 0;
    std::int64_t full = 0;
    for (const UnitId unit : world.scenario().unitIds()) {
        if (world.sideOf(unit) != world.sideOf(now.unit) || world.isFaceDown(unit) || world.isAway(unit))
            continue;
        standing += world.isStanding(unit) ? 1 : 0;
        left += world.healthLeft(unit);
        full += world.healthOf(unit);
    }
    if (now.role[Habit::Reserves] > 0)
        return ReserveNeed::Planned;
    if (standing < std::ssize(now.opponents) && now.role[Habit::Reserves] == 0)
        return ReserveNeed::Outnumbered;
    if (2 * left <= full)
        return ReserveNeed::Weakened;
    const bool canStrike = std::ranges::any_of(
        now.opponents, [&](UnitId other) { return !checkTarget(world, now.unit, world.cellOf(now.unit), other); });
    const bool hasCardInReach = std::ranges::any_of(
        cards, [&](UnitId card) { return stepsToNearestOpponent(now, card) <= threatRange(world, card); });
    return !now.allowance.move && !canStrike && hasCardInReach ? ReserveNeed::ActionToSpare : ReserveNeed::None;
}

} // namespace

std::optional<Decision> knockEarly(const Situation& now, Trial* trial)
{
    const World& world = now.battle.world();
    if (checkKnock(world, world.sideOf(now.unit)))
        return std::nullopt;
    const KnockReckoning reckoning = reckon(now);
    if (trial != nullptr)
        trial->reckoning = reckoning;
    const bool dares = boldnessOf(now) > 0 && reckoning.leads && reckoning.chanceToWin >= reckoning.chanceNeeded;
    return dares ? std::optional(Decision{Behavior::KnockEarly, {}, {}, Knock{now.unit}}) : std::nullopt;
}

std::optional<Decision> flipReserve(const Situation& now, Trial* trial)
{
    const World& world = now.battle.world();
    const std::vector<UnitId> cards = faceDownOf(world, world.sideOf(now.unit));
    const ReserveNeed need = needFor(now, cards);
    if (trial != nullptr)
        trial->need = need;
    if (need == ReserveNeed::None || need == ReserveNeed::KeepsLastCard)
        return std::nullopt;
    const UnitId nearest = std::ranges::min(cards, {}, [&](UnitId card) { return stepsToNearestOpponent(now, card); });
    return Decision{Behavior::FlipReserve, {}, {}, Flip{now.unit, nearest}};
}

} // namespace sandtable
