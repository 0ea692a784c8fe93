#include "core/files/studies/what_if_part.h"

#include "core/base/lists.h"
#include "core/files/studies/part_job.h"
#include "core/model/limits.h"

namespace sandtable {
namespace {

Json exactJson(const std::optional<Rate>& rate)
{
    return rate ? Json::array({rate->rate, rate->low, rate->high, rate->isOfOneBattle}) : Json();
}

std::optional<Rate> exactRateFrom(const Json& json)
{
    if (json.is_null())
        return std::nullopt;
    return Rate{json.at(0).get<double>(), json.at(1).get<double>(), json.at(2).get<double>(), json.at(3).get<bool>()};
}

Json tilePartJson(const TileOdds& odds)
{
    Json json{{"at", {odds.tile.x, odds.tile.y}},
              {"rank", odds.rank},
              {"estimate", exactJson(odds.estimate)},
              {"stalemates", odds.stalemates}};
    if (odds.secondLook)
        json["secondLook"] = Json::array({exactJson(odds.secondLook->estimate), exactJson(odds.secondLook->change)});
    return json;
}

TileOdds tileOddsFrom(const Json& json)
{
    TileOdds odds{tileOf(json.at("at")).value(), json.at("rank").get<std::size_t>(), exactRateFrom(json.at("estimate")),
                  json.at("stalemates").get<std::uint64_t>()};
    if (const Json* look = memberOf(json, "secondLook"))
        odds.secondLook = {exactRateFrom(look->at(0)), exactRateFrom(look->at(1))};
    return odds;
}

Result<WhatIf> shareFrom(const Json& part, const ScenarioPtr& scenario)
{
    const Json& job = part.at("job");
    const Json& asked = job.at("whatIf");
    const Result<UnitId> unit = scenario->findUnit(asked.at("unit").get<std::string>());
    const auto measure = asked.at("measure").get<std::size_t>();
    const std::vector<TileOdds> tiles = collected(part.at("tiles"), tileOddsFrom);
    const auto isOnTheMap = [&](const TileOdds& odds) { return scenario->source().map.contains(odds.tile); };
    if (!unit || measure >= measureCount || tiles.empty() || !std::ranges::all_of(tiles, isOnTheMap))
        return failure("its tiles do not fit its encounter");
    return WhatIf{scenario,
                  *unit,
                  static_cast<Measure>(measure),
                  job.at("seed").get<std::uint64_t>(),
                  job.at("runs").get<std::uint64_t>(),
                  lineupOf(*scenario, sidesOf(agentsOfJob(job, *scenario), *scenario)),
                  hasPlanners(*scenario),
                  asked.at("tilesWithRoom").get<std::size_t>(),
                  asked.at("tilesLeftOut").get<std::size_t>(),
                  tiles};
}

} // namespace

std::string writePart(const WhatIf& share, const Study& study)
{
    Json job = jobOf(share.scenario, study, share.lineup);
    job["whatIf"] = {{"unit", share.scenario->unit(share.unit).spec.id},
                     {"measure", indexOf(share.measure)},
                     {"tilesWithRoom", share.tilesWithRoom},
                     {"tilesLeftOut", share.tilesLeftOut}};
    return partText({{"tiles", collected(share.tiles, tilePartJson)}}, job, study);
}

bool isWhatIfPart(std::string_view text)
{
    if (text.find(R"("whatIf")") == std::string_view::npos)
        return false;
    const Result<Json> root = parseJson(text, limits::nesting + 2);
    const Json* job = root ? memberOf(*root, "job") : nullptr;
    return job != nullptr && job->contains("whatIf");
}

Result<WhatIf> mergeWhatIfParts(std::span<const PartText> parts)
{
    WhatIf whole;
    const auto take = [&](const Json& part) {
        return (whole.scenario ? whole.scenario : scenarioOfJob(part.at("job")))
            .and_then([&](const ScenarioPtr& scenario) { return shareFrom(part, scenario); })
            .map([&](const WhatIf& share) {
                if (whole.scenario)
                    addShare(whole, share);
                else
                    whole = share;
            });
    };
    return readParts(parts, take).map([&] { return whole; });
}

} // namespace sandtable
