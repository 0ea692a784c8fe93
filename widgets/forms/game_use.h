#pragma once

#include "core/model/owner.h"

#include <set>

namespace sandtable {

/// What one encounter's game does with the fields that every game has. It goes by the text alone, since the encounter
/// may not compile.
class GameUse {
public:
    explicit GameUse(const Encounter& encounter);

    /// Whether the game reads the field for owners of that sort, or any of them has been given a value for it.
    bool needs(const Encounter& encounter, const Owner& like, const FieldInfo& field) const;
    /// Whether it is for the clock that the game does not run on.
    bool isForOtherClock(const FieldInfo& field) const;
    const Rules& rules() const { return m_rules; }

private:
    using Sort = std::pair<Owner::Kind, Catalog>;

    static Sort sortOf(const Owner& owner);
    void noteNamesIn(std::string_view text);
    bool names(std::string_view name) const { return m_names.contains(name); }
    bool anyUnitSets(std::initializer_list<std::string_view> keys) const;
    bool readsStat(std::string_view stat) const;
    bool hasStealth() const;
    bool playsKnockEarly() const;
    bool readsOfUnit(const FieldInfo& field) const;
    bool readsOfRules(const FieldInfo& field) const;

    Rules m_rules;
    /// The keys that have been given anything but their default.
    std::set<std::pair<Sort, std::string>> m_set;
    /// Each word of every formula and list, without an owner such as `target.`; a weapon's keeps its `weapon.`.
    std::set<std::string, std::less<>> m_names;
};

} // namespace sandtable
