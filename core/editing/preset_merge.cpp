#include "core/editing/preset_merge.h"

#include "core/base/lists.h"
#include "core/editing/entry_edits.h"
#include "core/editing/field_edits.h"
#include "core/editing/part_edits.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

// The type or entry that is in use under the same name.
std::optional<Owner> namesakeIn(const Encounter& encounter, Owner like)
{
    for (const bool inRulebook : {false, true})
        if (like.inRulebook = inRulebook; exists(encounter, like))
            return like;
    return std::nullopt;
}

// Without what changes no rule.
FieldValues meaningOf(const Encounter& encounter, const Owner& owner)
{
    FieldValues meant;
    for (auto [key, value] : settingsOf(encounter, owner).values) {
        const FieldInfo* field = fieldOf(encounter, owner, key);
        if (field != nullptr && holdsParts(*field))
            tidyParts(std::get<Records>(value));
        if (key != "glyph" && key != "description" && (field == nullptr || value != field->initial))
            meant.emplace(key, std::move(value));
    }
    return meant;
}

bool isResource(const Owner& owner)
{
    return owner.kind == Owner::Kind::Entry && owner.catalog == Catalog::Resources;
}

bool hasBuiltInName(const Owner& owner)
{
    return isResource(owner) && std::ranges::count(builtInResourceNames, owner.name) > 0;
}

// `replaces` is for a name that both tables have.
Value extended(Value value, const Value& more, bool replaces)
{
    if (auto* table = std::get_if<NamedValues>(&value)) {
        for (const auto& [name, amount] : std::get<NamedValues>(more))
            if (replaces || !table->contains(name))
                table->insert_or_assign(name, amount);
        return value;
    }
    auto* list = std::get_if<Records>(&value);
    if (list == nullptr || (!list->shape->holdsParts && list->shape != &nameShape()))
        return more;
    const std::vector<Record> before = list->rows;
    for (const Record& row : std::get<Records>(more).rows)
        if (std::ranges::count(before, row) == 0)
            insertPart(*list, list->rows.size(), row);
    return value;
}

class PresetMerger {
public:
    PresetMerger(Encounter encounter, const Rulebook& preset, bool intoRulebook)
        : m_host(std::move(encounter))
        , m_preset(modelOf(preset))
        , m_intoRulebook(intoRulebook && m_host.rulebook)
        , m_entries(
              collected(contentsOfPreset(m_preset), [](const Owner& owner) { return MergedEntry{owner.name, owner}; }))
    {
    }

    Result<std::vector<MergedEntry>> mergeInto(Encounter& encounter, std::span<const Owner> bearers)
    {
        freeNames();
        for (MergedEntry& entry : m_entries)
            if (const Result<void> added = add(entry); !added)
                return tl::make_unexpected(added.error());
        addRules();
        for (const Owner& bearer : exists(m_preset, m_bearer) ? bearers : std::span<const Owner>())
            giveTo(bearer);
        encounter = std::move(m_host);
        return m_entries;
    }

private:
    bool differs(const Owner& owner) const
    {
        const std::optional<Owner> there = namesakeIn(m_host, owner);
        return there ? meaningOf(m_host, *there) != meaningOf(m_preset, owner)
                     : isResource(owner) && extraStatsOf(m_host).contains(owner.name);
    }

    bool mentions(const Owner& one, const Owner& other) const
    {
        Encounter renamed = m_preset;
        renameEntry(renamed, other, other.name + "_renamed");
        return one != other && settingsOf(renamed, one) != settingsOf(m_preset, one);
    }

    // A new name changes whatever mentions it, so that is judged afterwards. In this way a preset that is added again
    // finds the entries that it made before.
    void freeNames()
    {
        std::map<const MergedEntry*, int> numbers;
        for (;;) {
            std::vector<MergedEntry*> clashing;
            for (MergedEntry& entry : m_entries)
                if (differs(entry.owner) && !hasBuiltInName(entry.owner))
                    clashing.push_back(&entry);
            if (clashing.empty())
                return;
            const auto first = std::ranges::find_if(clashing, [&](const MergedEntry* one) {
                return std::ranges::none_of(
                    clashing, [&](const MergedEntry* other) { return mentions(one->owner, other->owner); });
            });
            MergedEntry& entry = **(first != clashing.end() ? first : clashing.begin());
            const std::string name =
                entry.nameInPreset + std::to_string(++numbers.try_emplace(&entry, 1).first->second);
            if (!isNameTaken(m_preset, entry.owner, name)) {
                renameEntry(m_preset, entry.owner, name);
                entry.owner.name = name;
            }
        }
    }

    Result<void> add(MergedEntry& entry)
    {
        Owner& owner = entry.owner;
        if (const std::optional<Owner> there = namesakeIn(m_host, owner)) {
            entry.fate = differs(owner) ? MergedEntry::Fate::Yielded : MergedEntry::Fate::Shared;
            // The rulebook must make sense to its other encounters too.
            const bool isMissed = m_intoRulebook && !isInRulebook(*there) && entry.fate == MergedEntry::Fate::Shared;
            owner = isMissed ? transferEntry(m_host, *there) : *there;
            return {};
        }
        Settings settings = settingsOf(m_preset, owner);
        const bool isType = owner.kind == Owner::Kind::UnitType;
        owner.inRulebook = m_intoRulebook;
        if (entriesOf(m_host, owner).size() >= limitOf(owner))
            return failure(
                fmt::format("there is no room for another {}", isType ? "type" : infoOf(owner.catalog).noun));
        if (!isType && owner.catalog == Catalog::Terrain)
            return addTerrain(owner, std::move(settings));
        entriesOf(m_host, owner).emplace(owner.name, std::move(settings));
        return {};
    }

