#pragma once

#include "core/lab/design/brief_gauge.h"
#include "core/lab/studies/assessment.h"

namespace sandtable {

/// The battles of one encounter on one seed, for each player that a brief names.
struct Audition {
    /// Null for one that a formula has ended.
    ScenarioPtr scenario;
    /// By player. Each has runs 0, 1, 2 and so on.
    std::vector<Tally> tallies = {};
    /// By player: as it is played after practice. Null for those that need none, or have had none yet.
    std::vector<ScenarioPtr> practised = {};
    /// Of each player, though an expert that is not the study's own plays a tenth of them.
    std::uint64_t runs = 0;
};

/// Plays a design's battles, and keeps them within its budget.
class Auditions {
public:
    /// Thrown when the study is stopped, or an agent fails.
    struct Abandoned {
        Diagnostic reason;
    };
    /// Practice takes seconds, so a first look at a draft is without it, and without an expert's thinking ahead.
    enum class Care : std::uint8_t { Glance, Whole };

    /// The scenario and the study must outlive it.
    Auditions(const Scenario& scenario, std::span<const Criterion> criteria, const Study& study, std::uint64_t budget);

    /// Whether a glance differs from the whole for any player.
    bool hasStandIns() const;
    /// The place among the players of that criterion's.
    std::size_t playerOf(std::size_t criterion) const { return m_playerOfCriterion[criterion]; }
    bool standsIn(std::size_t player) const { return m_standsIn[player]; }
    std::size_t playerCount() const { return m_players.size(); }
    /// By criterion. They point into the audition.
    std::vector<BriefGauge::Figure> figuresOf(const Audition& audition) const;

    /// Takes each of them to that many runs. Those that do not fit in the budget less `reserve` are left as they are.
    void play(std::span<Audition* const> auditions, std::uint64_t seed, std::uint64_t runs, Care care,
              std::uint64_t reserve = 0);

    /// With whole care, it must have been played so.
    ScenarioPtr asPlayed(const Audition& audition, std::size_t player, Care care) const;

    std::uint64_t battles() const { return m_battles; }
    std::uint64_t practices() const { return m_practices; }
    /// A practice counts as one of the study's batches.
    std::uint64_t left() const { return m_budget - m_battles - m_practices * m_study.runs; }
    /// Of an audition that has not begun, with whole care.
    std::uint64_t costOf(std::uint64_t runs) const;

private:
    struct Stint;

    std::uint64_t runsOf(std::size_t player, std::uint64_t runs, Care care) const;
    void passOverFaults(Audition& audition) const;
    void practise(Audition& audition);
    std::vector<Stint> cutUp(std::span<const Stint> whole) const;
    void playAtOnce(std::span<Stint> stints, std::uint64_t seed) const;

    const Scenario& m_scenario;
    const Study& m_study;
    std::uint64_t m_budget;
    std::vector<Measure> m_measures;
    /// For each player.
    std::vector<Study> m_players;
    std::vector<bool> m_standsIn;
    std::vector<std::size_t> m_playerOfCriterion;
    std::uint64_t m_battles = 0;
    std::uint64_t m_practices = 0;
};

} // namespace sandtable
