#include "core/base/strings.h"
#include "core/exchange/monsters/monster_draft.h"
#include "core/model/limits.h"

#include <fmt/format.h>

namespace sandtable::d20 {
namespace {

constexpr auto attackHead =
    R"((?:melee or ranged|melee|ranged) (?:weapon |spell )?attack(?: roll)?: ([+-]?\d+)(?: to hit)?(?: \([^)]*\))?,? )"
    R"((?:reach (\d+) ft)?(?:,? (?:or|and) )?(?:ranged? (\d+)(?: ft)?(?:/(\d+))? ft)?[,.]? ?(.*?)\.? hit:)";

Json traitWith(const Json& modifier)
{
    return {{"modifiers", {modifier}}};
}

void addRangeTraits(MonsterDraft& draft, const MonsterDraft::Move& move, int usualRange, Json& traits)
{
    const auto add = [&](const std::string& name, const std::string& condition) {
        traits.push_back(draft.rules.provide(
            Catalog::Traits, name, traitWith({{"change", "disadvantages"}, {"amount", 1}, {"if", condition}})));
    };
    traits.push_back(move.reach > 0 ? "melee" : "ranged");
    if (move.reach > 0 && move.range > move.reach)
        add(fmt::format("thrownPast{}", move.reach),
            fmt::format("distance > {} && self.opponentsBeside > 0", move.reach));
    if (move.range > usualRange && usualRange > 0)
        add(fmt::format("longRangePast{}", usualRange), fmt::format("distance > {}", usualRange));
}

// A weapon cannot refuse a target, so it has no chance against one that it could not be used on.
bool addTargetTrait(MonsterDraft& draft, const std::string& written, Json& traits)
{
    Prose target(written);
    const auto add = [&](const std::string& name, const std::string& allowed) {
        traits.push_back(draft.rules.share(
            Catalog::Traits, name,
            traitWith({{"change", "hitChance"}, {"how", "multiply"}, {"amount", 0}, {"if", '!' + allowed}})));
    };
    if (const std::optional<Groups> size = target.take(R"(one SIZE or smaller (?:creature|target)$)"))
        add(fmt::format("upToSize{}", widthOfSize((*size)[1])),
            fmt::format("(other.size <= {})", widthOfSize((*size)[1])));
    else
        return target.take(R"(one (?:target|creature)(?: in the swarm's space)?$)").has_value();
    return true;
}

// The first damage that needs no save is the weapon's own.
void takeOwnDamage(MonsterDraft& draft, Clause& first, Json& weapon)
{
    if (first.save || first.follows.hurts.empty())
        return;
    const Hurt hurt = first.follows.hurts.front();
    first.follows.hurts.erase(first.follows.hurts.begin());
    const bool rolls = hurt.amount.find('d') != std::string::npos;
    const std::size_t bonus = rolls ? std::min(hurt.amount.find_first_of("+-"), hurt.amount.size()) : 0;
    weapon["dice"] = hurt.amount.substr(0, bonus);
    weapon["power"] = wholeIn(hurt.amount.substr(bonus));
    if (draft.rules.has(Catalog::Traits, hurt.kind))
        weapon["deals"] = hurt.kind;
}

void addBonus(MonsterDraft& draft, int bonus, Json& traits)
{
    Json& stats = draft.type["stats"];
    stats.emplace("attackBonus", bonus);
    if (const int more = bonus - stats["attackBonus"].get<int>(); more != 0)
        traits.push_back(draft.rules.provide(Catalog::Traits,
                                             fmt::format("toHit{}{}", more > 0 ? "Plus" : "Minus", std::abs(more)),
                                             traitWith({{"change", "attackBonus"}, {"amount", more}})));
}

// One that was meant for a fallen target goes to the nearest other.
void addUse(const MonsterDraft::Move& move, int range, bool isFirst, Json& effects)
{
    Json use{{"do", "use"}, {"action", move.name}};
    if (move.range == 0)
        use["to"] = "self";
    if (!isFirst && move.isWeapon) {
        Json other = use;
        other.update({{"to", "opponents"}, {"within", range}, {"nearest", 1}});
        effects.push_back({{"do", "roll"}, {"chance", 100}, {"if", "other.healthLeft == 0"}, {"then", {other}}});
    }
    effects.push_back(use);
}

// False if it has a part that is not known, or no fixed number of them.
bool addRoutine(MonsterDraft& draft, const Feature& action, std::vector<Repeat> routine)
{
    bool isWhole =
        std::erase_if(routine, [&](const Repeat& part) { return draft.moveCalled(part.action) == nullptr; }) == 0;
    int range = 0;
    for (const Repeat& part : routine)
        if (const MonsterDraft::Move& move = *draft.moveCalled(part.action); move.range > 0)
            range = std::min(range > 0 ? range : move.range, part.isMelee && move.reach > 0 ? move.reach : move.range);
    Json effects = Json::array();
    std::vector<std::string> words;
    bool hasStruck = false;
    for (const Repeat& part : routine) {
        constexpr int whereRolled = 2;
        const MonsterDraft::Move& move = *draft.moveCalled(part.action);
        const int count = part.count > 0 ? part.count : whereRolled;
        isWhole = isWhole && part.count > 0;
        for (int made = 0; made < count; ++made)
            addUse(move, range, !std::exchange(hasStruck, hasStruck || move.isWeapon), effects);
        const std::string_view name = trimmed(std::string_view(move.name).substr(0, move.name.find('(')));
        words.push_back(count > 1 ? fmt::format("{} {}", count, name) : std::string(name));
    }
    if (effects.size() < 2 || effects.size() > limits::parts || range == 0)
        return isWhole && effects.size() == 1;
    std::string name = fmt::format("{} ({})", trimmed(action.name.substr(0, action.name.find('('))),
                                   wholeLettersOf(fmt::format("{}", fmt::join(words, " + ")).substr(0, 80)));
    std::ranges::replace(name, ',', ' ');
    name = draft.rules.share(Catalog::Abilities, name,
                             {{"effects", effects}, {"affects", "opponents"}, {"minRange", 1}, {"maxRange", range}});
    if (std::ranges::count(draft.type["abilities"], Json(name)) == 0)
        draft.type["abilities"].push_back(name);
    return isWhole;
}

} // namespace

bool addAttack(MonsterDraft& draft, const Feature& action)
{
    Prose prose(action.text);
    Prose plain(action.plainText);
    std::optional<Groups> head = prose.take(attackHead);
    const std::optional<Groups> plainHead = plain.take(attackHead);
    // Where the prose yields no damage, the block's figures are better than a harmless monster.
    const Harm written = head ? harmIn(prose) : Harm{std::vector<Clause>(1), false, false};
    const bool goesByFigures = plainHead && !written.isWhole
        && std::ranges::all_of(written.clauses, [](const Clause& any) { return any.follows.hurts.empty(); });
    head = head ? head : plainHead;
    if (!head || draft.moves.contains(asciiLower(action.name)) || !draft.rules.has(Catalog::Traits, "melee")
        || !draft.rules.has(Catalog::Traits, "ranged"))
        return false;
    const Groups& part = *head;
    const int usualRange = part[3].empty() ? 0 : tilesOf(part[3]);
    MonsterDraft::Move move{action.name, true, part[2].empty() && usualRange > 0 ? 0 : tilesOf(part[2])};
    move.range = std::max({move.reach, usualRange, part[4].empty() ? 0 : tilesOf(part[4])});

    Harm harm = goesByFigures ? harmIn(plain) : written;
    Json weapon{
        {"name", action.name}, {"maxRange", move.range}, {"effects", Json::array()}, {"costs", costsOf(draft, action)}};
    takeOwnDamage(draft, harm.clauses.front(), weapon);
    for (const Clause& clause : harm.clauses)
        for (const Json& effect : draft.harm.effectsOf(clause, true))
            weapon["effects"].push_back(effect);
    Json& traits = weapon["traits"];
    addRangeTraits(draft, move, usualRange, traits);
    addBonus(draft, wholeIn(part[1]), traits);
    const bool canThin = harm.thins && draft.rules.has(Catalog::Traits, "thinned");
    if (canThin)
        traits.push_back("thinned");
    const bool knowsTarget = part[5].empty() || addTargetTrait(draft, part[5], traits);
    draft.finish(action, written.isWhole && knowsTarget && action.uses == 0 && canThin == harm.thins);

    draft.type["stats"]["reach"] = std::max({1, move.reach, draft.type["stats"].value("reach", 1)});
    draft.type["weapons"].push_back(std::move(weapon));
    draft.moves.emplace(asciiLower(action.name), move);
    return true;
}

bool addMultiattack(MonsterDraft& draft, const Feature& action)
{
    if (action.routines.empty())
        return false;
    bool isWhole = !Prose(action.text).find(R"(if (?:that|the|both) attacks? hits?)");
    for (const std::vector<Repeat>& routine : action.routines)
        isWhole = addRoutine(draft, action, routine) && isWhole;
    draft.finish(action, isWhole);
    return true;
}

} // namespace sandtable::d20
