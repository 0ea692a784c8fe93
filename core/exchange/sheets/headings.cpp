#include "core/exchange/sheets/headings.h"

#include "core/base/spelling.h"
#include "core/base/strings.h"
#include "core/exchange/sheets/measures.h"
#include "core/exchange/sheets/records.h"
#include "core/formula/formula.h"
#include "core/model/formula_names.h"
#include "core/model/owner.h"

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

// Each list has a space on both sides of every word, as `comparable` spells it.
struct Aliases {
    std::string_view key;
    std::string_view sure;
    /// Words that other games use for other things.
    std::string_view loose = {};
};

constexpr std::array aliases{
    Aliases{"name", " displayname fullname "},
    Aliases{"side", " team ", " faction "},
    Aliases{"stats.health", " hp hitpoints hitpoint maxhp hpmax basehp maxhealth healthpoints maxhitpoints ",
            " life avghp averagehp hpavg "},
    Aliases{"stats.speed", " spd spe basespeed ", " agility agi "},
    Aliases{"stats.movement", " move mov mv moves moverange movementrange movepoints movementpoints "},
    Aliases{"stats.physicalPower", " patk physicalattack physatk physpower ",
            " attack atk att strength str attackpower baseattack "},
    Aliases{"stats.magicPower", " matk magicattack magicalpower spatk spattack specialattack spellpower ",
            " magic mag "},
    Aliases{"stats.physicalEvade", " evade evasion eva pev physicalevasion ", " avoid avo dodge "},
    Aliases{"stats.magicEvade", " mev meva magicevasion magicalevade "},
    Aliases{"stats.courage", " bravery ", " brave morale "},
    Aliases{"stats.attunement", "", " faith "},
    Aliases{"weapon.minRange", " rangemin minimumrange rngmin minrng "},
    Aliases{"weapon.maxRange", " rangemax maximumrange rngmax maxrng attackrange weaponrange ", " range rng "},
    Aliases{"weapon.power", " weapondamage ", " might mt "},
    Aliases{"weapon.multiplier", " mult damagemultiplier "},
    Aliases{"weapon.hits", " numberofattacks numattacks ", " attacks strikes "},
    // These are not built in, but are matched where the user has them.
    Aliases{"stats.armorClass", " ac "},
    Aliases{"stats.armor", "", " ac armorclass "},
    Aliases{"stats.defense", " def "},
    Aliases{"stats.resistance", " res "},
    Aliases{"stats.strength", " str "},
    Aliases{"stats.dexterity", " dex "},
    Aliases{"stats.luck", " lck "},
    Aliases{"stats.skill", " skl "},
};

constexpr std::array<std::string_view, 21> namingWords{
    "unittype",    "typeid",       "typename",      "id",        "key",        "name",    "unitname",
    "monstername", "creaturename", "charactername", "enemyname", "unit",       "monster", "creature",
    "character",   "enemy",        "npc",           "hero",      "identifier", "type",    "class"};

bool isListed(const std::string& word, std::string_view list)
{
    return !word.empty() && list.find(' ' + word + ' ') != std::string_view::npos;
}

bool isLetterOrDigit(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
}

std::string_view shortKeyOf(const FieldInfo& field)
{
    const bool isWellKnown = field.key.starts_with(statsPrefix) || field.key.starts_with("weapon.");
    return isWellKnown ? field.key.substr(field.key.find('.') + 1) : field.key;
}

const FieldInfo* fieldCalled(const std::string& word, std::span<const FieldInfo* const> fields)
{
    for (const FieldInfo* field : fields)
        if (word == comparable(field->key) || word == comparable(shortKeyOf(*field))
            || word == comparable(field->label))
            return field;
    return nullptr;
}

std::optional<FieldMatch> matchWord(const std::string& word, std::span<const FieldInfo* const> fields)
{
    if (const FieldInfo* field = word.empty() ? nullptr : fieldCalled(word, fields))
        return FieldMatch{field, Likeness::Name};
    for (const Likeness likeness : {Likeness::Alias, Likeness::LooseAlias})
        for (const Aliases& entry : aliases)
            if (isListed(word, likeness == Likeness::Alias ? entry.sure : entry.loose))
                if (const FieldInfo* field = fieldCalled(comparable(entry.key), fields))
                    return FieldMatch{field, likeness};
    return std::nullopt;
}

// `Range (min)` is the shortest range, and `Evade (magic)` magic evade.
std::optional<FieldMatch> matchWithRemark(std::string_view heading, std::span<const FieldInfo* const> fields)
{
    const std::string name = comparable(heading);
    const std::string remark = comparable(remarkOf(heading));
    if (remark.size() < 3)
        return std::nullopt;
    const std::optional<FieldMatch> match = matchWord(name + remark, fields);
    return match ? match : matchWord(remark + name, fields);
}

// The unit in `Cooldown in seconds` or `cooldown_s`; empty for none.
std::string_view timeUnitEnding(std::string_view heading)
{
    const std::size_t gap = heading.find_last_of(" _,/");
    const std::string_view word = gap != std::string_view::npos ? heading.substr(gap + 1) : std::string_view();
    return scaleTo({.unit = "ms"}, word) ? word : std::string_view();
}

bool saysNothingMore(const std::string& remark)
{
    return asciiLower(remark) == "base" || remark.starts_with("default ");
}

} // namespace

