#include "core/wording/ability_text.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/owner.h"
#include "core/rules/actions/strikes.h"
#include "core/wording/event_text.h"
#include "core/wording/forecast_text.h"
#include "core/wording/formula_text.h"
#include "core/wording/npc_text.h"
#include "core/wording/rule_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string timeText(const World& world, std::int64_t time)
{
    return world.scenario().isRealTime() ? secondsText(static_cast<Tick>(time)) : counted(time, "turn");
}

std::string rangeText(const AbilitySpec& spec)
{
    return spec.minRange > 0 && spec.minRange < spec.maxRange ? fmt::format("{}-{}", spec.minRange, spec.maxRange)
                                                              : std::to_string(spec.maxRange);
}

// What it would do to one unit: "+12", or "80% for 5-9 and poison".
std::string useText(const World& world, UnitId user, ActionId ability, UnitId subject)
{
    const AbilitySpec& spec = world.scenario().arsenal()[ability].spec;
    const Forecast& odds = forecast(world, user, ability, subject);
    if (odds.fault)
        return "a formula gives no number";
    std::string text =
        spec.effect == BasicEffect::Status ? "" : (spec.effect == BasicEffect::Damage ? "" : "+") + damageText(odds);
    if (const std::optional<StatusId> status = world.arsenal()[ability].status)
        text += (text.empty() ? "" : " and ") + excerpt(world.arsenal()[*status].name);
    if (text.empty())
        text = "is affected";
    return spec.hitChance.empty() ? text : fmt::format("{} for {}", toText(odds.hitChance), text);
}

} // namespace

std::string abilitySummary(const Scenario& scenario, ActionId ability)
{
    const AbilitySpec& spec = scenario.arsenal()[ability].spec;
    if (const std::optional<Weapon>& weapon = scenario.arsenal()[ability].weapon)
        return weaponText(*weapon);
    if (!spec.effects.empty() || !spec.costs.empty() || spec.shape != AreaShape::Circle
        || scenario.arsenal()[ability].delay > 0 || !spec.condition.empty())
        return fmt::format("{}", fmt::join(sentencesOf(spec), ". "));
    // In the order of the BasicEffect enumerators.
    constexpr std::array verbs{"Does damage", "Heals", "Revives", ""};
    std::string text = verbs[indexOf(spec.effect)];
    if (!spec.status.empty())
        text += (text.empty() ? "Gives " : " and gives ") + excerpt(spec.status);
    return fmt::format("{}, range {}{}", text, rangeText(spec),
                       spec.area > 0 ? fmt::format(", area {}", spec.area) : "");
}

std::string readinessText(const World& world, UnitId unit, ActionId ability)
{
    const Action& action = world.arsenal()[ability];
    const Charge charge = action.weapon ? Charge{} : *chargeOf(world, unit, ability);
    const std::optional<Refusal> refusal = action.weapon ? std::nullopt : checkReady(world, unit, ability);
    const int uses = action.spec.uses;
    if (refusal == Refusal::NoUsesLeft)
        return "used up";
    if (refusal == Refusal::AbilityCoolingDown)
        return checkCharge(world, unit, ability) ? "ready in " + timeText(world, waitFor(world, charge))
                                                 : "used this turn";
    if (refusal == Refusal::ConditionNotMet || refusal == Refusal::NotItsAbility)
        return refusal == Refusal::NotItsAbility
            ? "not lent to it now"
            : "only for when " + conditionText(action.spec.condition, "the target", action.spec.numbers);
    for (const Cost& cost : action.costs)
        if (cost.resource >= ResourceId::FirstOwn && stockInTurn(world, unit, cost.resource) < cost.amount)
            return "short of " + world.arsenal()[cost.resource].name;
    return uses > 0 ? counted(uses - charge.timesUsed, "use") + " left" : "ready";
}

std::string priceText(const Arsenal& arsenal, const Costs& costs)
{
    NamedValues table;
    for (const Cost& cost : costs)
        if (cost.resource != ResourceId::Action || cost.amount != 1 || cost.takesAll)
            table[arsenal[cost.resource].name] =
                cost.takesAll ? Scalar(std::string(wholeStock)) : Scalar(1.0 * cost.amount);
    return costs.empty() && arsenal.lexicon.rules.clock == ClockKind::Turns ? "free" : costText(table);
}

std::string shortfallText(const World& world, UnitId unit, const Costs& costs)
{
    const Cost* cost = unpayableAmong(world, unit, costs);
    return cost == nullptr ? ""
                           : fmt::format("it costs {}, and {} has {}",
                                         costText({{world.arsenal()[cost->resource].name, 1.0 * cost->amount}}),
                                         world.scenario().label(unit), stockInTurn(world, unit, cost->resource));
}

