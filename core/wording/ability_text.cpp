#include "core/wording/ability_text.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/wording/event_text.h"
#include "core/wording/forecast_text.h"
#include "core/wording/npc_text.h"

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
std::string effectText(const World& world, UnitId user, AbilityId ability, UnitId subject)
{
    const AbilitySpec& spec = world.scenario().arsenal()[ability].spec;
    const Forecast& odds = forecast(world, user, ability, subject);
    if (odds.fault)
        return "a formula gives no number";
    std::string text =
        spec.effect == Effect::Status ? "" : (spec.effect == Effect::Damage ? "" : "+") + damageText(odds);
    if (!spec.status.empty())
        text += (text.empty() ? "" : " and ") + excerpt(spec.status);
    return spec.hitChance.empty() ? text : fmt::format("{} for {}", toText(odds.hitChance), text);
}

} // namespace

std::string abilitySummary(const Scenario& scenario, AbilityId ability)
{
    const AbilitySpec& spec = scenario.arsenal()[ability].spec;
    // In the order of the Effect enumerators.
    constexpr std::array verbs{"Does damage", "Heals", "Revives", ""};
    std::string text = verbs[indexOf(spec.effect)];
    if (!spec.status.empty())
        text += (text.empty() ? "Gives " : " and gives ") + excerpt(spec.status);
    return fmt::format("{}, range {}{}", text, rangeText(spec),
                       spec.area > 0 ? fmt::format(", area {}", spec.area) : "");
}

std::string readinessText(const World& world, UnitId unit, AbilityId ability)
{
    const Charge& charge = *chargeOf(world, unit, ability);
    const AbilitySpec& spec = world.scenario().arsenal()[ability].spec;
    const int uses = spec.uses;
    if (uses > 0 && charge.timesUsed >= uses)
        return "used up";
    if (const std::int64_t wait = waitFor(world, charge); wait > 0)
        return world.scenario().isRealTime() || spec.cooldown > 0 ? "ready in " + timeText(world, wait)
                                                                  : "used this turn";
    return uses > 0 ? counted(uses - charge.timesUsed, "use") + " left" : "ready";
}

std::string castText(const World& world, const Cast& cast)
{
    auto parts = collected(subjectsOf(world, cast), [&](const UnitId subject) {
        return fmt::format("{} {}", world.scenario().label(subject),
                           effectText(world, cast.unit, cast.ability, subject));
    });
    return fmt::format("{}", fmt::join(parts, "; "));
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
        effects.push_back(timeText(world, affliction.timeLeft) + " left");
        lines.push_back(fmt::format("{}: {}", excerpt(status.name), fmt::join(effects, ", ")));
    }
    return lines;
}

std::string describeCastRefusal(const World& world, UnitId unit, AbilityId ability, Tile tile, Refusal refusal)
{
    const Ability& used = world.scenario().arsenal()[ability];
    const std::string name = excerpt(used.spec.name);
    const std::optional<UnitId> other =
        world.grid().contains(tile) ? world.occupant(world.grid().cellAt(tile)) : std::nullopt;
    const std::string place = other && !world.isFaceDown(*other) ? world.scenario().label(*other) : toText(tile);
    switch (refusal) {
    case Refusal::NotItsAbility:
        return fmt::format("{} does not have {}", world.scenario().label(unit), name);
    case Refusal::NoUsesLeft:
    case Refusal::AbilityCoolingDown:
        return fmt::format("{} is {}", name, readinessText(world, unit, ability));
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
                           counted(world.grid().distance(world.cellOf(unit), world.grid().cellAt(tile)), "tile"), name,
                           rangeText(used.spec));
    default:
        return {};
    }
}

} // namespace sandtable
