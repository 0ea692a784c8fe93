#pragma once

#include "core/files/studies/part_file.h"
#include "core/files/text/json.h"

// What the parts of every kind of study share. Private to files/.
namespace sandtable {

/// All that the parts of one study must agree on, but for what is particular to its kind.
Json jobOf(const ScenarioPtr& scenario, const Study& study, const Lineup& lineup);
/// `findings` is an object, which is given the job, the shard's number and a checksum.
std::string partText(Json findings, const Json& job, const Study& study);

/// Gives `take` each part that is whole and of the first one's job. It may throw the JSON library's errors. A part
/// that is missing, repeated or of another job is refused by name.
Result<void> readParts(std::span<const PartText> parts, const std::function<Result<void>(const Json& part)>& take);
/// With no stories, since it is not to be played.
Result<ScenarioPtr> scenarioOfJob(const Json& job);
std::vector<AgentSeat> agentsOfJob(const Json& job, const Scenario& scenario);

} // namespace sandtable
