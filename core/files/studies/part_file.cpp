#include "core/files/studies/part_file.h"

#include "core/files/studies/chronicle_json.h"
#include "core/files/studies/part_job.h"
#include "core/lab/batches/batch_player.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// Shows `visit` each count, list of counts and record, for reading and for writing.
template <typename AnyTally, typename Visit>
void forEachSum(AnyTally& tally, const Visit& visit)
{
    visit("runs", tally.runs);
    visit("wins", tally.wins);
    visit("draws", tally.draws);
    visit("stalemates", tally.stalemates);
    visit("turns", tally.turnsInDecided);
    visit("ticks", tally.ticksInDecided);
    visit("knocks", tally.knocks);
    visit("knockWins", tally.knockWins);
    if (!tally.details)
        return;
    auto& details = *tally.details;
    visit("units", details.units);
    visit("behaviors", details.behaviors);
    visit("falls", details.heat[indexOf(Heat::Falls)]);
    visit("hits", details.heat[indexOf(Heat::Hits)]);
    visit("stands", details.heat[indexOf(Heat::Stands)]);
    visit("winsByLength", details.winsByLength);
    visit("lossesByLength", details.lossesByLength);
    visit("firstLossByLength", details.firstLossByLength);
    visit("closestWin", details.closestWin);
    visit("longest", details.longest);
    visit("firstDraw", details.firstDraw);
}

template <typename Sum>
constexpr bool isRecord = std::is_same_v<Sum, std::optional<BestRun>>;

Json tallyJson(const Tally& tally)
{
    Json json;
    forEachSum(tally, [&]<typename Sum>(const char* key, const Sum& sum) {
        if constexpr (isRecord<Sum>)
            json[key] = sum ? Json::array({sum->mark, sum->run}) : Json();
        else
            json[key] = sum;
    });
    const auto& [runs, scores, leastHash, greatestHash] = tally.aftermath;
    json["aftermath"] = {{"runs", runs}, {"hashes", {leastHash, greatestHash}}};
    for (const auto& [count, sum, squaresLow, squaresHigh] : scores)
        json["aftermath"]["scores"].push_back({count, sum, squaresLow, squaresHigh});
    if (tally.details && tally.details->chronicle)
        json["chronicle"] = sumsJson(*tally.details->chronicle);
    if (tally.firstStall)
        json["firstStall"] = {tally.firstStall->run, tally.firstStall->why};
    return json;
}

Aftermath aftermathFrom(const Json& json)
{
    const auto hashes = json.at("hashes").get<std::array<std::uint64_t, 2>>();
    Aftermath aftermath{json.at("runs").get<std::uint64_t>(), {}, hashes[0], hashes[1]};
    for (std::size_t measure = 0; measure < measureCount; ++measure)
        aftermath.scores[measure] = std::apply([](auto... sum) { return Moments{sum...}; },
                                               json.at("scores").at(measure).get<std::array<std::uint64_t, 4>>());
    return aftermath;
}

// Throws the JSON library's errors, and one like them for a list of the wrong size.
Tally tallyFrom(const Json& json, const Scenario& scenario, Tally tally)
{
    forEachSum(tally, [&]<typename Sum>(std::string_view key, Sum& sum) {
        const Json& found = json.at(std::string(key));
        if constexpr (isRecord<Sum>) {
            sum = found.is_null() ? Sum() : BestRun{found.at(0).get<std::int64_t>(), found.at(1).get<std::uint64_t>()};
        } else {
            if constexpr (!std::is_integral_v<Sum>)
                if (!key.ends_with("ByLength") && found.size() != sum.size())
                    throw std::length_error(fmt::format("{} has the wrong length", key));
            found.get_to(sum);
        }
    });
    if (tally.details && tally.details->firstLossByLength.size() != tally.details->lossesByLength.size())
        throw std::length_error("firstLossByLength has the wrong length");
    // Release 0.1 wrote none of these.
    if (const Json* found = memberOf(json, "chronicle"); tally.details)
        tally.details->chronicle = found != nullptr ? std::optional(chronicleFrom(*found, scenario)) : std::nullopt;
    if (const Json* found = memberOf(json, "aftermath"))
        tally.aftermath = aftermathFrom(*found);
    if (const Json* found = memberOf(json, "firstStall"))
        tally.firstStall = {found->at(0).get<std::uint64_t>(), found->at(1).get<std::string>()};
    return tally;
}

Result<Measured> emptyResultOf(const Json& job)
{
    const Result<ScenarioPtr> scenario = scenarioOfJob(job);
    if (!scenario)
        return tl::make_unexpected(scenario.error());
    Measured whole{*scenario, job.at("seed").get<std::uint64_t>(), {}};
    for (const Json& text : job.at("vary")) {
        const Result<Dial> dial = parseDial(whole.scenario->source(), text.get<std::string>());
        if (!dial)
            return tl::make_unexpected(dial.error());
        whole.sweep.dials.push_back(*dial);
    }
    if (const Result<void> checked = whole.sweep.dials.empty() ? Result<void>() : checkSweep(whole.sweep); !checked)
        return tl::make_unexpected(checked.error());
    const std::vector<std::string>& measures = enumeratorNames<Measure>();
    const auto measure = std::ranges::find(measures, job.value("measure", nameOf(Measure::Wins)));
    if (measure == measures.end())
        return failure("it is judged by a measure that this version does not know");
    whole.sweep.measure = static_cast<Measure>(measure - measures.begin());
    const std::vector<AgentSeat> agents = agentsOfJob(job, *whole.scenario);
    whole.sweep.tallies.assign(whole.sweep.pointCount(),
                               emptyTally(*whole.scenario, whole.sweep.dials.empty(), agents));
    return whole;
}

} // namespace

std::string writePart(const Measured& share, const Study& study)
{
    Json job = jobOf(share.scenario, study, share.sweep.tallies.front().lineup);
    for (const Dial& dial : share.sweep.dials)
        job["vary"].push_back(fmt::format("{}={}:{}:{}", dial.path, dial.from, dial.to, dial.step));
    if (share.sweep.measure != Measure::Wins)
        job["measure"] = nameOf(share.sweep.measure);
    Json findings;
    for (const Tally& tally : share.sweep.tallies)
        findings["tallies"].push_back(tallyJson(tally));
    return partText(std::move(findings), job, study);
}

Result<Measured> mergeParts(std::span<const PartText> parts)
{
    Measured whole;
    Tally empty;
    const auto take = [&](const Json& part) -> Result<void> {
        if (!whole.scenario) {
            Result<Measured> begun = emptyResultOf(part.at("job"));
            if (!begun)
                return tl::make_unexpected(begun.error());
            whole = std::move(*begun);
            empty = whole.sweep.tallies.front();
        }
        for (std::size_t point = 0; point < whole.sweep.tallies.size(); ++point)
            whole.sweep.tallies[point].add(tallyFrom(part.at("tallies").at(point), *whole.scenario, empty));
        return {};
    };
    return readParts(parts, take).map([&] { return std::move(whole); });
}

} // namespace sandtable
