#pragma once

#include "core/lab/design/auditions.h"
#include "core/lab/design/design_space.h"

#include <deque>

namespace sandtable {

/// A draft that has been played on the search's seed.
struct Entrant {
    Draft draft;
    DraftSize size;
    Audition audition;
    /// How many heats it has run.
    std::size_t heats = 0;
    Reading reading = {};
    /// A formula ended one of its battles.
    bool isBroken = false;
};

/// Heats of more and more battles, all on the same dice, of which only the promising run the next.
class Race {
public:
    static constexpr std::size_t heatCount = 4;

    /// All must outlive it. It leaves `reserve` of the budget unspent.
    Race(const DesignSpace& space, Auditions& auditions, const BriefGauge& gauge, const Study& study,
         std::uint64_t reserve);

    /// Gives how many were valid. Addresses of entrants stay as they are.
    std::size_t enter(std::span<const Draft> drafts);
    bool hasNewcomers() const { return !m_newcomers.empty(); }
    /// Plays the newcomers, and then takes the best of all through the later heats. Only those that pass the test run
    /// any but the first.
    void run(const std::function<bool(const Entrant&)>& isWanted);

    const std::deque<Entrant>& entrants() const { return m_entrants; }
    /// Those that are not broken and pass the test, by that rank, with ties in the order of entry.
    std::vector<const Entrant*> ranked(const std::function<bool(const Entrant&)>& passes,
                                       const std::function<double(const Entrant&)>& rank) const;
    /// Lower is better: its miss, with a price on its size.
    static double rankOf(const Entrant& entrant);

private:
    void runHeat(std::span<const Entrant* const> field, std::size_t heat);
    void learnFrom(const Audition& glanced, const Audition& whole);
    void read(Entrant& entrant) const;
    double expectedAfterPractice(std::size_t criterion, double glanced) const;

    const DesignSpace& m_space;
    Auditions& m_auditions;
    const BriefGauge& m_gauge;
    const Study& m_study;
    std::uint64_t m_reserve;
    std::deque<Entrant> m_entrants;
    std::vector<const Entrant*> m_newcomers;
    /// By criterion: the figures at a glance and after practice, of those that have had both.
    std::vector<std::vector<std::pair<double, double>>> m_lessons;
};

} // namespace sandtable
