#include "core/exchange/sheets/sheet_link.h"

#include "core/base/strings.h"
#include "core/editing/stand_in_types.h"
#include "core/exchange/sheets/cell_edits.h"
#include "core/exchange/sheets/sheet_facts.h"
#include "core/files/text/text_encoding.h"
#include "core/model/owner.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::string_view sheetLedgerKey = "sheet.synced";

Owner holderOfLink(bool inRulebook)
{
    return inRulebook ? Owner::ofRulebook() : Owner{};
}

SheetLink sheetLinkOf(const Encounter& encounter, bool inRulebook)
{
    EncounterSpec spec;
    if (exists(encounter, holderOfLink(inRulebook)))
        applyValues(encounterFields(), settingsOf(encounter, holderOfLink(inRulebook)).values, spec);
    return spec.sheet;
}

// A heading that repeats is numbered.
std::string columnName(const Sheet& sheet, std::size_t column)
{
    const auto before = std::ranges::count(std::span(sheet.headings).first(column), sheet.headings[column]);
    return before > 0 ? fmt::format("{} #{}", sheet.headings[column], before + 1) : sheet.headings[column];
}

// A column that has been added since is guessed.
Result<ColumnUses> usesAsLinked(const Sheet& sheet, NamedValues linked, const Encounter& encounter)
{
    ColumnUses uses = guessColumns(sheet, encounter);
    for (std::size_t column = 0; column < uses.size(); ++column)
        if (const auto entry = linked.extract(columnName(sheet, column));
            entry && std::holds_alternative<std::string>(entry.mapped()))
            assignColumn(uses, column, parseColumnUse(std::get<std::string>(entry.mapped())).value_or(ColumnUse{}));
    for (const auto& [heading, use] : linked)
        if (use != Scalar("keep") && use != Scalar("skip"))
            return failure(
                fmt::format("the column {} is gone; put it back, or import the sheet again", inQuotes(heading)));
    return uses;
}

class LinkedSheet : public Counterpart {
public:
    LinkedSheet(Encounter encounter, bool inRulebook, std::string path, std::string bytes)
        : m_encounter(std::move(encounter))
        , m_link(sheetLinkOf(m_encounter, inRulebook))
        , m_format{static_cast<std::size_t>(m_link.headerRow), m_link.encoding, m_link.tab}
        , m_options{.intoRulebook = inRulebook}
        , m_ledger(ledgerIn(settingsOf(m_encounter, holderOfLink(inRulebook)).values, sheetLedgerKey))
    {
        m_path = std::move(path);
        m_bytes = std::move(bytes);
        if (!m_link.decimalMark.empty())
            m_options.decimalMark = m_link.decimalMark == "comma" ? DecimalMark::Comma : DecimalMark::Point;
    }

    Result<void> open()
    {
        return readSheet(m_bytes, m_format)
            .and_then(
                [&](Sheet sheet) { return usesAsLinked(m_sheet = std::move(sheet), m_link.columns, m_encounter); })
            .and_then([&](ColumnUses uses) {
                return SheetFacts::read(m_sheet, m_uses = std::move(uses), m_encounter, m_options);
            })
            .map([&](SheetFacts theirs) {
                m_theirs = std::move(theirs);
                compare();
            });
    }

    Result<Settlement> settle(const Differences& judged) const override
    {
        Settlement settled{m_encounter, m_bytes};
        CellTexts cells;
        takeChanges(judged, settled.encounter);
        for (const Difference& difference : judged)
            if (difference.treatment == Treatment::Give)
                addCell(difference, settled.encounter, cells);
        const Result<SheetFacts> after = cells.empty() ? m_theirs : write(cells, settled);
        return after.and_then([&](const SheetFacts& theirs) { return record(judged, theirs, settled.encounter); })
            .map([&] { return std::move(settled); });
    }

private:
    Owner ownerOf(const std::string& type) const { return Owner::ofType(type, m_options.intoRulebook); }

    // A cell of a new column or row was the default before, and a new row says nothing against a type's other fields.
    void recordWhatIsNew(const std::string& type, const Facts& ours)
    {
        const auto [entry, isNewRow] = m_ledger.try_emplace(type);
        Agreed& agreed = entry->second;
        for (const auto& fact : isNewRow ? ours : Facts())
            if (!m_theirs.columnOf(fact.first))
                agreed.here.insert(fact);
        for (const auto& fact : m_theirs.factsOf({})) {
            agreed.here.insert(fact);
            agreed.there.insert(fact);
        }
    }

