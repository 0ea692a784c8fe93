#include "core/exchange/write_back/map_link.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/editing/stand_in_types.h"
#include "core/editing/unit_edits.h"
#include "core/exchange/maps/map_file.h"
#include "core/exchange/sheets/columns.h"
#include "core/exchange/write_back/linked_units.h"
#include "core/exchange/write_back/object_editor.h"
#include "core/files/encounters/story_files.h"
#include "core/files/text/text_encoding.h"
#include "core/model/limits.h"
#include "core/model/owner.h"

#include <fmt/format.h>

namespace sandtable::tiled {
namespace {

using MapUnitsPtr = std::shared_ptr<const MapUnits>;

// Before the id of a unit that has no object.
constexpr char newUnitMark = '+';

// A sheet may since have respelt a type, and a name is shown with a capital.
bool readsAs(const std::string& key, const std::string& read, const std::string& wanted)
{
    return read == wanted || key == "name"
        || (key == "type" && squashed(withoutNumber(read)) == squashed(withoutNumber(wanted)));
}

// A stat such as level, which the game needs of every object and nobody has set for a new unit, is that of its model.
bool isLeftToTheMap(const Encounter& encounter, const UnitEntry& unit, const std::string& key)
{
    return !extraStatNameIn(key).empty() && writtenValue(encounter, unit, key) == nullptr;
}

void takeWhatWasLeftToTheMap(const Encounter& encounter, UnitEntry& unit, const ObjectUnit& object)
{
    for (const auto& stated : object.stated)
        if (isLeftToTheMap(encounter, unit, stated.first)
            && extraStatsOf(encounter).contains(extraStatNameIn(stated.first)))
            unit.settings.values.insert(stated);
}

bool isReferredTo(const Map& map, const std::string& id)
{
    const auto refers = [&](const auto& entry) { return entry.second.type == "object" && entry.second.text == id; };
    return std::ranges::any_of(map.layers, [&](const Layer& layer) {
        return std::ranges::any_of(layer.objects,
                                   [&](const Object& any) { return std::ranges::any_of(any.properties, refers); });
    });
}

class LinkedUnits : public Counterpart {
public:
    LinkedUnits(Encounter encounter, std::string encounterPath, std::string bytes, MapReading read, Entries stock)
        : m_encounter(std::move(encounter))
        , m_encounterPath(std::move(encounterPath))
        , m_read(std::move(read))
        , m_stock(std::move(stock))
        , m_ledger(ledgerIn(m_encounter.settings.values, ledgerKey))
    {
        m_path = pathBeside(m_encounterPath, linkOf(m_encounter).file);
        m_bytes = std::move(bytes);
    }

    Result<void> open()
    {
        return unitsIn(m_bytes, m_encounter).map([&](MapUnitsPtr theirs) {
            m_theirs = std::move(theirs);
            pairUnits(m_encounter, m_encounterPath, *m_theirs, m_ledger);
            compare();
        });
    }

    Result<Settlement> settle(const Differences& judged) const override
    {
        Settlement settled{m_encounter, m_bytes};
        Differences done = judged;
        for (const Difference& difference : judged)
            if (difference.treatment == Treatment::Take)
                take(difference, settled.encounter);
        if (settled.encounter.units.size() > limits::units)
            return failure(fmt::format("this would make more units than the limit of {}", limits::units));
        const bool gives = std::ranges::count(judged, Treatment::Give, &Difference::treatment) > 0;
        return (gives ? write(done, settled) : m_theirs)
            .and_then([&](const MapUnitsPtr& theirs) { return record(done, *theirs, settled.encounter); })
            .map([&] { return std::move(settled); });
    }

private:
    Result<MapUnitsPtr> unitsIn(std::string_view bytes, const Encounter& rules) const
    {
        return m_read(bytes).and_then([&](Map map) { return MapUnits::read(std::move(map), rules, m_stock); });
    }

    // The game puts these on its start tiles itself.
    bool isPlacedByGame(const UnitEntry& unit, const Facts& facts) const
    {
        const Value side(factIn(facts, "side"));
        const std::optional<Tile> at = positionOf(m_encounter, unit);
        bool hasStart = false;
        for (const ZoneSpec& zone : resolveEntries(m_encounter, Catalog::Zones, zoneFields())) {
            if (Value(zone.startFor) == side && std::ranges::count(zone.tiles, at) > 0)
                return true;
            hasStart = hasStart || Value(zone.startFor) == side;
        }
        return hasStart && std::ranges::none_of(m_theirs->units, [&](const ObjectUnit& other) {
                   return other.stated.at("side") == side && other.unit.type == unit.type;
               });
    }

