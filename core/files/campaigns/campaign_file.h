#pragma once

#include "core/base/diagnostic.h"
#include "core/lab/campaigns/campaign.h"

namespace sandtable {

inline constexpr std::string_view campaignFormat = "sandtable-project";
inline constexpr int campaignVersion = 1;
/// What a project's folder usually calls it.
inline constexpr std::string_view campaignFileName = "campaign.json";

namespace limits {
/// In bytes.
inline constexpr std::size_t campaignName = 200;
inline constexpr std::size_t campaignText = 4000;
} // namespace limits

/// Whether a file's text says that it is a project file.
bool isCampaign(std::string_view text);

/// Empty, with errors, when the text is not a project file or a value is not allowed. The encounters are not opened.
std::optional<Campaign> readCampaign(std::string_view text, Diagnostics& diagnostics);

/// Stable key order, and a member or an encounter to a line, so that diffs are small.
std::string writeCampaign(const Campaign& campaign);

/// JSON Schema, draft 7.
std::string campaignSchema();

} // namespace sandtable
