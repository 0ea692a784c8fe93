#include "core/files/studies/part_file.h"

#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/text/json.h"
#include "core/lab/batches/batch_player.h"
#include "core/model/limits.h"
#include "core/scenario/role_table.h"

#include <fmt/format.h>

#include <map>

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
Tally tallyFrom(const Json& json, Tally tally)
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
    // Release 0.1 wrote neither.
    if (const Json* found = memberOf(json, "aftermath"))
        tally.aftermath = aftermathFrom(*found);
    if (const Json* found = memberOf(json, "firstStall"))
        tally.firstStall = {found->at(0).get<std::uint64_t>(), found->at(1).get<std::string>()};
    return tally;
}

// Against damage and slips, not forgery.
std::string fingerprintOf(std::string_view text)
{
    return fmt::format("{:016x}", Dice::streamFor(text));
}

Result<Json> readPart(const PartText& part)
{
    Result<Json> root = parseJson(part.text, limits::nesting + 2);
    if (const Result<void> format =
            root ? checkFormat(*root, partFormat, partVersion) : tl::make_unexpected(root.error());
        !format)
        return tl::make_unexpected(format.error());
    const Json stated = root->value("checksum", Json());
    root->erase("checksum");
    return stated == fingerprintOf(dumped(*root)) ? std::move(root)
                                                  : failure("it has been changed or damaged since it was written");
}

Result<Measured> emptyResultOf(const Json& job)
{
    Diagnostics diagnostics;
    std::optional<Encounter> encounter = readEncounter(job.at("encounter").get<std::string>(), diagnostics);
    Measured whole{encounter ? checkEncounter(std::move(*encounter), diagnostics) : nullptr,
                   job.at("seed").get<std::uint64_t>(),
                   {}};
    if (!whole.scenario)
        return failure("its encounter has errors");
    for (const Json& text : job.at("vary")) {
        const Result<Dial> dial = parseDial(whole.scenario->source(), text.get<std::string>());
        if (!dial)
            return tl::make_unexpected(dial.error());
        whole.sweep.dials.push_back(*dial);
    }
    if (const Result<void> checked = whole.sweep.dials.empty() ? Result<void>() : checkSweep(whole.sweep); !checked)
        return tl::make_unexpected(checked.error());
    std::vector<AgentSeat> agents;
    for (const SideId side : whole.scenario->sideIds())
        if (job.value("agents", Json::object()).contains(whole.scenario->sideName(side)))
            agents.push_back({whole.scenario->sideName(side)});
    whole.sweep.tallies.assign(whole.sweep.pointCount(),
                               emptyTally(*whole.scenario, whole.sweep.dials.empty(), agents));
    return whole;
}

class Merger {
public:
    Result<void> add(const PartText& part)
    {
        const Result<Json> root = readPart(part);
        if (!root)
            return tl::make_unexpected(root.error());
        if (const Result<void> joined = join(root->at("job")); !joined)
            return joined;
        const auto number = root->at("part").get<std::uint64_t>();
        if (number < 1 || number > count())
            return failure(fmt::format("it is part {} of only {}", number, count()));
        if (const auto [first, isNew] = m_files.emplace(number, part.file); !isNew)
            return failure(
                fmt::format("it repeats part {} of {}, which {} already gave", number, count(), first->second));
        for (std::size_t point = 0; point < m_whole.sweep.tallies.size(); ++point)
            m_whole.sweep.tallies[point].add(tallyFrom(root->at("tallies").at(point), m_empty));
        return {};
    }

    Result<Measured> finish() const
    {
        constexpr std::size_t mostNamed = 20;
        std::vector<std::uint64_t> missing;
        for (std::uint64_t number = 1; number <= count() && missing.size() < mostNamed; ++number)
            if (!m_files.contains(number))
                missing.push_back(number);
        if (missing.empty())
            return m_whole;
        return failure(fmt::format(
            "{} {}{} of {} {} missing", missing.size() > 1 ? "parts" : "part", fmt::join(missing, ", "),
            count() - m_files.size() > missing.size() ? " and more" : "", count(), missing.size() > 1 ? "are" : "is"));
    }

private:
    std::uint64_t count() const { return m_job.at("parts").get<std::uint64_t>(); }

    Result<void> join(const Json& job)
    {
        if (m_files.empty()) {
            m_job = job;
            return emptyResultOf(job).map([this](Measured whole) {
                m_whole = std::move(whole);
                m_empty = m_whole.sweep.tallies.front();
            });
        }
        const std::string& first = m_files.begin()->second;
        if (job.contains("player") && m_job.contains("player") && job.at("player") != m_job.at("player"))
            return failure(fmt::format("it is part of another job: its player is {}, and that of {} is {}",
                                       foundText(job.at("player")), first, foundText(m_job.at("player"))));
        for (const auto& [key, what] : {std::pair("program", "version of Sandtable"),
                                        {"agents", "--agent"},
                                        {"encounter", "encounter"},
                                        {"stories", "story"},
                                        {"seed", "seed"},
                                        {"runs", "number of runs"},
                                        {"vary", "--vary"},
                                        {"parts", "number of parts"}})
            if (job.value(key, Json()) != m_job.value(key, Json()))
                return failure(fmt::format("it is part of another job: its {} is not that of {}", what, first));
        return {};
    }

    Json m_job;
    Measured m_whole;
    Tally m_empty;
    /// By the number of the part.
    std::map<std::uint64_t, std::string> m_files;
};

} // namespace

std::string writePart(const Measured& share, const Study& study)
{
    // Before practice, which gives each point of a sweep its own plan, and the same one in every shard.
    const ScenarioPtr played = study.player ? share.scenario->playedBy(*study.player) : share.scenario;
    Json agents;
    for (const AgentSeat& seat : study.agents)
        agents[seat.side] = seat.fingerprint;
    // A replay holds the text of every story. Release 0.1 would pass over a key for the agents, but not this.
    const std::string stories = writeReplay(Timeline(played, {})) + (agents.is_null() ? "" : dumped(agents));
    Json job{{"program", SANDTABLE_VERSION},
             {"encounter", writeEncounter(encounterAsPlayed(*played), RulebookText::Embedded)},
             {"player", playerNameOf(share.sweep.tallies.front().lineup).value_or("each unit's own")},
             {"stories", fingerprintOf(stories)},
             {"seed", study.seed},
             {"runs", study.runs},
             {"vary", Json::array()},
             {"parts", study.shard.count}};
    if (!agents.is_null())
        job["agents"] = agents;
    for (const Dial& dial : share.sweep.dials)
        job["vary"].push_back(fmt::format("{}={}:{}:{}", dial.path, dial.from, dial.to, dial.step));
    Json root{{"format", partFormat}, {"version", partVersion}, {"part", study.shard.number}, {"job", job}};
    for (const Tally& tally : share.sweep.tallies)
        root["tallies"].push_back(tallyJson(tally));
    const std::string checksum = fingerprintOf(dumped(root));
    root["checksum"] = checksum;
    return dumped(root) + '\n';
}

Result<Measured> mergeParts(std::span<const PartText> parts)
{
    Merger merger;
    for (const PartText& part : parts) {
        Result<void> added;
        try {
            added = merger.add(part);
        } catch (const std::exception& error) {
            added = failure(fmt::format("it is not a part as Sandtable writes them: {}", error.what()));
        }
        if (!added) {
            added.error().file = part.file;
            return tl::make_unexpected(added.error());
        }
    }
    return parts.empty() ? failure("there are no parts to merge") : merger.finish();
}

} // namespace sandtable
