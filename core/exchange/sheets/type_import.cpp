#include "core/exchange/sheets/type_import.h"

#include "core/base/spelling.h"
#include "core/base/strings.h"
#include "core/editing/even_ai.h"
#include "core/editing/stand_in_types.h"
#include "core/editing/unit_edits.h"
#include "core/exchange/sheets/headings.h"
#include "core/exchange/sheets/notes.h"
#include "core/model/limits.h"
#include "core/model/owner.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace sandtable {
namespace {

using Kind = ColumnUse::Kind;
using Outcome = ImportedType::Outcome;

constexpr std::size_t longestTypeName = 200;
constexpr std::size_t mostOfEachSeverity = 50;

DecimalMark markOf(const Sheet& sheet, const ColumnUses& uses)
{
    std::set<DecimalMark> shown;
    for (std::size_t column = 0; column < uses.size(); ++column) {
        const FieldInfo* field = typeFieldFor(uses[column].key);
        if (uses[column].kind == Kind::Damage || (field != nullptr && isNumeric(*field)))
            for (const SheetRow& row : sheet.rows)
                shown.insert(markShownBy(row.cell(column)));
    }
    shown.erase(DecimalMark::Unknown);
    return shown.size() == 1 ? *shown.begin() : DecimalMark::Unknown;
}

// `stats.armour (default 2)`, as an export writes it.
double defaultIn(std::string_view heading)
{
    constexpr std::string_view lead = "(default ";
    const std::size_t at = heading.find(lead);
    if (at == std::string_view::npos || !heading.ends_with(')'))
        return 0;
    heading.remove_suffix(1);
    return parseNumber(heading.substr(at + lead.size())).value_or(0);
}

Diagnostics shortened(const Diagnostics& all)
{
    Diagnostics shown;
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        std::size_t count = 0;
        for (const Diagnostic& diagnostic : all)
            if (diagnostic.severity == severity && ++count <= mostOfEachSeverity)
                shown.push_back(diagnostic);
        if (count > mostOfEachSeverity)
            shown.push_back({severity, {}, {}, 0, 0, fmt::format("and {} more", count - mostOfEachSeverity)});
    }
    return shown;
}

// A map's giant_rat is the sheet's Giant Rat.
Encounter withStandInsRespelt(const Sheet& sheet, const ColumnUses& uses, Encounter encounter)
{
    const auto naming =
        static_cast<std::size_t>(std::ranges::find(uses, Kind::TypeName, &ColumnUse::kind) - uses.begin());
    for (const SheetRow& row : sheet.rows) {
        const std::string written = readTextCell(row.cell(naming));
        if (const std::optional<std::string> standIn = findStandIn(encounter, written);
            standIn && caseFolded(*standIn) != caseFolded(written) && !findType(encounter, written))
            renameType(encounter, *standIn, written);
    }
    return encounter;
}

class Importer {
public:
    Importer(const Sheet& sheet, const ColumnUses& uses, const Encounter& into, ImportOptions options)
        : m_sheet(sheet)
        , m_uses(uses)
        , m_into(into)
        , m_options(options)
        , m_encounter(into)
        , m_found(sheet.warnings)
    {
        if (m_options.decimalMark == DecimalMark::Unknown)
            m_options.decimalMark = markOf(sheet, uses);
        for (std::size_t column = 0; column < uses.size(); ++column) {
            const FieldInfo* field = m_fields.emplace_back(typeFieldFor(uses[column].key));
            m_scales.push_back(field != nullptr ? remarkOn(*field, sheet.headings[column]).scale : std::nullopt);
        }
    }

    TypeImport run()
    {
        reportGuesses();
        const auto naming = std::ranges::find(m_uses, Kind::TypeName, &ColumnUse::kind);
        if (naming == m_uses.end()) {
            m_found.push_back(errorAt({}, "no column names the unit types; head one Name, or map one to the type"));
        } else {
            declareStats();
            importRows(static_cast<std::size_t>(naming - m_uses.begin()));
        }
        if (destination().size() > limits::unitTypes)
            m_found.push_back(errorAt({},
                                      fmt::format("this would make {} unit types; the limit is {}",
                                                  destination().size(), limits::unitTypes)));
        if (const std::string uneven = unevenAiText(m_encounter); !uneven.empty() && uneven != unevenAiText(m_into))
            m_found.push_back(warningAt({}, uneven));
        m_result.decimalMark = m_options.decimalMark;
        m_result.diagnostics = shortened(m_found);
        if (!hasErrors(m_found))
            m_result.encounter = std::move(m_encounter);
        return std::move(m_result);
    }

private:
    Entries& destination() { return entriesOf(m_encounter, Owner::ofType({}, m_options.intoRulebook)); }

