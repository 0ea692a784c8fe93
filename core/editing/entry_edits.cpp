#include "core/editing/entry_edits.h"

#include "core/editing/variant_edits.h"
#include "core/formula/formula.h"
#include "core/model/parts.h"

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

void repoint(Encounter& encounter, std::initializer_list<std::string_view> keys, const std::string& from,
             const std::string& to)
{
    for (const Owner& owner : allOwners(encounter)) {
        FieldValues& values = settingsOf(encounter, owner).values;
        for (const std::string_view key : keys)
            if (const auto found = values.find(key); found != values.end() && found->second == Value(from))
                found->second = to;
    }
}

// In a list or a table, an empty name takes the entry away.
void repointValue(Value& value, const std::string& from, const std::string& to)
{
    if (auto* names = std::get_if<Records>(&value)) {
        std::ranges::replace(names->rows, from, Record{to}, &Record::name);
        std::erase(names->rows, Record{});
    } else if (auto* table = std::get_if<NamedValues>(&value)) {
        if (auto entry = table->extract(from); entry && !to.empty())
            table->insert_or_assign(to, entry.mapped());
    } else if (value == Value(from)) {
        value = to;
    }
}

// Replaces the name wherever a formula has it after one of these.
void repointFormula(std::string& formula, std::span<const std::string_view> owners, const std::string& from,
                    const std::string& to)
{
    for (const std::string_view owner : owners) {
        const std::string old = std::string(owner) + from;
        for (std::size_t at = formula.find(old); at != std::string::npos; at = formula.find(old, at + 1))
            if (!isPlainName('_' + formula.substr(at + old.size(), 1)) || at + old.size() == formula.size())
                formula.replace(at + owner.size(), from.size(), to);
    }
}

void repointStatFormulas(NamedValues& table, std::span<const std::string_view> owners, const std::string& from,
                         const std::string& to)
{
    for (auto& [written, entry] : std::exchange(table, {})) {
        std::string stat = written;
        repointFormula(stat, owners, from, to);
        if (auto* formula = std::get_if<std::string>(&entry))
            repointFormula(*formula, owners, from, to);
        table.emplace(stat, entry);
    }
}

void repointFormulasIn(const std::string& key, const FieldInfo& field, Value& value,
                       std::span<const std::string_view> owners, const std::string& from, const std::string& to)
{
    if (field.isFormula || key.starts_with("rules.formulas."))
        repointFormula(std::get<std::string>(value), owners, from, to);
    else if (key.ends_with("statFormulas"))
        repointStatFormulas(std::get<NamedValues>(value), owners, from, to);
    else if (field.shape == &modifierShape())
        for (Record& modifier : std::get<Records>(value).rows)
            repointFormula(modifier.name, owners, from, to);
}

std::vector<std::string_view> ownersInFormulas(Refers refers)
{
    if (refers == Refers::Resource)
        return {"self.", "other.", "user.", "attacker.", "target.", maximumPrefix};
    if (refers == Refers::Trait || refers == Refers::Status)
        return {".has."};
    return refers == Refers::Terrain ? std::vector<std::string_view>{".on."} : std::vector<std::string_view>();
}

void repointReferences(Encounter& encounter, Refers refers, const std::string& from, const std::string& to)
{
    const auto owners =
        isPlainName(from) && isPlainName(to) ? ownersInFormulas(refers) : std::vector<std::string_view>();
    const auto follow = [&](const std::string& key, const FieldInfo& field, Value& value) {
        if (field.refers == refers || (field.refers == Refers::Action && refers == Refers::Ability && !to.empty()))
            repointValue(value, from, to);
        else
            repointFormulasIn(key, field, value, owners, from, to);
    };
    for (const Owner& owner : allOwners(encounter))
        for (auto& [key, value] : settingsOf(encounter, owner).values)
            if (const FieldInfo* field = fieldOf(encounter, owner, key))
                forEachValue(key, *field, value, follow);
}

