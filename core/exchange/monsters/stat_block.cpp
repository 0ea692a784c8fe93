#include "core/exchange/monsters/stat_block.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/exchange/monsters/prose.h"
#include "core/files/text/json_place.h"
#include "core/files/text/text_encoding.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <set>

namespace sandtable::d20 {
namespace {

std::vector<JsonPlace> fewItemsOf(const JsonPlace& list)
{
    if (list.json().is_array() && list.json().size() > limits::parts)
        list.refuseValue(fmt::format("a list of up to {}", limits::parts));
    return list.items();
}

std::string nameIn(const JsonPlace& place)
{
    constexpr std::size_t longest = 100;
    const std::string name(trimmed(place.text()));
    if (name.empty() || name.size() > longest)
        place.refuseValue(fmt::format("a name of 1 to {} bytes", longest));
    return name;
}

void addRepeats(const JsonPlace& option, std::vector<Repeat>& routine)
{
    constexpr int mostRepeats = 12;
    if (option["items"].exists()) {
        for (const JsonPlace& item : fewItemsOf(option["items"]))
            addRepeats(item, routine);
        return;
    }
    const Json& count = option["count"].json();
    const std::int64_t times = count.is_string() ? wholeIn(count.get<std::string>()) : wholeOf(count).value_or(1);
    routine.push_back({option["action_name"].text(""),
                       static_cast<int>(std::clamp<std::int64_t>(times, 0, mostRepeats)),
                       option["type"].text("") == "melee"});
}

// Of a choice, the first.
std::string textOfDamage(const JsonPlace& entry)
{
    const std::vector<JsonPlace> options = fewItemsOf(entry["from"]["options"]);
    const JsonPlace& damage = options.empty() ? entry : options.front();
    const Json& written = damage["damage_dice"].json();
    std::string dice = written.is_number() ? dumped(written) : damage["damage_dice"].text("");
    std::erase(dice, ' ');
    std::string hurt = fmt::format("<{}> {} damage", dice, damage["damage_type"]["index"].text(""));
    const JsonPlace save = damage["dc"];
    for (const std::string_view score : abilityScores)
        if (score.substr(0, 3) == save["dc_type"]["index"].text(""))
            return fmt::format("the target must make a dc {} {} save, taking {} on a failed save{}",
                               save["dc_value"].whole(0, 99, 10), score, hurt,
                               save["success_type"].text("") == "half" ? ", or half as much damage on a success" : "");
    return hurt;
}

std::string textOfAttack(const JsonPlace& action)
{
    return fmt::format("melee weapon attack: {:+} to hit, reach 5 ft, one target. hit: {}.",
                       action["attack_bonus"].whole(-99, 99),
                       fmt::join(collected(fewItemsOf(action["damage"]), textOfDamage), ", and "));
}

// With a choice of several, each way is the same option that many times.
std::vector<std::vector<Repeat>> routinesAt(const JsonPlace& action)
{
    std::vector<Repeat> fixed;
    for (const JsonPlace& item : fewItemsOf(action["actions"]))
        addRepeats(item, fixed);
    std::vector<std::vector<Repeat>> routines;
    for (const JsonPlace& option : fewItemsOf(action["action_options"]["from"]["options"])) {
        routines.push_back(fixed);
        for (int left = action["action_options"]["choose"].whole(1, 12, 1); left > 0; --left)
            addRepeats(option, routines.back());
    }
    if (routines.empty() && !fixed.empty())
        routines.push_back(fixed);
    return routines;
}

Feature featureAt(const JsonPlace& place)
{
    Feature feature{nameIn(place["name"]), place["desc"].text("")};
    const bool isAttack =
        !place["dc"].exists() || feature.text.empty() || feature.text.find("to hit") != std::string::npos;
    if (isAttack && place["attack_bonus"].exists() && !fewItemsOf(place["damage"]).empty())
        feature.plainText = textOfAttack(place);
    if (feature.text.empty())
        feature.text = feature.plainText;
    const JsonPlace usage = place["usage"];
    const Prose name(feature.name);
    if (usage["min_value"].exists())
        feature.recharge = usage["min_value"].whole(1, 6);
    else if (usage.exists() && asciiLower(usage["type"].text("")) != "at will")
        feature.uses = usage["times"].whole(1, 1000, 1);
    else if (const std::optional<Groups> least = name.find(R"(\(recharge ([1-6]))"))
        feature.recharge = wholeIn((*least)[1]);
    else if (const std::optional<Groups> times = name.find(R"(\((?:([1-9])/day|recharges after))"))
        feature.uses = std::max(1, wholeIn((*times)[1]));
    feature.routines = routinesAt(place);
    return feature;
}

// The first that is listed, or a better one that comes of what it wears. One that needs a spell does not count.
int armourClassAt(const JsonPlace& place)
{
    if (!place.json().is_array() || place.json().empty())
        return place.whole(0, 99);
    const std::vector<JsonPlace> kinds = fewItemsOf(place);
    int best = kinds.front()["value"].whole(0, 99);
    for (const JsonPlace& kind : kinds)
        if (kind["type"].text("") == "armor")
            best = std::max(best, kind["value"].whole(0, 99));
    return best;
}

void readSaves(const JsonPlace& monster, StatBlock& block)
{
    const std::vector<JsonPlace> skills = fewItemsOf(monster["proficiencies"]);
    for (std::size_t place = 0; const std::string_view score : abilityScores) {
        const int modifier = monster[score].whole(0, 99, 10) / 2 - 5;
        int& save = block.saves[place++] = modifier;
        block.dexterity = score == "dexterity" ? modifier : block.dexterity;
        for (const JsonPlace& skill : skills)
            if (skill["proficiency"]["index"].text("") == fmt::format("saving-throw-{}", score.substr(0, 3)))
                save = skill["value"].whole(-99, 99);
    }
}

StatBlock blockAt(const JsonPlace& monster)
{
    if (!monster["index"].exists() && !monster["hit_points"].exists())
        monster.refuse("this is no d20 monster: it has no index and no hit_points");
    StatBlock block;
    block.index = nameIn(monster["index"]);
    block.name = monster["name"].exists() ? nameIn(monster["name"]) : block.index;
    block.size = asciiLower(monster["size"].text("medium"));
    block.kind = asciiLower(monster["type"].text(""));
    block.challenge = monster["challenge_rating"].json().is_number()
        ? fmt::format("{}", monster["challenge_rating"].number())
        : monster["challenge_rating"].text("");
    block.health = monster["hit_points"].whole(1, limits::points);
    block.armourClass = armourClassAt(monster["armor_class"]);
    for (const char* way : {"walk", "fly", "swim", "climb", "burrow"})
        if (const JsonPlace speed = monster["speed"][way]; speed.exists())
            block.speeds[way] = speed.json().is_number()
                ? speed.whole(0, 9999)
                : wholeIn(Prose(speed.text()).find(R"(\d+)").value_or(Groups(1)).front());
    readSaves(monster, block);
    const auto wordsIn = [](const JsonPlace& list) {
        return collected(fewItemsOf(list), [](const JsonPlace& item) {
            return asciiLower((item.json().is_object() ? item["index"] : item).text());
        });
    };
    for (const auto& [kind, key] : {std::pair{"resist", "damage_resistances"},
                                    {"immune", "damage_immunities"},
                                    {"vulnerable", "damage_vulnerabilities"}})
        block.defences[kind] = wordsIn(monster[key]);
    block.conditionImmunities = wordsIn(monster["condition_immunities"]);
    for (const auto& [list, key] : {std::pair{&block.traits, "special_abilities"},
                                    {&block.actions, "actions"},
                                    {&block.legendaryActions, "legendary_actions"},
                                    {&block.reactions, "reactions"},
                                    {&block.reactions, "bonus_actions"}})
        for (const JsonPlace& feature : fewItemsOf(monster[key]))
            list->push_back(featureAt(feature));
    return block;
}

} // namespace

bool looksLikeJson(const std::string& path, std::string_view bytes)
{
    if (asciiLower(path).ends_with(".json"))
        return true;
    // Whatever the encoding, and past any byte-order mark.
    std::string start;
    for (const char byte : bytes.substr(0, 1024))
        if (byte > ' ' && static_cast<unsigned char>(byte) < 0x7F)
            start += byte;
    return start.starts_with('{') || start.starts_with("[{") || start == "[]" || start.starts_with("//")
        || start.starts_with("/*");
}

Result<Bestiary> readBestiary(std::string_view bytes)
{
    if (bytes.size() > mostMonsterBytes)
        return tl::make_unexpected(tooLarge(mostMonsterBytes));
    return readingJson([&] {
        const DecodedText decoded = orRefusal(decodeText(bytes));
        const Json json = orRefusal(parseJson(decoded.text, limits::nesting));
        const JsonPlace root(json);
        if (json.is_array() && (json.empty() || json.size() > limits::unitTypes))
            root.refuse(fmt::format("found {} monsters; allowed: 1 to {}", json.size(), limits::unitTypes));
        Bestiary bestiary;
        if (decoded.doubt)
            bestiary.warnings.push_back(*decoded.doubt);
        std::set<std::string> indexes;
        for (const JsonPlace& monster : json.is_array() ? root.items() : std::vector{root})
            if (!indexes.insert(bestiary.monsters.emplace_back(blockAt(monster)).index).second)
                monster["index"].refuse(
                    fmt::format("an earlier monster is also {}", inQuotes(bestiary.monsters.back().index)));
        return bestiary;
    });
}

} // namespace sandtable::d20
