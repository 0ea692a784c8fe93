#include "core/files/studies/outcome_json.h"

#include "core/files/studies/chronicle_json.h"

namespace sandtable {
namespace {

OutJson unitsJson(const Scenario& scenario, const Tally& tally)
{
    // In the order of the UnitFigure enumerators.
    constexpr std::array<const char*, unitFigureCount> keys{"damage",       "healing",       "overkill", "damageTaken",
                                                            "knockOutRate", "fellFirstRate", "turns",    "idleTurns"};
    OutJson units = OutJson::array();
    for (const UnitId unit : scenario.unitIds()) {
        OutJson& json =
            units.emplace_back(OutJson{{"id", scenario.unit(unit).spec.id}, {"side", scenario.unit(unit).spec.side}});
        for (std::size_t figure = 0; figure < keys.size(); ++figure)
            json[keys[figure]] = static_cast<double>(tally.details.value().of(unit, static_cast<UnitFigure>(figure)))
                / static_cast<double>(tally.runs);
    }
    return units;
}

OutJson heatJson(const Grid& grid, const Details& details, std::optional<SideId> side = {})
{
    OutJson maps;
    for (const auto& [key, kind] : {std::pair("falls", Heat::Falls), {"hits", Heat::Hits}, {"stands", Heat::Stands}}) {
        OutJson& tiles = maps[key] = OutJson::array();
        for (const Cell cell : grid.openCells())
            if (const std::uint64_t count = details.of(kind, cell, side); count > 0)
                tiles.push_back({grid.tileAt(cell).x, grid.tileAt(cell).y, count});
    }
    return maps;
}

void addDetails(OutJson& json, const Scenario& scenario, const Tally& tally)
{
    const Details& details = tally.details.value();
    const std::vector<std::uint64_t> decided = details.decidedByLength();
    OutJson& length = json["length"] = {{"unit", scenario.isRealTime() ? "seconds" : "turns"}};
    for (const auto& [key, share] : {std::pair("min", 0.0), {"p10", 0.1}, {"median", 0.5}, {"p90", 0.9}, {"max", 1.0}})
        length[key] = orNull(quantileOf(decided, share));
    length["counts"] = OutJson::array();
    for (std::size_t place = 0; place < decided.size(); ++place)
        if (decided[place] > 0)
            length["counts"].push_back({place, decided[place]});
    json["units"] = unitsJson(scenario, tally);
    for (const SideId side : scenario.sideIds()) {
        OutJson& chosen = json["behaviors"][scenario.sideName(side)] = OutJson::object();
        for (const BehaviorInfo& info : allBehaviors())
            if (const std::uint64_t count = details.of(side, info.behavior); count > 0)
                chosen[std::string(info.name)] = count;
    }
    json["heat"] = heatJson(scenario.grid(), details);
    const auto runOf = [](const std::optional<BestRun>& record) { return record ? OutJson(record->run) : OutJson(); };
    json["notable"] = {{"typicalLoss", orNull(details.typicalLoss())},
                       {"closestWin", runOf(details.closestWin)},
                       {"longest", runOf(details.longest)},
                       {"draw", runOf(details.firstDraw)}};
    if (!details.chronicle || tally.runs == 0)
        return;
    addChronicle(json, scenario, tally);
    for (const SideId side : scenario.sideIds())
        json["heatBySide"][scenario.sideName(side)] = heatJson(scenario.grid(), details, side);
}

} // namespace

OutJson rateJson(const Rate& rate)
{
    return {{"rate", rate.rate}, {"low", rate.low}, {"high", rate.high}};
}

OutJson meanJson(const std::optional<Rate>& mean)
{
    return mean ? OutJson{{"mean", mean->rate}, {"low", mean->low}, {"high", mean->high}}
                : OutJson{{"mean", nullptr}, {"low", nullptr}, {"high", nullptr}};
}

void addLineup(OutJson& json, const Lineup& lineup)
{
    json["player"] = orNull(playerNameOf(lineup));
    if (!lineup.agentSides.empty())
        json["agents"] = lineup.agentSides;
}

OutJson withTally(OutJson json, const Scenario& scenario, const Tally& tally)
{
    addLineup(json, tally.lineup);
    json["runs"] = tally.runs;
    json["identical"] = tally.areAllAlike();
    for (const SideId side : scenario.sideIds())
        json["wins"][scenario.sideName(side)] = tally.wins[indexOf(side)];
    json["draws"] = tally.draws;
    for (const SideId side : scenario.sideIds())
        json["winRate"][scenario.sideName(side)] = rateJson(tally.winRate(side));
    json["drawRate"] = rateJson(tally.drawRate());
    json["stalemates"] = tally.stalemates;
    json["stall"] =
        tally.firstStall ? OutJson{{"run", tally.firstStall->run}, {"message", tally.firstStall->why}} : OutJson();
    for (std::size_t measure = 0; measure < measureCount; ++measure)
        json["measures"][enumeratorNames<Measure>()[measure]] =
            meanJson(estimateOf(scenario, tally, static_cast<Measure>(measure)));
    json["meanFallen"] = orNull(tally.meanFallen());
    json["meanHealthLeft"] = orNull(tally.meanHealthLeft());
    json["meanTurnsDecided"] = orNull(tally.meanTurnsDecided());
    if (scenario.isRealTime())
        json["meanSecondsDecided"] = orNull(tally.meanSecondsDecided());
    for (const SideId side : scenario.playsKnockEarly() ? scenario.sideIds() : std::span<const SideId>())
        json["knocks"][scenario.sideName(side)] = {{"count", tally.knocks[indexOf(side)]},
                                                   {"wins", tally.knockWins[indexOf(side)]}};
    if (tally.details)
        addDetails(json, scenario, tally);
    return json;
}

OutJson outcomeJson(const Scenario& scenario, const Tally& tally)
{
    return withTally({}, scenario, tally);
}

std::string printed(const OutJson& json)
{
    return dumped(json) + '\n';
}

} // namespace sandtable
