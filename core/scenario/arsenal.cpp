#include "core/scenario/arsenal.h"

#include "core/base/strings.h"
#include "core/model/owner.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

Status compileStatus(const StatusSpec& spec, const ExtraStats& own, bool isRealTime)
{
    Status status{spec, isRealTime ? spec.seconds * realTimeTicksPerSecond : spec.turns};
    for (const auto& [name, change] : spec.changes)
        if (const std::optional<Stat> stat = changeableStat(own, name); stat && std::holds_alternative<double>(change))
            status.statChanges.push_back(
                {*stat, std::get<double>(change),
                 findField(unitFields(), stat == Stat::TilesPerSecond ? name : "stats." + name)});
    return status;
}

template <typename Id, typename List, typename NameOf>
Result<Id> findNamed(const List& list, std::string_view noun, std::string_view name, NameOf nameOf)
{
    std::vector<std::string> names;
    for (const auto& entry : list)
        if (names.emplace_back(nameOf(entry)) == name)
            return static_cast<Id>(names.size() - 1);
    return failure(fmt::format("there is no {} {}{}", noun, inQuotes(name), suggestion(name, names)));
}

} // namespace

Arsenal::Arsenal(const Encounter& encounter)
{
    const bool isRealTime = resolve(encounter).rules.clock == ClockKind::RealTime;
    for (const StatusSpec& spec : resolveEntries(encounter, Catalog::Statuses, statusFields()))
        statuses.push_back(compileStatus(spec, extraStatsOf(encounter), isRealTime));
    for (AbilitySpec& spec : resolveEntries(encounter, Catalog::Abilities, abilityFields())) {
        const Result<StatusId> status = findStatus(spec.status);
        const bool isKind =
            spec.effect == Effect::Status ? status && isBoon((*this)[*status]) : spec.effect != Effect::Damage;
        const Affects usual = isKind ? Affects::Allies : Affects::Opponents;
        const Affects affects = spec.affects == Affects::Auto ? usual : spec.affects;
        const int cooldown = isRealTime ? (spec.cooldownMs * realTimeTicksPerSecond + 999) / 1000 : spec.cooldown + 1;
        abilities.push_back({std::move(spec), status ? std::optional(*status) : std::nullopt, affects, cooldown});
    }
}

Result<AbilityId> Arsenal::findAbility(std::string_view name) const
{
    return findNamed<AbilityId>(abilities, "ability", name, [](const Ability& ability) { return ability.spec.name; });
}

Result<StatusId> Arsenal::findStatus(std::string_view name) const
{
    return findNamed<StatusId>(statuses, "status", name, [](const StatusSpec& status) { return status.name; });
}

bool isBoon(const StatusSpec& status)
{
    double gain = status.healing - status.damage;
    for (const auto& [name, change] : status.changes)
        if (const double* number = std::get_if<double>(&change))
            gain += *number;
    return !status.stuns && gain > 0;
}

StatusIcon iconOf(const StatusSpec& status)
{
    if (status.icon != StatusIcon::Auto)
        return status.icon;
    if (status.stuns)
        return StatusIcon::Stars;
    if (status.damage != status.healing)
        return status.damage > status.healing ? StatusIcon::Poison : StatusIcon::Heart;
    return isBoon(status) ? StatusIcon::Up : StatusIcon::Down;
}

std::optional<Stat> changeableStat(const ExtraStats& own, std::string_view name)
{
    const std::optional<Stat> stat = findStat(own, name);
    return stat == Stat::Health ? std::nullopt : stat;
}

double StatChange::appliedTo(double value) const
{
    if (field == nullptr)
        return value + amount;
    return std::clamp(value + (field->kind == FieldKind::Whole ? std::round(amount) : amount), field->min, field->max);
}

Result<StrikeCalculator> calculatorFor(const AbilitySpec& ability, const Rules& rules, const Legend& legend)
{
    const bool isSure = trimmed(ability.hitChance).empty();
    const bool hasAmount = ability.effect != Effect::Status && !trimmed(ability.amount).empty();
    Rules own = rules;
    own.formulas = {isSure ? "100" : ability.hitChance, hasAmount ? ability.amount : "0", "0", "0"};
    if (isSure || rules.hitRoll != HitRoll::AverageOfTwo)
        own.hitRoll = isSure ? HitRoll::Always : HitRoll::Single;
    Result<StrikeCalculator> calculator = StrikeCalculator::compile(own, legend, abilityUser);
    if (!calculator)
        calculator.error().path = abilityKeyOf(formulaKindOf(calculator.error().path).value());
    return calculator;
}

std::string_view abilityKeyOf(FormulaKind kind)
{
    return kind == FormulaKind::Damage ? "amount" : "hitChance";
}

} // namespace sandtable
