#include "core/scenario/plot_checks.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/field_path.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

class PlotChecker {
public:
    explicit PlotChecker(const Encounter& encounter)
        : m_encounter(encounter)
    {
    }

    Diagnostics run()
    {
        for (const Owner& owner : entriesIn(m_encounter, Catalog::Zones))
            checkZone(owner, resolveEntry(m_encounter, owner, zoneFields()));
        for (const ObjectiveSpec& objective : m_objectives)
            checkObjective(Owner::ofEntry(Catalog::Objectives, objective.name), objective);
        for (const Owner& owner : entriesIn(m_encounter, Catalog::Waves))
            checkWave(owner, resolveEntry(m_encounter, owner, waveFields()));
        for (std::size_t index = 0; index < m_encounter.units.size(); ++index)
            if (const Value* wave = writtenValue(m_encounter, m_encounter.units[index], "wave");
                wave != nullptr && *wave != Value(""))
                needName(Owner::ofUnit(index), "wave", toText(*wave), namesIn(Catalog::Waves), "a name from waves");
        return m_errors;
    }

private:
    std::vector<std::string> namesIn(Catalog catalog) const
    {
        return collected(entriesIn(m_encounter, catalog), &Owner::name);
    }

    void refuse(const Owner& owner, std::string_view key, std::string_view found, const std::string& allowed)
    {
        m_errors.push_back(errorAt(pathTo(owner, key), foundButAllowed(found, allowed)));
    }

    void needName(const Owner& owner, std::string_view key, const std::string& name,
                  const std::vector<std::string>& names, const std::string& allowed)
    {
        if (!isAmong(names, name))
            refuse(owner, key, name.empty() ? "nothing" : inQuotes(name),
                   allowed + (name.empty() ? "" : suggestion(name, names)));
    }

    void needUnit(const Owner& owner, const std::string& id) { needName(owner, "unit", id, m_unitIds, "a unit's id"); }
    void needZone(const Owner& owner, const std::string& name)
    {
        needName(owner, "zone", name, namesIn(Catalog::Zones), "a name from zones");
    }

    void checkZone(const Owner& owner, const ZoneSpec& zone)
    {
        const auto outside =
            std::ranges::find_if(zone.tiles, [this](Tile tile) { return !m_encounter.map.contains(tile); });
        if (outside != zone.tiles.end())
            refuse(owner, "tiles", toText(Value(*outside)) + ", which is outside the map", "tiles of the map");
        else if (zone.tiles.empty())
            refuse(owner, "tiles", "nothing", "one or more tiles");
        std::vector<std::string> sides{""};
        for (const UnitEntry& unit : m_encounter.units)
            if (const Value* side = writtenValue(m_encounter, unit, "side"))
                sides.push_back(toText(*side));
        if (!isAmong(sides, zone.startFor))
            refuse(owner, "startFor", inQuotes(zone.startFor) + ", which has no units", "a side that has units");
    }

    const ObjectiveSpec* parentOf(const ObjectiveSpec& objective) const
    {
        const auto parent = std::ranges::find(m_objectives, objective.partOf, &ObjectiveSpec::name);
        return parent != m_objectives.end() && parent->kind >= Goal::All ? &*parent : nullptr;
    }

    void checkObjective(const Owner& owner, const ObjectiveSpec& objective)
    {
        const bool isOfAZone = objective.kind == Goal::Reach || objective.kind == Goal::Hold;
        if (objective.kind == Goal::Defeat || objective.kind == Goal::Protect || (isOfAZone && !objective.unit.empty()))
            needUnit(owner, objective.unit);
        if (isOfAZone)
            needZone(owner, objective.zone);
        if (objective.kind >= Goal::All
            && std::ranges::find(m_objectives, objective.name, &ObjectiveSpec::partOf) == m_objectives.end())
            refuse(owner, "kind", "a combination with no parts", "one that another objective names as its partOf");
        if (objective.partOf.empty())
            return;
        const ObjectiveSpec* above = parentOf(objective);
        if (above == nullptr)
            refuse(owner, "partOf", inQuotes(objective.partOf),
                   R"(the name of an objective whose kind is "all" or "any")");
        for (std::size_t depth = 0; above != nullptr && above != &objective && depth < m_objectives.size(); ++depth)
            above = parentOf(*above);
        if (above == &objective)
            refuse(owner, "partOf", inQuotes(objective.partOf) + ", which makes it a part of itself",
                   "an objective outside this one");
    }

    void checkWave(const Owner& owner, const WaveSpec& wave)
    {
        if (wave.after == WaveCue::KnockedOut)
            needUnit(owner, wave.unit);
        if (wave.after == WaveCue::ZoneEntered)
            needZone(owner, wave.zone);
    }

    const Encounter& m_encounter;
    std::vector<ObjectiveSpec> m_objectives = resolveEntries(m_encounter, Catalog::Objectives, objectiveFields());
    std::vector<std::string> m_unitIds = collected(m_encounter.units, &UnitEntry::id);
    Diagnostics m_errors;
};

} // namespace

Diagnostics checkTerrain(const Encounter& encounter)
{
    Diagnostics errors;
    const Legend legend = legendOf(encounter);
    for (const Owner& owner : entriesIn(encounter, Catalog::Terrain)) {
        const std::string glyph = resolveEntry(encounter, owner, terrainFields()).glyph;
        const Terrain* meant = glyph.empty() ? nullptr : legend.find(glyph.front());
        const bool isReported = glyph.empty() && settingsOf(encounter, owner).values.contains("glyph");
        if (meant == nullptr && !isReported)
            errors.push_back(
                errorAt(pathTo(owner, "glyph"),
                        foundButAllowed(glyph.empty() ? "nothing" : inQuotes(glyph),
                                        "one letter, digit or sign other than a quotation mark or a backslash")));
        else if (meant != nullptr && (meant->name != owner.name || meant < legend.usersOwn().data()))
            errors.push_back(
                errorAt(pathTo(owner, "glyph"),
                        foundButAllowed(fmt::format("{}, which stands for {}", inQuotes(glyph), excerpt(meant->name)),
                                        "a glyph that no other terrain has")));
    }

    auto known = collected(legend.all(), [](const Terrain& terrain) {
        return fmt::format("\"{}\" ({})", terrain.glyph, excerpt(terrain.name));
    });
    for (std::size_t y = 0; y < encounter.map.rows.size(); ++y) {
        const std::string& row = encounter.map.rows[y];
        const auto odd = std::ranges::find_if(row, [&](char glyph) { return legend.find(glyph) == nullptr; });
        if (odd == row.end())
            continue;
        errors.push_back(
            errorAt(fmt::format("map.rows[{}]", y),
                    foundButAllowed(fmt::format("{} at x = {}", inQuotes(std::string(1, *odd)), odd - row.begin()),
                                    fmt::format("{}", fmt::join(known, " or ")))));
        break;
    }
    return errors;
}

Diagnostics checkPlot(const Encounter& encounter)
{
    return PlotChecker(encounter).run();
}

} // namespace sandtable
