#include "core/exchange/tiled/unit_facts.h"

namespace sandtable::tiled {

bool statesFile(const ObjectUnit& read, std::string_view key)
{
    const auto name = read.propertyOf.find(key);
    return name != read.propertyOf.end() && read.object->properties.at(name->second).type == "file";
}

Facts factsOf(const Map& map, const ObjectUnit& read)
{
    Facts facts;
    for (const auto& [key, value] : read.stated)
        setFact(facts, key,
                statesFile(read, key) ? textIn(read.object->properties, read.propertyOf.at(key))
                                      : sandtable::toText(shifted(value, map.origin)));
    setFact(facts, "type", read.unit.type);
    return facts;
}

Facts factsAsImported(const Map& map, const ObjectUnit& read)
{
    Facts facts = factsOf(map, read);
    if (const auto name = read.unit.settings.values.find("name"); name != read.unit.settings.values.end())
        setFact(facts, "name", sandtable::toText(name->second));
    return facts;
}

} // namespace sandtable::tiled
