#include "core/wording/field_words.h"

#include "core/base/lists.h"
#include "core/model/field_path.h"
#include "core/wording/capitals.h"
#include "core/wording/part_outline.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct ChoiceWords {
    std::string_view key;
    std::string_view choice;
    std::string_view words;
};

constexpr auto knownChoiceWords = std::to_array<ChoiceWords>({
    {"map.grid", "square", "squares"},
    {"map.grid", "hexOddColumns", "hexes, odd columns down"},
    {"map.grid", "hexEvenColumns", "hexes, even columns down"},
    {"map.grid", "hexOddRows", "hexes, odd rows right"},
    {"map.grid", "hexEvenRows", "hexes, even rows right"},
    {"rules.objective", "defeatAll", "defeating every foe"},
    {"rules.objective", "reachExit", "reaching an exit"},
    {"rules.objectivesNeeded", "all", "all of them"},
    {"rules.objectivesNeeded", "any", "any one"},
    {"rules.turnOrder", "timer", "by action timers"},
    {"rules.turnOrder", "sides", "a side at a time"},
    {"rules.turnOrder", "initiative", "by initiative"},
    {"rules.distance", "manhattan", "across plus down"},
    {"rules.distance", "chebyshev", "the greater of the two"},
    {"rules.distance", "euclidean", "a straight line"},
    {"rules.readyTies", "name", "by name"},
    {"rules.hitRoll", "single", "one roll"},
    {"rules.hitRoll", "always", "always hits"},
    {"rules.hitRoll", "averageOfTwo", "average of two rolls"},
    {"rules.bodies", "passable", "can be passed"},
    {"rules.bodies", "solid", "block the way"},
    {"rules.bodies", "ignored", "can be stood on"},
    {"rules.facing", "byStep", "follows steps"},
    {"rules.facing", "byAction", "follows steps and actions"},
    {"rules.facing", "chosen", "chosen as a turn ends"},
    {"rules.sightBlockers", "opponents", "only opponents"},
    {"kind", "defeatAll", "defeat every foe"},
    {"kind", "defeat", "defeat a unit"},
    {"kind", "protect", "protect a unit"},
    {"kind", "reach", "reach a zone"},
    {"kind", "hold", "hold a zone"},
    {"kind", "all", "all of its parts"},
    {"kind", "any", "any of its parts"},
    {"after", "start", "the start"},
    {"after", "knockedOut", "a unit is knocked out"},
    {"after", "zoneEntered", "the party enters a zone"},
    {"after", "sideDown", "its side has nobody left"},
    {"endsAt", "turnEnd", "the end of a turn"},
    {"endsAt", "turnStart", "the start of a turn"},
    {"awareness", "sight", "what it sees"},
    {"awareness", "all", "everything"},
    {"shields", "none", "no"},
    {"shields", "half", "as half cover"},
    {"shields", "full", "as full cover"},
    {"shield", "half", "half cover"},
    {"shield", "full", "full cover"},
    {"from", "front", "the front"},
    {"from", "side", "the side"},
    {"from", "back", "behind"},
});

