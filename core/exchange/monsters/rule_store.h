#pragma once

#include "core/files/text/json.h"
#include "core/model/owner.h"

namespace sandtable::d20 {

/// "fireBreath" for "Fire Breath".
std::string camelCased(std::string_view words);

/// Adds entries to an encounter's rules or to its rulebook, from the JSON that a file would have for them.
class RuleStore {
public:
    /// The encounter must outlive it.
    RuleStore(Encounter& encounter, bool inRulebook);

    bool has(Catalog catalog, const std::string& name) const;
    /// Null if there is none.
    const Json& status(const std::string& name) const;

    /// For one whose name says all that it does. One that is there already stays, as the user may have tuned it.
    std::string provide(Catalog catalog, const std::string& name, const Json& entry);
    /// Gives the name that it has: that of one which is the same, or else a numbered one.
    std::string share(Catalog catalog, const std::string& name, const Json& entry);
    static Settings typeFrom(const Json& type);

private:
    const Settings* find(Catalog catalog, const std::string& name) const;
    void add(Catalog catalog, const std::string& name, Settings entry);

    Encounter& m_encounter;
    bool m_inRulebook;
    Json m_statuses;
};

} // namespace sandtable::d20
