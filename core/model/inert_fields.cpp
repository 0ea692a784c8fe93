#include "core/model/inert_fields.h"

#include "core/model/field_path.h"
#include "core/model/fields.h"

namespace sandtable {

std::string_view whyInert(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    if (key == "rules.knockEarly.penalty" && resolve(encounter).rules.knockEarly.bonus == 0)
        return "without a bonus, a penalty only adds to a score that has already lost";
    const bool isOfStanding = owner.kind == Owner::Kind::Entry && owner.catalog == Catalog::Terrain
        && (key == "cover" || key == "moveCost" || key == "damage");
    if (isOfStanding && resolveEntry(encounter, owner, terrainFields()).blocksMovement)
        return "it counts only for a unit on this terrain, which nobody can enter";
    return {};
}

Diagnostics inertPathWarnings(const Encounter& encounter, const std::string& path)
{
    const Result<FieldPath> field = parsePath(encounter, path);
    const std::string why(field ? whyInert(encounter, field->owner, field->key) : std::string_view());
    if (why.empty())
        return {};
    return {warningAt(pathTo(field->owner, field->key), "it has no effect on the odds: " + why)};
}

Diagnostics inertTerrainWarnings(const Encounter& encounter)
{
    Diagnostics warnings;
    for (const Owner& owner : entriesIn(encounter, Catalog::Terrain))
        for (const auto& [key, value] : settingsOf(encounter, owner).values)
            if (!whyInert(encounter, owner, key).empty() && value != fieldOf(encounter, owner, key)->initial)
                append(warnings, inertPathWarnings(encounter, pathTo(owner, key)));
    return warnings;
}

} // namespace sandtable
