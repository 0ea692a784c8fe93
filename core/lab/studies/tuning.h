#pragma once

#include "core/lab/studies/expectations.h"

namespace sandtable {

struct TuningGoal {
    /// They turn together, each in the direction that raises the measure.
    std::vector<Dial> dials;
    /// Of the study's measure, with a share from 0 to 1. With none, it aims at the encounter's brief.
    std::optional<double> target = 0.5;
    /// How far from the target will do.
    double tolerance = 0.03;
    /// The other encounters that use the rulebook. Those that meet their briefs are kept within them.
    std::vector<Mission> others = {};
};

/// Some values of the dials, with the one figure that a tuning gives for them.
struct TuningPoint {
    /// One for each dial.
    std::vector<double> values;
    /// Of the tuning's `followed` criterion. Empty where no battle has its measure.
    std::optional<Rate> estimate = {};
    std::uint64_t runs = 0;
    /// Only of a point that was measured on fresh seeds: the party's, with the study's player.
    std::optional<Rate> winRate = {};

    bool isFresh() const { return winRate.has_value(); }
};

struct Tuning {
    enum class End : std::uint8_t { Reached, OutOfRange, JumpsOver, HeldByOthers };

    TuningGoal goal;
    /// What the points give: the range round the target, or the first line of the brief that is missed now.
    Criterion followed;
    bool isRealTime = false;
    End end = End::Reached;
    /// These four are measured on `freshSeed`, which the search did not use.
    TuningPoint before;
    TuningPoint best;
    /// The nearest that it found on each side of a target.
    std::optional<TuningPoint> below;
    std::optional<TuningPoint> above;
    std::uint64_t freshSeed = 0;
    /// Along the dials. Values that were measured on fresh seeds have that figure here too, and not the search's.
    std::vector<TuningPoint> tried;
    /// The encounter's own brief, from the same battles as `before` and `best`.
    Assessment briefBefore;
    Assessment briefAfter;
    /// Of the best values. Empty unless a dial is in the rulebook.
    std::vector<Impact> impacts;
    /// With HeldByOthers: which encounter would miss its brief, and how.
    std::string obstacle;
    /// The study's own.
    Lineup lineup;
    std::optional<Quirk> quirk;

    Assignments assignmentsOf(const TuningPoint& point) const;
};

Result<Tuning> tune(const Scenario& scenario, TuningGoal goal, const Study& study);

} // namespace sandtable