std::string_view withoutRemark(std::string_view text)
{
    const std::size_t open = text.find_first_of("([");
    const bool hasRemark = open != std::string_view::npos && open > 0 && (text.ends_with(')') || text.ends_with(']'));
    return hasRemark ? withoutSpaces(text.substr(0, open)) : text;
}

std::string comparable(std::string_view heading)
{
    constexpr std::size_t longest = 200;
    std::string word = asciiLower(withoutRemark(inPlainWidth(heading)).substr(0, longest));
    for (const auto& [from, to] :
         {std::pair<std::string_view, std::string_view>{"\u00A0", ""}, {"armour", "armor"}, {"defence", "defense"}})
        for (std::size_t at = word.find(from); at != std::string::npos; at = word.find(from, at))
            word.replace(at, from.size(), to);
    std::erase_if(word,
                  [](char letter) { return !isLetterOrDigit(letter) && static_cast<unsigned char>(letter) < 0x80; });
    return word;
}

std::string remarkOf(std::string_view heading)
{
    const std::string plain = inPlainWidth(heading);
    const std::string_view name = withoutRemark(plain);
    std::string remark;
    for (std::size_t at = 0; at < name.size(); ++at)
        if (std::string_view("%+*^~<>=$").find(name[at]) != std::string_view::npos
            || (name[at] == '-' && (at == 0 || at + 1 == name.size())))
            remark += name[at];
    if (name.size() == plain.size())
        return remark;
    const std::size_t open = plain.find_first_of("([");
    const std::string inside(withoutSpaces(plain.substr(open + 1, plain.size() - open - 2)));
    return remark + (remark.empty() || inside.empty() ? "" : " ") + inside;
}

bool isNumeric(const FieldInfo& field)
{
    return field.kind == FieldKind::Whole || field.kind == FieldKind::Number;
}

Remark remarkOn(const FieldInfo& field, std::string_view heading)
{
    using enum Remark::Kind;
    const std::string remark = remarkOf(heading);
    if (const std::optional<double> scale = scaleTo(field, remark.empty() ? timeUnitEnding(heading) : remark))
        return {Understood, scale};
    if (remark.empty() || matchWithRemark(heading, std::array{&field}))
        return {};
    // The user's own stats are in whatever unit they please.
    const bool isOwnStat = !extraStatNameIn(field.key).empty();
    if (saysNothingMore(remark) || (isOwnStat && isUnit(remark)))
        return {Understood};
    // A plain number, such as courage, may well be thought of as a percentage.
    const bool mayBePlain = field.unit.empty() && scaleTo({.unit = "%"}, remark);
    return {isNumeric(field) && isUnit(remark) && !mayBePlain ? OtherMeasure : NotUnderstood};
}

std::optional<FieldMatch> matchField(std::string_view heading, std::span<const FieldInfo* const> fields)
{
    std::optional<FieldMatch> match = matchWithRemark(heading, fields);
    if (const auto exact = std::ranges::find(fields, withoutRemark(heading), &FieldInfo::key);
        !match && exact != fields.end())
        match = FieldMatch{*exact, Likeness::Key};
    if (!match)
        match = matchWord(comparable(heading), fields);
    if (const std::string_view unit = timeUnitEnding(heading); !match && !unit.empty()) {
        std::string_view name = heading.substr(0, heading.size() - unit.size() - 1);
        name.remove_suffix(name.ends_with(" in") ? 3 : 0);
        match = matchWord(comparable(name), fields);
        if (match && !scaleTo(*match->field, unit))
            return std::nullopt;
    }
    if (match)
        match->remark = remarkOn(*match->field, heading).kind;
    return match;
}

bool isMobilityField(const FieldInfo* field)
{
    return field->group == findField(unitFields(), "size")->group;
}

std::optional<std::size_t> namingRank(std::string_view heading)
{
    const auto found = std::ranges::find(namingWords, comparable(heading));
    return found != namingWords.end() ? std::optional(static_cast<std::size_t>(found - namingWords.begin()))
                                      : std::nullopt;
}

bool isDamageHeading(std::string_view heading)
{
    return isListed(comparable(heading),
                    " damage dmg dam dice damagedice damageroll attackdamage attack1damage basedamage meleedamage ");
}

bool isKnownHeading(std::string_view heading)
{
    static const std::vector<const FieldInfo*> fields = [] {
        std::vector<const FieldInfo*> all = fixedFieldsOf(Owner::ofType({}));
        std::erase_if(all, isMobilityField);
        return all;
    }();
    return namingRank(heading) || isDamageHeading(heading) || matchField(heading, fields);
}

std::string statNameFor(std::string_view heading)
{
    for (const std::string_view prefix : {statsPrefix, notesPrefix})
        if (heading.starts_with(prefix))
            heading.remove_prefix(prefix.size());
    if (const std::string remark = remarkOf(heading); isUnit(remark) || saysNothingMore(remark))
        heading = withoutRemark(heading);
    constexpr std::size_t longest = 32;
    std::string name;
    bool beginsWord = false;
    for (const char letter : asciiLower(heading)) {
        const bool isCapital = beginsWord && !name.empty() && letter >= 'a' && letter <= 'z';
        if (isLetterOrDigit(letter) && name.size() < longest)
            name += isCapital ? static_cast<char>(letter - 'a' + 'A') : letter;
        beginsWord = !isLetterOrDigit(letter) && static_cast<unsigned char>(letter) < 0x80;
    }
    if (name.empty())
        return name;
    if (!isPlainName(name))
        return "stat" + name;
    return isBuiltInStat(name) ? name + "Stat" : name;
}

} // namespace sandtable
