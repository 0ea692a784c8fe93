#include "core/wording/plan_text.h"

#include "core/base/strings.h"
#include "core/players/appraisal.h"
#include "core/players/worth.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/perception/hostility.h"
#include "core/wording/ability_text.h"
#include "core/wording/forecast_text.h"
#include "core/wording/position_text.h"
#include "core/wording/refusal_text.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

// Less would be shown as 0.0.
constexpr double noticeable = 0.05;

std::string deedName(const World& world, UnitId unit, const Deed& deed)
{
    const std::string target = deed.target == unit ? "itself" : world.scenario().label(deed.target);
    if (!deed.ability)
        return "strike " + target
            + (deed.weapon
                   ? " with " + excerpt(world.arsenal()[weaponFor(world, {unit, deed.target, deed.weapon})].spec.name)
                   : "");
    const std::string name = excerpt(world.scenario().arsenal()[*deed.ability].spec.name);
    return deed.aim ? fmt::format("{} at {}", name, toText(world.grid().tileAt(*deed.aim)))
                    : fmt::format("{} on {}", name, target);
}

std::string deedFigures(const World& world, UnitId unit, const Plan& plan)
{
    const Deed& deed = plan.deed.value();
    const Cell from = plan.actsFirst ? world.cellOf(unit) : plan.cell;
    if (deed.ability)
        return fmt::format("{}: {}", excerpt(world.scenario().arsenal()[*deed.ability].spec.name),
                           castText(world,
                                    {unit, *deed.ability, from,
                                     deed.aim.value_or(deed.target == unit ? from : world.cellOf(deed.target))}));
    const Scene scene{.self = unit, .other = deed.target, .action = weaponFor(world, {unit, deed.target, deed.weapon})};
    return fmt::format("{}{} on {}{}", deed.weapon ? excerpt(world.arsenal()[*scene.action].spec.name) + ": " : "",
                       forecastText(world, strikeIn(world, scene, {from, world.cellOf(deed.target)})),
                       world.scenario().label(deed.target),
                       expectsCounter(world, deed.target, unit, from) ? ", who strikes back" : "");
}

// Why the ability is of no use on that unit from where its user is; empty if nothing stands in the way.
std::string obstacleTo(const World& world, UnitId unit, ActionId ability, UnitId subject)
{
    const Cast cast{unit, ability, world.cellOf(unit), world.cellOf(subject)};
    std::optional<Refusal> refusal = checkSubject(world, unit, ability, subject);
    refusal = refusal ? refusal : checkAim(world, cast);
    if (!refusal)
        return {};
    const std::string text = describeCastRefusal(world, unit, ability, world.tileOf(subject), *refusal);
    return (text.empty() ? describeObstacle(world, unit, world.tileOf(subject), *refusal) : text)
        + (turns::allowanceOf(world, unit).move && (refusal == Refusal::NoLineOfSight || refusal == Refusal::TooFar)
               ? ", and no tile that it weighed is better"
               : "");
}

// Whom the ability would most be wanted for: the most hurt of its own side, or the nearest opponent.
std::optional<UnitId> likeliestSubject(const World& world, UnitId unit, ActionId ability)
{
    const Action& action = world.arsenal()[ability];
    const auto rank = [&](UnitId other) {
        const double share =
            action.spec.effect == BasicEffect::Heal ? 1.0 * world.healthLeft(other) / world.healthOf(other) : 0;
        return std::tuple(share, other == unit, world.grid().distance(world.cellOf(unit), world.cellOf(other)));
    };
    std::optional<UnitId> best;
    for (const UnitId other :
         action.actsOnUnits() && action.spec.maxRange > 0 ? world.scenario().unitIds() : std::span<const UnitId>())
        if (!checkSubject(world, unit, ability, other) && !world.spec(other).isProp
            && (action.affects != Affects::Everyone || world.sideOf(other) != world.sideOf(unit))
            && (!best || rank(other) < rank(*best)))
            best = other;
    return best;
}

