#include "core/model/owner.h"

#include "core/base/lists.h"
#include "core/model/limits.h"
#include "core/model/variant_fields.h"

#include <algorithm>

namespace sandtable {
namespace {

template <typename AnyEncounter>
auto& findEntries(AnyEncounter& encounter, const Owner& owner)
{
    const auto index = static_cast<std::size_t>(owner.catalog);
    if (owner.inRulebook)
        return owner.kind == Owner::Kind::UnitType ? encounter.rulebook.value().unitTypes
                                                   : encounter.rulebook.value().catalogs[index];
    return owner.kind == Owner::Kind::UnitType ? encounter.unitTypes : encounter.catalogs[index];
}

template <typename AnyEncounter>
auto& findSettings(AnyEncounter& encounter, const Owner& owner)
{
    if (owner.kind == Owner::Kind::Unit)
        return encounter.units.at(owner.unitIndex).settings;
    if (owner.kind == Owner::Kind::Encounter)
        return owner.inRulebook ? encounter.rulebook.value().settings : encounter.settings;
    return findEntries(encounter, owner).at(owner.name);
}

// `like` says which list is wanted.
std::vector<Owner> listed(const Encounter& encounter, Owner like, bool withReplaced)
{
    std::vector<Owner> owners;
    const Entries& own = entriesOf(encounter, like);
    for (const bool inRulebook : {false, true}) {
        if (inRulebook && !encounter.rulebook)
            break;
        like.inRulebook = inRulebook;
        for (const auto& [name, settings] : entriesOf(encounter, like))
            if (!inRulebook || withReplaced || !own.contains(name))
                owners.emplace_back(like).name = name;
    }
    std::ranges::sort(owners, {}, [](const Owner& owner) { return std::tie(owner.name, owner.inRulebook); });
    return owners;
}

template <typename Spec>
std::vector<const FieldInfo*> pointersTo(std::span<const Field<Spec>> described)
{
    return collected(described, [](const FieldInfo& field) { return &field; });
}

std::vector<const FieldInfo*> fieldsIn(Catalog catalog)
{
    switch (catalog) {
    case Catalog::Terrain:
        return pointersTo(terrainFields());
    case Catalog::Zones:
        return pointersTo(zoneFields());
    case Catalog::Objectives:
        return pointersTo(objectiveFields());
    case Catalog::Waves:
        return pointersTo(waveFields());
    case Catalog::KnownAttacks:
        return pointersTo(knownAttackFields());
    case Catalog::Abilities:
        return pointersTo(abilityFields());
    case Catalog::Statuses:
        return pointersTo(statusFields());
    case Catalog::Traits:
        return pointersTo(traitFields());
    case Catalog::Resources:
        return pointersTo(resourceFields());
    }
    return {};
}

bool hasStats(const Owner& owner)
{
    return owner.kind == Owner::Kind::Unit || owner.kind == Owner::Kind::UnitType;
}

} // namespace

const Entries& entriesOf(const Encounter& encounter, const Owner& owner)
{
    return findEntries(encounter, owner);
}

Entries& entriesOf(Encounter& encounter, const Owner& owner)
{
    return findEntries(encounter, owner);
}

std::size_t limitOf(const Owner& owner)
{
    if (owner.kind == Owner::Kind::UnitType)
        return limits::unitTypes;
    return owner.catalog == Catalog::Abilities ? limits::abilities : limits::entries;
}

bool exists(const Encounter& encounter, const Owner& owner)
{
    if (owner.inRulebook && !encounter.rulebook)
        return false;
    if (owner.kind == Owner::Kind::Unit)
        return owner.unitIndex < encounter.units.size();
    return owner.kind == Owner::Kind::Encounter || entriesOf(encounter, owner).contains(owner.name);
}

const Settings& settingsOf(const Encounter& encounter, const Owner& owner)
{
    return findSettings(encounter, owner);
}

Settings& settingsOf(Encounter& encounter, const Owner& owner)
{
    return findSettings(encounter, owner);
}

std::vector<Owner> typesIn(const Encounter& encounter)
{
    return listed(encounter, Owner::ofType({}), false);
}

std::vector<Owner> entriesIn(const Encounter& encounter, Catalog catalog)
{
    return listed(encounter, Owner::ofEntry(catalog, {}), false);
}

std::optional<Owner> findType(const Encounter& encounter, std::string_view name)
{
    for (const bool inRulebook : {false, true})
        if (Owner owner = Owner::ofType(std::string(name), inRulebook); exists(encounter, owner))
            return owner;
    return std::nullopt;
}

std::vector<Owner> allOwners(const Encounter& encounter)
{
    std::vector<Owner> owners{Owner{}};
    const auto add = [&](const std::vector<Owner>& more) { owners.insert(owners.end(), more.begin(), more.end()); };
    if (encounter.rulebook)
        owners.push_back(Owner::ofRulebook());
    for (const CatalogInfo& info : catalogInfos)
        add(listed(encounter, Owner::ofEntry(info.catalog, {}), true));
    add(listed(encounter, Owner::ofType({}), true));
    for (std::size_t index = 0; index < encounter.units.size(); ++index)
        owners.push_back(Owner::ofUnit(index));
    return owners;
}

std::vector<const FieldInfo*> fixedFieldsOf(const Owner& owner)
{
    if (hasStats(owner))
        return pointersTo(unitFields());
    if (owner.kind == Owner::Kind::Entry)
        return fieldsIn(owner.catalog);
    std::vector<const FieldInfo*> fields = pointersTo(encounterFields());
    if (owner.inRulebook)
        std::erase_if(fields, [](const FieldInfo* field) {
            return field->key == "rulebook" || field->key == variantsKey || field->key.starts_with("map.")
                || field->key.starts_with("expected.");
        });
    return fields;
}

std::vector<const FieldInfo*> fieldsOf(const Encounter& encounter, const Owner& owner)
{
    std::vector<const FieldInfo*> fields = fixedFieldsOf(owner);
    if (!hasStats(owner))
        return fields;
    auto next = std::ranges::find(fields, "statFormulas", &FieldInfo::key);
    for (const auto& [name, initial] : extraStatsOf(encounter))
        next = fields.insert(next, &extraStatField(name)) + 1;
    return fields;
}

const FieldInfo* fieldOf(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    if (hasStats(owner)) {
        if (const FieldInfo* fixed = findField(unitFields(), key))
            return fixed;
        const std::string_view name = extraStatNameIn(key);
        return extraStatsOf(encounter).contains(name) ? &extraStatField(name) : nullptr;
    }
    const std::vector<const FieldInfo*> fields = fixedFieldsOf(owner);
    const auto found = std::ranges::find(fields, key, &FieldInfo::key);
    return found != fields.end() ? *found : nullptr;
}

bool usesMechanics(const Encounter& encounter, bool ofRulebook)
{
    return std::ranges::any_of(allOwners(encounter), [&](const Owner& owner) {
        const auto isNewAndSet = [&](const FieldInfo* field) {
            return field->isMechanic && settingsOf(encounter, owner).values.contains(field->key);
        };
        return owner.inRulebook == ofRulebook
            && ((owner.kind == Owner::Kind::Entry && infoOf(owner.catalog).version > 1)
                || std::ranges::any_of(fixedFieldsOf(owner), isNewAndSet));
    });
}

int versionNeeded(const Encounter& encounter, bool ofRulebook)
{
    const auto isNew = [&](const Owner& owner, const std::string& key, const Value& value) {
        const FieldInfo* field = fieldOf(encounter, owner, key);
        if (field == nullptr || field->version > 1)
            return field != nullptr;
        if (key == "ai")
            return std::holds_alternative<std::string>(value) && followsAPlan(aiOf(value).profile);
        const std::span<const std::string> slants = std::span(field->choices).last(key == "facing" ? 4 : 0);
        return !slants.empty() && std::ranges::count(slants, toText(value)) > 0;
    };
    const auto hasNewValue = [&](const Owner& owner) {
        return owner.inRulebook == ofRulebook
            && std::ranges::any_of(settingsOf(encounter, owner).values,
                                   [&](const auto& entry) { return isNew(owner, entry.first, entry.second); });
    };
    const bool hasRelief = !ofRulebook && (!encounter.map.heights.empty() || !encounter.map.edges.empty());
    return hasRelief || usesMechanics(encounter, ofRulebook) || std::ranges::any_of(allOwners(encounter), hasNewValue)
        ? 2
        : 1;
}

Legend legendOf(const Encounter& encounter)
{
    Legend legend;
    for (const TerrainSpec& spec : resolveEntries(encounter, Catalog::Terrain, terrainFields()))
        if (!spec.glyph.empty() && canBeGlyph(spec.glyph.front()) && legend.find(spec.glyph.front()) == nullptr)
            legend.add({spec.glyph.front(), spec.name, spec.blocksMovement, spec.blocksSight, spec.moveCost, spec.cover,
                        spec.damage, spec.art, spec.shields, spec.tall, spec.costs});
    return legend;
}

} // namespace sandtable
