#pragma once

#include "core/lab/batches/batch.h"
#include "core/model/brief.h"

namespace sandtable {

/// How near some battles came to a brief. Distances are on one scale for every measure, on which all the odds span 1.
struct Reading {
    /// By criterion: how far above its range, or below it. The range is narrowed by what a confirmation can tell.
    std::vector<double> offsets;
    /// All of them together, with any excess of stalls.
    double miss = 0;
    /// The same, were each figure off by one standard error in its favour.
    double leastMiss = 0;
    /// The greatest standard error.
    double noise = 0;
    bool stalls = false;
};

/// Turns the figures of a draft into one distance from the brief.
class BriefGauge {
public:
    /// One figure for each criterion.
    struct Figure {
        /// Empty if no battle has the measure.
        std::optional<Rate> estimate;
        const Tally* tally = nullptr;
        /// Its runs, as a share of a confirmation's.
        double length = 1;
    };

    /// `present` is a batch of the encounter as it is.
    BriefGauge(const Scenario& scenario, std::vector<Criterion> criteria, const Tally& present);

    Reading read(std::span<const Figure> figures) const;

    enum class Verdict : std::uint8_t { Missed, WithinLuck, Sure };
    /// Sure once every interval is inside its range, with `narrowing` times its width.
    Verdict verdictOn(std::span<const Figure> figures, double narrowing = 1) const;

private:
    double spanOf(Measure measure) const;
    /// Whether more battles reach the limit than an answer may have: any at all, unless the encounter had some.
    bool stalls(const Tally& tally, double length) const;

    std::vector<Criterion> m_criteria;
    double m_partySize;
    std::array<double, measureCount> m_presentMeans{};
    double m_stallsAllowed;
};

} // namespace sandtable