    void compare()
    {
        const OurUnits ours(m_encounter, m_encounterPath, *m_theirs);
        FactsByItem here;
        std::map<std::string, std::string> subjects;
        std::vector<std::string> starters;
        for (const UnitEntry& unit : m_encounter.units) {
            const std::string key = objectOf(unit);
            Facts facts = ours.factsOf(unit, key.empty() ? Facts() : m_ledger.at(key).there);
            if (key.empty() && isPlacedByGame(unit, facts))
                starters.push_back(unit.id);
            else
                subjects[here.emplace(key.empty() ? newUnitMark + unit.id : key, std::move(facts)).first->first] =
                    unit.id;
        }
        if (!starters.empty())
            m_notes.push_back("The map has start tiles for these, so they get no objects: " + listedNames(starters));
        m_differences = differencesBetween(m_ledger, here, m_theirs->facts);
        for (Difference& difference : m_differences)
            describe(difference, here, subjects);
        if (hasNews())
            m_warnings = m_theirs->notes;
        sortStably(m_differences, &Difference::subject);
    }

    void describe(Difference& difference, const FactsByItem& here, const std::map<std::string, std::string>& subjects)
    {
        const ObjectUnit* object = m_theirs->find(difference.item);
        const Facts& facts = object != nullptr ? m_theirs->facts.at(difference.item) : here.at(difference.item);
        const std::string place = fmt::format("{} at {}", factIn(facts, "type"), factIn(facts, "at"));
        difference.subject = subjects.contains(difference.item) ? subjects.at(difference.item) : place;
        for (std::string* side : {&difference.here, &difference.there})
            *side = difference.key.empty() && !side->empty() ? place : *side;
        difference.obstacle = obstacleTo(difference, object, facts);
        if (!here.contains(difference.item) && m_ledger.contains(difference.item)
            && isReferredTo(m_theirs->map, difference.item))
            m_notes.push_back(
                fmt::format("Another object refers to {}, and still will if that is removed", excerpt(place)));
    }

    std::string obstacleTo(const Difference& difference, const ObjectUnit* object, const Facts& facts) const
    {
        if (m_theirs->map.format != Format::Tiled)
            return "only Tiled maps are written to";
        if (difference.item.starts_with('#'))
            return "its object has no id of its own; save the map once in Tiled, and import it again";
        if (difference.key == "type" && object->typeSource == TypeSource::Mapping)
            return "the mapping gives its class one type";
        const std::optional<Value> cell =
            parseValue(*findField(unitFields(), "at"), object == nullptr ? factIn(facts, "at") : difference.here);
        if ((object == nullptr || difference.key == "at")
            && (!cell || !m_theirs->map.contains(std::get<Tile>(*cell) - m_theirs->map.origin)))
            return "it is outside the map";
        return {};
    }

    void takeValue(const ObjectUnit& object, const std::string& key, Encounter& encounter, UnitEntry& unit) const
    {
        const auto stated = object.stated.find(key);
        if (key == "type") {
            unit.type = object.unit.type;
            if (!unit.type.empty() && !findType(encounter, unit.type))
                addType(encounter, unit.type, m_theirs->encounter.unitTypes.at(unit.type));
            // What it had from its old type, and its object states, must not go with that.
            for (const auto& [field, value] : object.stated)
                if (const Value* now = writtenValue(encounter, unit, field);
                    !unit.settings.values.contains(field) && (now == nullptr || *now != value))
                    takeValue(object, field, encounter, unit);
        } else if (stated == object.stated.end()) {
            unit.settings.values.erase(key);
        } else {
            unit.settings.values.insert_or_assign(
                key, shifted(stated->second, m_theirs->map.origin - linkOf(encounter).origin));
            if (const std::string stat(extraStatNameIn(key)); !stat.empty() && !extraStatsOf(encounter).contains(stat))
                declaredStatsIn(encounter.settings).emplace(stat, 0.0);
        }
    }

    void take(const Difference& difference, Encounter& encounter) const
    {
        const ObjectUnit* object = m_theirs->find(difference.item);
        UnitEntry* unit = unitOfObject(encounter, difference.item);
        if (object == nullptr) {
            removeUnits(encounter, {unit->id});
        } else if (unit != nullptr) {
            takeValue(*object, difference.key, encounter, *unit);
        } else {
            UnitEntry added = object->unit;
            for (int number = 2; findUnit(encounter, added.id); ++number)
                added.id = fmt::format("{}-{}", withoutNumber(object->unit.id), number);
            takeValue(*object, "type", encounter, added);
            for (const auto& [key, value] : object->unit.settings.values)
                if (object->stated.contains(key) && key != "name")
                    takeValue(*object, key, encounter, added);
            encounter.units.push_back(std::move(added));
        }
    }

    // A unit that gets an object is known by that from then on.
    std::vector<Splice> splicesFor(std::string_view text, Differences& judged, Encounter& encounter) const
    {
        Link link = linkOf(encounter);
        ObjectEditor editor(text, m_theirs->map, m_theirs->units, link.mapping);
        const OurUnits ours(encounter, m_encounterPath, *m_theirs);
        for (Difference& difference : judged) {
            if (difference.treatment != Treatment::Give)
                continue;
            const ObjectUnit* object = m_theirs->find(difference.item);
            if (object != nullptr && difference.key.empty()) {
                editor.remove(*object);
            } else if (object != nullptr) {
                // A value that was set here and is no longer is whatever the unit now inherits.
                editor.change(*object, difference.key,
                              ours.factOf(*unitOfObject(encounter, difference.item), difference.key));
            } else {
                UnitEntry& unit = encounter.units[findUnit(encounter, difference.subject).value()];
                difference.item = editor.add(ours.factsOf(unit), [&](const std::string& key) {
                    return isLeftToTheMap(encounter, unit, key) ? std::string() : ours.factOf(unit, key);
                });
                unit.settings.values.insert_or_assign("mapObject", difference.item);
            }
        }
        setLink(encounter, link);
        return editor.splices();
    }

