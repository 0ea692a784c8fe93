#include "core/files/studies/part_job.h"

#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/model/limits.h"
#include "core/scenario/role_table.h"

#include <fmt/format.h>

#include <map>

namespace sandtable {
namespace {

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

// Only `classic` is promised to choose alike in every release, and only under the rules that release 0.1 has.
bool playsAlikeInEveryRelease(const Json& job)
{
    Diagnostics unused;
    const std::optional<Encounter> encounter = readEncounter(job.at("encounter").get<std::string>(), unused);
    return encounter && versionNeeded(*encounter, false) == 1 && versionNeeded(*encounter, true) == 1
        && std::ranges::all_of(encounter->units, [&](const UnitEntry& unit) {
               return resolve(*encounter, unit).ai.profile == AiProfile::Classic;
           });
}

// The parts of one job that have been seen.
class Roster {
public:
    Result<void> add(const Json& part, const std::string& file)
    {
        if (const Result<void> joined = join(part.at("job")); !joined)
            return joined;
        const auto number = part.at("part").get<std::uint64_t>();
        if (number < 1 || number > count())
            return failure(fmt::format("it is part {} of only {}", number, count()));
        if (const auto [first, isNew] = m_files.emplace(number, file); !isNew)
            return failure(
                fmt::format("it repeats part {} of {}, which {} already gave", number, count(), first->second));
        return {};
    }

    Result<void> finish() const
    {
        constexpr std::size_t mostNamed = 20;
        std::vector<std::uint64_t> missing;
        for (std::uint64_t number = 1; number <= count() && missing.size() < mostNamed; ++number)
            if (!m_files.contains(number))
                missing.push_back(number);
        if (missing.empty())
            return {};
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
            return {};
        }
        const std::string& first = m_files.begin()->second;
        if (job.contains("player") && m_job.contains("player") && job.at("player") != m_job.at("player"))
            return failure(fmt::format("it is part of another job: its player is {}, and that of {} is {}",
                                       foundText(job.at("player")), first, foundText(m_job.at("player"))));
        if (job.value("program", Json()) != m_job.value("program", Json()) && !playsAlikeInEveryRelease(job))
            return failure(fmt::format("it is part of another job: its version of Sandtable is not that of {}, and "
                                       "the two may play it differently",
                                       first));
        for (const auto& [key, what] : {std::pair("agents", "--agent"),
                                        {"encounter", "encounter"},
                                        {"stories", "story"},
                                        {"seed", "seed"},
                                        {"runs", "number of runs"},
                                        {"vary", "--vary"},
                                        {"measure", "--measure"},
                                        {"whatIf", "kind of study, --unit, --measure or --tiles"},
                                        {"parts", "number of parts"}})
            if (job.value(key, Json()) != m_job.value(key, Json()))
                return failure(fmt::format("it is part of another job: its {} is not that of {}", what, first));
        return {};
    }

    Json m_job;
    /// By the number of the part.
    std::map<std::uint64_t, std::string> m_files;
};

} // namespace

Json jobOf(const ScenarioPtr& scenario, const Study& study, const Lineup& lineup)
{
    // Before practice, which gives each point of a sweep its own plan, and the same one in every shard.
    const ScenarioPtr played = study.player ? scenario->playedBy(*study.player) : scenario;
    Json agents;
    for (const AgentSeat& seat : study.agents)
        agents[seat.side] = seat.fingerprint;
    // A replay holds the text of every story. Release 0.1 would pass over a key for the agents, but not this.
    const std::string stories = writeReplay(Timeline(played, {})) + (agents.is_null() ? "" : dumped(agents));
    Json job{{"program", SANDTABLE_VERSION},
             {"encounter", writeEncounter(encounterAsPlayed(*played), RulebookText::Embedded)},
             {"player", playerNameOf(lineup).value_or("each unit's own")},
             {"stories", fingerprintOf(stories)},
             {"seed", study.seed},
             {"runs", study.runs},
             {"vary", Json::array()},
             {"parts", study.shard.count}};
    if (!agents.is_null())
        job["agents"] = agents;
    return job;
}

std::string partText(Json findings, const Json& job, const Study& study)
{
    findings.update({{"format", partFormat}, {"version", partVersion}, {"part", study.shard.number}, {"job", job}});
    const std::string checksum = fingerprintOf(dumped(findings));
    findings["checksum"] = checksum;
    return dumped(findings) + '\n';
}

Result<void> readParts(std::span<const PartText> parts, const std::function<Result<void>(const Json& part)>& take)
{
    Roster roster;
    for (const PartText& part : parts) {
        Result<void> added;
        try {
            added = readPart(part).and_then(
                [&](const Json& root) { return roster.add(root, part.file).and_then([&] { return take(root); }); });
        } catch (const std::exception& error) {
            added = failure(fmt::format("it is not a part as Sandtable writes them: {}", error.what()));
        }
        if (!added) {
            added.error().file = part.file;
            return added;
        }
    }
    return parts.empty() ? failure("there are no parts to merge") : roster.finish();
}

Result<ScenarioPtr> scenarioOfJob(const Json& job)
{
    Diagnostics diagnostics;
    std::optional<Encounter> encounter = readEncounter(job.at("encounter").get<std::string>(), diagnostics);
    if (ScenarioPtr scenario = encounter ? checkEncounter(std::move(*encounter), diagnostics) : nullptr)
        return scenario;
    return failure("its encounter has errors");
}

std::vector<AgentSeat> agentsOfJob(const Json& job, const Scenario& scenario)
{
    std::vector<AgentSeat> agents;
    for (const SideId side : scenario.sideIds())
        if (job.value("agents", Json::object()).contains(scenario.sideName(side)))
            agents.push_back({scenario.sideName(side)});
    return agents;
}

} // namespace sandtable
