#pragma once

#include "core/exchange/tiled/map.h"
#include "core/model/encounter.h"

#include <set>

namespace sandtable::tiled {

/// Which unit field each property sets. Stats go by the same names as in the headings of a sheet.
class PropertyFields {
public:
    /// It declares stats in the encounter, which must outlive it.
    explicit PropertyFields(Encounter& encounter);

    struct Match {
        /// Null for none.
        const FieldInfo* field = nullptr;
        /// By its own name, and so before any alias.
        bool isExact = false;
    };
    Match matchFor(const std::string& name, const Property& property);

private:
    Match knownField(const std::string& name) const;
    Match newStat(const std::string& name);
    void addField(const FieldInfo* field);

    Encounter& m_encounter;
    /// By key, or a stat's name, in lower case.
    std::map<std::string, const FieldInfo*> m_byName;
    std::vector<const FieldInfo*> m_stats;
    /// What formulas already know a unit's name to mean.
    std::set<std::string> m_reserved;
    /// By a property's name, and whether it holds a number.
    std::map<std::pair<std::string, bool>, Match> m_known;
};

} // namespace sandtable::tiled
