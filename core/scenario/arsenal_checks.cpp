#include "core/scenario/arsenal_checks.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/field_path.h"
#include "core/scenario/arsenal.h"
#include "core/scenario/arsenal_compiler.h"
#include "core/scenario/board_checks.h"
#include "core/scenario/formula_checks.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void checkRanges(const Action& action, Diagnostics& errors)
{
    // A unit's one weapon is checked with the unit.
    if (action.weapon && action.path.back() != ']')
        return;
    const AbilitySpec& spec = action.spec;
    if (spec.minRange > spec.maxRange)
        errors.push_back(errorAt(action.path + ".minRange",
                                 foundButAllowed(std::to_string(spec.minRange),
                                                 fmt::format("at most maxRange, which is {}", spec.maxRange))));
    if (action.weapon && !action.weapon->dice.empty() && action.weapon->diceTerm.count == 0)
        errors.push_back(errorAt(action.path + ".dice",
                                 foundButAllowed(inQuotes(action.weapon->dice),
                                                 fmt::format("dice such as 2d6, up to {}d{}; a bonus goes in power",
                                                             DiceTerm::mostDice, DiceTerm::mostSides))));
}

// The most of it that the unit could ever hold; empty where modifiers leave that open.
std::optional<double> mostHeld(const Arsenal& arsenal, const UnitSpec& unit, ResourceId id)
{
    const Stat maximum = arsenal.maximumOf(id);
    if (std::ranges::any_of(arsenal.modifiers,
                            [&](const Modifier& modifier) { return !modifier.figure && modifier.stat == maximum; }))
        return std::nullopt;
    const ResourceSpec& resource = arsenal[id];
    const bool grows =
        resource.start < 0 || (resource.refill != 0 && resource.per != Period::Battle)
        || std::ranges::any_of(
            arsenal.effects,
            [&](const Effect& effect) { return effect.kind == EffectKind::Resource && effect.resource == id; });
    return grows ? unit.flatStats[indexOf(maximum)]
                 : std::min<double>(resource.start, unit.flatStats[indexOf(maximum)]);
}

std::optional<std::string> whyUnpayable(const Arsenal& arsenal, const UnitSpec& unit, const Costs& costs)
{
    for (const Cost& cost : costs)
        if (const std::optional<double> most = mostHeld(arsenal, unit, cost.resource); most && *most < cost.amount)
            return fmt::format("it costs {} {}, but {} can never have more than {}", cost.amount,
                               arsenal[cost.resource].name, inQuotes(unit.id), *most);
    return std::nullopt;
}

void checkCosts(const Arsenal& arsenal, Diagnostics& errors)
{
    const auto refuse = [&](const std::string& path, const std::string& why) {
        if (std::ranges::count(errors, path + ".costs", &Diagnostic::path) == 0)
            errors.push_back(errorAt(path + ".costs", why));
    };
    // A trigger that some of its bearers cannot pay for is a way to leave those out.
    std::map<TriggerId, std::optional<std::string>> unpaid;
    for (const auto& [unit, kit, summonedBy] : arsenal.recruits) {
        for (const auto actions : {std::span(kit.weapons), std::span(kit.abilities).first(kit.ownAbilityCount)})
            for (const ActionId action : actions)
                if (const auto why = unit.isProp ? std::nullopt : whyUnpayable(arsenal, unit, arsenal[action].costs))
                    refuse(arsenal[action].path, *why);
        for (const TraitId trait : kit.traits)
            for (const TriggerId trigger : arsenal[trait].triggers)
                if (const auto why = whyUnpayable(arsenal, unit, arsenal[trigger].costs);
                    !why || !unpaid.contains(trigger))
                    unpaid[trigger] = why;
    }
    for (const auto& [trigger, why] : unpaid)
        if (why)
            refuse(arsenal[trigger].path, *why);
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

Diagnostics tryAbilities(const Arsenal& arsenal)
{
    // About a tenth of a second in all, since the editor checks after every edit.
    std::int64_t workLeft = arsenal.hasMechanics ? 0 : 300'000;
    const Terrain* floor = arsenal.lexicon.legend.find(floorGlyph);
    for (const Action& ability : arsenal.abilities()) {
        StrikeCalculator calculator = calculatorFor(ability, arsenal.lexicon).value();
        for (const auto& [user, kit, summonedBy] : arsenal.recruits) {
            // With traits, an effect may use an ability that no unit lists.
            if (!arsenal.hasMechanics && std::ranges::count(user.abilities, ability.spec.name, &Record::name) == 0)
                continue;
            const std::int64_t throws = calculator.throwsOf(FormulaKind::Damage, user.weapon);
            if (throws > StrikeCalculator::mostThrows)
                return {errorAt(
                    ability.amountPath,
                    fmt::format("its dice can fall in more ways than the limit of {}", StrikeCalculator::mostThrows))};
            for (auto other = arsenal.recruits.begin(); workLeft > 0 && other != arsenal.recruits.end(); ++other) {
                const UnitSpec& target = other->spec;
                const Strike strike{{&user, user.wounds, floor},
                                    {&target, ability.revives ? target.stats.health : target.wounds, floor},
                                    ability.spec.maxRange};
                workLeft -= 2 * throws;
                if (const auto fault = workLeft > 0 ? calculator.forecast(strike).fault : std::nullopt)
                    return {errorAt(pathToFormula(ability, *fault), describeFault(calculator, *fault, strike))};
            }
        }
    }
    return {};
}

} // namespace

Diagnostics checkArsenal(const Encounter& encounter)
{
    Diagnostics errors;
    const Arsenal arsenal = compileArsenal(encounter, errors);
    for (const Action& action : arsenal.actions)
        checkRanges(action, errors);
    for (const Owner& owner : entriesIn(encounter, Catalog::Statuses))
        checkStatus(encounter, owner, errors);
    for (const Owner& owner : allOwners(encounter)) {
        const FieldValues& values = settingsOf(encounter, owner).values;
        if (const auto written = values.find("abilities"); written != values.end())
            for (const std::string& name : namesIn(written->second))
                if (const Result<ActionId> ability = arsenal.findAbility(name);
                    !ability && std::ranges::count(errors, pathTo(owner, "abilities"), &Diagnostic::path) == 0)
                    errors.push_back(errorAt(pathTo(owner, "abilities"), ability.error().message));
    }
    return errors;
}

Diagnostics tryArsenal(const Encounter& encounter)
{
    Diagnostics errors;
    Arsenal arsenal = compileArsenal(encounter, errors);
    if (const Result<void> settled = settleRecruits(arsenal); !settled)
        return {settled.error()};
    if (arsenal.hasMechanics)
        checkCosts(arsenal, errors);
    const auto costsAMove = [](const Action& action) {
        return std::ranges::any_of(
            action.costs, [](const Cost& cost) { return cost.resource == ResourceId::Move && cost.amount > 0; });
    };
    if (const auto costly = std::ranges::find_if(arsenal.actions, costsAMove);
        costly != arsenal.actions.end() && arsenal.lexicon.rules.board.splitMoves)
        errors.push_back(
            errorAt(pathToRule(encounter, "rules.splitMoves"),
                    fmt::format("a move can be split only while nothing else costs one, and {} does", costly->path)));
    append(errors, checkRecruits(encounter, arsenal.recruits));
    if (errors.empty())
        errors = tryFormulas(encounter, arsenal);
    return errors.empty() ? tryAbilities(arsenal) : errors;
}

} // namespace sandtable