    void compare()
    {
        FactsByItem ours;
        for (const auto& [type, facts] : m_theirs.facts())
            if (exists(m_encounter, ownerOf(type)) && (m_ledger.contains(type) || !findStandIn(m_encounter, type)))
                ours.emplace(type, m_theirs.factsOf(settingsOf(m_encounter, ownerOf(type))));
        // Their rows may come back.
        Ledger rowless;
        for (const auto& [type, agreed] : m_ledger) {
            if (!m_theirs.facts().contains(type) && exists(m_encounter, ownerOf(type))) {
                m_notes.push_back(fmt::format("{} has no row any more, and stays as it is", inQuotes(type)));
                rowless.emplace(type, agreed);
            }
        }
        for (const auto& [type, facts] : ours)
            recordWhatIsNew(type, facts);
        m_differences = differencesBetween(m_ledger, ours, m_theirs.facts());
        m_ledger.merge(rowless);
        for (const Diagnostic& warning : hasNews() ? m_theirs.warnings() : Diagnostics())
            m_warnings.push_back(warning.path + (warning.path.empty() ? "" : ": ") + warning.message);
        for (Difference& difference : m_differences) {
            if (!m_sheet.tabs.empty())
                difference.obstacle = "a workbook is only read";
            else if (difference.key.empty())
                difference.obstacle = "only cells are written, and no row is removed";
            else if (!m_theirs.columnOf(difference.key))
                difference.obstacle = "the sheet has no column for it";
        }
    }

    void takeChanges(const Differences& judged, Encounter& encounter) const
    {
        Sheet newRows = m_sheet;
        newRows.rows.clear();
        for (const Difference& difference : judged) {
            if (difference.treatment == Treatment::Take && difference.key.empty())
                newRows.rows.push_back(m_sheet.rows[m_theirs.rowIndexOf(difference.item)]);
            else if (difference.treatment == Treatment::Take)
                m_theirs.take(difference.item, difference.key, encounter);
        }
        ImportOptions options = m_options;
        options.decimalMark = m_theirs.decimalMark();
        if (!newRows.rows.empty())
            encounter = importTypes(newRows, m_uses, encounter, options).encounter.value_or(encounter);
    }

    void addCell(const Difference& difference, const Encounter& encounter, CellTexts& cells) const
    {
        const SheetRow& row = m_sheet.rows[m_theirs.rowIndexOf(difference.item)];
        const std::size_t column = m_theirs.columnOf(difference.key).value();
        const auto ours = [&](std::string_view key) {
            return m_theirs.valueOf(settingsOf(encounter, ownerOf(difference.item)), *typeFieldFor(key));
        };
        const ColumnUse& use = m_uses[column];
        std::string& cell = cells[row.number][column];
        if (use.kind == ColumnUse::Kind::Keep)
            cell = difference.here.empty() ? "" : writeTextCell(difference.here);
        else if (use.kind == ColumnUse::Kind::Damage)
            cell = damageCellLike(row.cell(column),
                                  {toText(ours("weapon.dice")), std::get<std::int64_t>(ours("weapon.power"))},
                                  m_theirs.decimalMark());
        else if (use.key == "weapon.maxRange" && m_theirs.columnOf("weapon.minRange") == column
                 && (ours("weapon.minRange") != Value(std::int64_t{1})
                     || readRange(*typeFieldFor(use.key), row.cell(column), m_theirs.decimalMark())))
            cell = toText(ours("weapon.minRange")) + '-' + toText(ours("weapon.maxRange"));
        else
            cell = cellLike(m_sheet, row, column, *typeFieldFor(use.key), ours(use.key), m_theirs.decimalMark());
    }

    // Gives what the sheet then says.
    Result<SheetFacts> write(const CellTexts& cells, Settlement& settled) const
    {
        return decodeText(m_bytes, m_link.encoding)
            .and_then([&](const DecodedText& decoded) {
                const std::vector<Splice> splices = splicesFor(decoded.text, m_sheet, cells);
                settled.lines = linesChangedBy(decoded.text, splices);
                return encodeLike(m_bytes, decoded, spliced(decoded.text, splices));
            })
            .and_then([&](std::string bytes) { return readSheet(settled.bytes = std::move(bytes), m_format); })
            .and_then([&](const Sheet& sheet) -> Result<SheetFacts> {
                if (sheet.headings != m_sheet.headings)
                    return failure("the sheet's columns would change, so nothing was written");
                return SheetFacts::read(sheet, m_uses, settled.encounter, m_options);
            });
    }