void repointTo(Encounter& encounter, const Owner& named, const std::string& to)
{
    if (named.kind == Owner::Kind::UnitType)
        repoint(encounter, {"attacker", "target"}, named.name, to);
    else if (named.catalog == Catalog::Terrain)
        repoint(encounter, {"attackerTerrain", "targetTerrain"}, named.name, to);
    else if (named.catalog == Catalog::Zones)
        repoint(encounter, {"zone"}, named.name, to);
    else if (named.catalog == Catalog::Objectives)
        repoint(encounter, {"partOf"}, named.name, to);
    else if (named.catalog == Catalog::Waves)
        repoint(encounter, {"wave"}, named.name, to);
    if (const Refers refers = named.kind == Owner::Kind::UnitType ? Refers::UnitType : infoOf(named.catalog).namedAs;
        refers != Refers::Nothing)
        repointReferences(encounter, refers, named.name, to);
}

// The glyph that the map really draws it with.
std::optional<char> glyphOf(const Encounter& encounter, const Owner& terrain)
{
    const Legend legend = legendOf(encounter);
    const auto found = std::ranges::find(legend.usersOwn(), terrain.name, &Terrain::name);
    return found != legend.usersOwn().end() ? std::optional(found->glyph) : std::nullopt;
}

void dropCostsOf(Encounter& encounter, const std::string& terrain)
{
    for (const Owner& owner : allOwners(encounter)) {
        FieldValues& values = settingsOf(encounter, owner).values;
        if (const auto costs = values.find("terrainCosts"); costs != values.end())
            repointValue(costs->second, terrain, {});
    }
}

void redraw(TileMap& map, char from, char to)
{
    for (std::string& row : map.rows)
        std::ranges::replace(row, from, to);
}

} // namespace

bool isNameTaken(const Encounter& encounter, Owner like, const std::string& name)
{
    like.name = name;
    return std::ranges::any_of(std::array{false, true}, [&](bool inRulebook) {
        like.inRulebook = inRulebook;
        return exists(encounter, like);
    });
}

