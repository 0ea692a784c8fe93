#include "core/exchange/write_back/linked_units.h"

#include "core/files/encounters/file_links.h"
#include "core/files/encounters/story_files.h"
#include "core/model/owner.h"

namespace sandtable::tiled {

Result<std::shared_ptr<const MapUnits>> MapUnits::read(Map map, const Encounter& rules, const Entries& stock)
{
    const auto read = std::make_shared<MapUnits>(MapUnits{std::move(map), rules, {}, {}});
    read->encounter.units.clear();
    return importUnits(read->map, linkOf(rules), stock, read->encounter, read->notes)
        .map([&](std::vector<ObjectUnit> units) {
            read->units = std::move(units);
            for (const ObjectUnit& unit : read->units)
                read->facts.emplace(unit.key, tiled::factsOf(read->map, unit));
            return std::shared_ptr<const MapUnits>(read);
        });
}

const ObjectUnit* MapUnits::find(std::string_view key) const
{
    const auto found = std::ranges::find(units, key, &ObjectUnit::key);
    return found != units.end() ? &*found : nullptr;
}

OurUnits::OurUnits(const Encounter& encounter, const std::string& encounterPath, const MapUnits& theirs)
    : m_encounter(encounter)
    , m_encounterPath(encounterPath)
    , m_theirs(theirs)
    , m_link(linkOf(encounter))
{
}

std::string OurUnits::factOf(const UnitEntry& unit, const std::string& key) const
{
    if (key == "type")
        return unit.type;
    const Value* written = writtenValue(m_encounter, unit, key);
    if (written == nullptr) {
        const UnitSpec spec = resolve(m_encounter, unit);
        if (const auto stat = spec.extraStats.find(extraStatNameIn(key)); stat != spec.extraStats.end())
            return sandtable::toText(Value(stat->second));
        const Field<UnitSpec>* field = findField(unitFields(), key);
        return field != nullptr && key != "name" ? sandtable::toText(field->get(spec)) : std::string();
    }
    std::string text = sandtable::toText(shifted(*written, m_link.origin));
    if ((key != "story.file" && key != "sprite") || text.find('.') == std::string::npos)
        return text;
    // A path in a property that is plain text was taken as it was.
    const ObjectUnit* object = m_theirs.find(objectOf(unit));
    const bool isPlain = object != nullptr && object->propertyOf.contains(key) && !statesFile(*object, key);
    return isPlain ? text : linkTo(pathBeside(m_encounterPath, text), pathBeside(m_encounterPath, m_link.file));
}

Facts OurUnits::factsOf(const UnitEntry& unit, const Facts& stated) const
{
    Facts facts;
    for (const char* key : {"at", "side", "type"})
        setFact(facts, key, factOf(unit, key));
    for (const auto& [key, fact] : stated)
        setFact(facts, key, factOf(unit, key));
    for (const auto& [key, value] : unit.settings.values)
        if (key != "mapObject")
            setFact(facts, key, factOf(unit, key));
    return facts;
}

std::string objectOf(const UnitEntry& unit)
{
    const auto key = unit.settings.values.find("mapObject");
    return key != unit.settings.values.end() ? sandtable::toText(key->second) : std::string();
}

UnitEntry* unitOfObject(Encounter& encounter, std::string_view key)
{
    const auto found = std::ranges::find(encounter.units, key, objectOf);
    return found != encounter.units.end() ? &*found : nullptr;
}

Agreed agreedOnAdoption(const OurUnits& ours, const UnitEntry& unit, const Facts& there)
{
    Agreed agreed;
    for (const auto& [key, fact] : there) {
        if (ours.factOf(unit, key) == fact) {
            agreed.here.emplace(key, fact);
            agreed.there.emplace(key, fact);
        }
    }
    setFact(agreed.here, "name", factIn(ours.factsOf(unit, agreed.there), "name"));
    setFact(agreed.there, "name", factIn(there, "name"));
    return agreed;
}

namespace {

// Of copies that were typed into the file, the one that has not moved is the original.
void leaveOneUnitToEachObject(Encounter& encounter, const OurUnits& ours, const Ledger& ledger)
{
    std::map<std::string, UnitEntry*> owners;
    for (UnitEntry& unit : encounter.units)
        if (const auto agreed = ledger.find(objectOf(unit)); agreed != ledger.end())
            if (UnitEntry*& owner = owners[agreed->first];
                owner == nullptr || ours.factOf(unit, "at") == factIn(agreed->second.here, "at"))
                owner = &unit;
    for (UnitEntry& unit : encounter.units)
        if (const auto owner = owners.find(objectOf(unit)); owner == owners.end() || owner->second != &unit)
            unit.settings.values.erase("mapObject");
}

} // namespace

void pairUnits(Encounter& encounter, const std::string& encounterPath, const MapUnits& theirs, Ledger& ledger)
{
    const OurUnits ours(encounter, encounterPath, theirs);
    leaveOneUnitToEachObject(encounter, ours, ledger);
    // Release 0.1 kept no ids of objects, but gave units the ids that an import still does.
    const bool goesByIds = ledger.empty();
    for (const bool isById : {false, true}) {
        for (const ObjectUnit& object : theirs.units) {
            const Facts& there = theirs.facts.at(object.key);
            const auto own = ledger.contains(object.key)
                ? encounter.units.end()
                : std::ranges::find_if(encounter.units, [&](const UnitEntry& unit) {
                      return objectOf(unit).empty()
                          && (isById ? goesByIds && unit.id == object.unit.id
                                     : unit.type == object.unit.type && ours.factOf(unit, "at") == there.at("at"));
                  });
            if (own == encounter.units.end())
                continue;
            own->settings.values.emplace("mapObject", object.key);
            ledger.emplace(object.key, agreedOnAdoption(ours, *own, there));
        }
    }
}

} // namespace sandtable::tiled
