#include "core/scenario/arsenal.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/formula/formula.h"
#include "core/model/fields.h"
#include "core/model/owner.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

const FieldInfo* fieldOfStat(Stat stat)
{
    static const auto fields = collected(builtInStatNames, [](std::string_view name) -> const FieldInfo* {
        const FieldInfo* whole = findField(unitFields(), "stats." + std::string(name));
        return whole != nullptr ? whole : findField(unitFields(), name);
    });
    return indexOf(stat) < fields.size() ? fields[indexOf(stat)] : nullptr;
}

template <typename Id, typename List, typename NameOf>
Result<Id> findNamed(const List& list, std::string_view noun, std::string_view name, NameOf nameOf)
{
    std::vector<std::string> names;
    for (const auto& entry : list)
        if (names.emplace_back(nameOf(entry)) == name)
            return static_cast<Id>(names.size() - 1);
    if (name.empty())
        return failure(fmt::format("no {} is chosen", noun));
    return failure(fmt::format("there is no {} {}{}", noun, inQuotes(name), suggestion(name, names)));
}

} // namespace

Result<ActionId> Arsenal::findAbility(std::string_view name) const
{
    return findNamed<ActionId>(abilities(), "ability", name, [](const Action& ability) { return ability.spec.name; });
}

Result<TraitId> Arsenal::findTrait(std::string_view name) const
{
    return findNamed<TraitId>(std::span(lexicon.traits).first(lexicon.traits.size() - statuses.size()), "trait", name,
                              std::identity());
}

Result<ResourceId> Arsenal::findResource(std::string_view name) const
{
    return findNamed<ResourceId>(lexicon.resources, "resource", name, std::identity());
}

Result<WeaponId> Arsenal::findWeapon(const Kit& kit, std::string_view name) const
{
    return findNamed<WeaponId>(kit.weapons, "weapon", name, [&](ActionId weapon) { return (*this)[weapon].spec.name; });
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
    if (status.changes.empty() && status.traits.size() + status.modifiers.size() + status.triggers.size() > 0)
        return StatusIcon::Shield;
    return isBoon(status) ? StatusIcon::Up : StatusIcon::Down;
}

std::optional<Stat> changeableStat(const ExtraStats& own, std::string_view name)
{
    const std::optional<Stat> stat = findStat(own, name);
    return stat == Stat::Health ? std::nullopt : stat;
}

double heldWithinLimits(Stat stat, double value)
{
    const FieldInfo* field = fieldOfStat(stat);
    if (field == nullptr)
        return value;
    return std::clamp(field->kind == FieldKind::Whole ? tolerantFloor(value) : value, field->min, field->max);
}

double changedBy(const StatChange& change, double value)
{
    return heldWithinLimits(change.stat,
                            value + (change.stat < Stat::TilesPerSecond ? std::round(change.amount) : change.amount));
}

Result<StrikeCalculator> calculatorFor(const Action& ability, Lexicon lexicon)
{
    const AbilitySpec& spec = ability.spec;
    const bool isSure = trimmed(spec.hitChance).empty();
    const bool hasAmount = ability.hasLead() && !trimmed(spec.amount).empty();
    Rules& own = lexicon.rules;
    own.formulas = {isSure ? "100" : spec.hitChance, hasAmount ? spec.amount : "0", "0", "0"};
    if (isSure || own.hitRoll != HitRoll::AverageOfTwo)
        own.hitRoll = isSure ? HitRoll::Always : HitRoll::Single;
    Result<StrikeCalculator> calculator = StrikeCalculator::compile(lexicon, Naming::Ability, spec.numbers);
    if (!calculator)
        calculator.error().path = pathToFormula(ability, formulaKindOf(calculator.error().path).value());
    return calculator;
}

std::string pathToFormula(const Action& ability, FormulaKind kind)
{
    return kind == FormulaKind::Damage ? ability.amountPath : ability.path + ".hitChance";
}

} // namespace sandtable
