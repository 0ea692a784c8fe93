#include "core/exchange/tiled/unfit_values.h"

#include "core/exchange/tiled/map.h"
#include "core/model/field_path.h"
#include "core/scenario/validation.h"

#include <set>

namespace sandtable::tiled {
namespace {

bool canNameRules(const FieldInfo* field)
{
    return field != nullptr && field->key != "ai"
        && (field->refers != Refers::Nothing || field->kind == FieldKind::Records || field->kind == FieldKind::Table
            || field->key == "movementType");
}

bool isWithinField(const std::string& path, const std::string& field)
{
    return path.starts_with(field)
        && (path.size() == field.size() || path[field.size()] == '.' || path[field.size()] == '[');
}

} // namespace

void dropWhatRulesLack(Encounter& encounter, const std::vector<Owner>& owners, std::vector<std::string>& notes)
{
    std::vector<std::pair<Owner, std::string>> suspects;
    for (const Owner& owner : owners)
        for (const auto& [key, value] : settingsOf(encounter, owner).values)
            if (canNameRules(fieldOf(encounter, owner, key)))
                suspects.emplace_back(owner, key);
    std::set<std::string> dropped;
    // Validation goes by stages, so one fault can hide another.
    for (std::size_t before = 0; !suspects.empty() && std::exchange(before, suspects.size()) != suspects.size();) {
        const Diagnostics faults = validateModel(encounter);
        std::erase_if(suspects, [&](const auto& suspect) {
            const std::string path = pathTo(suspect.first, suspect.second);
            if (std::ranges::none_of(faults, [&](const Diagnostic& fault) { return isWithinField(fault.path, path); }))
                return false;
            settingsOf(encounter, suspect.first).values.erase(suspect.second);
            dropped.insert(suspect.second);
            return true;
        });
    }
    if (!dropped.empty())
        notes.push_back("Properties that name what these rules lack; import into the rules that have it: "
                        + listedNames({dropped.begin(), dropped.end()}));
}

} // namespace sandtable::tiled