    bool isInRulebook(Owner like) const
    {
        like.inRulebook = true;
        return exists(m_host, like);
    }

    Result<void> addTerrain(const Owner& owner, Settings settings)
    {
        const std::string wanted = toText(settings.values.try_emplace("glyph", "").first->second);
        const bool isFree = wanted.size() == 1 && legendOf(m_host).find(wanted.front()) == nullptr;
        auto made = entriesOf(m_host, owner).extract(addEntry(m_host, Catalog::Terrain, owner.inRulebook).name);
        if (!isFree && !made.mapped().values.contains("glyph"))
            return failure("no glyph is free for another terrain");
        if (!isFree)
            settings.values["glyph"] = made.mapped().values.at("glyph");
        entriesOf(m_host, owner).emplace(owner.name, std::move(settings));
        return {};
    }

    void addRules()
    {
        const Owner home = m_intoRulebook ? Owner::ofRulebook() : Owner{};
        for (auto [key, value] : m_preset.settings.values) {
            if (!key.starts_with("rules."))
                continue;
            if (key == "rules.stats")
                std::erase_if(std::get<NamedValues>(value),
                              [known = extraStatsOf(m_host)](const auto& stat) { return known.contains(stat.first); });
            const bool isOverridden = m_intoRulebook && key != "rules.stats" && m_host.settings.values.contains(key);
            extend(home, key, value);
            if (isOverridden)
                extend({}, key, value);
        }
    }

    void giveTo(const Owner& bearer)
    {
        std::vector<Owner> followers;
        for (std::size_t index = 0; index < m_host.units.size(); ++index)
            if (bearer.kind == Owner::Kind::UnitType && m_host.units[index].type == bearer.name)
                followers.push_back(Owner::ofUnit(index));
        for (const auto& [key, value] : settingsOf(m_preset, m_bearer).values) {
            const FieldInfo* field = fieldOf(m_host, bearer, key);
            if (field == nullptr)
                continue;
            arm(bearer, key, value);
            // A unit's own list takes the place of its type's, so it would not get the addition.
            for (const Owner& unit : followers) {
                const FieldValues& own = settingsOf(m_host, unit).values;
                if (field->kind >= FieldKind::Table
                    && (own.contains(key) || (key.starts_with("weapon.") && own.contains("weapons"))))
                    arm(unit, key, value);
            }
        }
        nameWeaponOf(bearer);
        for (const Owner& unit : followers)
            nameWeaponOf(unit);
    }

    // A weapon needs a name once it may be one of several.
    void nameWeaponOf(const Owner& owner)
    {
        const auto isArmed = [&](const Owner& any) { return settingsOf(m_host, any).values.contains("weapons"); };
        const UnitSpec spec = specOf(owner);
        if (spec.weapon != Weapon{} && spec.weapon.name.empty()
            && (!spec.weapons.empty() || std::ranges::any_of(entriesIn(m_host, Catalog::Traits), isArmed)))
            setField(m_host, owner, "weapon.name", std::string("weapon"));
    }

    void extend(const Owner& owner, const std::string& key, const Value& more)
    {
        // The game's rules are kept, while a bearer is meant to change.
        setField(m_host, owner, key,
                 extended(shownValue(m_host, owner, key), more, owner.kind != Owner::Kind::Encounter));
    }

    UnitSpec specOf(const Owner& bearer) const
    {
        return resolve(
            m_host, bearer.kind == Owner::Kind::Unit ? m_host.units[bearer.unitIndex] : UnitEntry{{}, bearer.name, {}});
    }

    // For one that has only a list of weapons, what is meant for its one weapon goes to each of those.
    void arm(const Owner& bearer, const std::string& key, const Value& more)
    {
        const auto& members = weaponShape().members;
        const auto member = std::ranges::find_if(
            members, [&](const FieldInfo& any) { return key == "weapon." + std::string(any.key); });
        UnitSpec spec = specOf(bearer);
        if (member == members.end() || spec.weapon != Weapon{} || spec.weapons.empty()) {
            extend(bearer, key, more);
            return;
        }
        for (Record& weapon : spec.weapons)
            weapon.values.insert_or_assign(std::string(member->key), extended(valueIn(weapon, *member), more, true));
        setField(m_host, bearer, "weapons", Records{&weaponShape(), std::move(spec.weapons)});
    }

    Encounter m_host;
    Encounter m_preset;
    bool m_intoRulebook;
    std::vector<MergedEntry> m_entries;
    Owner m_bearer = Owner::ofType(std::string(presetBearer));
};

} // namespace

Encounter modelOf(const Rulebook& preset)
{
    return {preset.settings, {}, preset.unitTypes, {}, preset.catalogs};
}

std::vector<Owner> contentsOfPreset(const Encounter& model)
{
    std::vector<Owner> owners = allOwners(model);
    std::erase_if(owners, [](const Owner& owner) {
        return owner.kind == Owner::Kind::Encounter || owner == Owner::ofType(std::string(presetBearer));
    });
    return owners;
}

Result<std::vector<MergedEntry>> mergePreset(Encounter& encounter, const Rulebook& preset,
                                             std::span<const Owner> bearers, bool intoRulebook)
{
    return PresetMerger(encounter, preset, intoRulebook).mergeInto(encounter, bearers);
}

} // namespace sandtable