    Result<void> record(const Differences& judged, const SheetFacts& theirs, Encounter& encounter) const
    {
        Ledger ledger = m_ledger;
        for (const Difference& difference : judged) {
            const std::string& type = difference.item;
            const Facts there = theirs.facts().contains(type) ? theirs.facts().at(type) : Facts();
            if (difference.treatment == Treatment::Give && factIn(there, difference.key) != difference.here)
                return failure(
                    fmt::format("{} of {} cannot be written so that it reads back as {}; nothing was written",
                                excerpt(difference.key), inQuotes(type), inQuotes(difference.here)));
            if (difference.treatment == Treatment::Leave)
                continue;
            const Facts here =
                exists(encounter, ownerOf(type)) ? theirs.factsOf(settingsOf(encounter, ownerOf(type))) : Facts();
            if (difference.key.empty()) {
                ledger[type] = {here, there};
                continue;
            }
            setFact(ledger[type].there, difference.key, factIn(there, difference.key));
            setFact(ledger[type].here, difference.key,
                    factIn(difference.treatment == Treatment::Keep ? there : here, difference.key));
        }
        setLedger(settingsOf(encounter, holderOfLink(m_options.intoRulebook)).values, sheetLedgerKey, ledger);
        return {};
    }

    Encounter m_encounter;
    SheetLink m_link;
    SheetFormat m_format;
    ImportOptions m_options;
    Ledger m_ledger;
    Sheet m_sheet;
    ColumnUses m_uses;
    SheetFacts m_theirs;
};

} // namespace

void linkSheet(Encounter& encounter, const Sheet& sheet, const ColumnUses& uses, const SheetSource& source)
{
    const bool inRulebook = source.options.intoRulebook;
    unlinkSheet(encounter, inRulebook);
    const Result<SheetFacts> theirs = SheetFacts::read(sheet, uses, encounter, source.options);
    if (!theirs)
        return;
    EncounterSpec spec;
    spec.sheet = {source.file, sheet.tab, static_cast<int>(source.format.headerRow), source.format.encoding, {},
                  {},          {}};
    if (source.options.decimalMark != DecimalMark::Unknown)
        spec.sheet.decimalMark = source.options.decimalMark == DecimalMark::Comma ? "comma" : "point";
    for (std::size_t column = 0; column < uses.size(); ++column)
        spec.sheet.columns.emplace(columnName(sheet, column), toText(uses[column]));
    FieldValues& values = settingsOf(encounter, holderOfLink(inRulebook)).values;
    for (const Field<EncounterSpec>& field : encounterFields())
        if (field.key.starts_with("sheet.") && field.get(spec) != field.initial)
            values.emplace(field.key, field.get(spec));

    Ledger ledger;
    for (const auto& [type, facts] : theirs->facts()) {
        const Owner owner = Owner::ofType(type, inRulebook);
        ledger.emplace(type,
                       Agreed{exists(encounter, owner) ? theirs->factsOf(settingsOf(encounter, owner)) : facts, facts});
    }
    setLedger(values, sheetLedgerKey, ledger);
}

void unlinkSheet(Encounter& encounter, bool inRulebook)
{
    std::erase_if(settingsOf(encounter, holderOfLink(inRulebook)).values,
                  [](const auto& entry) { return entry.first.starts_with("sheet."); });
}

std::string linkedSheetOf(const Encounter& encounter, bool inRulebook)
{
    if (!exists(encounter, holderOfLink(inRulebook)))
        return {};
    const FieldValues& values = settingsOf(encounter, holderOfLink(inRulebook)).values;
    return values.contains("sheet.file") ? toText(values.at("sheet.file")) : std::string();
}

Result<CounterpartPtr> compareWithSheet(const Encounter& encounter, bool inRulebook, std::string path,
                                        std::string bytes)
{
    auto sheet = std::make_unique<LinkedSheet>(encounter, inRulebook, std::move(path), std::move(bytes));
    Result<void> opened = sheet->open();
    if (!opened)
        opened.error().file = sheet->path();
    return opened.map([&]() -> CounterpartPtr { return std::move(sheet); });
}

} // namespace sandtable
