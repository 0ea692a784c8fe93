#include "core/lab/design/knobs.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/editing/nearby_units.h"
#include "core/editing/unit_edits.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace sandtable {
namespace {

using Choices = std::shared_ptr<const std::vector<int>>;

Choices sharedChoices(std::vector<int> settings)
{
    std::ranges::sort(settings);
    return std::make_shared<const std::vector<int>>(std::move(settings));
}

int settingOf(const Grid& grid, Tile tile)
{
    return static_cast<int>(indexOf(grid.cellAt(tile)));
}

// Like the plainest of those that are there, without what makes that one a person.
UnitEntry recruitOf(const Scenario& scenario, const std::string& type)
{
    const Encounter& encounter = scenario.source();
    const std::vector<UnitId> peers = unitsCountedAs(scenario, type);
    const Settings& shared = settingsOf(encounter, findType(encounter, type).value());
    const auto side = shared.values.find("side");
    const auto isProp = [&](UnitId id) { return scenario.unit(id).spec.isProp; };
    const UnitSpec& foe = scenario.unit(std::ranges::min(scenario.rivalsOf(scenario.party()), {}, isProp)).spec;
    UnitEntry recruit = unitOfType(type, shared, side != shared.values.end() ? toText(side->second) : foe.side);
    if (peers.empty()) {
        recruit.settings.values.insert_or_assign("at", foe.at);
        return recruit;
    }
    const auto valuesOf = [&](UnitId id) -> const FieldValues& { return encounter.units[indexOf(id)].settings.values; };
    recruit.settings.values = valuesOf(std::ranges::min(peers, {}, [&](UnitId id) { return valuesOf(id).size(); }));
    std::erase_if(recruit.settings.values, [](const auto& entry) {
        return entry.first == "name" || entry.first == "patrol" || entry.first == "plan"
            || entry.first.starts_with("story.");
    });
    return recruit;
}

class KnobMaker {
public:
    KnobMaker(const Scenario& scenario, const Freedoms& freedoms)
        : m_scenario(scenario)
        , m_freedoms(freedoms)
    {
    }

    Result<std::vector<Knob>> run()
    {
        return checkRepeats()
            .and_then([this] { return addPresentUnits(); })
            .and_then([this] { return addRecruits(); })
            .and_then([this] { return addDials(); })
            .and_then([this] { return addGround(); })
            .and_then([this]() -> Result<std::vector<Knob>> {
                if (m_knobs.empty())
                    return failure("nothing is free to change: name a side to move, a type to count, a number, a wave "
                                   "or some tiles");
                return std::move(m_knobs);
            });
    }

private:
    Result<void> checkRepeats() const
    {
        for (std::vector<std::string> names :
             {collected(m_freedoms.sides, &FreeSide::side), collected(m_freedoms.counts, &FreeCount::type),
              collected(m_freedoms.dials, &Dial::path)}) {
            std::ranges::sort(names);
            if (const auto twin = std::ranges::adjacent_find(names); twin != names.end())
                return failure(fmt::format("{} is made free twice", inQuotes(*twin)));
        }
        return {};
    }

    const FreeSide* freedomOf(const ScenarioUnit& unit) const
    {
        const auto free = std::ranges::find(m_freedoms.sides, unit.spec.side, &FreeSide::side);
        return free != m_freedoms.sides.end() && !unit.spec.isProp ? &*free : nullptr;
    }