    void flag(std::size_t rowIndex, std::size_t column, Diagnostic diagnostic)
    {
        diagnostic.path = m_sheet.placeOf(m_sheet.rows[rowIndex], column);
        m_found.push_back(diagnostic);
        m_result.flaggedCells.push_back({rowIndex, column, std::move(diagnostic)});
    }

    void reportGuesses()
    {
        for (std::size_t column = 0; column < m_uses.size(); ++column) {
            const ColumnUse& use = m_uses[column];
            if (use.rival)
                m_found.push_back(errorAt(m_sheet.placeOf(column),
                                          fmt::format("this and {} could both be {}; choose what one of them becomes",
                                                      m_sheet.placeOf(*use.rival), toText(use))));
            else if (!use.doubt.empty() && std::ranges::find(m_uses, column, &ColumnUse::rival) == m_uses.end())
                m_found.push_back(warningAt(m_sheet.placeOf(column), use.doubt));
        }
    }

    // Once for a column, however many of its cells are alike.
    void flagDoubt(const ImportedType& type, std::size_t column, const std::optional<std::string>& doubt)
    {
        if (doubt && m_doubtedColumns.insert(column).second)
            flag(type.rowIndex, column, warningAt({}, *doubt));
    }

    // Between commas, a point is the decimal mark unless the sheet shows otherwise.
    DecimalMark markFor(std::string_view cell) const
    {
        const bool takesPoint = m_options.decimalMark == DecimalMark::Unknown && m_sheet.separator == ','
            && cell.find(',') == std::string_view::npos;
        return takesPoint ? DecimalMark::Point : m_options.decimalMark;
    }

    void declareStats()
    {
        // A rulebook must declare what its types use, even if this one encounter already does.
        Encounter declaring = m_into;
        if (m_options.intoRulebook)
            declaring.settings = {};
        const ExtraStats declared = extraStatsOf(declaring);
        Settings& rules = settingsOf(m_encounter, m_options.intoRulebook ? Owner::ofRulebook() : Owner{});
        for (std::size_t column = 0; column < m_uses.size(); ++column) {
            const std::string name(extraStatNameIn(m_uses[column].key));
            if (name.empty() || declared.contains(name))
                continue;
            declaredStatsIn(rules).insert_or_assign(name, defaultIn(m_sheet.headings[column]));
            m_result.newStats.push_back(name);
        }
        const FieldInfo& field = *findField(encounterFields(), "rules.stats");
        if (!m_result.newStats.empty() && !isAllowed(field, rules.values.at("rules.stats")))
            m_found.push_back(errorAt({}, fmt::format("this would pass the limit of {} stats of your own", field.max)));
    }

    void importRows(std::size_t naming)
    {
        for (const SheetRow& row : m_sheet.rows)
            m_written.insert(readTextCell(row.cell(naming)));
        for (const Owner& type : typesIn(m_into))
            m_typesByFoldedName.emplace(caseFolded(type.name), type.name);
        for (std::size_t rowIndex = 0; rowIndex < m_sheet.rows.size(); ++rowIndex) {
            const std::string written = readTextCell(m_sheet.rows[rowIndex].cell(naming));
            if (written.empty())
                flag(rowIndex, naming, warningAt({}, "the row has no name, so it was left out"));
            else if (written.size() > longestTypeName)
                flag(rowIndex, naming,
                     errorAt(
                         {},
                         foundButAllowed(inQuotes(written), fmt::format("a name of up to {} bytes", longestTypeName))));
            else
                importRow({.rowIndex = rowIndex, .name = claimName(rowIndex, naming, written)}, written, naming);
        }
        if (m_result.types.empty() && !hasErrors(m_found))
            m_found.push_back(errorAt(m_sheet.placeOf(naming), "no row has a name"));
    }

