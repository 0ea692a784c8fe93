#pragma once

#include "core/model/encounter.h"
#include "core/model/fields.h"

namespace sandtable {

/// Whatever has fields: the encounter or its rulebook as a whole, a unit type, a unit, or an entry of a catalog.
struct Owner {
    enum class Kind : std::uint8_t { Encounter, UnitType, Unit, Entry };

    Kind kind = Kind::Encounter;
    /// Of a type or an entry.
    std::string name;
    std::size_t unitIndex = 0;
    Catalog catalog = {};
    bool inRulebook = false;

    static Owner ofRulebook() { return {Kind::Encounter, {}, 0, {}, true}; }
    static Owner ofType(std::string name, bool inRulebook = false)
    {
        return {Kind::UnitType, std::move(name), 0, {}, inRulebook};
    }
    static Owner ofUnit(std::size_t index) { return {Kind::Unit, {}, index}; }
    static Owner ofEntry(Catalog catalog, std::string name, bool inRulebook = false)
    {
        return {Kind::Entry, std::move(name), 0, catalog, inRulebook};
    }

    bool operator==(const Owner&) const = default;
};

struct CatalogInfo {
    Catalog catalog;
    /// In files and paths.
    std::string_view key;
    std::string_view noun;
    /// Whether a rulebook can hold it.
    bool isShared;
    Refers namedAs = Refers::Nothing;
    /// The first version of the file formats that has it.
    int version = 1;
};

/// In the order of the Catalog enumerators, which is that of files.
inline constexpr std::array<CatalogInfo, catalogCount> catalogInfos{
    {{Catalog::Terrain, "terrain", "terrain", true, Refers::Terrain},
     {Catalog::Zones, "zones", "zone", false},
     {Catalog::Objectives, "objectives", "objective", false},
     {Catalog::Waves, "waves", "wave", false},
     {Catalog::KnownAttacks, "knownAttacks", "known attack", true},
     {Catalog::Abilities, "abilities", "ability", true, Refers::Ability},
     {Catalog::Statuses, "statuses", "status", true, Refers::Status},
     {Catalog::Traits, "traits", "trait", true, Refers::Trait, 2},
     {Catalog::Resources, "resources", "resource", true, Refers::Resource, 2}}};

inline const CatalogInfo& infoOf(Catalog catalog)
{
    return catalogInfos[static_cast<std::size_t>(catalog)];
}

/// The list that a type or an entry is in, or would be in. A rulebook that it names must exist.
const Entries& entriesOf(const Encounter& encounter, const Owner& owner);
Entries& entriesOf(Encounter& encounter, const Owner& owner);

/// How many the list that a type or an entry is in can hold.
std::size_t limitOf(const Owner& owner);

bool exists(const Encounter& encounter, const Owner& owner);
const Settings& settingsOf(const Encounter& encounter, const Owner& owner);
Settings& settingsOf(Encounter& encounter, const Owner& owner);

/// Those in use, by name: the encounter's own, and the rulebook's that none of those replaces.
std::vector<Owner> typesIn(const Encounter& encounter);
std::vector<Owner> entriesIn(const Encounter& encounter, Catalog catalog);
/// Where the type in use under that name is written.
std::optional<Owner> findType(const Encounter& encounter, std::string_view name);
/// Everything that has fields, in use or not.
std::vector<Owner> allOwners(const Encounter& encounter);

/// The fields that every owner of its kind has.
std::vector<const FieldInfo*> fixedFieldsOf(const Owner& owner);
/// With the user's own stats, after the built-in ones.
std::vector<const FieldInfo*> fieldsOf(const Encounter& encounter, const Owner& owner);
/// Null for an unknown key.
const FieldInfo* fieldOf(const Encounter& encounter, const Owner& owner, std::string_view key);

template <typename Spec>
Spec resolveEntry(const Encounter& encounter, const Owner& owner, std::span<const Field<Spec>> fields)
{
    Spec spec;
    spec.name = owner.name;
    applyValues(fields, settingsOf(encounter, owner).values, spec);
    return spec;
}

template <typename Spec>
std::vector<Spec> resolveEntries(const Encounter& encounter, Catalog catalog, std::span<const Field<Spec>> fields)
{
    std::vector<Spec> specs;
    for (const Owner& owner : entriesIn(encounter, catalog))
        specs.push_back(resolveEntry(encounter, owner, fields));
    return specs;
}

/// Whether the encounter itself, or its rulebook, has traits, resources or any other rule that release 0.1 lacks.
bool usesMechanics(const Encounter& encounter, bool ofRulebook);
/// The lowest version of the file formats that holds all that is written in the encounter itself, or in its rulebook.
int versionNeeded(const Encounter& encounter, bool ofRulebook);

/// A terrain with no usable glyph is left out.
Legend legendOf(const Encounter& encounter);

} // namespace sandtable