    // Not in a pocket of the map that nobody can walk to, on harmful ground or an exit, or in another side's start.
    static std::vector<int> soundPlacesFor(const Scenario& scenario, const ScenarioUnit& unit)
    {
        const auto& [grid, regions] = scenario.ground().walkways[unit.gait];
        std::set<int> peopled;
        for (const UnitId other : scenario.unitIds())
            if (!scenario.unit(other).summonedBy)
                peopled.insert(regions[indexOf(grid.cellAt(scenario.unit(other).spec.at))]);
        std::vector<int> places;
        for (const Cell cell : grid.openCells()) {
            const auto isOthersStart = [&](SideId side) {
                return side != unit.side && scenario.plot().isStartFor(scenario.sideName(side), cell);
            };
            if (!grid.blocksMovement(cell) && peopled.contains(regions[indexOf(cell)]) && grid.harmAt(cell) == 0
                && !scenario.isExit(cell) && std::ranges::none_of(scenario.sideIds(), isOthersStart))
                places.push_back(static_cast<int>(indexOf(cell)));
        }
        return places;
    }

    static std::vector<int> placesWithin(const Scenario& scenario, const ScenarioUnit& unit,
                                         std::span<const Tile> tiles)
    {
        const Grid& grid = scenario.ground().walkways[unit.gait].grid;
        const std::set<Tile> allowed(tiles.begin(), tiles.end());
        const int size = unit.spec.mobility.size;
        std::vector<int> places;
        for (const Tile tile : allowed)
            if (!grid.blocksMovement(grid.cellAt(tile))
                && std::ranges::all_of(filledTiles({tile, tile + Tile{size - 1, size - 1}}),
                                       [&](Tile under) { return allowed.contains(under); }))
                places.push_back(settingOf(grid, tile));
        return places;
    }

    static Choices placesFor(const Scenario& scenario, const ScenarioUnit& unit, const FreeSide& free)
    {
        return sharedChoices(free.tiles.empty() ? soundPlacesFor(scenario, unit)
                                                : placesWithin(scenario, unit, free.tiles));
    }

    // A recruit of a side that may not move stays near its own kind.
    static Choices placesNear(const Scenario& scenario, const ScenarioUnit& recruit, std::size_t recruits)
    {
        const Grid& grid = scenario.grid();
        const auto distanceOf = [&](int place) {
            int nearest = std::numeric_limits<int>::max();
            for (const UnitId id : scenario.unitIds())
                if (const ScenarioUnit& kin = scenario.unit(id);
                    kin.spec.type == recruit.spec.type && kin.side == recruit.side && !kin.summonedBy)
                    nearest = std::min(nearest, grid.distance(static_cast<Cell>(place), grid.cellAt(kin.spec.at)));
            return nearest;
        };
        auto ranked = collected(soundPlacesFor(scenario, recruit),
                                [&](int place) { return std::pair(distanceOf(place), place); });
        std::ranges::sort(ranked);
        const auto area =
            static_cast<std::size_t>(recruit.spec.mobility.size) * static_cast<std::size_t>(recruit.spec.mobility.size);
        ranked.resize(std::min(ranked.size(), area * (3 * recruits + 6) + scenario.source().units.size()));
        return sharedChoices(collected(ranked, &std::pair<int, int>::second));
    }

    std::optional<std::size_t> countOf(UnitId unit) const
    {
        for (std::size_t place = 0; place < m_freedoms.counts.size(); ++place)
            if (std::ranges::count(unitsCountedAs(m_scenario, m_freedoms.counts[place].type), unit) > 0)
                return place;
        return std::nullopt;
    }

    Result<void> addPresentUnits()
    {
        std::map<std::pair<SideId, int>, Choices> bySideAndGait;
        std::set<std::string> mobile;
        for (const UnitId id : m_scenario.unitIds().first(m_scenario.source().units.size())) {
            const ScenarioUnit& unit = m_scenario.unit(id);
            Knob knob{.home = settingOf(m_scenario.grid(), unit.spec.at),
                      .choices = sharedChoices({}),
                      .unit = m_scenario.source().units[indexOf(id)],
                      .side = unit.spec.side,
                      .count = countOf(id)};
            if (const FreeSide* free = freedomOf(unit)) {
                Choices& known = bySideAndGait[{unit.side, unit.gait}];
                knob.choices = known = known ? known : placesFor(m_scenario, unit, *free);
            }
            if (!knob.choices->empty())
                mobile.insert(knob.side);
            if (knob.count || !knob.choices->empty())
                m_knobs.push_back(std::move(knob));
        }
        for (const FreeSide& free : m_freedoms.sides)
            if (!mobile.contains(free.side))
                return failure(fmt::format("no unit of {} could stand on any of those tiles", inQuotes(free.side)));
        return {};
    }

