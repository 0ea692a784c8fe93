#pragma once

#include "core/lab/studies/expectations.h"

namespace sandtable {

struct TuningGoal {
    /// They turn together, each in the direction that helps the party.
    std::vector<Dial> dials;
    /// The party's win rate, and how far from it will do, both from 0 to 1.
    double target = 0.5;
    double tolerance = 0.03;
    /// The other encounters that use the rulebook. Those that meet their expected ranges are kept within them.
    std::vector<Mission> others = {};
};

struct TuningPoint {
    /// One for each dial.
    std::vector<double> values;
    Rate winRate;
};

struct Tuning {
    enum class End : std::uint8_t { Reached, OutOfRange, JumpsOver, HeldByOthers };

    TuningGoal goal;
    End end = End::Reached;
    /// These four are measured on `freshSeed`, which the search did not use.
    TuningPoint before;
    TuningPoint best;
    /// The nearest that it found on each side of the target.
    std::optional<TuningPoint> below;
    std::optional<TuningPoint> above;
    std::uint64_t freshSeed = 0;
    /// Along the dials, on the search's seed.
    std::vector<TuningPoint> tried;
    /// Of the best values. Empty unless a dial is in the rulebook.
    std::vector<Impact> impacts;
    /// With HeldByOthers: which encounter would leave its range, and how.
    std::string obstacle;
    Lineup lineup;
    std::optional<Quirk> quirk;

    Assignments assignmentsOf(const TuningPoint& point) const;
};

Result<Tuning> tune(const Scenario& scenario, TuningGoal goal, const Study& study);

} // namespace sandtable
