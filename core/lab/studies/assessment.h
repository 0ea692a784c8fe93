#pragma once

#include "core/lab/studies/study.h"
#include "core/model/brief.h"

namespace sandtable {

/// How one criterion stands. Its mean is judged, and not its interval.
struct Ruling {
    Criterion criterion;
    /// Empty where no battle has the measure, which is a miss.
    std::optional<Rate> estimate = {};
    /// 0 while it is not yet known.
    std::uint64_t runs = 0;
    Lineup lineup = {};

    bool isKnown() const { return runs > 0; }
    bool isMet() const { return estimate && criterion.excessOf(estimate->rate) == 0; }
    bool isMissed() const { return isKnown() && !isMet(); }
    /// Whether an end of the range lies within the interval, so that other seeds could rule otherwise.
    bool isInDoubt() const;
    /// How far the mean is inside the nearer end of the range or, as a negative number, outside it. It is in usual
    /// tolerances, so that measures can be set side by side.
    double leeway() const;
};

/// How an encounter stands against a list of criteria.
struct Assessment {
    /// In the order of the criteria.
    std::vector<Ruling> rulings;
    bool isRealTime = false;

    bool isMet() const { return std::ranges::all_of(rulings, &Ruling::isMet); }
    bool isMissed() const { return std::ranges::any_of(rulings, &Ruling::isMissed); }
    /// The sum of how far each is outside its range, in usual tolerances; 0 if all are met.
    double shortfall() const;
};

/// From battles that the criterion's player has played.
Ruling rulingOn(const Criterion& criterion, const Scenario& scenario, const Tally& tally);

/// The study as it plays for a criterion's player, who takes the party from `--player` and from any agent. An expert
/// that is not the study's own plays a tenth of the battles.
Study studyFor(std::optional<AiProfile> player, const Scenario& scenario, Study study);

/// Each criterion that is missed, in words: "the party wins 84.9%, above the expected 80%".
std::vector<std::string> missesIn(const Assessment& assessment);

/// How many `assess` plays.
std::uint64_t battlesToAssess(const Scenario& scenario, std::span<const Criterion> criteria, const Study& study);
/// Plays one batch for each player that the criteria name, and adds those to the progress that is expected. `played`,
/// if given, is the study's own batch of the scenario, which is then not played again.
Result<Assessment> assess(const Scenario& scenario, std::span<const Criterion> criteria, const Study& study,
                          const Tally* played = nullptr);
/// Against the scenario's own brief.
Result<Assessment> assess(const Scenario& scenario, const Study& study, const Tally* played = nullptr);

} // namespace sandtable
