#include "core/editing/patch.h"

#include "core/editing/rulebook_changes.h"

namespace sandtable {
namespace {

template <typename Part>
std::optional<Part> takeIfDifferent(const Part& from, Part& to)
{
    return from == to ? std::nullopt : std::optional<Part>(std::in_place, std::move(to));
}

template <typename Part>
void swapIfHeld(std::optional<Part>& held, Part& part)
{
    if (held)
        std::swap(*held, part);
}

bool nameOneRulebook(const Settings& one, const Settings& other)
{
    const auto first = one.values.find("rulebook");
    const auto second = other.values.find("rulebook");
    return first != one.values.end() && second != other.values.end() && first->second == second->second;
}

} // namespace

Patch::Patch(const Encounter& from, Encounter to)
    : m_settings(takeIfDifferent(from.settings, to.settings))
    , m_map(takeIfDifferent(from.map, to.map))
    , m_unitTypes(takeIfDifferent(from.unitTypes, to.unitTypes))
    , m_catalogs(takeIfDifferent(from.catalogs, to.catalogs))
    , m_rulebook(takeIfDifferent(from.rulebook, to.rulebook))
{
    if (m_rulebook && *m_rulebook && (!m_settings || nameOneRulebook(from.settings, *m_settings)))
        m_rulebookBefore = from.rulebook;
    if (from.units.size() != to.units.size()) {
        m_allUnits = std::move(to.units);
        return;
    }
    for (std::size_t index = 0; index < from.units.size(); ++index)
        if (from.units[index] != to.units[index])
            m_someUnits.emplace_back(index, std::move(to.units[index]));
}

void Patch::swapWith(Encounter& encounter)
{
    swapIfHeld(m_settings, encounter.settings);
    swapIfHeld(m_map, encounter.map);
    swapIfHeld(m_unitTypes, encounter.unitTypes);
    swapIfHeld(m_catalogs, encounter.catalogs);
    if (m_rulebookBefore && encounter.rulebook) {
        Rulebook changed = *encounter.rulebook;
        carryChanges(*m_rulebookBefore, **m_rulebook, changed);
        m_rulebookBefore = changed;
        m_rulebook.emplace(std::move(changed));
    }
    swapIfHeld(m_rulebook, encounter.rulebook);
    swapIfHeld(m_allUnits, encounter.units);
    for (auto& [index, unit] : m_someUnits)
        std::swap(unit, encounter.units[index]);
}

} // namespace sandtable