std::string whyOfNoUse(const World& world, UnitId unit, ActionId ability)
{
    const std::string name = excerpt(world.arsenal()[ability].spec.name);
    if (checkReady(world, unit, ability))
        return fmt::format("{} is {}", name, readinessText(world, unit, ability));
    if (const std::string shortfall = shortfallText(world, unit, world.arsenal()[ability].costs); !shortfall.empty())
        return fmt::format("{} cannot be paid for: {}", name, shortfall);
    const std::optional<UnitId> subject = likeliestSubject(world, unit, ability);
    if (subject && world.arsenal()[ability].spec.effect == BasicEffect::Heal && world.unit(*subject).wounds == 0)
        return fmt::format("Nobody that {} could heal is hurt", name);
    if (const std::string obstacle = subject ? obstacleTo(world, unit, ability, *subject) : ""; !obstacle.empty())
        return fmt::format("It would be for {}, but {}", world.scenario().label(*subject), obstacle);
    if (!subject && world.arsenal()[ability].actsOnUnits() && world.arsenal()[ability].spec.maxRange > 0)
        return fmt::format("There is nobody for {} to act on", name);
    return fmt::format("What {} would gain now is not worth its cost", name);
}

std::string against(const World& world, const Explanation& explanation, const Plan& plan)
{
    const Plan& best = explanation.plans.front();
    if (&plan == &best)
        return fmt::format("That is the choice, at {}: {}.", pointsText(best.parts.total()), partsText(best));
    const std::string start = fmt::format("{} scores {} against {}", planName(world, explanation.unit, plan),
                                          pointsText(plan.parts.total()), pointsText(best.parts.total()));
    const Behavior worst =
        std::ranges::min(Parts::behaviors(), {}, [&](Behavior part) { return plan.parts[part] - best.parts[part]; });
    if (best.parts.total() - plan.parts.total() < noticeable)
        return start + ". It is no better. A tie goes to the target listed first, and then to the shorter walk.";
    return fmt::format("{}. It loses most on {}: {} against {}.", start, asciiLower(infoOf(worst).label),
                       pointsText(plan.parts[worst]), pointsText(best.parts[worst]));
}

std::string whyNoDeed(const World& world, const Explanation& explanation, Behavior behavior)
{
    const UnitId unit = explanation.unit;
    const auto isItsKind = [&](std::optional<ActionId> ability) {
        return behavior == (ability ? behaviorFor(world.arsenal()[*ability]) : Behavior::Attack);
    };
    if (behavior != Behavior::Attack && std::ranges::none_of(world.scenario().unit(unit).abilities, isItsKind))
        return "It has no such ability";
    if (!turns::allowanceOf(world, unit).action)
        return "Has already acted";
    for (const Plan& plan : explanation.plans)
        if (plan.deed && isItsKind(plan.deed->ability))
            return fmt::format("Its best, {}, scores only {}", deedName(world, unit, *plan.deed),
                               pointsText(plan.parts.total()));
    const std::vector<ActionId>& abilities = world.scenario().unit(unit).abilities;
    if (behavior != Behavior::Attack)
        return whyOfNoUse(world, unit, *std::ranges::find_if(abilities, isItsKind));
    const std::string shortfall =
        shortfallText(world, unit, world.arsenal()[world.scenario().unit(unit).weapons.front()].costs);
    return shortfall.empty() ? "No target from any tile that it weighed" : "It cannot attack: " + shortfall;
}

std::string nearestText(const World& world, UnitId unit, Cell from)
{
    std::optional<UnitId> nearest;
    const auto distanceTo = [&](UnitId other) {
        return world.grid().distance(world.footprintOf(unit, from), world.footprintOf(other));
    };
    for (const UnitId other : world.scenario().rivalsOf(world.sideOf(unit)))
        if (isQuarry(world, unit, other) && (!nearest || distanceTo(other) < distanceTo(*nearest)))
            nearest = other;
    return nearest
        ? fmt::format("Ends {} from {}", counted(distanceTo(*nearest), "tile"), world.scenario().label(*nearest))
        : "It knows of no opponent";
}

std::string guardReason(const World& world, UnitId unit, const Role& role, Cell end)
{
    const Grid& grid = world.grid();
    const std::optional<Post> post = postOf(world, unit, role);
    if (const std::optional<Cell> cell = openingMoveOf(world, unit, role); cell && (*cell == end || !post))
        return "Its plan is to end this turn at " + toText(grid.tileAt(*cell));
    if (post)
        return fmt::format("Its plan is to hold {}, and it ends {} from there", toText(grid.tileAt(post->cell)),
                           counted(grid.distance(end, post->cell), "tile"));
    return fmt::format("Ends {} from its post, and may go {}",
                       counted(grid.distance(end, grid.cellAt(world.spec(unit).at)), "tile"),
                       world.spec(unit).guardRadius);
}

