#pragma once

#include "core/base/diagnostic.h"
#include "core/model/value.h"

// Lists of records, such as a unit's behaviours. A file has `[{"behavior": "Heal", "priority": 90}, "Attack"]`, and a
// form, a sheet or `--set` has `Heal 90, Attack`. Both follow from the list's shape, as do its schema and its dialog.
namespace sandtable {

/// One of the names that a record may have.
struct RecordKind {
    /// With the members that the dialog offers for it, and the values that they have unless written.
    Record usual;
    std::string_view label = {};
    std::string_view help = {};
    /// Of a part: the members that it may have. With none listed, it may have any.
    std::vector<std::string_view> keys = {};
};

struct RecordShape {
    std::string_view noun;
    /// The key of a record's name in files, and its heading in the dialog.
    FieldInfo name = {};
    /// With none, a record is only its name. A typed value has its member's unit before it, as in x2, and any other
    /// word goes to the next member that has no unit.
    std::vector<FieldInfo> members = {};
    /// Each may be listed once. With none, any name will do.
    std::vector<RecordKind> kinds = {};
    /// What each of the field's `choices` stands for, and those that the dialog offers to start from.
    std::map<std::string, std::vector<Record>> presets = {};
    std::vector<std::string> starts = {};
    /// A whole member that the dialog sorts by, highest first.
    std::string_view rankedBy = {};
    std::string_view title = {};
    std::string_view help = {};
    std::string_view example = {};
    /// The complaint about an empty list; with none, that is allowed.
    std::string_view ifEmpty = {};
    /// Its records are parts, such as effects: see parts.h.
    bool holdsParts = false;
};

std::vector<Record> parseRecords(const RecordShape& shape, std::string_view text);
std::string toText(const Records& records);
std::optional<std::string> faultIn(const FieldInfo& field, const Records& records);
/// The one form in which a valid list is kept: names as the shape spells them, with their kinds' values filled in.
Value tidied(const FieldInfo& field, std::vector<Record> rows);

std::vector<std::string> namesIn(const Value& records);

} // namespace sandtable
