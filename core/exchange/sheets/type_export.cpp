#include "core/exchange/sheets/type_export.h"

#include "core/base/strings.h"
#include "core/exchange/sheets/cells.h"
#include "core/exchange/sheets/columns.h"
#include "core/exchange/sheets/headings.h"
#include "core/exchange/sheets/notes.h"
#include "core/files/text/csv.h"
#include "core/model/owner.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

// The stats are always there to be filled in. Any other field is there if some type sets it.
std::vector<const FieldInfo*> fieldsToExport(const Encounter& encounter, const std::vector<Owner>& types)
{
    std::set<std::string, std::less<>> written;
    for (const Owner& type : types)
        for (const auto& [key, value] : settingsOf(encounter, type).values)
            written.insert(key);
    std::vector<const FieldInfo*> fields;
    for (const FieldInfo* field : fieldsOf(encounter, Owner::ofType({})))
        if (written.erase(std::string(field->key)) > 0 || field->key == "name" || field->key.starts_with(statsPrefix))
            fields.push_back(field);
    for (const std::string& undeclared : written)
        if (const FieldInfo* field = typeFieldFor(undeclared))
            fields.push_back(field);
    return fields;
}

std::string headingOf(const FieldInfo& field, const ExtraStats& defaults)
{
    const auto stat = defaults.find(extraStatNameIn(field.key));
    return stat != defaults.end() && stat->second != 0 ? fmt::format("{} (default {})", field.key, stat->second)
                                                       : std::string(field.key);
}

} // namespace

std::string exportTypes(const Encounter& encounter, char separator)
{
    const std::vector<Owner> types = typesIn(encounter);
    const std::vector<const FieldInfo*> fields = fieldsToExport(encounter, types);
    std::set<std::string> noteNames;
    bool hasOtherKeys = false;
    for (const Owner& type : types) {
        for (const auto& [name, note] : notesOf(settingsOf(encounter, type)))
            noteNames.insert(name);
        hasOtherKeys = hasOtherKeys || !otherKeysOf(settingsOf(encounter, type)).empty();
    }

    std::vector<std::string> cells{std::string(typeHeading)};
    const ExtraStats defaults = extraStatsOf(encounter);
    for (const FieldInfo* field : fields)
        cells.push_back(headingOf(*field, defaults));
    for (const std::string& name : noteNames)
        cells.push_back(std::string(notesPrefix) + writeTextCell(name));
    if (hasOtherKeys)
        cells.emplace_back(otherKeysHeading);
    std::string text = csvLine(cells, separator);

    for (const Owner& type : types) {
        const Settings& settings = settingsOf(encounter, type);
        cells = {writeTextCell(type.name)};
        for (const FieldInfo* field : fields) {
            const auto value = settings.values.find(field->key);
            cells.push_back(value != settings.values.end() ? writeCell(*field, value->second) : "");
        }
        const Notes notes = notesOf(settings);
        for (const std::string& name : noteNames)
            cells.push_back(notes.contains(name) ? writeTextCell(notes.at(name)) : "");
        if (hasOtherKeys)
            cells.push_back(otherKeysOf(settings));
        text += csvLine(cells, separator);
    }
    return text;
}

std::string exportTypesFor(const Encounter& encounter, std::string_view path)
{
    return "\xEF\xBB\xBF" + exportTypes(encounter, asciiLower(path).ends_with(".tsv") ? '\t' : ',');
}

} // namespace sandtable
