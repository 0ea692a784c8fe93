#include "core/wording/rule_text.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/fields.h"
#include "core/wording/capitals.h"
#include "core/wording/formula_text.h"

#include <fmt/format.h>

namespace sandtable {

namespace {

struct MomentWords {
    /// When it befalls the bearer, and what follows "an ally" or the like.
    std::string_view own;
    std::string_view others;
    std::string_view other = {};
};

// In the order of the Moment enumerators.
constexpr auto momentWords =
    std::to_array<MomentWords>({{"As the battle starts", "enters the battle"},
                                {"As the battle ends", "sees the battle out"},
                                {"As each round starts", "starts a round"},
                                {"As each round ends", "ends a round"},
                                {"As its turn starts", "starts its turn"},
                                {"As its turn ends", "ends its turn"},
                                {"Before each step", "is about to step"},
                                {"After each step", "steps"},
                                {"Before it acts", "is about to act", "the target"},
                                {"After it acts", "has acted", "the target"},
                                {"When attacked", "is attacked", "the attacker"},
                                {"Before each strike", "is about to strike", "the target"},
                                {"When it hits", "hits", "the target"},
                                {"When it misses", "misses", "the target"},
                                {"When hit", "is hit", "the attacker"},
                                {"When missed", "is missed", "the attacker"},
                                {"When damaged", "is damaged", "the attacker"},
                                {"When healed", "is healed", "the healer"},
                                {"When knocked out", "is knocked out", "the attacker"},
                                {"When it knocks a unit out", "knocks a unit out", "the fallen unit"},
                                {"When it sees an opponent", "sees an opponent", "that opponent"},
                                {"When seen", "is seen", "the one who sees it"},
                                {"When it turns hostile", "turns hostile"}});

const MomentWords* wordsFor(const Record& trigger)
{
    const auto place = static_cast<std::size_t>(std::ranges::find(enumeratorNames<Moment>(), trigger.name)
                                                - enumeratorNames<Moment>().begin());
    return place < momentWords.size() ? &momentWords[place] : nullptr;
}

std::string namesText(const std::vector<Record>& names)
{
    return listed(collected(names, [](const Record& name) { return excerpt(name.name); }));
}

std::string named(const std::string& name)
{
    return name.empty() ? "(not chosen)" : excerpt(name);
}

std::string effectsText(const std::vector<Record>& effects, std::string_view other, const NamedValues& numbers)
{
    const auto texts = collected(effects, [&](const Record& effect) { return effectText(effect, other, numbers); });
    return texts.empty() ? "nothing" : fmt::format("{}", fmt::join(texts, ", then "));
}

std::string recipientsText(const EffectSpec& spec, std::string_view other)
{
    if (spec.to <= Recipients::Self)
        return std::string(spec.to == Recipients::Self || other.empty() ? "itself" : other);
    // In the order of the Recipients enumerators.
    constexpr std::array groups{"", "", "each ally", "each opponent", "everybody else"};
    constexpr std::array several{"", "", "allies", "opponents", "others"};
    std::string group = spec.nearest == 0
        ? groups[indexOf(spec.to)]
        : fmt::format("the nearest {} of {}{}", spec.nearest, spec.to == Recipients::Everyone ? "the " : "its ",
                      several[indexOf(spec.to)]);
    if (spec.within == 0)
        return group;
    return fmt::format("{} within {}{}", group, counted(spec.within, "tile"),
                       spec.around == Centre::Other && !other.empty() ? fmt::format(" of {}", other) : "");
}

bool isACount(const std::string& amount)
{
    return amount.find_first_not_of("0123456789.d+- ") == std::string::npos;
}

std::string damageDeedText(const EffectSpec& spec, const std::string& amount, const std::string& whom)
{
    const std::string type = spec.deals.empty() ? "" : excerpt(spec.deals) + ' ';
    return isACount(amount) ? fmt::format("deal {} {}damage to {}", amount, type, whom)
                            : fmt::format("deal {}damage to {} equal to {}", type, whom, amount);
}

std::string resourceDeedText(const EffectSpec& spec, const std::string& amount, const std::string& whom)
{
    if (trimmed(spec.amount) == "self.max." + spec.resource && whom == "itself")
        return "refill its " + named(spec.resource);
    if (!isACount(amount))
        return fmt::format("add {} to the {} of {}", amount, named(spec.resource), whom);
    return amount.starts_with('-') && parseNumber(amount)
        ? fmt::format("take {} {} from {}", amount.substr(1), named(spec.resource), whom)
        : fmt::format("give {} {} {}", whom, amount, named(spec.resource));
}

std::string deedText(EffectKind kind, const EffectSpec& spec, const std::string& whom, std::string_view other,
                     const NamedValues& numbers)
{
    const std::string amount = amountText(spec.amount, numbers);
    const std::string with = spec.with.empty() ? "" : fmt::format(" with a {} weapon", excerpt(spec.with));
    const std::string collision = spec.otherwise.empty()
        ? ""
        : fmt::format(" (on a collision: {})", effectsText(spec.otherwise, "each who collides", numbers));
    switch (kind) {
    case EffectKind::Damage:
        return damageDeedText(spec, amount, whom);
    case EffectKind::Heal:
        return fmt::format("heal {} by {}", whom, amount);
    case EffectKind::Revive:
        return fmt::format("revive {} with {} health", whom, amount);
    case EffectKind::Give:
        return fmt::format("give {} the status {}", whom, named(spec.status));
    case EffectKind::Take:
        return fmt::format("end the status {} on {}", named(spec.status), whom);
    case EffectKind::Resource:
        return resourceDeedText(spec, amount, whom);
    case EffectKind::Roll:
        other = spec.to > Recipients::Self ? "that unit" : other;
        return fmt::format(
            "with a chance of {}%{}, {}{}", amountText(spec.chance, numbers),
            spec.to > Recipients::Self ? " for " + whom : "", effectsText(spec.then, other, numbers),
            spec.otherwise.empty() ? "" : fmt::format(" (otherwise {})", effectsText(spec.otherwise, other, numbers)));
    case EffectKind::Push:
    case EffectKind::Pull:
        return fmt::format("{} {} {} {}{}", nameOf(kind), whom, amount, amount == "1" ? "tile" : "tiles", collision);
    case EffectKind::Swap:
        return "swap places with " + whom;
    case EffectKind::Teleport:
        return other.empty() ? "teleport to the tile aimed at" : fmt::format("teleport to {}", other);
    case EffectKind::Summon:
        return fmt::format("summon {} {}, up to {} in a battle", amount, named(spec.type), spec.most);
    case EffectKind::Terrain:
        return fmt::format("turn the ground {} {} into {}",
                           spec.radius > 0 ? "within " + counted(spec.radius, "tile") + " of" : "under", whom,
                           named(spec.terrain));
    case EffectKind::Use:
        return spec.action.empty() ? fmt::format("attack {}{}", whom, with)
                                   : fmt::format("use {} on {}", excerpt(spec.action), whom);
    case EffectKind::Answer:
        return fmt::format("strike back{}{}", with, spec.order == AnswerOrder::Alternating ? ", hit for hit" : "");
    case EffectKind::Stop:
        return "interrupt " + whom;
    case EffectKind::Timer:
        return fmt::format("add {} to the action timer of {}", amount, whom);
    case EffectKind::Rouse:
    case EffectKind::Calm:
        return nameOf(kind) + ' ' + whom;
    case EffectKind::Story:
        return fmt::format("enter the story at {} with {}", named(spec.knot), whom);
    }
    return {};
}

std::string rangeWords(int least, int most)
{
    return least > 0 && least < most ? fmt::format("{}-{}", least, most) : std::to_string(most);
}

std::string aimText(const AbilitySpec& ability)
{
    if (ability.shape != AreaShape::Circle)
        return fmt::format("in a {} of {}", nameOf(ability.shape), counted(ability.maxRange, "tile"));
    if (ability.maxRange == 0)
        return ability.area > 0 ? fmt::format("within {} of itself", counted(ability.area, "tile")) : "on itself";
    return fmt::format("at range {}{}", rangeWords(ability.minRange, ability.maxRange),
                       ability.area > 0 ? fmt::format(", over a radius of {}", ability.area) : "");
}

} // namespace

std::string effectText(const Record& effect, std::string_view other, const NamedValues& numbers)
{
    const auto kind = std::ranges::find(enumeratorNames<EffectKind>(), effect.name);
    if (kind == enumeratorNames<EffectKind>().end())
        return excerpt(effect.name);
    const EffectSpec spec = effectOf(effect);
    const std::string text = deedText(static_cast<EffectKind>(kind - enumeratorNames<EffectKind>().begin()), spec,
                                      recipientsText(spec, other), other, numbers);
    return trimmed(spec.condition).empty()
        ? text
        : fmt::format("{} if {}", text,
                      conditionText(spec.condition, spec.to > Recipients::Self ? "that unit" : other, numbers));
}

std::string changeText(std::string_view change, Operation how, const std::string& amount)
{
    const std::string what = change.empty() ? "(not chosen)" : nameInWords(change);
    switch (how) {
    case Operation::Set:
        return fmt::format("{} is {}", what, amount);
    case Operation::Add:
        return fmt::format("{} {}{}", what, amount.starts_with('-') ? "" : "+", amount);
    case Operation::Multiply:
        return fmt::format("{} x {}", what, amount);
    default:
        return fmt::format("{} is {} {}", what, how == Operation::AtLeast ? "at least" : "at most", amount);
    }
}

std::string modifierText(const Record& modifier, const NamedValues& numbers)
{
    const ModifierSpec spec = modifierOf(modifier);
    return capitalised(changeText(modifier.name, spec.how, amountText(spec.amount, numbers)))
        + (trimmed(spec.condition).empty() ? "" : ", if " + conditionText(spec.condition, "the other", numbers))
        + (spec.group.empty() ? "" : fmt::format(" (only the best of {} counts)", excerpt(spec.group)));
}

std::string_view otherIn(const Record& trigger)
{
    // In the order of the Whose enumerators.
    constexpr std::array<std::string_view, 4> others{"", "that ally", "that opponent", "that unit"};
    const Whose of = triggerOf(trigger).of;
    const MomentWords* words = wordsFor(trigger);
    return of == Whose::Self && words != nullptr ? words->other : others[indexOf(of)];
}

std::string triggerText(const Record& trigger, const NamedValues& numbers)
{
    // In the order of the Whose enumerators.
    constexpr std::array subjects{"", "an ally", "an opponent", "anybody"};
    const TriggerSpec spec = triggerOf(trigger);
    const MomentWords* words = wordsFor(trigger);
    std::string text = words == nullptr
        ? excerpt(trigger.name)
        : (spec.of == Whose::Self ? std::string(words->own)
                                  : fmt::format("When {} {}", subjects[indexOf(spec.of)], words->others));
    if (const std::string condition = conditionText(spec.condition, otherIn(trigger), numbers); !condition.empty())
        text += (condition == inMelee ? " " : ", if ") + condition;
    if (spec.limit > 0)
        text += fmt::format(", {} a {}", spec.limit == 1 ? "once" : counted(spec.limit, "time"), nameOf(spec.per));
    if (const std::string costs = costText(spec.costs); !costs.empty())
        text += ", for " + costs;
    return text + ": " + effectsText(spec.effects, otherIn(trigger), numbers);
}

std::string costText(NamedValues costs, std::string_view usual)
{
    if (!usual.empty())
        costs.emplace(usual, 1.0);
    std::vector<std::string> items;
    for (const auto& [name, amount] : costs) {
        const double* number = std::get_if<double>(&amount);
        const bool isCounted = std::ranges::count(builtInResourceNames, name) > 0;
        if (number == nullptr)
            items.push_back(fmt::format("all its {}{}", excerpt(name), isCounted ? "s" : ""));
        else if (*number != 0)
            items.push_back(fmt::format("{} {}{}", *number, excerpt(name), isCounted && *number != 1 ? "s" : ""));
    }
    return listed(items);
}

std::string weaponText(const Weapon& weapon, const NamedValues& numbers)
{
    std::string force = weapon.dice.empty()
        ? std::to_string(weapon.power)
        : excerpt(weapon.dice) + (weapon.power != 0 ? fmt::format("{:+}", weapon.power) : "");
    std::vector<std::string> parts{fmt::format("power {}{}{}", force,
                                               weapon.deals.empty() ? "" : ' ' + excerpt(weapon.deals),
                                               weapon.hits > 1 ? fmt::format(", {} hits", weapon.hits) : ""),
                                   "range " + rangeWords(weapon.minRange, weapon.maxRange)};
    if (!weapon.traits.empty())
        parts.push_back(namesText(weapon.traits));
    if (const std::string costs = costText(weapon.costs, "action"); !weapon.costs.empty())
        parts.push_back(costs.empty() ? "free" : "costs " + costs);
    return fmt::format("{}{}{}", weapon.name.empty() ? "" : excerpt(weapon.name) + ": ", fmt::join(parts, "; "),
                       weapon.effects.empty() ? ""
                                              : ". On a hit: " + effectsText(weapon.effects, "the target", numbers));
}

std::vector<std::string> sentencesOfBorne(const BorneSpec& borne)
{
    std::vector<std::string> lines =
        collected(borne.modifiers, [&](const Record& part) { return modifierText(part, borne.numbers); });
    for (const Record& part : borne.triggers)
        lines.push_back(triggerText(part, borne.numbers));
    if (!borne.traits.empty())
        lines.push_back("Brings " + namesText(borne.traits));
    return lines;
}

std::vector<std::string> sentencesOf(const TraitSpec& trait)
{
    // In the order of the Affects enumerators.
    constexpr std::array whom{"Allies", "Opponents", "Allies", "All others"};
    std::vector<std::string> lines = sentencesOfBorne(trait);
    if (!trait.abilities.empty())
        lines.push_back("Can use " + namesText(trait.abilities));
    for (const Record& weapon : trait.weapons)
        lines.push_back("Wields " + weaponText(weaponOf(weapon), trait.numbers));
    if (!trait.immuneTo.empty())
        lines.push_back("Immune to " + namesText(trait.immuneTo));
    if (!trait.aura.empty())
        lines.push_back(fmt::format("{} within {} have {}", whom[indexOf(trait.auraAffects)],
                                    counted(trait.auraRange, "tile"), namesText(trait.aura)));
    if (lines.empty())
        lines.emplace_back("A tag, for other rules to ask about");
    return lines;
}

std::vector<std::string> sentencesOf(const StatusSpec& status)
{
    std::vector<std::string> lines;
    if (status.stuns)
        lines.emplace_back("Stunned");
    if (status.damage > 0)
        lines.push_back(fmt::format("Takes {} damage a turn", status.damage));
    if (status.healing > 0)
        lines.push_back(fmt::format("Heals {} a turn", status.healing));
    for (const auto& [name, change] : status.changes)
        if (const double* number = std::get_if<double>(&change))
            lines.push_back(capitalised(changeText(name, Operation::Add, toText(Value(*number)))));
    std::ranges::move(sentencesOfBorne(status), std::back_inserter(lines));
    return lines;
}

std::vector<std::string> sentencesOf(const AbilitySpec& ability)
{
    const std::vector<Record> effects = ability.effects.empty() ? shortWayAsEffects(ability).rows : ability.effects;
    const bool hasArea = ability.area > 0 || ability.shape != AreaShape::Circle;
    const std::string_view other = hasArea ? "each target" : (ability.maxRange == 0 ? "" : "the target");
    const NamedValues& numbers = ability.numbers;
    const std::string costs = costText(ability.costs, "action");
    std::vector<std::string> lines{fmt::format(
        "{}, {}{}: {}", costs.empty() ? "For free" : "For " + costs, aimText(ability),
        ability.hitChance.empty() ? "" : fmt::format(", with {}% to hit", amountText(ability.hitChance, numbers)),
        effectsText(effects, other, numbers))};
    if (!ability.onMiss.empty())
        lines.push_back("On a miss: " + effectsText(ability.onMiss, other, numbers));
    if (!trimmed(ability.sharedRoll).empty())
        lines.push_back(fmt::format("The roll is {}, made once for all", amountText(ability.sharedRoll, numbers)));
    if (!trimmed(ability.condition).empty())
        lines.push_back("Only if " + conditionText(ability.condition, "the target", numbers));
    if (ability.delay > 0 || ability.delayMs > 0)
        lines.push_back("Lands after "
                        + (ability.delay > 0 ? counted(ability.delay, "tick") : fmt::format("{} ms", ability.delayMs)));
    return lines;
}

std::vector<std::string> sentencesOf(const ResourceSpec& resource)
{
    const std::string back = resource.refill == 0 || resource.per == Period::Battle
        ? "never refills by itself"
        : fmt::format("{} each {}", resource.refill < 0 ? "refills" : fmt::format("regains {}", resource.refill),
                      nameOf(resource.per));
    return {fmt::format("Up to {}; starts {}, and {}{}", resource.max,
                        resource.start < 0 ? "full" : fmt::format("at {}", resource.start), back,
                        resource.absorbs ? ". Damage is taken from it first" : "")};
}

} // namespace sandtable