// Against the nearest opponent. Empty where position counts for nothing.
std::string positionReason(const World& world, UnitId unit, Cell end)
{
    const std::optional<UnitId> nearest = sparringPartnerOf(world, unit);
    if (!world.scenario().isPositional() || !nearest)
        return {};
    const Grid& grid = world.grid();
    const Footprint own = world.footprintOf(unit, end);
    const Footprint other = world.footprintOf(*nearest);
    const std::string& name = world.scenario().label(*nearest);
    if (const Shield shield = shieldAgainst(grid, own, other); shield.cover != Cover::None)
        return fmt::format("Against {} it has {}", name, describe(grid, shield));
    if (const int above = grid.heightOf(own) - grid.heightOf(other); above > 0)
        return fmt::format("It is {} than {}", riseText(above), name);
    if (const int climbed = grid.heightOf(own) - grid.heightOf(world.footprintOf(unit)); climbed > 0)
        return fmt::format("It ends {} than it is now", riseText(climbed));
    return {};
}

std::string coverReason(const World& world, UnitId unit, Cell end, double points)
{
    const Terrain& terrain = world.gridFor(unit).terrainAt(end);
    if (points < 0 && terrain.cover >= 0 && world.scenario().isPositional())
        return "Other tiles in its reach are better to stand on";
    if (std::string reason = positionReason(world, unit, end); !reason.empty())
        return reason;
    if (terrain.cover != 0)
        return fmt::format("{} gives cover {}", excerpt(terrain.name), terrain.cover);
    if (!world.arsenal().terrainTraits[world.gridFor(unit).terrainIndexAt(end)].empty())
        return "It weighs what " + excerpt(terrain.name) + " does to a unit on it";
    return world.scenario().isPositional() ? "Opponents could do less to it there than on its worst tile"
                                           : "A shooter must move to see it there";
}

std::string placeReason(const World& world, UnitId unit, const Plan& plan, const Trial& trial)
{
    const UnitSpec& spec = world.spec(unit);
    const Role& role = roleOf(world, unit, world.scenario().roles());
    const bool counts = std::abs(trial.points) >= noticeable;
    switch (trial.behavior) {
    case Behavior::Advance:
        return nearestText(world, unit, plan.cell)
            + (!plan.deed && trial.points < 0 && turns::allowanceOf(world, unit).action
                   ? " with nothing to strike, which costs less the nearer it is"
                   : "");
    case Behavior::KeepRange:
        return fmt::format("{}, and strikes at {}", nearestText(world, unit, plan.cell),
                           spec.weapon.minRange == spec.weapon.maxRange
                               ? std::to_string(spec.weapon.maxRange)
                               : fmt::format("{} to {}", spec.weapon.minRange, spec.weapon.maxRange));
    case Behavior::AvoidDanger:
        if (counts && role[Habit::Spacing] != 0)
            return "It weighs who could hurt it there, and how far it ends from its allies";
        return counts ? "It may be hurt there, or on the way, before its next turn" : "No danger that it heeds";
    case Behavior::TakeCover:
        return counts ? coverReason(world, unit, plan.cell, trial.points) : "No cover that matters there";
    case Behavior::Guard:
        return guardReason(world, unit, role, plan.cell);
    case Behavior::Flee:
        return wantsToFlee(world, unit, role) ? nearestText(world, unit, plan.cell)
                                              : fmt::format("Its health is not below {}%", spec.fleeBelow);
    case Behavior::Mistake:
        return fmt::format("It acts without thinking, as in {}% of its turns", spec.mistakeChance);
    default:
        if (refugeOf(world, unit, role))
            return "Its side need only last, so it keeps near where it began";
        return counts ? "It serves an objective" : "No objective gains by it";
    }
}

} // namespace

std::string pointsText(double points)
{
    return std::abs(points) < noticeable ? "0" : fmt::format("{:+.1f}", points);
}

std::string planName(const World& world, UnitId unit, const Plan& plan)
{
    const bool stays = plan.cell == world.cellOf(unit);
    std::string place = stays ? "Stay" : toText(world.grid().tileAt(plan.cell));
    if (!plan.deed)
        return place;
    const std::string deed = deedName(world, unit, *plan.deed);
    if (plan.actsFirst)
        return fmt::format("From here {}, then {}", deed, place);
    return fmt::format("{}{} {}", place, stays ? " and" : ", then", deed);
}

