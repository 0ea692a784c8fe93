#include "core/editing/changes.h"

#include "core/base/lists.h"
#include "core/base/overloaded.h"
#include "core/base/strings.h"
#include "core/editing/map_edits.h"
#include "core/model/field_path.h"
#include "core/model/limits.h"
#include "core/model/variant_fields.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

constexpr std::string_view unitsPrefix = "units.";

// Unlike a path in a message, it never cuts a name short.
std::string lastingPath(const Encounter& encounter, const Owner& owner, const std::string& key = {})
{
    if (owner.kind == Owner::Kind::Encounter)
        return pathTo(owner, key);
    Owner list = owner;
    list.name.clear();
    const std::string path = owner.kind == Owner::Kind::Unit
        ? std::string(unitsPrefix) + encounter.units[owner.unitIndex].id
        : pathTo(list, {}) + owner.name;
    return key.empty() ? path : path + '.' + key;
}

// Whether it is a field of the rulebook that the encounter does not read, since it has its own in its place.
bool isReplaced(const Encounter& encounter, Owner owner, const std::string& key)
{
    if (!std::exchange(owner.inRulebook, false))
        return false;
    if (owner.kind != Owner::Kind::Encounter)
        return exists(encounter, owner);
    return key.starts_with("rules.") && key != "rules.stats" && encounter.settings.values.contains(key);
}

Scalar asTyped(const Value& value)
{
    const auto keepingQuotes = [](const std::string& text) { return text.starts_with('"') ? '"' + text + '"' : text; };
    return std::visit(Overloaded{[](std::int64_t whole) { return Scalar(static_cast<double>(whole)); },
                                 [](double number) { return Scalar(number); }, [](bool flag) { return Scalar(flag); },
                                 [](Tile tile) { return Scalar(toText(tile)); },
                                 [&](const std::string& text) { return Scalar(keepingQuotes(text)); },
                                 [&](const auto&) { return Scalar(toText(value)); }},
                      value);
}

void noteField(const Encounter& after, const Owner& owner, const std::string& key, Changes& changes)
{
    const FieldValues& values = settingsOf(after, owner).values;
    std::string path = lastingPath(after, owner, key);
    if (owner.kind == Owner::Kind::Unit && key == "type")
        changes.values.emplace(std::move(path), after.units[owner.unitIndex].type);
    else if (values.contains(key))
        changes.values.emplace(std::move(path), asTyped(values.at(key)));
    else
        changes.removed.push_back(std::move(path));
}

void noteOrder(const Encounter& before, const Encounter& after, Changes& changes)
{
    const auto placeBefore = [&](const UnitEntry& unit) {
        return findUnit(before, unit.id).value_or(before.units.size());
    };
    if (!std::ranges::is_sorted(after.units, {}, placeBefore))
        changes.order = collected(after.units, &UnitEntry::id);
}

TileMap cutOrFilled(const TileMap& map, Tile size)
{
    TileMap sized = blankEncounter(size.x, size.y, false).map;
    copyGround(map, {{}, {map.width() - 1, map.height() - 1}}, Tile{}, sized);
    return sized;
}

std::optional<char> glyphCalled(const Legend& legend, const std::string& name)
{
    if (const auto found = std::ranges::find(legend.all(), name, &Terrain::name); found != legend.all().end())
        return found->glyph;
    return name.size() == 1 && legend.find(name.front()) != nullptr ? std::optional(name.front()) : std::nullopt;
}

void noteMap(const TileMap& before, const Encounter& after, Changes& changes)
{
    const TileMap& to = after.map;
    if (before == to)
        return;
    if (before.width() != to.width() || before.height() != to.height())
        changes.size = Tile{to.width(), to.height()};
    const TileMap from = changes.size ? cutOrFilled(before, *changes.size) : before;
    const Legend legend = legendOf(after);
    for (const Tile tile : filledTiles({{}, {to.width() - 1, to.height() - 1}})) {
        if (const char glyph = to.glyphAt(tile); glyph != from.glyphAt(tile)) {
            const std::string& name = legend.of(glyph).name;
            changes.tiles.emplace(tile, glyphCalled(legend, name) == glyph ? name : std::string(1, glyph));
        }
        if (to.levelAt(tile) != from.levelAt(tile))
            changes.heights.emplace(tile, to.levelAt(tile));
    }
    for (const auto& [edge, kind] : from.edges)
        if (!to.edges.contains(edge))
            changes.edges.emplace(edge, std::nullopt);
    for (const auto& [edge, kind] : to.edges)
        if (const auto was = from.edges.find(edge); was == from.edges.end() || was->second != kind)
            changes.edges.emplace(edge, kind);
}

// Makes one set of changes in one encounter.
class Changer {
public:
    explicit Changer(Encounter& encounter)
        : m_encounter(encounter)
    {
    }

