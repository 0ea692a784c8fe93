#include "core/rules/notebook.h"

namespace sandtable {

namespace {

std::size_t groundsWorthKeeping(const Scenario& scenario)
{
    constexpr std::size_t mostCells = 100'000;
    return std::clamp<std::size_t>(mostCells / (scenario.grid().cellCount() * scenario.gaits().size()), 2, 256);
}

} // namespace

Notebook::Notebook(const Scenario& scenario)
    : reckoner(scenario.arsenal())
    , variablesOfActions(scenario.arsenal().actions.size())
    , grounds(groundsWorthKeeping(scenario))
{
}

void Notebook::keepSearch(const Digest& key, std::span<const Footstep> found)
{
    constexpr std::size_t mostFootsteps = std::size_t{1} << 18U;
    if (footsteps.size() + found.size() > mostFootsteps) {
        searches.clear();
        footsteps.clear();
    }
    searches.keep(key, {static_cast<std::uint32_t>(footsteps.size()), static_cast<std::uint32_t>(found.size())});
    footsteps.insert(footsteps.end(), found.begin(), found.end());
}

void Notebook::trim()
{
    if (!reckoner.trim() && modifierLists.size() <= mostEntries / 4)
        return;
    quotes.clear();
    alterations.clear();
    modifierLists.clear();
}

} // namespace sandtable