bool isCapitalLetter(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

bool isSmallLetter(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

std::vector<std::string> humpsOf(std::string_view name)
{
    std::vector<std::string> humps;
    char last = '_';
    for (const char letter : name) {
        const bool endsHump = isSmallLetter(last) || (last >= '0' && last <= '9');
        if (letter != '_' && (last == '_' || (endsHump && isCapitalLetter(letter))))
            humps.emplace_back();
        if (letter != '_')
            humps.back() += letter;
        last = letter;
    }
    return humps;
}

std::string nameOrIdOfUnit(const Encounter& encounter, std::size_t index)
{
    const auto shownName = [&](const UnitEntry& unit) {
        const Value* name = writtenValue(encounter, unit, "name");
        return name == nullptr || toText(*name).empty() ? unit.id : toText(*name);
    };
    const std::string name = shownName(encounter.units[index]);
    return std::ranges::count(encounter.units, name, shownName) > 1
        ? fmt::format("{} ({})", name, encounter.units[index].id)
        : name;
}

// Says what a number within a table or a part is; empty for any other path.
std::string innerValueWords(const Encounter& encounter, const FieldPath& place)
{
    Value whole;
    const Result<InnerValue> inner = findValue(encounter, place, whole);
    if (!inner)
        return {};
    const std::string label(inner->field->label);
    const std::string what = inner->entry.empty() ? label : fmt::format("{}: {}", label, inner->entry);
    const std::size_t bracket = place.key.find('[');
    const FieldInfo* outer = fieldOf(encounter, place.owner, place.key.substr(0, bracket));
    if (outer == nullptr || !holdsParts(*outer) || bracket == std::string::npos)
        return inner->entry.empty() ? std::string() : what;
    const std::vector<PartLine> lines = outlineOf(*outer, whole, numbersOf(encounter, place.owner));
    const PartLine* line = lineHolding(lines, place.key.substr(bracket));
    return line != nullptr ? fmt::format("{}, in “{}”", what, line->sentence) : what;
}

} // namespace

std::string humpsAsSpaces(std::string_view name)
{
    std::vector<std::string> words = humpsOf(name);
    for (std::string& word : words)
        if (word.size() > 1 && isCapitalLetter(word[0]) && isSmallLetter(word[1]))
            word[0] = static_cast<char>(word[0] - 'A' + 'a');
    return words.empty() ? std::string(name) : fmt::format("{}", fmt::join(words, " "));
}

std::string fieldWords(const FieldInfo& field)
{
    if (field.key == "rules.objective")
        return "Always wins by";
    if (field.key == "rules.objectivesNeeded")
        return "Objectives needed";
    return extraStatNameIn(field.key).empty() ? std::string(field.label) : capitalised(humpsAsSpaces(field.label));
}

std::string choiceWords(std::string_view key, const std::string& choice)
{
    for (const ChoiceWords& known : knownChoiceWords)
        if (known.key == key && known.choice == choice)
            return std::string(known.words);
    return humpsAsSpaces(choice);
}

std::string valueWords(const FieldInfo& field, const Value& value)
{
    if (const bool* isSet = std::get_if<bool>(&value))
        return *isSet ? "yes" : "no";
    return field.kind == FieldKind::Choice ? choiceWords(field.key, toText(value)) : toText(value);
}

std::string ownerWords(const Encounter& encounter, const Owner& owner)
{
    switch (owner.kind) {
    case Owner::Kind::Unit:
        return nameOrIdOfUnit(encounter, owner.unitIndex);
    case Owner::Kind::UnitType:
        return owner.name + " (type)";
    case Owner::Kind::Entry:
        return fmt::format("{} ({})", owner.name, infoOf(owner.catalog).noun);
    case Owner::Kind::Encounter:
        break;
    }
    return owner.inRulebook ? "Rulebook" : "";
}

std::string keyWords(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    if (const FieldInfo* field = fieldOf(encounter, owner, key))
        return field->key == "weapon.power" ? "Weapon power" : fieldWords(*field);
    if (key.starts_with("map.rows") || key.starts_with("map.edges") || key.starts_with("map.heights"))
        return "The map";
    if (key == "units" || key == "type" || key == "id")
        return capitalised(std::string(key));
    return {};
}

std::string pathWords(const Encounter& encounter, std::string_view path)
{
    const Result<FieldPath> place = parsePath(encounter, path);
    if (!place)
        return std::string(path);
    std::string what = innerValueWords(encounter, *place);
    // The longest beginning that is a field: a key may lead on into a list.
    for (std::string_view key = place->key; what.empty() && !key.empty();) {
        what = keyWords(encounter, place->owner, key);
        const std::size_t lastStep = key.find_last_of(".[");
        key = key.substr(0, lastStep == std::string_view::npos ? 0 : lastStep);
    }
    std::vector<std::string> parts{ownerWords(encounter, place->owner), what.empty() ? place->key : what};
    std::erase(parts, "");
    return fmt::format("{}", fmt::join(parts, ": "));
}

std::string pathText(const Encounter& encounter, std::string_view path, FieldNames names)
{
    return names == FieldNames::Words ? pathWords(encounter, path) : std::string(path);
}

std::string assignmentsText(const Encounter& encounter, std::span<const std::string> assignments, FieldNames names)
{
    const auto textOf = [&](const std::string& assignment) {
        const std::size_t sign = assignment.find('=');
        if (names == FieldNames::Paths || sign == std::string::npos)
            return assignment;
        return fmt::format("{} = {}", pathWords(encounter, assignment.substr(0, sign)), assignment.substr(sign + 1));
    };
    return fmt::format("{}", fmt::join(collected(assignments, textOf), ", "));
}

} // namespace sandtable