    std::vector<std::string> apply(Changes changes)
    {
        for (const std::string& path : changes.removed)
            remove(path);
        giveFreeIds(changes);
        for (const std::string& path : changes.added)
            add(path);
        // The user's own stats must be declared before anything has a value for one.
        for (const bool declaresStats : {true, false})
            for (const auto& [path, value] : changes.values)
                if (path.ends_with("rules.stats") == declaresStats)
                    set(path, value);
        putInOrder(changes.order);
        changeMap(changes);
        return std::move(m_misfits);
    }

private:
    void refuse(std::string_view verb, std::string_view what, std::string_view why)
    {
        m_misfits.push_back(fmt::format("it {} {}, but {}", verb, excerpt(what), why));
    }

    Result<FieldPath> placeInUse(const std::string& path) const
    {
        return parsePath(m_encounter, path).map([&](FieldPath place) {
            if (!place.key.empty() && isReplaced(m_encounter, place.owner, place.key))
                place.owner.inRulebook = false;
            return place;
        });
    }

    void remove(const std::string& path)
    {
        const Result<FieldPath> place = placeInUse(path);
        if (!place)
            refuse("removes", path, place.error().message);
        else if (fieldOf(m_encounter, place->owner, place->key) != nullptr
                 || settingsOf(m_encounter, place->owner).values.contains(place->key))
            settingsOf(m_encounter, place->owner).values.erase(place->key);
        else if (!place->key.empty() || place->owner.kind == Owner::Kind::Encounter)
            refuse("removes", path, "there is no such unit, type, entry or field");
        else if (place->owner.kind == Owner::Kind::Unit)
            m_encounter.units.erase(m_encounter.units.begin() + static_cast<std::ptrdiff_t>(place->owner.unitIndex));
        else
            entriesOf(m_encounter, place->owner).erase(place->owner.name);
    }

    void giveFreeIds(Changes& changes) const
    {
        for (std::string& path : changes.added) {
            const std::string id = path.starts_with(unitsPrefix) ? path.substr(unitsPrefix.size()) : "";
            if (id.empty() || !findUnit(m_encounter, id))
                continue;
            std::string free = id;
            for (int number = 2; findUnit(m_encounter, free) || isAmong(changes.added, "units." + free); ++number)
                free = fmt::format("{}-{}", id, number);
            for (const auto& [key, value] : std::exchange(changes.values, {})) {
                const bool namesIt = key.ends_with(".unit") && value == Scalar(id);
                changes.values.emplace(key.starts_with(path + '.') ? "units." + free + key.substr(path.size()) : key,
                                       namesIt ? Scalar(free) : value);
            }
            std::ranges::replace(changes.order, id, free);
            path = "units." + free;
        }
    }

    std::optional<Owner> entryAt(const std::string& path) const
    {
        for (const bool inRulebook : {false, true}) {
            std::vector lists = collected(
                catalogInfos, [&](const CatalogInfo& info) { return Owner::ofEntry(info.catalog, {}, inRulebook); });
            lists.push_back(Owner::ofType({}, inRulebook));
            for (Owner& owner : lists) {
                const std::string prefix = pathTo(owner, {});
                const bool canBeThere = !inRulebook || (m_encounter.rulebook && infoOf(owner.catalog).isShared);
                if (canBeThere && path.starts_with(prefix) && path.size() > prefix.size()) {
                    owner.name = path.substr(prefix.size());
                    return owner;
                }
            }
        }
        return std::nullopt;
    }

    void add(const std::string& path)
    {
        const bool isUnit = path.starts_with(unitsPrefix);
        const std::optional<Owner> entry = entryAt(path);
        if (!isUnit && !entry) {
            refuse("adds", path, "only a unit, a type or an entry can be added, as in units.goblin-3");
            return;
        }
        const std::size_t count = entry ? entriesOf(m_encounter, *entry).size() : m_encounter.units.size();
        if (const std::size_t limit = entry ? limitOf(*entry) : limits::units; count >= limit)
            refuse("adds", path, fmt::format("the limit is {}", limit));
        else if (!entry)
            m_encounter.units.push_back({path.substr(unitsPrefix.size()), {}, {}});
        else if (!entriesOf(m_encounter, *entry).try_emplace(entry->name).second)
            refuse("adds", path, "the encounter has one of that name");
    }

    void set(const std::string& path, const Scalar& value)
    {
        const std::string text = std::visit([](const auto& plain) { return fmt::format("{}", plain); }, value);
        const Result<FieldPath> place = placeInUse(path);
        if (!place)
            refuse("sets", path, place.error().message);
        else if (place->owner == Owner{} && (place->key == "rulebook" || place->key.starts_with(variantsKey)))
            refuse("sets", path, "that is not a variant's to change");
        else if (const Result<void> done = setAt(m_encounter, *place, text); !done)
            m_misfits.push_back(fmt::format("it sets {}: {}", excerpt(path), done.error().message));
    }

