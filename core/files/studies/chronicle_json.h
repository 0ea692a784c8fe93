#pragma once

#include "core/files/text/json.h"
#include "core/lab/findings/findings.h"

// Private to files/.
namespace sandtable {

/// For a part.
Json sumsJson(const Chronicle& chronicle);
/// Throws the JSON library's errors, and one like them for a fact that the scenario cannot have.
Chronicle chronicleFrom(const Json& json, const Scenario& scenario);

/// The post-mortem's counts, for `--json`. The tally must have a chronicle.
void addChronicle(OutJson& json, const Scenario& scenario, const Tally& tally);
/// The main ones, each with any battles that it names by their runs.
OutJson mainFindingsJson(const Findings& findings);

} // namespace sandtable
