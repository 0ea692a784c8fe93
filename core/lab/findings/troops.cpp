#include "core/lab/findings/troops.h"

#include "core/base/strings.h"
#include "core/wording/field_words.h"

#include <fmt/format.h>

namespace sandtable {

Troops::Troops(const Scenario& scenario)
{
    constexpr std::size_t mostByName = 14;
    const bool areMany = scenario.source().units.size() > mostByName;
    std::map<std::pair<SideId, std::string>, std::size_t> types;
    m_places.reserve(scenario.unitIds().size());
    for (const UnitId id : scenario.unitIds()) {
        const ScenarioUnit& unit = scenario.unit(id);
        const bool isOneOfMany = unit.summonedBy
            || (areMany
                && (unit.side != scenario.party()
                    || scenario.unitIds().size() - scenario.rivalsOf(unit.side).size() > mostByName));
        std::size_t place = m_troops.size();
        if (isOneOfMany && !unit.spec.type.empty())
            place = types.emplace(std::pair(unit.side, unit.spec.type), place).first->second;
        if (place == m_troops.size())
            m_troops.push_back({unit.label, unit.side});
        Troop& troop = m_troops[place];
        troop.units.push_back(id);
        if (troop.units.size() > 1)
            troop.name = unit.summonedBy && scenario.unit(troop.units.front()).summonedBy
                ? "summoned " + excerpt(unit.spec.type)
                : fmt::format("{} \u00d7{}", excerpt(unit.spec.type), troop.units.size());
        m_places.push_back(numberOf(place));
    }
}

std::string writtenName(const Scenario& scenario, Means means)
{
    const Arsenal& arsenal = scenario.arsenal();
    switch (means.kind) {
    case Means::Kind::Action:
        return arsenal.actions[means.id].spec.name;
    case Means::Kind::Trigger:
        return arsenal[arsenal.triggers[means.id].trait].name;
    case Means::Kind::Status:
        return arsenal.statuses[means.id].name;
    case Means::Kind::Terrain:
        return arsenal.traits[means.id].name;
    case Means::Kind::Objective:
        return scenario.plot().aims[means.id].spec.name;
    case Means::Kind::None:
        break;
    }
    return {};
}

std::string_view kindName(const Scenario& scenario, Means means)
{
    // In the order of the Kind enumerators.
    constexpr auto names =
        std::to_array<std::string_view>({"", "ability", "trigger", "status", "terrain", "objective"});
    const bool isWeapon = means.kind == Means::Kind::Action && scenario.arsenal().actions[means.id].weapon;
    return isWeapon ? "weapon" : names[indexOf(means.kind)];
}

std::string meansText(const Scenario& scenario, Means means)
{
    const std::string name = excerpt(writtenName(scenario, means));
    if (means.kind == Means::Kind::Trigger)
        return fmt::format("{} ({})", name, humpsAsSpaces(nameOf(scenario.arsenal().triggers[means.id].moment)));
    if (means.kind == Means::Kind::Status || means.kind == Means::Kind::Terrain)
        return fmt::format("{} ({})", name, kindName(scenario, means));
    if (means.kind == Means::Kind::None)
        return "another effect";
    return name.empty() ? "its weapon" : name;
}

std::string roundText(const Scenario& scenario, double round)
{
    return fmt::format("{} {:.0f}", scenario.isRealTime() ? "second" : "round", round);
}

std::string someOf(std::vector<std::string> names, std::size_t most)
{
    if (const std::size_t count = names.size(); count > most + 1) {
        names.resize(most);
        names.push_back(fmt::format("{} more", count - most));
    }
    return listed(names);
}

std::string_view othersWord(const Tally& tally, SideId party)
{
    if (tally.draws == 0)
        return "losses";
    return tally.draws + tally.wins[indexOf(party)] == tally.runs ? "draws" : "losses and draws";
}

double shareOf(std::uint64_t part, std::uint64_t whole)
{
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

Hue hueOf(const Scenario& scenario, SideId side)
{
    return side == scenario.party() ? Hue::Party : Hue::Foes;
}

const Chronicle& chronicleOf(const Tally& tally)
{
    return tally.details.value().chronicle.value();
}

Link battlesInWhich(const std::string& what, std::vector<Fact> facts, Among among)
{
    // In the order of the Among enumerators.
    constexpr std::array battles{"Battles", "Wins", "Battles not won"};
    return {fmt::format("{} in which {}", battles[indexOf(among)], what), FactCount{std::move(facts), among}};
}

void cutTo(Section& section, std::size_t rows)
{
    std::vector<std::vector<TableCell>>& all = section.table.value().rows;
    if (all.size() <= rows)
        return;
    section.note += fmt::format("{}These are the first {} of {}.", section.note.empty() ? "" : " ", rows, all.size());
    all.resize(rows);
}

} // namespace sandtable
