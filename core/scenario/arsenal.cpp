#include "core/scenario/arsenal.h"

#include "core/base/strings.h"
#include "core/model/owner.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

constexpr std::string_view paceName = "tilesPerSecond";
// Health is left out, so that a status ending can never knock its bearer out.
constexpr std::array<std::pair<std::string_view, int Stats::*>, 8> changeable{{{"speed", &Stats::speed},
                                                                               {"movement", &Stats::movement},
                                                                               {"physicalPower", &Stats::physicalPower},
                                                                               {"magicPower", &Stats::magicPower},
                                                                               {"physicalEvade", &Stats::physicalEvade},
                                                                               {"magicEvade", &Stats::magicEvade},
                                                                               {"courage", &Stats::courage},
                                                                               {"attunement", &Stats::attunement}}};

int Stats::* builtInStat(std::string_view name)
{
    const auto found = std::ranges::find(changeable, name, [](const auto& entry) { return entry.first; });
    return found != changeable.end() ? found->second : nullptr;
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
    : statuses(resolveEntries(encounter, Catalog::Statuses, statusFields()))
{
    for (AbilitySpec& spec : resolveEntries(encounter, Catalog::Abilities, abilityFields())) {
        const Result<StatusId> status = findStatus(spec.status);
        const bool isKind =
            spec.effect == Effect::Status ? status && isBoon((*this)[*status]) : spec.effect != Effect::Damage;
        const Affects usual = isKind ? Affects::Allies : Affects::Opponents;
        const Affects affects = spec.affects == Affects::Automatic ? usual : spec.affects;
        abilities.push_back({std::move(spec), status ? std::optional(*status) : std::nullopt, affects});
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
    if (status.icon != StatusIcon::Automatic)
        return status.icon;
    if (status.stuns)
        return StatusIcon::Stars;
    if (status.damage != status.healing)
        return status.damage > status.healing ? StatusIcon::Poison : StatusIcon::Heart;
    return isBoon(status) ? StatusIcon::Up : StatusIcon::Down;
}

std::optional<double> changeableStat(const UnitSpec& unit, std::string_view name)
{
    if (int Stats::* stat = builtInStat(name))
        return unit.stats.*stat;
    if (name == paceName)
        return unit.pace.tilesPerSecond;
    const auto own = unit.extraStats.find(name);
    return own != unit.extraStats.end() ? std::optional(own->second) : std::nullopt;
}

void applyChanges(const StatusSpec& status, UnitSpec& unit)
{
    for (const auto& [name, change] : status.changes) {
        const double amount = std::get<double>(change);
        if (int Stats::* stat = builtInStat(name)) {
            const double most = findField(unitFields(), "stats." + name)->max;
            unit.stats.*stat = static_cast<int>(std::clamp(unit.stats.*stat + std::round(amount), 0.0, most));
        } else if (name == paceName) {
            unit.pace.tilesPerSecond =
                std::clamp(unit.pace.tilesPerSecond + amount, 0.0, findField(unitFields(), paceName)->max);
        } else {
            unit.extraStats[name] += amount;
        }
    }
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
