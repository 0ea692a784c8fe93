#include "core/lab/design/design_space.h"

#include "core/battle/battle.h"
#include "core/editing/own_copies.h"
#include "core/editing/unit_edits.h"
#include "core/model/field_path.h"

namespace sandtable {
namespace {

double valueAt(const Knob& number, int step)
{
    return number.dial.valueAt(static_cast<std::size_t>(step));
}

std::vector<Cell> landmarksOf(const Scenario& scenario)
{
    std::vector<Cell> cells(scenario.exits().begin(), scenario.exits().end());
    for (const UnitId unit : scenario.unitIds().first(scenario.source().units.size()))
        cells.push_back(scenario.grid().cellAt(scenario.unit(unit).spec.at));
    for (const Aim& aim : scenario.plot().aims)
        if (aim.spec.kind == Goal::Reach || aim.spec.kind == Goal::Hold)
            for (const Tile tile : scenario.plot().zones[aim.zone].spec.tiles)
                cells.push_back(scenario.grid().cellAt(tile));
    return cells;
}

bool isABattle(const Scenario& scenario)
{
    Events events;
    return !Battle(scenario, {}, events).isOver();
}

bool keepsTheWaysOpen(const Scenario& before, const Scenario& after)
{
    const std::vector<int>& old = before.ground().walkways.front().regions;
    const std::vector<int>& now = after.ground().walkways.front().regions;
    std::map<int, int> successors;
    return std::ranges::all_of(landmarksOf(after), [&](Cell cell) {
        const int region = now[indexOf(cell)];
        return old[indexOf(cell)] == 0
            || (region != 0 && successors.try_emplace(old[indexOf(cell)], region).first->second == region);
    });
}

} // namespace

DesignSpace::DesignSpace(const Scenario& scenario, std::vector<Knob> knobs, std::vector<FreeCount> counts)
    : m_scenario(scenario)
    , m_knobs(std::move(knobs))
    , m_counts(std::move(counts))
{
}

int DesignSpace::settingOf(const Draft& draft, std::size_t knob) const
{
    const auto found = draft.find(knob);
    return found != draft.end() ? found->second : m_knobs[knob].home;
}

void DesignSpace::set(Draft& draft, std::size_t knob, int setting) const
{
    if (setting == m_knobs[knob].home)
        draft.erase(knob);
    else
        draft[knob] = setting;
}

int DesignSpace::headcount(const Draft& draft, std::size_t count) const
{
    int heads = 0;
    for (std::size_t knob = 0; knob < m_knobs.size() && m_knobs[knob].kind == Knob::Kind::Piece; ++knob)
        heads += m_knobs[knob].count == count && settingOf(draft, knob) != Knob::none ? 1 : 0;
    return heads;
}

bool DesignSpace::isWithinRanges(const Draft& draft) const
{
    for (std::size_t count = 0; count < m_counts.size(); ++count)
        if (const int heads = headcount(draft, count); heads < m_counts[count].least || heads > m_counts[count].most)
            return false;
    for (std::size_t knob = 0; knob < m_knobs.size() && m_knobs[knob].kind != Knob::Kind::Ground; ++knob)
        if (const Dial& dial = m_knobs[knob].dial; m_knobs[knob].kind == Knob::Kind::Number && !draft.contains(knob)
            && (dial.current < std::min(dial.from, dial.to) || dial.current > std::max(dial.from, dial.to)))
            return false;
    return true;
}

Draft DesignSpace::tidied(Draft draft) const
{
    for (std::size_t count = 0; count < m_counts.size(); ++count) {
        const auto isRecruit = [count](const Knob& knob) { return knob.count == count && knob.home == Knob::none; };
        std::vector<int> places;
        std::erase_if(draft, [&](const auto& change) {
            if (isRecruit(m_knobs[change.first]))
                places.push_back(change.second);
            return isRecruit(m_knobs[change.first]);
        });
        std::ranges::sort(places);
        auto knob = static_cast<std::size_t>(std::ranges::find_if(m_knobs, isRecruit) - m_knobs.begin());
        for (const int place : places)
            draft[knob++] = place;
    }
    return draft;
}

DraftSize DesignSpace::sizeOf(const Draft& draft) const
{
    DraftSize size{draft.size()};
    for (const auto& [place, setting] : draft) {
        const Knob& knob = m_knobs[place];
        if (knob.kind == Knob::Kind::Number)
            size.extent += std::min(1.0,
                                    std::abs(valueAt(knob, setting) - knob.dial.current)
                                        / std::max(std::abs(knob.dial.to - knob.dial.from), knob.dial.step));
        else if (knob.kind == Knob::Kind::Ground)
            size.extent += 0.1;
        else if (knob.home == Knob::none || setting == Knob::none)
            size.extent += 0.5;
        else
            size.extent += m_scenario.grid().distance(static_cast<Cell>(knob.home), static_cast<Cell>(setting))
                / static_cast<double>(span());
    }
    return size;
}

bool DesignSpace::isSameChange(std::pair<std::size_t, int> one, std::pair<std::size_t, int> other) const
{
    // In tiles: a unit this near to where another answer has it is the same idea.
    constexpr int near = 2;
    const Knob& first = m_knobs[one.first];
    const Knob& second = m_knobs[other.first];
    if (first.kind != Knob::Kind::Piece || second.kind != Knob::Kind::Piece)
        return one.first == other.first;
    if (one.first != other.first && (first.unit.type != second.unit.type || first.unit.type.empty()))
        return false;
    if (one.second == Knob::none || other.second == Knob::none)
        return one.second == other.second;
    if (first.home == Knob::none || second.home == Knob::none)
        return first.home == second.home;
    return m_scenario.grid().distance(static_cast<Cell>(one.second), static_cast<Cell>(other.second)) <= near;
}

bool DesignSpace::repeats(const Draft& larger, const Draft& smaller) const
{
    return std::ranges::all_of(smaller, [&](const auto& change) {
        return std::ranges::any_of(larger, [&](const auto& other) { return isSameChange(change, other); });
    });
}

bool DesignSpace::swapsUnits(const Draft& draft) const
{
    return std::ranges::any_of(draft, [&](const auto& removal) {
        return removal.second == Knob::none && std::ranges::any_of(draft, [&](const auto& other) {
                   return m_knobs[other.first].count == m_knobs[removal.first].count
                       && m_knobs[other.first].home == Knob::none;
               });
    });
}

std::optional<Encounter> DesignSpace::encounterOf(const Draft& draft) const
{
    Encounter encounter = m_scenario.source();
    UnitIds leaving;
    std::vector<std::pair<std::size_t, int>> recruits;
    for (const auto& [place, setting] : draft) {
        const Knob& knob = m_knobs[place];
        if (knob.kind == Knob::Kind::Ground)
            encounter.map.glyphAt(knob.tile) = static_cast<char>(setting);
        else if (knob.kind == Knob::Kind::Number && !applyOverride(encounter, knob.dial.assign(valueAt(knob, setting))))
            return std::nullopt;
        else if (knob.kind == Knob::Kind::Piece && knob.home == Knob::none)
            recruits.emplace_back(place, setting);
        else if (knob.kind == Knob::Kind::Piece && setting == Knob::none)
            leaving.push_back(knob.unit.id);
        else if (knob.kind == Knob::Kind::Piece)
            encounter.units[findUnit(encounter, knob.unit.id).value()].settings.values.insert_or_assign(
                "at", tileOf(setting));
    }
    // Recruits are named while those who leave are still there, so that none takes over another's id and luck.
    for (const auto& [place, setting] : recruits)
        if (!addUnit(encounter, m_knobs[place].unit, tileOf(setting)))
            return std::nullopt;
    removeUnits(encounter, leaving);
    if (const std::optional<Rulebook>& shared = m_scenario.source().rulebook)
        keepRulebookChangesLocal(encounter, *shared);
    return encounter;
}

ScenarioPtr DesignSpace::scenarioOf(const Draft& draft) const
{
    std::optional<Encounter> encounter =
        isWithinRanges(draft) && !swapsUnits(draft) ? encounterOf(draft) : std::nullopt;
    const ScenarioPtr made = encounter ? recompiled(m_scenario, std::move(*encounter)).value_or(nullptr) : nullptr;
    const bool keepsItsSides = made && made->sideIds().size() == m_scenario.sideIds().size()
        && made->sideName(made->party()) == m_scenario.sideName(m_scenario.party());
    return keepsItsSides && isABattle(*made) && keepsTheWaysOpen(m_scenario, *made) ? made : nullptr;
}

} // namespace sandtable