    // Gives what the map then says.
    Result<MapUnitsPtr> write(Differences& judged, Settlement& settled) const
    {
        return decodeText(m_bytes)
            .and_then([&](const DecodedText& decoded) {
                const std::vector<Splice> splices = splicesFor(decoded.text, judged, settled.encounter);
                settled.lines = linesChangedBy(decoded.text, splices);
                return encodeLike(m_bytes, decoded, spliced(decoded.text, splices));
            })
            .and_then([&](std::string bytes) { return unitsIn(settled.bytes = std::move(bytes), settled.encounter); });
    }

    static Result<void> checkWritten(const Difference& difference, const MapUnits& theirs, const OurUnits& ours,
                                     const UnitEntry& unit)
    {
        const Facts there = theirs.find(difference.item) != nullptr ? theirs.facts.at(difference.item) : Facts();
        for (const auto& [key, any] : difference.key.empty() ? ours.factsOf(unit) : Facts{{difference.key, {}}})
            if (const std::string wanted = ours.factOf(unit, key); !readsAs(key, factIn(there, key), wanted))
                return failure(
                    fmt::format("{} of {} cannot be written so that it reads back as {}; nothing was written",
                                excerpt(key), inQuotes(unit.id), inQuotes(wanted)));
        return {};
    }

    static void agreeOn(const Difference& difference, const MapUnits& theirs, const OurUnits& ours,
                        Encounter& encounter, Agreed& agreed)
    {
        UnitEntry* unit = unitOfObject(encounter, difference.item);
        if (difference.key.empty() && difference.treatment == Treatment::Give)
            takeWhatWasLeftToTheMap(encounter, *unit, *theirs.find(difference.item));
        const Facts& there = theirs.facts.at(difference.item);
        const Facts here =
            unit != nullptr && difference.treatment != Treatment::Keep ? ours.factsOf(*unit, there) : there;
        if (difference.key.empty())
            agreed =
                difference.treatment == Treatment::Give ? agreedOnAdoption(ours, *unit, there) : Agreed{here, there};
        setFact(agreed.there, difference.key, factIn(there, difference.key));
        setFact(agreed.here, difference.key, factIn(here, difference.key));
    }

    Result<void> record(const Differences& judged, const MapUnits& theirs, Encounter& encounter) const
    {
        Ledger ledger = m_ledger;
        const OurUnits ours(encounter, m_encounterPath, theirs);
        for (const Difference& difference : judged) {
            if (difference.treatment == Treatment::Leave)
                continue;
            UnitEntry* unit = unitOfObject(encounter, difference.item);
            if (difference.treatment == Treatment::Give && unit != nullptr)
                if (Result<void> written = checkWritten(difference, theirs, ours, *unit); !written)
                    return written;
            if (theirs.find(difference.item) == nullptr) {
                if (unit != nullptr)
                    unit->settings.values.erase("mapObject");
                continue;
            }
            agreeOn(difference, theirs, ours, encounter, ledger[difference.item]);
        }
        std::erase_if(ledger, [&](const auto& entry) {
            return theirs.find(entry.first) == nullptr && unitOfObject(encounter, entry.first) == nullptr;
        });
        setLedger(encounter.settings.values, ledgerKey, ledger);
        return {};
    }

    Encounter m_encounter;
    std::string m_encounterPath;
    MapReading m_read;
    Entries m_stock;
    Ledger m_ledger;
    MapUnitsPtr m_theirs;
};

} // namespace
} // namespace sandtable::tiled

namespace sandtable {

Result<CounterpartPtr> compareWithMap(const Encounter& encounter, const std::string& encounterPath, std::string bytes,
                                      const MapReading& read, const Entries& stock)
{
    auto map = std::make_unique<tiled::LinkedUnits>(encounter, encounterPath, std::move(bytes), read, stock);
    Result<void> opened = map->open();
    if (!opened && opened.error().file.empty())
        opened.error().file = map->path();
    return opened.map([&]() -> CounterpartPtr { return std::move(map); });
}

Result<CounterpartPtr> compareWithMap(const Encounter& encounter, const std::string& encounterPath,
                                      const Entries& stock)
{
    const tiled::Link link = tiled::linkOf(encounter);
    if (link.file.empty())
        return tl::make_unexpected(
            errorAt("map.tiled.file", foundButAllowed("nothing", "the map that it was imported from")));
    const std::string path = pathBeside(encounterPath, link.file);
    return readMapBytes(path).and_then([&](std::string bytes) {
        return compareWithMap(
            encounter, encounterPath, std::move(bytes),
            [path, level = link.level](std::string_view held) { return readMapAt(path, held, level); }, stock);
    });
}

} // namespace sandtable