    // Goblin in a sheet is the encounter's goblin, unless the sheet has both.
    std::string claimName(std::size_t rowIndex, std::size_t naming, const std::string& written)
    {
        const auto like = m_typesByFoldedName.find(caseFolded(written));
        const bool isRespelt = like != m_typesByFoldedName.end() && !findType(m_into, written)
            && !m_written.contains(like->second) && !isExported(naming);
        std::string wanted = isRespelt ? like->second : written;
        if (++m_claims[wanted] == 1)
            return wanted;
        while (m_written.contains(fmt::format("{} {}", wanted, m_claims[wanted])))
            ++m_claims[wanted];
        std::string name = fmt::format("{} {}", wanted, m_claims[wanted]);
        flag(rowIndex, naming,
             warningAt({},
                       fmt::format("an earlier row is also {}, so this one is {}", inQuotes(written), inQuotes(name))));
        return name;
    }

    bool isExported(std::size_t naming) const { return m_sheet.headings[naming] == typeHeading; }

    void importRow(ImportedType type, const std::string& written, std::size_t naming)
    {
        const std::optional<Owner> inUse = findType(m_into, type.name);
        const Owner home = Owner::ofType(type.name, m_options.intoRulebook);
        const Owner base = exists(m_into, home) ? home : inUse.value_or(home);
        const bool isNew = !exists(m_into, base) || (m_options.intoRulebook && !base.inRulebook);
        Settings settings = exists(m_into, base) ? settingsOf(m_into, base) : Settings();
        if (!inUse && !isExported(naming) && std::ranges::find(m_uses, "name", &ColumnUse::key) == m_uses.end())
            settings.values.emplace("name", written);

        const bool isStandIn = findStandIn(m_into, type.name) == type.name;
        if (isStandIn)
            giveWay(type, written, naming, settings);
        Notes notes = notesOf(settings);
        for (std::size_t column = 0; column < m_uses.size(); ++column)
            takeCell(type, column, settings, notes);
        setNotes(settings, notes);
        noteCrossedRanges(type, settings);
        if (!inUse && !isExported(naming)) {
            noteMissingHealth(type, settings);
            borrowAi(type, settings);
        }

        if (!isNew)
            type.outcome = type.changes.empty() ? Outcome::Unchanged : Outcome::Changed;
        if (type.outcome != Outcome::Unchanged) {
            if (isStandIn)
                followRealType(m_encounter, type.name, settings);
            destination().insert_or_assign(type.name, std::move(settings));
            if (isStandIn && m_options.intoRulebook)
                m_encounter.unitTypes.erase(type.name);
            else if (inUse && inUse->inRulebook != m_options.intoRulebook)
                flag(type.rowIndex, naming,
                     warningAt({},
                               m_options.intoRulebook
                                   ? "the encounter has its own type of this name, and goes on using that"
                                   : "the rulebook's type stays as it is, and this encounter gets a changed copy"));
        }
        m_result.types.push_back(std::move(type));
    }

    // Its made-up power must not be added to the sheet's own.
    void giveWay(ImportedType& type, const std::string& written, std::size_t naming, Settings& settings)
    {
        if (!isExported(naming) && settings.values.contains("name"))
            settings.values.at("name") = written;
        std::optional<std::size_t> arming;
        for (std::size_t column = 0; column < m_uses.size(); ++column) {
            const std::string& key = m_uses[column].key;
            if (m_sheet.rows[type.rowIndex].cell(column).empty())
                continue;
            if (key == "weapon.power" || m_uses[column].kind == Kind::Damage)
                return;
            if (key == "weapon.dice" || key == "weapons" || key == "stats.physicalPower" || key == "stats.magicPower")
                arming = column;
        }
        if (arming)
            write(type, *arming, *typeFieldFor("weapon.power"), std::nullopt, settings);
    }

    void noteCrossedRanges(const ImportedType& type, const Settings& settings)
    {
        const auto rangeOf = [&](const char* key) {
            const auto value = settings.values.find(key);
            return std::get<std::int64_t>(value != settings.values.end() ? value->second : typeFieldFor(key)->initial);
        };
        const std::int64_t least = rangeOf("weapon.minRange");
        const std::int64_t most = rangeOf("weapon.maxRange");
        const auto change = std::ranges::find_if(type.changes, [](const ValueChange& made) {
            return made.key == "weapon.minRange" || made.key == "weapon.maxRange";
        });
        if (least > most && change != type.changes.end())
            flag(type.rowIndex, change->column,
                 warningAt({}, fmt::format("this leaves a shortest range of {} and a longest of {}", least, most)));
    }

