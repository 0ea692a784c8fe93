#pragma once

#include "core/lab/campaigns/curve.h"
#include "core/lab/campaigns/party_places.h"
#include "core/lab/studies/study.h"

namespace sandtable {

/// One stage of a campaign, with the party in it.
struct Leg {
    std::string path;
    /// The encounter's name, or else its file's.
    std::string title;
    /// Null if it cannot be played.
    ScenarioPtr scenario = {};
    std::vector<PartyPlace> places = {};
    Diagnostics problems = {};
};

/// A campaign with its encounters opened.
struct Itinerary {
    Campaign campaign;
    /// One for each stage.
    std::vector<Leg> legs = {};

    bool isPlayable() const;
    /// Those of every leg, each once.
    Diagnostics problems() const;
    /// The player that every encounter gives its party; empty if they differ.
    std::optional<AiProfile> player() const;
};

/// Plays a campaign from its first stage to its last, over and over. A run ends at the first battle that it does not
/// win. Neither the threads, nor how the runs are divided between calls, changes a figure.
class CampaignCount {
public:
    /// The itinerary must be playable, and outlive it. The study's runs and stop are not used.
    CampaignCount(const Itinerary& itinerary, Study study);

    /// The first call has the practice, for a player who needs it. It fails if it is stopped, or a formula or an agent
    /// does, and is then of no more use.
    Result<void> playMore(std::uint64_t runs, const std::stop_token& stop = {});
    const Curve& curve() const { return m_curve; }

private:
    Result<void> getReady();
    Result<void> playThrough(std::uint64_t runs);
    Result<void> playBatch(std::size_t stage, std::uint64_t runs, const Relay* relay, Tally& tally) const;

    const Itinerary& m_itinerary;
    Study m_study;
    Curve m_curve;
};

/// The study's runs, by its player.
Result<Curve> measureCampaign(const Itinerary& itinerary, const Study& study);

/// Whose curves are counted unless one is asked for, weakest first: the ladder but for the expert, who is slow.
inline constexpr std::span<const AiProfile> usualPlayers = std::span(ladder).first(ladder.size() - 1);

} // namespace sandtable
