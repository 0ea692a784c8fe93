#include "core/exchange/sheets/sheet_facts.h"

#include "core/exchange/sheets/notes.h"
#include "core/model/owner.h"

namespace sandtable {
namespace {

std::map<std::string, std::size_t> columnsByKey(const Sheet& sheet, const ColumnUses& uses)
{
    std::map<std::string, std::size_t> columns;
    const std::vector<std::string> notes = noteNamesFor(sheet, uses);
    for (std::size_t column = 0; column < uses.size(); ++column) {
        if (uses[column].kind == ColumnUse::Kind::Field)
            columns.emplace(uses[column].key, column);
        else if (uses[column].kind == ColumnUse::Kind::Damage)
            columns.insert({{"weapon.dice", column}, {"weapon.power", column}});
        else if (!notes[column].empty())
            columns.emplace(std::string(notesPrefix) + notes[column], column);
    }
    // A cell such as 2-3 gives both ends.
    if (const auto longest = columns.find("weapon.maxRange"); longest != columns.end())
        columns.emplace("weapon.minRange", longest->second);
    return columns;
}

} // namespace

Result<SheetFacts> SheetFacts::read(const Sheet& sheet, const ColumnUses& uses, const Encounter& encounter,
                                    ImportOptions options)
{
    // The names stay, since a row may spell its type in another case.
    Encounter blank = encounter;
    blank.units.clear();
    for (const Owner& owner : allOwners(blank))
        if (owner.kind == Owner::Kind::UnitType)
            settingsOf(blank, owner) = {};
    TypeImport done = importTypes(sheet, uses, blank, options);
    if (!done.encounter)
        return tl::make_unexpected(done.diagnostics.front());
    SheetFacts read;
    read.m_inRulebook = options.intoRulebook;
    read.m_warnings = done.diagnostics;
    read.m_decimalMark = done.decimalMark;
    read.m_defaults = extraStatsOf(*done.encounter);
    read.m_columns = columnsByKey(sheet, uses);
    Entries& types = entriesOf(*done.encounter, Owner::ofType({}, options.intoRulebook));
    for (const ImportedType& type : done.types) {
        Facts facts = read.factsOf(read.m_types[type.name] = std::move(types[type.name]));
        std::erase_if(facts, [&](const auto& fact) { return !read.m_columns.contains(fact.first); });
        read.m_facts.emplace(type.name, std::move(facts));
        read.m_rows.emplace(type.name, type.rowIndex);
    }
    return read;
}

Value SheetFacts::valueOf(const Settings& type, const FieldInfo& field) const
{
    if (const auto own = type.values.find(field.key); own != type.values.end())
        return own->second;
    const auto stat = m_defaults.find(extraStatNameIn(field.key));
    return stat != m_defaults.end() ? Value(stat->second) : field.initial;
}

Facts SheetFacts::factsOf(const Settings& type) const
{
    Facts facts;
    for (const auto& [key, value] : type.values)
        if (const FieldInfo* field = typeFieldFor(key); field != nullptr && value != valueOf({}, *field))
            setFact(facts, key, toText(value));
    for (const auto& [name, note] : notesOf(type))
        setFact(facts, std::string(notesPrefix) + name, note);
    for (const auto& [key, column] : m_columns)
        if (const FieldInfo* field = typeFieldFor(key))
            setFact(facts, key, toText(valueOf(type, *field)));
    return facts;
}

void SheetFacts::take(const std::string& type, const std::string& key, Encounter& encounter) const
{
    Settings& ours = settingsOf(encounter, Owner::ofType(type, m_inRulebook));
    if (key.starts_with(notesPrefix)) {
        Notes notes = notesOf(ours);
        setFact(notes, key.substr(notesPrefix.size()), factIn(m_facts.at(type), key));
        setNotes(ours, notes);
        return;
    }
    ours.values.erase(key);
    if (const auto theirs = m_types.at(type).values.find(key); theirs != m_types.at(type).values.end())
        ours.values.insert(*theirs);
    if (const std::string stat(extraStatNameIn(key));
        m_defaults.contains(stat) && !extraStatsOf(encounter).contains(stat))
        declaredStatsIn(settingsOf(encounter, m_inRulebook ? Owner::ofRulebook() : Owner{}))
            .emplace(stat, m_defaults.at(stat));
}

std::optional<std::size_t> SheetFacts::columnOf(const std::string& key) const
{
    const auto found = m_columns.find(key);
    return found != m_columns.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace sandtable
