#include "core/scenario/arsenal_checks.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/field_path.h"
#include "core/scenario/arsenal.h"
#include "core/scenario/formula_checks.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void checkAbility(const Encounter& encounter, const Arsenal& arsenal, const Owner& owner, Diagnostics& errors)
{
    const AbilitySpec ability = resolveEntry(encounter, owner, abilityFields());
    const auto refuse = [&](std::string_view key, std::string message) {
        errors.push_back(errorAt(pathTo(owner, key), std::move(message)));
    };
    if (splitAt(owner.name, ',') != std::vector{owner.name})
        refuse({}, foundButAllowed(inQuotes(owner.name), "a name with no comma, and no space at either end"));
    if (ability.minRange > ability.maxRange)
        refuse("minRange",
               foundButAllowed(std::to_string(ability.minRange),
                               fmt::format("at most maxRange, which is {}", ability.maxRange)));
    if (ability.status.empty() && ability.effect == Effect::Status)
        refuse("status", foundButAllowed("nothing", "a name from statuses"));
    else if (const Result<StatusId> status = arsenal.findStatus(ability.status); !status && !ability.status.empty())
        refuse("status", status.error().message);
    if (const auto calculator = calculatorFor(ability, resolve(encounter).rules, legendOf(encounter)); !calculator)
        refuse(calculator.error().path, calculator.error().message);
}

void checkStatus(const Encounter& encounter, const Owner& owner, Diagnostics& errors)
{
    constexpr double largestChange = 1e9;
    const ExtraStats own = extraStatsOf(encounter);
    for (const auto& [name, change] : resolveEntry(encounter, owner, statusFields()).changes) {
        const double* number = std::get_if<double>(&change);
        if (!changeableStat(own, name))
            errors.push_back(errorAt(pathTo(owner, "changes"),
                                     foundButAllowed(inQuotes(name), "tilesPerSecond, or any stat but health")));
        else if (number == nullptr || std::abs(*number) > largestChange)
            errors.push_back(errorAt(pathTo(owner, "changes"),
                                     fmt::format("the change to {} must be a number of at most {:.0f} either way",
                                                 inQuotes(name), largestChange)));
    }
}

} // namespace

Diagnostics checkArsenal(const Encounter& encounter)
{
    Diagnostics errors;
    const Arsenal arsenal(encounter);
    for (const Owner& owner : entriesIn(encounter, Catalog::Abilities))
        checkAbility(encounter, arsenal, owner, errors);
    for (const Owner& owner : entriesIn(encounter, Catalog::Statuses))
        checkStatus(encounter, owner, errors);
    for (const Owner& owner : allOwners(encounter)) {
        const FieldValues& values = settingsOf(encounter, owner).values;
        if (const auto written = values.find("abilities"); written != values.end())
            for (const std::string& name : namesIn(written->second))
                if (const Result<AbilityId> ability = arsenal.findAbility(name); !ability)
                    errors.push_back(errorAt(pathTo(owner, "abilities"), ability.error().message));
    }
    return errors;
}

Diagnostics tryAbilities(const Encounter& encounter)
{
    // About a tenth of a second in all, since the editor checks after every edit.
    std::int64_t workLeft = 300'000;
    const std::vector<Owner> owners = entriesIn(encounter, Catalog::Abilities);
    if (owners.empty())
        return {};
    const Legend legend = legendOf(encounter);
    const auto units = collected(encounter.units, [&](const UnitEntry& entry) { return resolve(encounter, entry); });

    for (const Owner& owner : owners) {
        const AbilitySpec ability = resolveEntry(encounter, owner, abilityFields());
        StrikeCalculator calculator = calculatorFor(ability, resolve(encounter).rules, legend).value();
        for (const UnitSpec& user : units) {
            if (std::ranges::count(user.abilities, ability.name, &Record::name) == 0)
                continue;
            const std::int64_t throws = calculator.throwsOf(FormulaKind::Damage, user);
            if (throws > StrikeCalculator::mostThrows)
                return {errorAt(
                    pathTo(owner, "amount"),
                    fmt::format("its dice can fall in more ways than the limit of {}", StrikeCalculator::mostThrows))};
            for (const UnitSpec& target : units) {
                const int wounds = ability.effect == Effect::Revive ? target.stats.health : target.wounds;
                const Strike strike{{&user, user.wounds, legend.find(floorGlyph)},
                                    {&target, wounds, legend.find(floorGlyph)},
                                    ability.maxRange};
                workLeft -= 2 * throws;
                if (const auto fault = workLeft > 0 ? calculator.forecast(strike).fault : std::nullopt)
                    return {errorAt(pathTo(owner, abilityKeyOf(*fault)), describeFault(calculator, *fault, strike))};
            }
        }
    }
    return {};
}

} // namespace sandtable