    void borrowAi(const ImportedType& type, Settings& settings)
    {
        const FieldInfo& ai = *typeFieldFor("ai");
        const auto column = static_cast<std::size_t>(std::ranges::find(m_fields, &ai) - m_fields.begin());
        const bool isStated = column < m_fields.size() && !isBlank(ai, m_sheet.rows[type.rowIndex].cell(column));
        if (isStated || m_usualAi == AiSpec().profile)
            return;
        settings.values.emplace(ai.key, valueOf(AiSpec{m_usualAi}));
        m_result.borrowedAi = m_usualAi;
    }

    // Other defaults are mostly 0, as a blank suggests.
    void noteMissingHealth(const ImportedType& type, const Settings& settings)
    {
        const FieldInfo& health = *typeFieldFor("stats.health");
        const auto column = static_cast<std::size_t>(std::ranges::find(m_fields, &health) - m_fields.begin());
        if (settings.values.contains(health.key))
            return;
        if (column == m_fields.size() && !std::exchange(m_hasNotedNoHealth, true))
            m_found.push_back(warningAt({},
                                        fmt::format("no column gives health, so each new type has the default of {}; "
                                                    "head one HP, or choose one for stats.health",
                                                    toText(health.initial))));
        else if (column < m_fields.size() && isBlank(health, m_sheet.rows[type.rowIndex].cell(column)))
            flag(type.rowIndex, column,
                 warningAt({},
                           fmt::format("blank, so {} has the default health of {}", inQuotes(type.name),
                                       toText(health.initial))));
    }

    void takeCell(ImportedType& type, std::size_t column, Settings& settings, Notes& notes)
    {
        const std::string_view cell = m_sheet.rows[type.rowIndex].cell(column);
        if (cell.empty() && !m_options.blankResets)
            return;
        switch (m_uses[column].kind) {
        case Kind::Field:
            takeField(type, column, cell, settings);
            break;
        case Kind::Damage:
            takeDamage(type, column, cell, settings);
            break;
        case Kind::Keep:
            takeNote(type, column, cell, notes);
            break;
        case Kind::OtherKeys:
            if (const std::string before = otherKeysOf(settings); !setOtherKeys(settings, cell))
                flag(type.rowIndex, column,
                     errorAt({}, foundButAllowed(inQuotes(cell), "the list that an export wrote")));
            else if (before != otherKeysOf(settings))
                type.changes.push_back({column, std::string(otherKeysHeading), before, std::string(cell)});
            break;
        case Kind::TypeName:
        case Kind::Skip:
            break;
        }
    }

    void takeField(ImportedType& type, std::size_t column, std::string_view cell, Settings& settings)
    {
        const FieldInfo& field = *m_fields[column];
        if (isBlank(field, cell)) {
            if (m_options.blankResets)
                write(type, column, field, std::nullopt, settings);
            return;
        }
        if (const auto range = field.key == "weapon.maxRange" ? readRange(field, cell, markFor(cell)) : std::nullopt) {
            takeRange(type, column, *range, settings);
            return;
        }
        const Result<Value> value = readCell(field, cell, markFor(cell), m_scales[column].value_or(1));
        if (!value) {
            flag(type.rowIndex, column, value.error());
            return;
        }
        const std::string& heading = m_sheet.headings[column];
        flagDoubt(type, column, doubtAbout(field, cell, *value, m_scales[column] || heading == field.key));
        write(type, column, field, *value, settings);
    }

    void takeRange(ImportedType& type, std::size_t column, WholeRange range, Settings& settings)
    {
        const FieldInfo& shortest = *typeFieldFor("weapon.minRange");
        const auto other = static_cast<std::size_t>(std::ranges::find(m_fields, &shortest) - m_fields.begin());
        const std::string_view stated =
            other < m_fields.size() ? m_sheet.rows[type.rowIndex].cell(other) : std::string_view();
        if (!isBlank(shortest, stated) && readCell(shortest, stated, markFor(stated)) != Value(range.least))
            flag(type.rowIndex, column,
                 errorAt({},
                         fmt::format("this range begins at {}, but {} says {}", range.least, m_sheet.placeOf(other),
                                     inQuotes(stated))));
        flagDoubt(type, column,
                  doubtAbout(*m_fields[column], m_sheet.rows[type.rowIndex].cell(column), range.most, true));
        write(type, column, shortest, range.least, settings);
        write(type, column, *m_fields[column], range.most, settings);
    }

