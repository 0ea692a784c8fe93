#include "core/api/encounter_data.h"
#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/files/encounters/encounter_file.h"
#include "core/lab/batches/batch.h"

namespace sandtable::api {

std::string version()
{
    return SANDTABLE_VERSION;
}

Error errorOf(const Diagnostics& diagnostics)
{
    std::string lines;
    for (const Diagnostic& diagnostic : diagnostics)
        lines += (lines.empty() ? "" : "\n") + toText(diagnostic);
    return Error(lines);
}

Encounter::Encounter(std::shared_ptr<const Data> data)
    : m_data(std::move(data))
{
}

Encounter Encounter::load(const std::string& path, const std::vector<std::string>& overrides)
{
    Diagnostics diagnostics;
    ScenarioPtr scenario = loadScenario(path, overrides, diagnostics);
    if (!scenario)
        throw errorOf(diagnostics);
    return Encounter(std::make_shared<Data>(Data{std::move(scenario), std::move(diagnostics)}));
}

std::string Encounter::name() const
{
    return m_data->scenario->spec().name;
}

std::vector<std::string> Encounter::rows() const
{
    return m_data->scenario->source().map.rows;
}

std::string Encounter::grid() const
{
    return std::string(nameOf(m_data->scenario->grid().lattice().kind()));
}

std::vector<Tile> Encounter::neighbours(Tile tile) const
{
    const Grid& board = m_data->scenario->grid();
    std::vector<Tile> tiles;
    if (!board.contains({tile.x, tile.y}))
        return tiles;
    for (const sandtable::Tile side : board.lattice().sides())
        if (const sandtable::Tile next = board.lattice().moved({tile.x, tile.y}, side); board.contains(next))
            tiles.push_back({next.x, next.y});
    return tiles;
}

int Encounter::heightAt(Tile tile) const
{
    return m_data->scenario->source().map.levelAt({tile.x, tile.y});
}

std::vector<Edge> Encounter::edges() const
{
    std::vector<Edge> all;
    for (const auto& [edge, kind] : m_data->scenario->source().map.edges)
        if (m_data->scenario->grid().lattice().sideBetween(edge.first, edge.second))
            all.push_back({{edge.first.x, edge.first.y}, {edge.second.x, edge.second.y}, std::string(nameOf(kind))});
    return all;
}

bool Encounter::isRealTime() const
{
    return m_data->scenario->isRealTime();
}

std::vector<std::string> Encounter::warnings() const
{
    return collected(m_data->warnings, [](const Diagnostic& warning) { return toText(warning); });
}

Odds Encounter::winRate(const std::string& side, std::uint64_t runs, std::uint64_t seed) const
{
    const std::optional<SideId> id = m_data->scenario->findSide(side);
    if (!id)
        throw Error("there is no side " + inQuotes(side));
    if (runs == 0)
        throw Error("odds need at least one battle");
    const Tally tally = runBatch(*m_data->scenario, {.seed = seed, .runs = runs});
    if (tally.fault)
        throw errorOf({tally.fault->second});
    const Rate rate = tally.winRate(*id);
    return {rate.rate, rate.low, rate.high};
}

} // namespace sandtable::api
