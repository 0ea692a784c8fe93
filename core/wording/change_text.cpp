#include "core/wording/change_text.h"

#include "core/base/strings.h"
#include "core/editing/changes.h"
#include "core/editing/field_edits.h"
#include "core/editing/unit_edits.h"
#include "core/wording/field_words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string additionInWords(const Encounter& encounter, const Owner& owner)
{
    std::string words = "Add " + ownerWords(encounter, owner);
    if (owner.kind != Owner::Kind::Unit)
        return words;
    const UnitEntry& unit = encounter.units[owner.unitIndex];
    if (const std::optional<Tile> at = positionOf(encounter, unit))
        words += " at " + toText(*at);
    const UnitSpec spec = resolve(encounter, unit);
    return words + (spec.side == partySide ? ", in the party" : "")
        + (spec.wave.empty() ? "" : ", with the wave " + spec.wave);
}

// Empty where what is written differs, but what it comes to does not.
std::string fieldChangeInWords(const Encounter& before, const Encounter& after, const FieldChange& change)
{
    const std::string owner = ownerWords(before, change.before);
    const auto orNone = [](const std::string& text) { return text.empty() ? std::string("none") : text; };
    if (change.after.kind == Owner::Kind::Unit && change.key == "type")
        return fmt::format("{}: Type from {} to {}", owner, orNone(before.units[change.before.unitIndex].type),
                           orNone(after.units[change.after.unitIndex].type));
    const FieldInfo* field = fieldOf(after, change.after, change.key);
    if (field == nullptr)
        return {};
    const Value to = shownValue(after, change.after, change.key);
    const bool wasAField = fieldOf(before, change.before, change.key) != nullptr;
    const Value from = wasAField ? shownValue(before, change.before, change.key) : field->initial;
    if (from == to)
        return {};
    if (change.after.kind == Owner::Kind::Unit && change.key == "at")
        return fmt::format("Move {} from {} to {}", owner, toText(std::get<Tile>(from)), toText(std::get<Tile>(to)));
    const std::string what = owner + (owner.empty() ? "" : ": ") + keyWords(after, change.after, change.key);
    const std::string was = orNone(valueWords(*field, from));
    const std::string now = orNone(valueWords(*field, to));
    constexpr std::size_t mostToRead = 100;
    return was.size() + now.size() > mostToRead ? what + " is changed"
                                                : fmt::format("{} from {} to {}", what, was, now);
}

// An encounter's own type or entry takes the place of its rulebook's, so one that comes or goes is a change of fields.
// False if the owner, which only one of the two has, is no such copy, or differs in nothing.
bool addCopyWords(const Encounter& before, const Encounter& after, const Owner& copy, std::vector<std::string>& lines)
{
    Owner shared = copy;
    shared.inRulebook = true;
    const bool isNew = exists(after, copy);
    if (copy.kind == Owner::Kind::Unit || copy.inRulebook || !exists(isNew ? before : after, shared))
        return false;
    const Owner& from = isNew ? shared : copy;
    const Owner& to = isNew ? copy : shared;
    const std::size_t count = lines.size();
    for (const std::string& key : keysThatDiffer(settingsOf(before, from).values, settingsOf(after, to).values))
        if (const std::string words = fieldChangeInWords(before, after, {from, to, key}); !words.empty())
            lines.push_back(words + (isNew ? ", in a copy for this encounter alone" : ", as in the rulebook"));
    return lines.size() > count;
}

// "5,3 and 5,4", or of many "12 tiles (5,3, 5,4, 5,5...)".
std::string placesInWords(const std::vector<std::string>& places, std::string_view noun)
{
    constexpr std::size_t mostNamed = 4;
    if (places.size() <= mostNamed)
        return listed(places);
    return fmt::format("{} ({}…)", counted(std::ssize(places), noun),
                       fmt::join(std::span(places).first(mostNamed - 1), ", "));
}

template <typename Place, typename What>
auto placesByOutcome(const std::map<Place, What>& changes, const auto& placeWords)
{
    std::map<What, std::vector<std::string>> places;
    for (const auto& [place, what] : changes)
        places[what].push_back(placeWords(place));
    return places;
}

void addMapWords(const Changes& changes, std::vector<std::string>& lines)
{
    const auto tileWords = [](Tile tile) { return toText(tile); };
    const auto edgeWords = [](Edge edge) { return toText(edge.first) + '|' + toText(edge.second); };
    if (changes.size)
        lines.push_back(fmt::format("Make the map {} x {}", changes.size->x, changes.size->y));
    for (const auto& [terrain, tiles] : placesByOutcome(changes.tiles, tileWords))
        lines.push_back(fmt::format("Make {} {}", placesInWords(tiles, "tile"), terrain));
    for (const auto& [level, tiles] : placesByOutcome(changes.heights, tileWords))
        lines.push_back(fmt::format("Put {} at height {}", placesInWords(tiles, "tile"), level));
    for (const auto& [kind, edges] : placesByOutcome(changes.edges, edgeWords)) {
        const std::string where = placesInWords(edges, "edge");
        lines.push_back(kind ? fmt::format("Put a {} on {}", humpsAsSpaces(nameOf(*kind)), where) : "Clear " + where);
    }
}

} // namespace

std::vector<std::string> changesInWords(const Encounter& before, const Encounter& after)
{
    std::vector<std::string> lines;
    for (const Owner& owner : ownersOnlyIn(before, after))
        if (!addCopyWords(before, after, owner, lines))
            lines.push_back("Remove " + ownerWords(before, owner));
    for (const Owner& owner : ownersOnlyIn(after, before))
        if (!addCopyWords(before, after, owner, lines))
            lines.push_back(additionInWords(after, owner));
    for (const FieldChange& change : fieldChangesBetween(before, after))
        if (std::string words = fieldChangeInWords(before, after, change); !words.empty())
            lines.push_back(std::move(words));
    const Changes changes = changesBetween(before, after);
    if (!changes.order.empty())
        lines.emplace_back("List the units in another order");
    addMapWords(changes, lines);
    return lines;
}

} // namespace sandtable