    void takeDamage(ImportedType& type, std::size_t column, std::string_view cell, Settings& settings)
    {
        const FieldInfo& dice = *typeFieldFor("weapon.dice");
        if (isBlank(dice, cell) && !m_options.blankResets)
            return;
        const Result<WeaponDamage> damage = isBlank(dice, cell) ? WeaponDamage() : readDamage(cell, markFor(cell));
        if (!damage) {
            flag(type.rowIndex, column, damage.error());
            return;
        }
        flagDoubt(type, column, doubtAbout(*typeFieldFor("weapon.power"), cell, damage->bonus, false));
        write(type, column, dice, damage->dice, settings);
        write(type, column, *typeFieldFor("weapon.power"), damage->bonus, settings);
    }

    void takeNote(ImportedType& type, std::size_t column, std::string_view cell, Notes& notes) const
    {
        const std::string& name = m_noteNames[column];
        const auto old = notes.find(name);
        ValueChange change{column, std::string(notesPrefix) + name,
                           old != notes.end() ? std::optional(old->second) : std::nullopt,
                           cell.empty() ? std::nullopt : std::optional(readTextCell(cell))};
        if (change.from == change.to)
            return;
        if (change.to)
            notes[name] = *change.to;
        else
            notes.erase(name);
        type.changes.push_back(std::move(change));
    }

    void write(ImportedType& type, std::size_t column, const FieldInfo& field, const std::optional<Value>& value,
               Settings& settings)
    {
        if (value && !isAllowed(field, *value))
            flag(type.rowIndex, column,
                 warningAt({},
                           foundButAllowed(toExcerpt(*value), allowedText(field))
                               + ". It is imported, but must be mended before play"));
        const auto old = settings.values.find(field.key);
        const bool hadValue = old != settings.values.end();
        // A save leaves such a value out, so it is the same as none.
        const bool isDefault = value == field.initial && field.kind != FieldKind::Position
            && extraStatNameIn(field.key).empty() && !dependsOnSide(field.key);
        if (hadValue ? value == old->second : (!value || isDefault))
            return;
        type.changes.push_back({column, std::string(field.key),
                                hadValue ? std::optional(toText(old->second)) : std::nullopt,
                                value ? std::optional(toText(*value)) : std::nullopt});
        if (value && !isDefault)
            settings.values.insert_or_assign(std::string(field.key), *value);
        else
            settings.values.erase(old);
    }

    const Sheet& m_sheet;
    const ColumnUses& m_uses;
    const Encounter& m_into;
    ImportOptions m_options;
    Encounter m_encounter;
    Diagnostics m_found;
    TypeImport m_result;
    /// By column; null where it fills no one field.
    std::vector<const FieldInfo*> m_fields;
    /// By column; empty where the heading names no unit.
    std::vector<std::optional<double>> m_scales;
    std::set<std::size_t> m_doubtedColumns;
    bool m_hasNotedNoHealth = false;
    AiProfile m_usualAi = usualAiOf(m_into).value_or(AiSpec().profile);
    std::vector<std::string> m_noteNames = noteNamesFor(m_sheet, m_uses);
    /// Every name in the sheet.
    std::set<std::string> m_written;
    std::map<std::string, std::string> m_typesByFoldedName;
    std::map<std::string, int> m_claims;
};

} // namespace

std::vector<std::string> noteNamesFor(const Sheet& sheet, const ColumnUses& uses)
{
    std::vector<std::string> names;
    for (std::string_view heading : sheet.headings) {
        std::string name =
            heading.starts_with(notesPrefix) ? readTextCell(heading.substr(notesPrefix.size())) : std::string(heading);
        if (uses[names.size()].kind != Kind::Keep)
            name.clear();
        else if (std::ranges::find(names, name) != names.end())
            name += ' ' + columnLetters(names.size());
        names.push_back(std::move(name));
    }
    return names;
}

std::ptrdiff_t TypeImport::count(ImportedType::Outcome outcome) const
{
    return std::ranges::count(types, outcome, &ImportedType::outcome);
}

TypeImport importTypes(const Sheet& sheet, const ColumnUses& uses, const Encounter& into, ImportOptions options)
{
    const Encounter respelt = withStandInsRespelt(sheet, uses, into);
    return Importer(sheet, uses, respelt, options).run();
}

} // namespace sandtable
