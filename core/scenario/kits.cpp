#include "core/scenario/kits.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/field_path.h"
#include "core/model/limits.h"
#include "core/scenario/formula_checks.h"

#include <fmt/format.h>

namespace sandtable {

namespace {

std::string asFormula(const NamedValues::mapped_type& entry)
{
    if (const double* number = std::get_if<double>(&entry))
        return toText(Value(*number));
    return std::holds_alternative<bool>(entry) ? "" : std::get<std::string>(entry);
}

struct Outfitter {
    const Encounter& encounter;
    const UnitEntry& entry;
    std::optional<std::size_t> index;
    Arsenal& arsenal;
    PartCompiler& parts;
    UnitSpec spec = resolve(encounter, entry);
    Kit kit = {};

    // 2 for the unit's own value, 1 for its type's, and 0 for neither.
    int nearnessOf(const std::string& key) const
    {
        return entry.settings.values.contains(key) ? 2 : (writtenValue(encounter, entry, key) != nullptr ? 1 : 0);
    }

    std::string pathOf(const std::string& key) const
    {
        const auto own = entry.settings.values.lower_bound(key);
        const bool isOwn =
            own != entry.settings.values.end() && (own->first == key || own->first.starts_with(key + '.'));
        const std::optional<Owner> type = findType(encounter, entry.type);
        return pathTo(type && !isOwn ? *type : Owner::ofUnit(index.value_or(0)), key);
    }

    void takeTraits()
    {
        std::vector<TraitId> named = parts.traits(spec.traits, pathOf("traits"));
        std::ranges::copy(parts.traits(spec.items, pathOf("items")), std::back_inserter(named));
        if (!spec.isProp)
            std::ranges::copy(parts.traits(arsenal.lexicon.rules.traits, pathToRule(encounter, "rules.traits")),
                              std::back_inserter(named));
        kit.traits = parts.closureOf(named);
    }

    void takeWeapons()
    {
        for (const Record& weapon : spec.weapons)
            kit.weapons.push_back(
                parts.addWeapon(weaponOf(weapon), fmt::format("{}[{}]", pathOf("weapons"), kit.weapons.size())));
        for (const TraitId trait : kit.traits)
            std::ranges::copy(arsenal[trait].weapons, std::back_inserter(kit.weapons));
        const bool hasOwn = kit.weapons.empty() || spec.weapon != Weapon{};
        if (!kit.weapons.empty() && spec.weapon.name.empty())
            spec.weapon.name = "weapon";
        if (hasOwn)
            kit.weapons.insert(kit.weapons.begin(), parts.addWeapon(spec.weapon, pathOf("weapon")));
        spec.weapon = arsenal[kit.weapons.front()].weapon.value();
        for (std::size_t place = 0; kit.weapons.size() > 1 && place < kit.weapons.size(); ++place) {
            const Action& weapon = arsenal[kit.weapons[place]];
            if (weapon.spec.name.empty() || indexOf(arsenal.findWeapon(kit, weapon.spec.name).value()) != place)
                parts.refuse(
                    weapon.path + ".name",
                    foundButAllowed(inQuotes(weapon.spec.name), "a name that none of the unit's other weapons has"));
        }
    }

    void takeAbilities()
    {
        const auto take = [&](ActionId ability) {
            if (std::ranges::count(kit.abilities, ability) == 0)
                kit.abilities.push_back(ability);
        };
        for (const Record& name : spec.abilities)
            if (const auto ability = parts.found(arsenal.findAbility(name.name), pathOf("abilities")))
                take(*ability);
        for (const TraitId trait : kit.traits)
            std::ranges::for_each(arsenal[trait].abilities, take);
        kit.ownAbilityCount = kit.abilities.size();
        for (const Trait& lender : arsenal.traits)
            for (const TraitId lent : lender.status || lender.isTerrain ? lender.closure : lender.aura)
                std::ranges::for_each(arsenal[lent].abilities, take);
        // It cannot be ordered to use these, but their uses and cooldowns are counted for it.
        for (const Effect& effect : arsenal.effects)
            if (effect.ability
                && (arsenal[*effect.ability].spec.uses > 0 || arsenal[*effect.ability].spec.cooldown > 0))
                take(*effect.ability);
    }

    void takeResources()
    {
        for (const ResourceSpec& resource : arsenal.resources)
            spec.flatStats.push_back(resource.max);
        for (const auto& [name, most] : spec.resources) {
            const std::optional<ResourceId> resource = parts.found(arsenal.findResource(name), pathOf("resources"));
            const double* number = std::get_if<double>(&most);
            if (number == nullptr || !asWhole(*number) || *number < 0 || *number > limits::points)
                parts.refuse(pathOf("resources"),
                             foundButAllowed(
                                 excerpt(toText(NamedValues{{name, most}})),
                                 fmt::format("a whole number from 0 to {}; a formula goes in statFormulas, as max.{}",
                                             limits::points, excerpt(name))));
            else if (resource)
                spec.flatStats[indexOf(arsenal.maximumOf(*resource))] = *number;
        }
    }

