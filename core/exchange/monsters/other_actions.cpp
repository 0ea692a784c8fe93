#include "core/base/strings.h"
#include "core/exchange/monsters/monster_draft.h"

#include <fmt/format.h>

namespace sandtable::d20 {
namespace {

constexpr int widestArea = 20;

// Takes all that comes before the save.
std::optional<Json> takeAim(MonsterDraft& draft, Prose& prose)
{
    constexpr auto within = R"((?:\w+ |'s )*?(?=must ))";
    const auto aim = [](const char* affects, int least, int most) {
        return Json{{"affects", affects}, {"minRange", least}, {"maxRange", most}};
    };
    const auto fanned = [&](const std::string& shape, const std::string& feet) {
        Json json = aim("everyone", 1, tilesOf(feet));
        json["shape"] = shape;
        return json;
    };
    const auto round = [&](Json json, const std::string& feet) {
        json["area"] = std::min(widestArea, tilesOf(feet));
        return json;
    };
    if (const auto found = prose.take(fmt::format(R"([^.]*? (\d+) ft (cone|line)\b[^.]*\.? each creature {})", within)))
        return fanned((*found)[2], (*found)[1]);
    if (const auto found =
            prose.take(fmt::format(R"([^.]*? line [^.]*?(\d+) ft long[^.]*\.? each creature {})", within)))
        return fanned("line", (*found)[1]);
    if (const auto found = prose.take(
            R"([^.]* at a point [^.]*within (\d+) ft[^.]*\. each creature within (\d+) ft of that point (?=must ))"))
        return round(aim("everyone", 0, tilesOf((*found)[1])), (*found)[2]);
    if (const auto found =
            prose.take(R"((?:[^.\d]*\. )?each (?:[\w'-]+ )*?creature [^.]*?(?:within|in an?) (\d+) ft[^.]*?(?=must ))"))
        return round(aim("opponents", 0, 0), (*found)[1]);
    if (const auto found = prose.take(fmt::format(
            R"(an? (\d+) ft[ -]radius cloud [^.]* from THE\. (?:[^.]* spreads around corners\. )?each creature {})",
            within)))
        return round(aim("opponents", 0, 0), (*found)[1]);
    const auto one = prose.take(
        R"((?:THE targets )?one (frightened )?(?:creature|humanoid) (?:(grappled) by THE |[^.]*?within (\d+) ft[^.]*?(?:\. )?)(?=must |the target must|if the target can see))");
    if (!one)
        return std::nullopt;
    Json json = aim("opponents", 1, (*one)[3].empty() ? draft.type["stats"].value("reach", 1) : tilesOf((*one)[3]));
    if (const std::string condition(trimmed((*one)[1] + (*one)[2])); !condition.empty())
        json["if"] = draft.harm.bears(condition);
    return json;
}

std::optional<Json> abilityWithNoSave(const MonsterDraft& draft, Prose prose)
{
    if (const auto heal =
            prose.take(R"(THE touches another creature[^.]*\. the target magically regains AMOUNT hit points)"))
        return Json{
            {"effect", "heal"}, {"amount", (*heal)[1]}, {"affects", "allies"}, {"minRange", 1}, {"maxRange", 1}};
    if (const auto far =
            prose.take(R"(THE magically teleports, [^.]* up to (\d+) ft to an unoccupied space it can see\.?$)"))
        return Json{{"effects", {{{"do", "teleport"}}}}, {"minRange", 1}, {"maxRange", tilesOf((*far)[1])}};
    if (prose.take(R"([^.]* magically (?:turns?|becomes?) invisible until (?:it|she|he) attacks)")
        && !draft.rules.status("invisible").is_null())
        return Json{{"effect", "status"}, {"status", "invisible"}, {"affects", "allies"}, {"maxRange", 0}};
    return std::nullopt;
}

// "Fire Breath (7d6 DC 15)", so that monsters whose ability is the same share it.
std::string nameOfAbility(const std::string& written, const std::string& text, const Json& ability)
{
    std::vector<std::string> figures;
    for (const char* key : {"sharedRoll", "amount"})
        if (ability.contains(key))
            figures.push_back(ability[key].get<std::string>());
    if (const std::optional<Groups> save = Prose(text).find("DC save"))
        figures.push_back("DC " + (*save)[1]);
    std::string name(trimmed(written.substr(0, written.find('('))));
    std::ranges::replace(name, ',', ' ');
    name = trimmed(name).empty() ? "Ability" : std::string(trimmed(name));
    return figures.empty() ? name : fmt::format("{} ({})", name, fmt::join(figures, " "));
}

// `usage` says how often.
bool addAbility(MonsterDraft& draft, const Feature& part, const Feature& usage, bool& isWhole)
{
    std::optional<Json> ability = abilityWithNoSave(draft, Prose(part.text));
    if (!ability)
        ability = abilityWithSave(draft, Prose(part.text), isWhole);
    if (!ability)
        return false;
    ability->update({{"costs", costsOf(draft, usage)}, {"uses", usage.uses}});
    const std::string name =
        draft.rules.share(Catalog::Abilities, nameOfAbility(part.name, part.text, *ability), *ability);
    if (std::ranges::count(draft.type["abilities"], Json(name)) == 0)
        draft.type["abilities"].push_back(name);
    draft.moves.emplace(asciiLower(part.name), MonsterDraft::Move{name, false, 0, ability->at("maxRange").get<int>()});
    return true;
}

// "The dragon uses one of these", and then a line for each, which begins with its name.
std::vector<Feature> choicesIn(const Feature& action)
{
    std::vector<Feature> choices;
    const std::vector<std::string> lines = splitAt(action.text, '\n');
    if (lines.size() < 2 || !Prose(lines.front()).find("one of the following"))
        return {action};
    for (const std::string& line : std::span(lines).subspan(1, std::min<std::size_t>(lines.size() - 1, 8))) {
        const std::size_t stop = std::min({line.find(". "), line.size(), std::size_t{60}});
        choices.push_back(
            {std::string(wholeLettersOf(line.substr(0, stop))), line.substr(std::min(line.size(), stop + 1))});
    }
    return choices;
}

struct LegendaryMove {
    MonsterDraft::Move move;
    int cost = 1;
};

std::optional<MonsterDraft::Move> legendaryMove(MonsterDraft& draft, const Feature& action)
{
    const Prose prose(action.text);
    if (const auto attack =
            prose.find(R"(^THE makes (?:a|one) (?:attack with its ([\w ]+?)|([\w ]+?) attack|(unarmed strike))\.?$)"))
        if (const MonsterDraft::Move* move = draft.moveCalled((*attack)[1] + (*attack)[2] + (*attack)[3]))
            return *move;
    bool isWhole = true;
    const std::optional<Json> ability = abilityWithSave(draft, prose, isWhole);
    if (!ability || ability->at("maxRange") != 0)
        return std::nullopt;
    draft.finish(action, isWhole);
    return MonsterDraft::Move{
        draft.rules.share(Catalog::Abilities, nameOfAbility(action.name, action.text, *ability), *ability), false,
        ability->at("area").get<int>()};
}

Json triggerOf(const LegendaryMove& legend, const std::string& condition)
{
    Json use{{"do", "use"}, {"action", legend.move.name}, {"to", "self"}};
    if (legend.move.range > 0)
        use.update({{"to", "opponents"}, {"within", legend.move.range}, {"nearest", 1}});
    return {{"when", "turnEnd"},
            {"of", "opponent"},
            {"if", condition},
            {"costs", {{"legendary", legend.cost}}},
            {"effects", {use}}};
}

} // namespace

Json costsOf(MonsterDraft& draft, const Feature& action)
{
    if (action.recharge == 0)
        return Json::object();
    const auto earlier =
        std::count_if(draft.block.actions.data(), &action, [](const Feature& any) { return any.recharge > 0; });
    const std::string number = earlier > 0 ? std::to_string(earlier + 1) : "";
    const std::string stock =
        draft.rules.provide(Catalog::Resources, "breath" + number, {{"max", 0}, {"per", "battle"}});
    const Json roll{{"do", "roll"},
                    {"chance", fmt::format("100 * {} / 6", 7 - action.recharge)},
                    {"then", {{{"do", "resource"}, {"resource", stock}}}}};
    if (earlier > 0 || action.recharge != 5 || !draft.addTrait("recharge"))
        draft.addTrait(draft.rules.provide(
            Catalog::Traits, fmt::format("recharge{}On{}", number, action.recharge),
            {{"triggers",
              {{{"when", "turnStart"}, {"if", fmt::format("self.{} == 0", stock)}, {"effects", {roll}}}}}}));
    draft.type["resources"][stock] = 1;
    return {{stock, 1}};
}

std::optional<Json> abilityWithSave(MonsterDraft& draft, Prose prose, bool& isWhole)
{
    std::optional<Json> ability = takeAim(draft, prose);
    const Harm harm = ability ? harmIn(prose) : Harm();
    const auto clause = std::ranges::find_if(harm.clauses, [](const Clause& any) { return any.save.has_value(); });
    if (!ability || clause == harm.clauses.end())
        return std::nullopt;
    const bool sharesRoll = !clause->follows.hurts.empty();
    const Json effects = draft.harm.onFailure(*clause, sharesRoll);
    if (effects.empty())
        return std::nullopt;
    ability->update({{"hitChance", chanceToFail(clause->save.value())},
                     {"effects", effects},
                     {"onMiss", draft.harm.onSuccess(*clause, sharesRoll)},
                     {"if", bothOf(ability->value("if", ""), bothOf(clause->onlyIf, draft.harm.guardOf(*clause)))}});
    if (sharesRoll)
        (*ability)["sharedRoll"] = clause->follows.hurts.front().amount;
    isWhole = isWhole && harm.isWhole && std::next(clause) == harm.clauses.end();
    return ability;
}

bool addOtherAction(MonsterDraft& draft, const Feature& action)
{
    if (!action.routines.empty())
        return false;
    bool isWhole = true;
    bool hasAny = false;
    for (const Feature& choice : choicesIn(action)) {
        const bool isAdded = addAbility(draft, choice, action, isWhole);
        hasAny = hasAny || isAdded;
        isWhole = isWhole && isAdded;
    }
    if (hasAny)
        draft.finish(action, isWhole);
    return hasAny;
}

// After each opponent's turn it makes its first attack or, with several beside it, uses its first area.
void addLegendaryActions(MonsterDraft& draft)
{
    std::optional<LegendaryMove> attack;
    std::optional<LegendaryMove> area;
    for (const Feature& action : draft.block.legendaryActions) {
        if (Prose(action.text).find(R"(^THE makes a wisdom \(perception\) check\.?$)")) {
            draft.noEffect.push_back(action.name);
            continue;
        }
        const std::optional<MonsterDraft::Move> move = legendaryMove(draft, action);
        std::optional<LegendaryMove>& slot = move && move->range == 0 ? area : attack;
        if (move && !slot)
            slot = {*move, std::max(1, wholeIn(Prose(action.name).find(R"(costs ([123]))").value_or(Groups(2))[1]))};
        else
            draft.leaveOut(action.name);
    }
    if (!attack && !area)
        return;
    const std::string stock = draft.rules.provide(Catalog::Resources, "legendary", {{"max", 0}});
    const std::string isCrowded =
        area ? fmt::format("self.opponentsBeside > 1 && self.{} >= {}", stock, area->cost) : "";
    Json triggers = Json::array();
    if (attack)
        triggers.push_back(triggerOf(*attack, area ? "!(" + isCrowded + ')' : ""));
    if (area)
        triggers.push_back(triggerOf(*area, attack ? isCrowded : ""));
    draft.addTrait(draft.rules.share(Catalog::Traits, "legendaryActions", {{"triggers", triggers}}));
    draft.type["resources"][stock] = 3;
}

} // namespace sandtable::d20