    Result<void> addRecruits()
    {
        for (std::size_t place = 0; place < m_freedoms.counts.size(); ++place) {
            const FreeCount& count = m_freedoms.counts[place];
            const std::size_t present = unitsCountedAs(m_scenario, count.type).size();
            if (std::cmp_less_equal(count.most, present))
                continue;
            // With one of them in it, a scenario knows how the type gets about.
            const UnitEntry recruit = recruitOf(m_scenario, count.type);
            Encounter joined = m_scenario.source();
            if (!addUnitNear(joined, recruit))
                return failure(fmt::format("the map has no room for another {}", inQuotes(count.type)));
            const Result<ScenarioPtr> probe = recompiled(m_scenario, std::move(joined));
            if (!probe)
                return failure(fmt::format("with another {}: {}", inQuotes(count.type), probe.error().message));
            const ScenarioUnit& unit = (*probe)->unit((*probe)->unitIds()[m_scenario.source().units.size()]);
            const std::size_t recruits = static_cast<std::size_t>(count.most) - present;
            const FreeSide* free = freedomOf(unit);
            const Choices places =
                free != nullptr ? placesFor(**probe, unit, *free) : placesNear(**probe, unit, recruits);
            if (places->empty())
                return failure(fmt::format("another {} could stand on none of those tiles", inQuotes(count.type)));
            m_knobs.insert(m_knobs.end(), recruits,
                           {.choices = places, .unit = recruit, .side = unit.spec.side, .count = place});
        }
        return {};
    }

    Result<void> addDials()
    {
        constexpr std::size_t mostSteps = 1'000'000;
        for (const Dial& dial : m_freedoms.dials) {
            if (dial.steps() > mostSteps)
                return failure(fmt::format("{} has more steps than the limit of {}; take a longer step",
                                           excerpt(dial.path), mostSteps));
            std::vector<int> steps(dial.steps() + 1);
            std::iota(steps.begin(), steps.end(), 0);
            const auto home = std::ranges::find(steps, dial.current,
                                                [&](int step) { return dial.valueAt(static_cast<std::size_t>(step)); });
            m_knobs.push_back({.kind = Knob::Kind::Number,
                               .home = home != steps.end() ? *home : Knob::none,
                               .choices = sharedChoices(steps),
                               .dial = dial});
        }
        return {};
    }

    Result<void> addGround()
    {
        std::map<Tile, std::set<int>> glyphsByTile;
        const TileMap& map = m_scenario.source().map;
        for (const auto& [tiles, glyphs] : m_freedoms.grounds)
            for (const Tile tile : tiles)
                for (const char glyph : glyphs)
                    if (const char now = map.glyphAt(tile); now != glyph && now != doorGlyph && now != exitGlyph)
                        glyphsByTile[tile].insert(glyph);
        if (glyphsByTile.empty() && !m_freedoms.grounds.empty())
            return failure("each of those tiles is a door or an exit, or is that terrain already");
        for (const auto& [tile, glyphs] : glyphsByTile)
            m_knobs.push_back({.kind = Knob::Kind::Ground,
                               .home = map.glyphAt(tile),
                               .choices = sharedChoices({glyphs.begin(), glyphs.end()}),
                               .tile = tile});
        return {};
    }

    const Scenario& m_scenario;
    const Freedoms& m_freedoms;
    std::vector<Knob> m_knobs;
};

} // namespace

Result<std::vector<Knob>> knobsFor(const Scenario& scenario, const Freedoms& freedoms)
{
    return KnobMaker(scenario, freedoms).run();
}

} // namespace sandtable