    int nearnessOfStat(const std::string& name, Stat stat) const
    {
        if (name.starts_with(maximumPrefix) && spec.resources.contains(name.substr(maximumPrefix.size())))
            return nearnessOf("resources");
        return nearnessOf(stat == Stat::TilesPerSecond ? name : "stats." + name);
    }

    // A number that is written nearer to the unit than a formula takes its place.
    void takeStatFormulas()
    {
        std::map<Stat, FormulaId> waiting;
        for (const bool isOwn : {true, false}) {
            const std::string path = isOwn ? pathOf("statFormulas") : pathToRule(encounter, "rules.statFormulas");
            for (const auto& [name, text] : isOwn ? spec.statFormulas : arsenal.lexicon.rules.statFormulas) {
                const std::optional<Stat> stat = findStat(arsenal.lexicon, name);
                const FormulaId formula =
                    parts.formula(asFormula(text), path + '.' + excerpt(name), {}, Formula::DiceUse::Allowed);
                if (!stat)
                    parts.refuse(path,
                                 fmt::format("there is no stat {}{}", inQuotes(name),
                                             suggestion(name, statNames(arsenal.lexicon))));
                else if (!arsenal[formula].isOfOneself)
                    parts.refuse(
                        arsenal[formula].path,
                        "a stat's formula can read only self and round, since there is no other unit or action");
                else if (nearnessOfStat(name, *stat) <= (isOwn ? nearnessOf("statFormulas") : 0))
                    waiting.emplace(*stat, formula);
            }
        }
        orderStatFormulas(waiting);
    }

    // A formula that reads its own stat reads the number that is written.
    void orderStatFormulas(std::map<Stat, FormulaId>& waiting)
    {
        while (!waiting.empty()) {
            const auto next = std::ranges::find_if(waiting, [&](const auto& line) {
                return std::ranges::none_of(arsenal[line.second].statsRead,
                                            [&](Stat read) { return read != line.first && waiting.contains(read); });
            });
            if (next == waiting.end()) {
                const auto names = collected(
                    waiting, [&](const auto& line) { return statNames(arsenal.lexicon)[indexOf(line.first)]; });
                parts.refuse(
                    arsenal[waiting.begin()->second].path,
                    fmt::format("the formulas for {} wait for each other without end", fmt::join(names, ", ")));
                return;
            }
            kit.statFormulas.push_back({next->first, next->second});
            waiting.erase(next);
        }
    }

    void listResources()
    {
        std::vector<bool> isUsed(arsenal.resources.size());
        const auto note = [&](const Costs& costs) {
            for (const Cost& cost : costs)
                isUsed[indexOf(cost.resource)] = true;
        };
        const auto noteEffect = [&](const Effect& effect) {
            if (effect.kind == EffectKind::Resource)
                isUsed[indexOf(effect.resource)] = true;
        };
        note(arsenal.moveCosts);
        for (const auto actions : {std::span(kit.weapons), std::span(kit.abilities).first(kit.ownAbilityCount)}) {
            for (const ActionId action : actions) {
                note(arsenal[action].costs);
                arsenal.forEachEffect(arsenal[action], noteEffect);
            }
        }
        for (const TraitId trait : kit.traits) {
            for (const TriggerId trigger : arsenal[trait].triggers) {
                note(arsenal[trigger].costs);
                arsenal.forEachEffect(arsenal[trigger].effects, noteEffect);
            }
        }
        for (std::size_t place = 0; place < isUsed.size() && !spec.isProp; ++place) {
            // One move and one action go without saying.
            const auto resource = static_cast<ResourceId>(place);
            const bool isWorthShowing = resource >= ResourceId::FirstOwn
                || (spec.flatStats[indexOf(arsenal.maximumOf(resource))] > 1
                    && arsenal.lexicon.rules.clock == ClockKind::Turns);
            if (isWorthShowing
                && (isUsed[place]
                    || (arsenal[resource].absorbs && spec.flatStats[indexOf(arsenal.maximumOf(resource))] > 0)
                    || spec.resources.contains(arsenal[resource].name)))
                kit.resources.push_back(resource);
        }
    }
};

} // namespace

Recruit recruit(const Encounter& encounter, const UnitEntry& entry, std::optional<std::size_t> index, Arsenal& arsenal,
                PartCompiler& parts)
{
    Outfitter outfitter{encounter, entry, index, arsenal, parts};
    outfitter.takeTraits();
    outfitter.takeWeapons();
    outfitter.takeAbilities();
    outfitter.takeResources();
    outfitter.takeStatFormulas();
    outfitter.listResources();
    return {std::move(outfitter.spec), std::move(outfitter.kit)};
}

} // namespace sandtable
