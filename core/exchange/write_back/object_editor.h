#pragma once

#include "core/exchange/tiled/unit_facts.h"
#include "core/exchange/write_back/map_syntax.h"

namespace sandtable::tiled {

/// Changes the units' objects in the text of a map, in the words that the map's other units use.
class ObjectEditor {
public:
    /// All must outlive it. `units` are those that the map gave. A class that a new object needs is added to the
    /// mapping.
    ObjectEditor(std::string_view text, const Map& map, std::span<const ObjectUnit> units, Mapping& mapping);

    /// `fact` is as a ledger has it.
    void change(const ObjectUnit& unit, const std::string& key, const std::string& fact);
    void remove(const ObjectUnit& unit);
    /// Gives the new object's id. `fallBack` gives the unit's value for a field that is not among the facts.
    std::string add(const Facts& facts, const std::function<std::string(const std::string& key)>& fallBack);

    std::vector<Splice> splices() const;

private:
    void set(std::string& object, const ObjectUnit& like, const std::string& key, const std::string& fact);
    void setType(std::string& object, const ObjectUnit& like, const std::string& type);
    void setField(std::string& object, const ObjectUnit& like, const std::string& key, const std::string& fact) const;
    void setProperty(std::string& object, const std::string& name, const Property& property) const;
    void place(std::string& object, Vector from, Vector to) const;
    std::string storedText(const Property& property, const std::string& text) const;
    const ObjectUnit* modelFor(const std::string& side, const std::string& type) const;
    /// Takes out of `kept` the model's facts that the copy lacks.
    std::string copyOf(const ObjectUnit& model, const Facts& facts, Facts& kept) const;
    std::string newBox(const Layer& layer, const Facts& facts);

    std::string_view m_text;
    const Map& m_map;
    std::span<const ObjectUnit> m_units;
    Mapping& m_mapping;
    std::unique_ptr<MapSyntax> m_syntax;
    /// By an object's place.
    std::map<std::size_t, std::string> m_changed;
    std::vector<bool> m_isRemoved;
    std::vector<MapSyntax::Addition> m_added;
    std::int64_t m_nextId = 1;
};

} // namespace sandtable::tiled
