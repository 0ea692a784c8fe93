#include "core/exchange/monsters/monster_draft.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/grid/tile_map.h"

#include <fmt/format.h>

namespace sandtable::d20 {
namespace {

int firstDifficultyIn(const StatBlock& block)
{
    for (const std::vector<Feature>* features : {&block.actions, &block.traits})
        for (const Feature& feature : *features)
            if (const std::optional<Groups> save = Prose(feature.text).find("DC save"))
                return wholeIn((*save)[1]);
    return 10;
}

// Empty leaves it to the window, which goes by the name.
std::string spriteFor(const StatBlock& block)
{
    if (Prose(block.name)
            .find(
                R"(\b(bat|bandit|goblin|guard|knight|mage|ogre|orc|skeleton|spider|wolf|troll|priest|cultist|assassin)s?\b)"))
        return {};
    for (const auto& [kind, sprite] : {std::pair{"dragon", "dragon"},
                                       {"undead", "skeleton"},
                                       {"giant", "ogre"},
                                       {"construct", "guard"},
                                       {"fiend", "orc"},
                                       {"ooze", "slime"},
                                       {"elemental", "slime"},
                                       {"plant", "slime"},
                                       {"aberration", "spider"},
                                       {"fey", "shaman"},
                                       {"celestial", "healer"}})
        if (block.kind == kind)
            return sprite;
    if (block.kind == "humanoid")
        return {};
    return block.speeds.contains("fly") ? "bat" : "wolf";
}

// It goes at the best speed that any ground allows it.
void addSpeeds(MonsterDraft& draft)
{
    const auto speed = [&](const char* way) {
        return draft.block.speeds.contains(way) ? draft.block.speeds.at(way) : 0;
    };
    const bool flies = speed("fly") > 0 && speed("fly") >= speed("walk");
    const int feet = flies ? speed("fly") : (speed("walk") > 0 ? speed("walk") : speed("swim"));
    draft.type["stats"]["movement"] = std::clamp(feet / 5, 0, 1000);
    draft.type["flies"] = flies;
    if (speed("swim") > 0 && !flies && draft.rules.has(Catalog::Terrain, "water"))
        draft.type["movementType"] = "swimmer";
    if (speed("climb") > 0)
        draft.type["climb"] = draft.type["jump"] = highestLevel;
    if (speed("fly") > 0 && !flies)
        draft.leaveOut("Flying, which is slower than its walk");
    if (speed("burrow") > 0)
        draft.leaveOut("Burrowing");
    if (speed("walk") == 0 && !flies && speed("swim") > 0)
        draft.leaveOut("Keeping to water");
}

// "bludgeoning, piercing, and slashing from nonmagical weapons that aren't silvered".
bool addDefenceAgainstWeapons(MonsterDraft& draft, const std::string& kind, const std::string& written)
{
    const std::optional<Groups> found = Prose(written).find(
        R"(^((?:(?:bludgeoning|piercing|slashing)(?:, and |, | and )?)+)(?: damage)? from nonmagical (?:weapons|attacks)(?: (?:that aren't|not made with) (silvered|adamantine)(?: weapons)?)?(?: \(.*\))?$)");
    if (!found || kind == "vulnerable" || !draft.rules.has(Catalog::Traits, "magical"))
        return false;
    std::vector<std::string> kinds;
    for (const std::string damage : {"bludgeoning", "piercing", "slashing"})
        if ((*found)[1].find(damage) != std::string::npos)
            kinds.push_back(damage);
    const std::string& metal = (*found)[2];
    const std::string condition =
        fmt::format("byWeapon && !action.has.magical{} && (action.has.{})",
                    metal.empty() ? "" : " && !action.has." + metal, fmt::join(kinds, " || action.has."));
    const std::string name =
        fmt::format("{} nonmagical {} {}", kind, kinds.size() < 3 ? fmt::format("{}", fmt::join(kinds, " ")) : "",
                    metal.empty() ? "" : "unless " + metal);
    return draft.addTrait(draft.rules.provide(Catalog::Traits, camelCased(name),
                                              {{"modifiers",
                                                {{{"change", "damageTaken"},
                                                  {"how", "multiply"},
                                                  {"amount", kind == "immune" ? 0 : 0.5},
                                                  {"if", condition}}}}}));
}

void addDefences(MonsterDraft& draft)
{
    for (const auto& [kind, list] : draft.block.defences)
        for (const std::string& written : list)
            if (!draft.addTrait(camelCased(fmt::format("{} {}", kind, written)))
                && !addDefenceAgainstWeapons(draft, kind, written))
                draft.leaveOut(fmt::format(
                    "{} to {}", kind == "resist" ? "Resistance" : (kind == "immune" ? "Immunity" : "Vulnerability"),
                    excerpt(written)));
    // A condition that the rules lack cannot befall it anyway.
    for (const std::string& condition : draft.block.conditionImmunities)
        draft.addTrait(camelCased("immune " + conditionCalled(condition)));
}

} // namespace

MonsterDraft::MonsterDraft(const StatBlock& source, RuleStore& store)
    : block(source)
    , rules(store)
    , harm(store, firstDifficultyIn(source))
    , type{{"name", source.name},
           {"side", foesSide},
           {"ai", "tactician"},
           {"sprite", spriteFor(source)},
           {"size", widthOfSize(source.size)},
           {"stats",
            {{"health", source.health},
             {"armourClass", source.armourClass},
             {"dexterity", source.dexterity},
             {"saveDC", firstDifficultyIn(source)}}}}
{
    for (std::size_t place = 0; place < abilityScores.size(); ++place)
        type["stats"][abilityScores[place] + std::string("Save")] = source.saves[place];
}

void MonsterDraft::leaveOut(const std::string& name)
{
    if (!isAmong(notModelled, name))
        notModelled.push_back(name);
}

void MonsterDraft::finish(const Feature& feature, bool isWhole)
{
    if (harm.hasLacked() || !isWhole)
        leaveOut(feature.name);
}

bool MonsterDraft::addTrait(const std::string& name)
{
    if (!rules.has(Catalog::Traits, name))
        return false;
    if (std::ranges::count(type["traits"], Json(name)) == 0)
        type["traits"].push_back(name);
    return true;
}

const MonsterDraft::Move* MonsterDraft::moveCalled(std::string_view name) const
{
    const std::string wanted = asciiLower(trimmed(name));
    if (const auto exact = moves.find(wanted); exact != moves.end() || wanted.size() < 3)
        return exact != moves.end() ? &exact->second : nullptr;
    for (const auto& [known, move] : moves)
        if (known.starts_with(wanted) || wanted == known + 's')
            return &move;
    return nullptr;
}

Json& MonsterDraft::weaponOf(const Move& move)
{
    return *std::ranges::find(type["weapons"], Json(move.name), [](const Json& weapon) { return weapon.at("name"); });
}

void fill(MonsterDraft& draft)
{
    addSpeeds(draft);
    addDefences(draft);
    // Each kind may name those of the kinds before it.
    std::vector<const Feature*> left = collected(draft.block.actions, [](const Feature& action) { return &action; });
    const auto tryAll = [&](auto add) {
        std::erase_if(left, [&](const Feature* action) { return add(draft, *action); });
    };
    tryAll(addAttack);
    for (const Feature& trait : draft.block.traits)
        if (!addSpecialTrait(draft, trait))
            draft.leaveOut(trait.name);
    tryAll(addOtherAction);
    tryAll(addMultiattack);
    for (const Feature* action : left)
        draft.leaveOut(action->name);
    addLegendaryActions(draft);
    for (const Feature& reaction : draft.block.reactions)
        draft.leaveOut(reaction.name);
}

} // namespace sandtable::d20
