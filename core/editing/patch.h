#pragma once

#include "core/model/encounter.h"

#include <optional>
#include <utility>
#include <vector>

namespace sandtable {

/// The parts in which one encounter differs from another: an undo step, without a copy of all the rest.
class Patch {
public:
    /// Applied to `from`, it gives `to`.
    Patch(const Encounter& from, Encounter to);

    /// Applies the patch, which then holds what it replaced: doing it again undoes it.
    /// Of a rulebook that others have changed meanwhile, it touches only its own fields.
    void swapWith(Encounter& encounter);

    bool isEmpty() const { return !m_map && !touchesFields(); }
    /// Whether anything but the map changes.
    bool touchesFields() const
    {
        return m_settings || m_unitTypes || m_catalogs || m_rulebook || m_allUnits || !m_someUnits.empty();
    }

private:
    std::optional<Settings> m_settings;
    std::optional<TileMap> m_map;
    std::optional<decltype(Encounter::unitTypes)> m_unitTypes;
    std::optional<Catalogs> m_catalogs;
    std::optional<std::optional<Rulebook>> m_rulebook;
    /// What `m_rulebook` is a change from, if both are versions of one rulebook.
    std::optional<Rulebook> m_rulebookBefore;
    /// When the number of units changes.
    std::optional<std::vector<UnitEntry>> m_allUnits;
    std::vector<std::pair<std::size_t, UnitEntry>> m_someUnits;
};

} // namespace sandtable