std::vector<std::string> resourceLines(const World& world, UnitId unit)
{
    return collected(world.scenario().unit(unit).resources, [&](ResourceId resource) {
        return fmt::format("{} {}/{}", world.arsenal()[resource].name, world.resources(unit)[indexOf(resource)],
                           maximumOf(world, unit, resource));
    });
}

std::vector<std::string> traitLines(const World& world, UnitId unit)
{
    const Encounter& source = world.scenario().source();
    const std::vector<Owner> owners = entriesIn(source, Catalog::Traits);
    std::vector<std::string> lines;
    std::vector<TraitId> traits = collected(bearingsOf(world, unit), &Bearing::trait);
    for (const ActionId weapon : world.scenario().unit(unit).weapons)
        std::ranges::copy(world.arsenal()[weapon].traits, std::back_inserter(traits));
    for (const TraitId id : traits) {
        const auto isEverybodys = [&](const Record& named) { return named.name == world.arsenal()[id].name; };
        if (indexOf(id) >= owners.size() || std::ranges::any_of(world.rules().traits, isEverybodys))
            continue;
        const TraitSpec trait = resolveEntry(source, owners[indexOf(id)], traitFields());
        if (std::string line = fmt::format("{}: {}", excerpt(trait.name), fmt::join(sentencesOf(trait), ". "));
            !isAmong(lines, line))
            lines.push_back(std::move(line));
    }
    return lines;
}

std::string castText(const World& world, const Cast& cast)
{
    auto parts = collected(subjectsOf(world, cast), [&](const UnitId subject) {
        return fmt::format("{} {}", world.scenario().label(subject), useText(world, cast.unit, cast.ability, subject));
    });
    return fmt::format(
        "{}{}", fmt::join(parts, "; "),
        world.arsenal()[cast.ability].delay > 0 ? (parts.empty() ? "it lands later" : ", when it lands later") : "");
}

std::vector<std::string> statusLines(const World& world, UnitId unit)
{
    std::vector<std::string> lines;
    for (const Affliction& affliction : world.state().afflictions) {
        if (affliction.unit != unit)
            continue;
        const StatusSpec& status = world.scenario().arsenal()[affliction.status];
        const std::string_view each = world.scenario().isRealTime() ? "a second" : "a turn";
        std::vector<std::string> effects;
        if (status.stuns)
            effects.emplace_back("stunned");
        if (status.damage > 0)
            effects.push_back(fmt::format("{} damage {}", status.damage, each));
        if (status.healing > 0)
            effects.push_back(fmt::format("heals {} {}", status.healing, each));
        for (const auto& [name, change] : status.changes)
            effects.push_back(fmt::format("{} {:+}", name, std::get<double>(change)));
        std::ranges::move(sentencesOfBorne(status), std::back_inserter(effects));
        effects.push_back(timeText(world, affliction.timeLeft) + " left");
        lines.push_back(fmt::format("{}: {}", excerpt(status.name), fmt::join(effects, ", ")));
    }
    return lines;
}

std::string describeCastRefusal(const World& world, UnitId unit, ActionId ability, Tile tile, Refusal refusal)
{
    const Action& used = world.scenario().arsenal()[ability];
    const std::string name = excerpt(used.spec.name);
    const std::optional<UnitId> other =
        world.grid().contains(tile) ? world.unitOn(world.grid().cellAt(tile)) : std::nullopt;
    const std::string place = other && !world.isFaceDown(*other) ? world.scenario().label(*other) : toText(tile);
    switch (refusal) {
    case Refusal::NotItsAbility:
        return fmt::format("{} does not have {}", world.scenario().label(unit), name);
    case Refusal::NoUsesLeft:
    case Refusal::AbilityCoolingDown:
        return fmt::format("{} is {}", name, readinessText(world, unit, ability));
    case Refusal::CannotPay:
        return fmt::format("{} cannot be paid for: {}", name, shortfallText(world, unit, used.costs));
    case Refusal::ConditionNotMet:
        return fmt::format("{} is only for when {}", name,
                           conditionText(used.spec.condition, place, used.spec.numbers));
    case Refusal::TargetKnockedOut:
        return place + " is knocked out, and only a reviving ability can be used on it";
    case Refusal::TargetNotKnockedOut:
        return fmt::format("{} is standing, and {} is for the knocked out", place, name);
    case Refusal::WrongSide:
        return fmt::format("{} is only for {}", name, used.affects == Affects::Allies ? "allies" : "opponents");
    case Refusal::NobodyAffected:
        return fmt::format("{} would affect nobody at {}", name, toText(tile));
    case Refusal::TooNear:
    case Refusal::TooFar:
        return fmt::format("{} is {} away, and the range of {} is {}", place,
                           counted(world.grid().distance(world.footprintOf(unit), {world.grid().cellAt(tile)}), "tile"),
                           name, rangeText(used.spec));
    default:
        return {};
    }
}

} // namespace sandtable
