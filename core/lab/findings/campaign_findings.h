#pragma once

#include "core/lab/campaigns/campaign_count.h"
#include "core/lab/findings/findings.h"

namespace sandtable {

/// Empty where the files give the party to no one player.
std::optional<std::string> playerNameOf(const Curve& curve);
/// That, or "as written".
std::string playerText(const Curve& curve);
/// "heals 50%, restores resources and raises the fallen"; empty for no rest.
std::string restText(const Rest& rest);
/// "What carries over: wounds and the fallen."
std::string carrySentence(Carry carry);
/// Gives both odds, and says if the cause is what earlier battles took.
std::string spikeSentence(const Itinerary& itinerary, const Curve& curve, const Spike& spike);
std::string noSpikeSentence();

/// The stages as `headline` plays them, each of `players` side by side, and the spikes.
Findings findingsOf(const Itinerary& itinerary, const Curve& headline, std::span<const Curve> players);

} // namespace sandtable
