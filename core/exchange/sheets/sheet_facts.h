#pragma once

#include "core/exchange/sheets/type_import.h"
#include "core/exchange/sync/ledger.h"

namespace sandtable {

/// What a sheet says of each type, whatever the encounter's types hold.
class SheetFacts {
public:
    /// Fails as an import would.
    static Result<SheetFacts> read(const Sheet& sheet, const ColumnUses& uses, const Encounter& encounter,
                                   ImportOptions options);

    const FactsByItem& facts() const { return m_facts; }
    const Diagnostics& warnings() const { return m_warnings; }
    /// Of one of the encounter's types, to compare with those.
    Facts factsOf(const Settings& type) const;
    /// The type's own or else the default.
    Value valueOf(const Settings& type, const FieldInfo& field) const;
    /// Gives the type the sheet's value, and the rules any stat that this needs.
    void take(const std::string& type, const std::string& key, Encounter& encounter) const;

    std::size_t rowIndexOf(const std::string& type) const { return m_rows.at(type); }
    std::optional<std::size_t> columnOf(const std::string& key) const;
    DecimalMark decimalMark() const { return m_decimalMark; }

private:
    bool m_inRulebook = false;
    DecimalMark m_decimalMark = DecimalMark::Unknown;
    Entries m_types;
    ExtraStats m_defaults;
    /// By a field's key, or `notes.NAME`.
    std::map<std::string, std::size_t> m_columns;
    std::map<std::string, std::size_t> m_rows;
    FactsByItem m_facts;
    Diagnostics m_warnings;
};

} // namespace sandtable
