#include "core/exchange/monsters/monster_import.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/editing/stand_in_types.h"
#include "core/editing/unit_edits.h"
#include "core/exchange/monsters/monster_draft.h"
#include "core/files/text/json_place.h"
#include "core/scenario/validation.h"

#include <fmt/format.h>

namespace sandtable::d20 {
namespace {

using Outcome = ImportedType::Outcome;

Settings typeOfDraft(MonsterDraft& draft)
{
    std::vector<std::string> lacking = draft.notModelled;
    for (std::string& name : lacking)
        std::ranges::replace(name, ';', ',');
    draft.type["notModelled"] = wholeLettersOf(fmt::format("{}", fmt::join(lacking, "; ")).substr(0, 4000));
    for (const auto& [key, note] : {std::pair<std::string, std::string>{"Challenge", draft.block.challenge},
                                    {"No bearing on a battle", fmt::format("{}", fmt::join(draft.noEffect, "; "))}})
        if (!note.empty())
            draft.type["notes"][key] = note;
    return RuleStore::typeFrom(draft.type);
}

// A monster may have the name of one of the party's types, which must not be lost to it.
void setHeroAside(const std::string& name, bool intoRulebook, MonsterImport& done)
{
    Encounter& encounter = done.encounter;
    const std::optional<Owner> type = findType(encounter, name);
    if (!type || (intoRulebook && !type->inRulebook) || resolve(encounter, UnitEntry{name, name, {}}).side != partySide)
        return;
    std::string aside = name + "-hero";
    for (int number = 2; findType(encounter, aside); ++number)
        aside = fmt::format("{}-hero-{}", name, number);
    entriesOf(encounter, Owner::ofType(aside, intoRulebook)).emplace(aside, settingsOf(encounter, *type));
    for (UnitEntry& unit : encounter.units)
        if (unit.type == name)
            unit.type = aside;
    done.warnings.push_back(warningAt({},
                                      fmt::format("a monster is called {}, so the party's type of that name is now {}",
                                                  inQuotes(name), inQuotes(aside))));
}

ImportedMonster addMonster(const StatBlock& block, RuleStore& rules, Encounter& encounter, bool intoRulebook)
{
    MonsterDraft draft(block, rules);
    fill(draft);
    ImportedMonster monster{block.index, Outcome::Added, draft.notModelled, draft.noEffect};
    for (const std::vector<Feature>* actions : {&block.actions, &block.legendaryActions})
        for (const Feature& action : *actions)
            monster.hasEveryAction = monster.hasEveryAction && !isAmong(draft.notModelled, action.name);

    if (const std::optional<std::string> standIn = findStandIn(encounter, block.index)) {
        if (*standIn != block.index && !findType(encounter, block.index))
            renameType(encounter, *standIn, block.index);
        encounter.unitTypes.erase(block.index);
    }
    const Owner home = Owner::ofType(block.index, intoRulebook);
    Settings type = typeOfDraft(draft);
    if (exists(encounter, home))
        monster.outcome = settingsOf(encounter, home) == type ? Outcome::Unchanged : Outcome::Changed;
    else if (entriesOf(encounter, home).size() >= limitOf(home))
        throw JsonPlace::Refusal(
            errorAt({}, fmt::format("there is no room for more unit types than the limit of {}", limitOf(home))));
    else if (!intoRulebook && findType(encounter, block.index))
        monster.outcome = Outcome::Changed;
    entriesOf(encounter, home).insert_or_assign(block.index, std::move(type));
    return monster;
}

// Their figures were those of the types that have been replaced.
void dropOutdatedKnownAttacks(MonsterImport& done, bool intoRulebook)
{
    const auto isReplaced = [&](const std::string& type) {
        return std::ranges::any_of(done.monsters, [&](const ImportedMonster& any) {
            return any.name == type && any.outcome == Outcome::Changed;
        });
    };
    std::vector<std::string> dropped;
    for (const Owner& owner : entriesIn(done.encounter, Catalog::KnownAttacks)) {
        const KnownAttackSpec known = resolveEntry(done.encounter, owner, knownAttackFields());
        if (owner.inRulebook == intoRulebook && (isReplaced(known.attacker) || isReplaced(known.target))) {
            entriesOf(done.encounter, owner).erase(owner.name);
            dropped.push_back(inQuotes(owner.name));
        }
    }
    if (!dropped.empty())
        done.warnings.push_back(warningAt(
            {}, "these known attacks were of types that have been replaced, and are dropped: " + listed(dropped)));
}

std::vector<std::string> namesWith(const MonsterImport& done, Outcome outcome)
{
    std::vector<std::string> names;
    for (const ImportedMonster& monster : done.monsters)
        if (monster.outcome == outcome)
            names.push_back(monster.name);
    return names;
}

} // namespace

bool hasD20Rules(const Encounter& encounter)
{
    const ExtraStats stats = extraStatsOf(encounter);
    const auto traits = collected(entriesIn(encounter, Catalog::Traits), &Owner::name);
    return std::ranges::all_of(
               std::array{"armourClass", "attackBonus", "advantages", "disadvantages", "dexterity", "reach", "saveDC"},
               [&](const char* stat) { return stats.contains(stat); })
        && std::ranges::all_of(abilityScores,
                               [&](const char* score) { return stats.contains(score + std::string("Save")); })
        && isAmong(traits, "melee") && isAmong(traits, "ranged");
}

Result<MonsterImport> importMonsters(std::span<const StatBlock> monsters, const Encounter& into, bool intoRulebook)
{
    if (!hasD20Rules(into))
        return failure("monsters need the stats and traits of the d20 rulebook, which these rules lack; import into a "
                       "copy of d20.json, or an encounter that uses one");
    MonsterImport done{into, {}, {}};
    RuleStore rules(done.encounter, intoRulebook);
    for (const StatBlock& block : monsters) {
        setHeroAside(block.index, intoRulebook, done);
        const Result<ImportedMonster> added =
            readingJson([&] { return addMonster(block, rules, done.encounter, intoRulebook); });
        if (!added)
            return tl::make_unexpected(errorAt("monster " + inQuotes(block.index), added.error().message));
        done.monsters.push_back(*added);
    }
    dropOutdatedKnownAttacks(done, intoRulebook);
    // A figure can be past what the rules allow, as 200d6 is.
    if (const Diagnostics faults = validateModel(done.encounter); !faults.empty())
        for (const Diagnostics before = validateModel(into); const Diagnostic& fault : faults)
            if (std::ranges::count(before, fault) == 0)
                return tl::make_unexpected(fault);
    return done;
}

std::string toText(const MonsterImport& done, const std::string& path)
{
    std::string text;
    for (const ImportedMonster& monster : done.monsters)
        if (!monster.notModelled.empty())
            text += fmt::format("  {}: {}\n", excerpt(monster.name),
                                fmt::join(collected(monster.notModelled, excerpt), "; "));
    const std::vector<std::string> replaced = namesWith(done, Outcome::Changed);
    return (text.empty() ? "" : "Not modelled, or only in part:\n") + text
        + (replaced.empty() ? "" : fmt::format("Replaced: {}\n", fmt::join(collected(replaced, excerpt), ", ")))
        + fmt::format("{}: {} added, {} changed, {} unchanged; {} with every action modelled\n", path,
                      counted(std::ssize(namesWith(done, Outcome::Added)), "unit type"), replaced.size(),
                      namesWith(done, Outcome::Unchanged).size(),
                      std::ranges::count_if(done.monsters, &ImportedMonster::hasEveryAction));
}

std::string toJson(const MonsterImport& done, const std::string& path)
{
    OutJson json{{"file", path},
                 {"columns", OutJson::array()},
                 {"added", namesWith(done, Outcome::Added)},
                 {"changed", namesWith(done, Outcome::Changed)},
                 {"unchanged", namesWith(done, Outcome::Unchanged)},
                 {"newStats", OutJson::array()},
                 {"warnings", OutJson::array()},
                 {"notModelled", OutJson::object()},
                 {"noEffect", OutJson::object()}};
    for (const Diagnostic& warning : done.warnings)
        json["warnings"].push_back({{"path", warning.path}, {"message", warning.message}});
    for (const ImportedMonster& monster : done.monsters)
        for (const auto& [key, names] :
             {std::pair{"notModelled", &monster.notModelled}, {"noEffect", &monster.noEffect}})
            if (!names->empty())
                json[key][monster.name] = *names;
    return dumped(json) + '\n';
}

} // namespace sandtable::d20
