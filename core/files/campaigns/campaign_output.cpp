#include "core/files/campaigns/campaign_output.h"

#include "core/files/studies/outcome_json.h"
#include "core/lab/findings/campaign_findings.h"

namespace sandtable {
namespace {

OutJson stageJson(const Itinerary& itinerary, const Curve& curve, std::size_t stage)
{
    const StageFigures& figures = curve.stages[stage];
    const std::optional<int> level = itinerary.campaign.levelAt(stage);
    OutJson json{{"file", itinerary.campaign.stages[stage].file},
                 {"name", itinerary.legs[stage].title},
                 {"level", level ? OutJson(*level) : OutJson()},
                 {"seed", figures.seed}};
    json.update(outcomeJson(*figures.scenario, figures.tally));
    json["arrival"] = nullptr;
    if (figures.odds()) {
        json["arrival"] = {{"meanHealth", figures.meanHealthOnArrival().value()},
                           {"meanFallen", figures.meanFallenOnArrival().value()}};
    } else {
        for (OutJson& rate : json["winRate"])
            rate["rate"] = nullptr;
        json["drawRate"]["rate"] = nullptr;
    }
    const Rate fresh = figures.freshOdds();
    json["freshWinRate"] = {{"rate", fresh.rate}, {"low", fresh.low}, {"high", fresh.high}};
    json["spike"] = false;
    return json;
}

OutJson curveJson(const Itinerary& itinerary, const Curve& curve)
{
    OutJson stages;
    for (std::size_t stage = 0; stage < curve.stages.size(); ++stage)
        stages.push_back(stageJson(itinerary, curve, stage));
    for (const Spike& spike : spikesOf(curve))
        stages[spike.stage].update({{"spike", true}, {"spikeMessage", spikeSentence(itinerary, curve, spike)}});
    const Rate finish = curve.finishRate();
    return {{"encounters", stages},
            {"finished", curve.stages.back().wins()},
            {"finishRate", finish.rate},
            {"finishInterval", {{"low", finish.low}, {"high", finish.high}}}};
}

} // namespace

std::string toJson(const Itinerary& itinerary, const Curve& headline, std::span<const Curve> players)
{
    const std::optional<std::string> player = playerNameOf(headline);
    OutJson json{{"name", itinerary.campaign.name},
                 {"seed", headline.stages.front().seed},
                 {"runs", headline.runs},
                 {"player", player ? OutJson(*player) : OutJson()}};
    json.update(curveJson(itinerary, headline));
    json["profiles"] = OutJson::object();
    for (const Curve& curve : players)
        json["profiles"][playerText(curve)] = curveJson(itinerary, curve);
    return dumped(json) + '\n';
}

} // namespace sandtable
