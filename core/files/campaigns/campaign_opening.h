#pragma once

#include "core/lab/campaigns/campaign_count.h"
#include "core/scenario/story_shelf.h"

namespace sandtable {

struct ProjectCampaign {
    /// The project file, which for a plain folder is where one would be.
    std::string path;
    Campaign campaign;
};

/// The project file in a folder: the one with the usual name, or else the only one. Empty if there is none.
Result<std::string> projectFileIn(const std::string& folder);

/// Of a project file or its folder. A folder with none gives its encounters in order of their paths, with nothing
/// carried. Empty when there are errors.
std::optional<ProjectCampaign> loadCampaign(const std::string& path, Diagnostics& diagnostics);

/// Encounters to use in place of the stages' files, by stage and with their rulebooks attached; null to read the file.
using StageEncounters = std::vector<std::shared_ptr<const Encounter>>;

/// Opens each stage's encounter, puts the party in it and compiles it. Once stopped, the result is incomplete.
Itinerary openCampaign(const ProjectCampaign& project, StoryShelf& shelf, StageEncounters encounters = {},
                       const std::stop_token& stop = {});

} // namespace sandtable