Owner addEntry(Encounter& encounter, Catalog catalog, bool inRulebook)
{
    const std::string stem = catalog == Catalog::KnownAttacks ? "attack" : std::string(infoOf(catalog).noun);
    Owner owner = Owner::ofEntry(catalog, stem + '1', inRulebook);
    for (int number = 2; isNameTaken(encounter, owner, owner.name); ++number)
        owner.name = stem + std::to_string(number);
    Settings settings;
    const Legend legend = legendOf(encounter);
    for (const char glyph : std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"))
        if (catalog == Catalog::Terrain && legend.find(glyph) == nullptr)
            settings.values.emplace("glyph", std::string(1, glyph));
    entriesOf(encounter, owner).emplace(owner.name, std::move(settings));
    return owner;
}

void renameEntry(Encounter& encounter, const Owner& owner, const std::string& to)
{
    editWithVariants(encounter, [&](Encounter& edited) {
        Entries& entries = entriesOf(edited, owner);
        // A variant may have removed it, or have added one of the new name.
        if (!entries.contains(owner.name) || entries.contains(to))
            return;
        auto entry = entries.extract(owner.name);
        entry.key() = to;
        entries.insert(std::move(entry));
        repointTo(edited, owner, to);
    });
}

void removeEntry(Encounter& encounter, const Owner& owner)
{
    const std::optional<char> glyph = owner.catalog == Catalog::Terrain ? glyphOf(encounter, owner) : std::nullopt;
    entriesOf(encounter, owner).erase(owner.name);
    if (glyph)
        redraw(encounter.map, *glyph, glyphOf(encounter, owner).value_or(floorGlyph));
    if (owner.catalog == Catalog::Terrain && !isNameTaken(encounter, owner, owner.name))
        dropCostsOf(encounter, owner.name);
    const bool isOptional =
        owner.catalog == Catalog::Waves || owner.catalog == Catalog::Objectives || owner.catalog >= Catalog::Abilities;
    if (isOptional && !isNameTaken(encounter, owner, owner.name))
        repointTo(encounter, owner, {});
}

bool changeGlyph(Encounter& encounter, const Owner& terrain, const std::string& glyph)
{
    const std::optional<char> old = glyphOf(encounter, terrain);
    if (glyph.size() != 1 || !canBeGlyph(glyph.front())
        || (glyph.front() != old && legendOf(encounter).find(glyph.front()) != nullptr))
        return false;
    settingsOf(encounter, terrain).values["glyph"] = glyph;
    if (old)
        redraw(encounter.map, *old, glyph.front());
    return true;
}

Owner transferEntry(Encounter& encounter, const Owner& owner)
{
    Owner other = owner;
    other.inRulebook = !owner.inRulebook;
    entriesOf(encounter, other)[owner.name] = settingsOf(encounter, owner);
    if (other.inRulebook)
        entriesOf(encounter, owner).erase(owner.name);
    return other;
}

void extractRulebook(Encounter& encounter, const std::string& file)
{
    const NamedValues stats = resolve(encounter).rules.stats;
    if (!encounter.rulebook)
        encounter.rulebook.emplace();
    FieldValues& shared = encounter.rulebook->settings.values;
    // What the party must do belongs to this encounter alone.
    std::erase_if(encounter.settings.values, [&](const auto& entry) {
        const bool isShared = entry.first.starts_with("rules.") && !entry.first.starts_with("rules.objective");
        if (isShared)
            shared[entry.first] = entry.first == "rules.stats" ? Value(stats) : entry.second;
        return isShared;
    });
    for (const Owner& owner : allOwners(encounter))
        if (!owner.inRulebook
            && (owner.kind == Owner::Kind::UnitType
                || (owner.kind == Owner::Kind::Entry && infoOf(owner.catalog).isShared)))
            transferEntry(encounter, owner);
    encounter.settings.values["rulebook"] = file;
}

void renameOwnStat(Encounter& encounter, const std::string& from, const std::string& to)
{
    static constexpr auto owners =
        std::to_array<std::string_view>({"self.", "other.", "user.", "attacker.", "target.", "unit."});
    const auto follow = [&](const std::string& key, const FieldInfo& field, Value& value) {
        if (key == "rules.stats" || key == "changes" || key.ends_with("statFormulas"))
            repointValue(value, from, to);
        repointFormulasIn(key, field, value, owners, from, to);
        if (field.shape == &modifierShape())
            for (Record& modifier : std::get<Records>(value).rows)
                modifier.name = modifier.name == from ? to : modifier.name;
    };
    editWithVariants(encounter, [&](Encounter& edited) {
        for (const Owner& owner : allOwners(edited)) {
            FieldValues& values = settingsOf(edited, owner).values;
            if (const auto own = values.extract("stats." + from))
                values.insert_or_assign("stats." + to, own.mapped());
            for (auto& [key, value] : values)
                if (const FieldInfo* field = fieldOf(edited, owner, key))
                    forEachValue(key, *field, value, follow);
        }
    });
}

void removeOwnStat(Encounter& encounter, const Owner& rules, const std::string& name)
{
    FieldValues& declared = settingsOf(encounter, rules).values;
    if (const auto stats = declared.find("rules.stats"); stats != declared.end()) {
        repointValue(stats->second, name, {});
        if (std::get<NamedValues>(stats->second).empty())
            declared.erase(stats);
    }
    if (!extraStatsOf(encounter).contains(name))
        for (const Owner& owner : allOwners(encounter))
            settingsOf(encounter, owner).values.erase("stats." + name);
}

void renameUnit(Encounter& encounter, std::size_t index, const std::string& id)
{
    const std::string old = encounter.units[index].id;
    editWithVariants(encounter, [&](Encounter& edited) {
        const bool isInItsPlace = index < edited.units.size() && edited.units[index].id == old;
        if (const std::optional<std::size_t> unit = isInItsPlace ? index : findUnit(edited, old))
            edited.units[*unit].id = id;
        if (!findUnit(edited, old))
            repoint(edited, {"unit"}, old, id);
    });
}

} // namespace sandtable
