#include "core/editing/field_use.h"

#include <algorithm>

namespace sandtable {

bool isWrittenForAny(const Encounter& encounter, const Owner& like, const FieldInfo& field)
{
    const auto sortOf = [](const Owner& owner) {
        return std::pair(owner.kind == Owner::Kind::Unit ? Owner::Kind::UnitType : owner.kind, owner.catalog);
    };
    return std::ranges::any_of(allOwners(encounter), [&](const Owner& owner) {
        return sortOf(owner) == sortOf(like) && settingsOf(encounter, owner).values.contains(field.key);
    });
}

bool isInPlay(const Encounter& encounter, const Owner& like, const FieldInfo& field)
{
    const std::optional<Catalog> named = catalogNamedAs(field.refers);
    return field.version == 1 || (named && !entriesIn(encounter, *named).empty())
        || isWrittenForAny(encounter, like, field);
}

std::optional<Catalog> catalogNamedAs(Refers refers)
{
    const auto* const info = std::ranges::find(catalogInfos, refers, &CatalogInfo::namedAs);
    return refers != Refers::Nothing && info != catalogInfos.end() ? std::optional(info->catalog) : std::nullopt;
}

} // namespace sandtable
