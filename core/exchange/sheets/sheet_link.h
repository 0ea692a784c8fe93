#pragma once

#include "core/exchange/sheets/type_import.h"
#include "core/exchange/sync/counterpart.h"

// The sheet that unit types came from. The link is in the file that holds them: the encounter, or its rulebook.
namespace sandtable {

struct SheetSource {
    /// As the file that holds the link must write it.
    std::string file;
    SheetFormat format;
    ImportOptions options;
};

/// Links the sheet whose types the encounter has just imported, in place of any other.
void linkSheet(Encounter& encounter, const Sheet& sheet, const ColumnUses& uses, const SheetSource& source);
void unlinkSheet(Encounter& encounter, bool inRulebook);
/// As it is written; empty for none.
std::string linkedSheetOf(const Encounter& encounter, bool inRulebook);

/// `path` is where the link leads.
Result<CounterpartPtr> compareWithSheet(const Encounter& encounter, bool inRulebook, std::string path,
                                        std::string bytes);

} // namespace sandtable