std::string partsText(const Plan& plan)
{
    auto order = Parts::behaviors();
    std::ranges::sort(order, {}, [&](Behavior part) { return std::pair(-std::abs(plan.parts[part]), part); });
    std::vector<std::string> parts;
    for (const Behavior part : order)
        if (std::abs(plan.parts[part]) >= noticeable)
            parts.push_back(fmt::format("{}\u00A0{}", asciiLower(infoOf(part).label), pointsText(plan.parts[part])));
    return parts.empty() ? "nothing gained or lost" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string weighedReason(const World& world, const Explanation& explanation, const Trial& trial)
{
    const Plan& plan = trial.plan.value();
    const UnitId unit = explanation.unit;
    if (trial.behavior == Behavior::FocusFire)
        return trial.points > 0 && plan.deed
            ? fmt::format("{} has {} of {} left", world.scenario().label(plan.deed->target),
                          world.healthLeft(plan.deed->target), world.healthOf(plan.deed->target))
            : "The plan harms nobody";
    if (trial.behavior > Behavior::Revive) {
        const bool mayMove = turns::allowanceOf(world, unit).move;
        return mayMove || trial.points != 0 || trial.behavior == Behavior::Mistake
            ? placeReason(world, unit, plan, trial)
            : "Has already moved";
    }
    const std::optional<ActionId> ability = plan.deed ? plan.deed->ability : std::nullopt;
    if (plan.deed && trial.behavior == (ability ? behaviorFor(world.arsenal()[*ability]) : Behavior::Attack))
        return deedFigures(world, unit, plan);
    return trial.points > 0 ? "It gets nearer to an ally who needs it" : whyNoDeed(world, explanation, trial.behavior);
}

std::string whyNotPlanAt(const World& world, const Explanation& explanation, Cell cell)
{
    const auto plan = std::ranges::find(explanation.plans, cell, &Plan::cell);
    return plan != explanation.plans.end() ? against(world, explanation, *plan) : std::string();
}

std::string whyNotPlanFor(const World& world, const Explanation& explanation, UnitId other)
{
    const UnitId unit = explanation.unit;
    for (const Plan& plan : explanation.plans)
        if (other == unit ? plan.cell == world.cellOf(unit) : plan.deed && plan.deed->target == other)
            return against(world, explanation, plan);
    const std::string& name = world.scenario().label(other);
    if (!turns::allowanceOf(world, unit).action)
        return world.scenario().label(unit) + " has already acted.";
    for (const ActionId ability : abilitiesOf(world, unit))
        if (const std::string obstacle = world.sideOf(other) != world.sideOf(unit) || checkReady(world, unit, ability)
                    || checkSubject(world, unit, ability, other) || world.arsenal()[ability].spec.maxRange == 0
                ? ""
                : obstacleTo(world, unit, ability, other);
            !obstacle.empty())
            return fmt::format("For {}, {}.", excerpt(world.arsenal()[ability].spec.name), obstacle);
    if (world.isKnockedOut(other) || world.sideOf(other) == world.sideOf(unit))
        return fmt::format("{} is {}, and no ability that is ready and in range would do it good.", name,
                           world.isKnockedOut(other) ? "knocked out" : "an ally");
    if (const auto refusal = checkTarget(world, unit, world.cellOf(unit), other))
        return fmt::format("{}{}.", describeObstacle(world, unit, world.tileOf(other), *refusal),
                           turns::allowanceOf(world, unit).move ? ". No tile that it weighed gives a strike" : "");
    if (const std::string shortfall =
            shortfallText(world, unit, world.arsenal()[weaponFor(world, {unit, other})].costs);
        !shortfall.empty())
        return fmt::format("It cannot attack: {}.", shortfall);
    return isInALapse(world, unit) ? "It is moving without a thought for its targets."
                                   : "No behaviour finds a strike on " + name + " worth making.";
}

std::string whyNotAbility(const World& world, const Explanation& explanation, ActionId ability)
{
    const UnitId unit = explanation.unit;
    const Behavior behavior = behaviorFor(world.arsenal()[ability]);
    if (checkReady(world, unit, ability))
        return fmt::format("It is {}.", readinessText(world, unit, ability));
    const auto trial = std::ranges::find(explanation.trials, behavior, &Trial::behavior);
    if (trial == explanation.trials.end() || trial->verdict == Verdict::NotTried)
        return fmt::format(trial == explanation.trials.end() ? fmt::runtime("Its AI does not weigh {}.")
                                                             : fmt::runtime("Another behaviour answered before {}."),
                           infoOf(behavior).label);
    if (!turns::allowanceOf(world, unit).action)
        return "It has already acted.";
    for (const Plan& plan : explanation.plans)
        if (plan.deed && plan.deed->ability == ability)
            return against(world, explanation, plan);
    return whyOfNoUse(world, unit, ability) + '.';
}

} // namespace sandtable
