#include "core/model/inert_fields.h"

#include "core/model/board.h"
#include "core/model/field_path.h"
#include "core/model/fields.h"

namespace sandtable {

std::string_view whyInert(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    if (key == "rules.knockEarly.penalty" && resolve(encounter).rules.knockEarly.bonus == 0)
        return "without a bonus, a penalty only adds to a score that has already lost";
    const bool isOfStanding = owner.kind == Owner::Kind::Entry && owner.catalog == Catalog::Terrain
        && (key == "cover" || key == "moveCost" || key == "damage");
    const auto isEnteredBy = [&](const UnitEntry& unit) {
        const Legend legend = legendOf(encounter);
        const auto place = std::ranges::find(legend.all(), owner.name, &Terrain::name);
        return place != legend.all().end()
            && gaitOf(resolve(encounter, unit).mobility, legend)
                   .costs[static_cast<std::size_t>(place - legend.all().begin())]
            > 0;
    };
    if (isOfStanding && resolveEntry(encounter, owner, terrainFields()).blocksMovement
        && (key == "moveCost" || std::ranges::none_of(encounter.units, isEnteredBy)))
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