    void putInOrder(const std::vector<std::string>& order)
    {
        auto next = m_encounter.units.begin();
        for (const std::string& id : order)
            if (const auto unit = std::ranges::find(next, m_encounter.units.end(), id, &UnitEntry::id);
                unit != m_encounter.units.end())
                std::rotate(next++, unit, unit + 1);
    }

    bool isOnTheMap(Tile tile)
    {
        const TileMap& map = m_encounter.map;
        if (!map.contains(tile))
            refuse("changes the tile", toText(tile), fmt::format("the map is {} x {}", map.width(), map.height()));
        return map.contains(tile);
    }

    void changeMap(const Changes& changes)
    {
        TileMap& map = m_encounter.map;
        if (changes.size)
            map = cutOrFilled(map, *changes.size);
        const Legend legend = legendOf(m_encounter);
        for (const auto& [tile, name] : changes.tiles) {
            if (const std::optional<char> glyph = glyphCalled(legend, name); !glyph)
                refuse("paints", toText(tile), "there is no terrain " + inQuotes(name));
            else if (isOnTheMap(tile))
                map.glyphAt(tile) = *glyph;
        }
        for (const auto& [tile, level] : changes.heights)
            if (isOnTheMap(tile))
                map.setLevel(tile, level);
        map.dropFlatHeights();
        for (const auto& [edge, kind] : changes.edges) {
            if (!kind)
                map.edges.erase(edge);
            else if (isOnTheMap(edge.first) && isOnTheMap(edge.second))
                map.edges[edge] = *kind;
        }
    }

    Encounter& m_encounter;
    std::vector<std::string> m_misfits;
};

} // namespace

std::optional<Owner> counterpartOf(const Encounter& from, const Owner& owner, const Encounter& to)
{
    if (owner.kind != Owner::Kind::Unit)
        return exists(to, owner) ? std::optional(owner) : std::nullopt;
    const std::optional<std::size_t> index = findUnit(to, from.units[owner.unitIndex].id);
    return index ? std::optional(Owner::ofUnit(*index)) : std::nullopt;
}

std::vector<Owner> ownersOnlyIn(const Encounter& one, const Encounter& other)
{
    std::vector<Owner> owners = allOwners(one);
    std::erase_if(owners, [&](const Owner& owner) {
        return owner.kind == Owner::Kind::Encounter || counterpartOf(one, owner, other).has_value();
    });
    return owners;
}

std::vector<std::string> keysThatDiffer(const FieldValues& one, const FieldValues& other)
{
    std::set<std::string> keys;
    for (const auto& [first, second] : {std::pair(&one, &other), std::pair(&other, &one)})
        for (const auto& [key, value] : *first)
            if (const auto found = second->find(key); found == second->end() || found->second != value)
                keys.insert(key);
    return {keys.begin(), keys.end()};
}

std::vector<FieldChange> fieldChangesBetween(const Encounter& before, const Encounter& after)
{
    std::vector<FieldChange> changes;
    for (const Owner& owner : allOwners(after)) {
        const std::optional<Owner> was = counterpartOf(after, owner, before);
        if (!was)
            continue;
        if (owner.kind == Owner::Kind::Unit && before.units[was->unitIndex].type != after.units[owner.unitIndex].type)
            changes.push_back({*was, owner, "type"});
        for (std::string& key : keysThatDiffer(settingsOf(before, *was).values, settingsOf(after, owner).values))
            if ((owner != Owner{} || (key != "rulebook" && key != variantsKey)) && !isReplaced(after, owner, key))
                changes.push_back({*was, owner, std::move(key)});
    }
    return changes;
}

Changes changesBetween(const Encounter& before, const Encounter& after)
{
    Changes changes;
    changes.removed =
        collected(ownersOnlyIn(before, after), [&](const Owner& owner) { return lastingPath(before, owner); });
    for (const Owner& owner : ownersOnlyIn(after, before)) {
        changes.added.push_back(lastingPath(after, owner));
        if (owner.kind == Owner::Kind::Unit && !after.units[owner.unitIndex].type.empty())
            noteField(after, owner, "type", changes);
        for (const auto& [key, value] : settingsOf(after, owner).values)
            noteField(after, owner, key, changes);
    }
    for (const FieldChange& change : fieldChangesBetween(before, after))
        noteField(after, change.after, change.key, changes);
    noteOrder(before, after, changes);
    noteMap(before.map, after, changes);
    return changes;
}

std::vector<std::string> applyChanges(Encounter& encounter, Changes changes)
{
    return Changer(encounter).apply(std::move(changes));
}

} // namespace sandtable
