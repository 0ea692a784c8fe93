#include "core/exchange/sheets/import_report.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/exchange/sheets/headings.h"
#include "core/files/text/json.h"
#include "core/model/owner.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

using Outcome = ImportedType::Outcome;

std::string describe(const ColumnUse& use, const TypeImport& done)
{
    if (use.kind == ColumnUse::Kind::TypeName)
        return "the type's name";
    if (use.kind == ColumnUse::Kind::Damage)
        return "weapon.dice and weapon.power";
    const bool isNew = std::ranges::find(done.newStats, extraStatNameIn(use.key)) != done.newStats.end();
    return toText(use) + (isNew ? ", a new stat" : "");
}

std::string changesText(const ImportedType& type)
{
    std::vector<std::string> changes;
    changes.reserve(type.changes.size());
    const auto isNote = [](const ValueChange& change) { return change.key.starts_with(notesPrefix); };
    for (const ValueChange& change : type.changes)
        if (!isNote(change))
            changes.push_back(fmt::format("{} {} -> {}", excerpt(change.key), excerpt(change.from.value_or("unset")),
                                          excerpt(change.to.value_or("unset"))));
    if (const auto notes = std::ranges::count_if(type.changes, isNote); notes > 0)
        changes.push_back(counted(notes, "note"));
    return fmt::format("Changed {}: {}\n", inQuotes(type.name), fmt::join(changes, "; "));
}

OutJson namesOf(const TypeImport& done, Outcome outcome)
{
    OutJson names = OutJson::array();
    for (const ImportedType& type : done.types)
        if (type.outcome == outcome)
            names.push_back(type.name);
    return names;
}

} // namespace

std::string toText(const Sheet& sheet, const ColumnUses& uses, const TypeImport& done, const std::string& path)
{
    std::string text;
    std::vector<std::string> kept;
    for (std::size_t column = 0; column < uses.size(); ++column) {
        if (uses[column].kind == ColumnUse::Kind::Keep)
            kept.push_back(excerpt(sheet.headings[column]));
        else if (uses[column].kind != ColumnUse::Kind::Skip && sheet.headings[column] != uses[column].key)
            text += fmt::format("{} -> {}\n", excerpt(sheet.headings[column]), describe(uses[column], done));
    }
    if (!kept.empty())
        text +=
            fmt::format("Kept as notes, which no rule reads (see --map and --new-stats): {}\n", fmt::join(kept, ", "));
    if (done.borrowedAi)
        text +=
            fmt::format("New types with no AI of their own get {}, like the rest\n", toText(AiSpec{*done.borrowedAi}));
    for (const ImportedType& type : done.types)
        if (type.outcome == Outcome::Changed)
            text += changesText(type);
    return text
        + fmt::format("{}: {} added, {} changed, {} unchanged\n", path,
                      counted(done.count(Outcome::Added), "unit type"), done.count(Outcome::Changed),
                      done.count(Outcome::Unchanged));
}

std::string toJson(const Sheet& sheet, const ColumnUses& uses, const TypeImport& done, const std::string& path)
{
    OutJson columns = OutJson::array();
    for (std::size_t column = 0; column < uses.size(); ++column)
        columns.push_back({{"heading", sheet.headings[column]}, {"use", toText(uses[column])}});
    OutJson warnings = OutJson::array();
    for (const Diagnostic& warning : done.diagnostics)
        warnings.push_back({{"path", warning.path}, {"message", warning.message}});
    OutJson json{{"file", path},
                 {"columns", columns},
                 {"added", namesOf(done, Outcome::Added)},
                 {"changed", namesOf(done, Outcome::Changed)},
                 {"unchanged", namesOf(done, Outcome::Unchanged)},
                 {"newStats", done.newStats},
                 {"warnings", warnings}};
    if (!sheet.tabs.empty())
        json.update({{"sheet", sheet.tab}, {"sheets", sheet.tabs}});
    return dumped(json) + '\n';
}

std::string exportJson(const Encounter& encounter, const std::string& path)
{
    const std::vector<std::string> names = collected(typesIn(encounter), &Owner::name);
    return dumped(OutJson{{"file", path}, {"unitTypes", names}}) + '\n';
}

} // namespace sandtable
