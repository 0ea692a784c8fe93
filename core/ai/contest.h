#pragma once

#include "core/ai/decision.h"

#include <algorithm>

namespace sandtable {

/// Finds the best of the candidates offered, by the criteria in order, and writes them into the trial if there is one.
/// A later candidate wins only when strictly better.
template <Criterion... Criteria>
class Contest {
public:
    explicit Contest(Trial* trial)
        : m_trial(trial)
    {
        if (m_trial != nullptr)
            m_trial->criteria = {Criteria...};
    }

    template <typename... Figures>
        requires(sizeof...(Figures) == sizeof...(Criteria))
    void offer(Cell cell, UnitId opponent, Figures... figures)
    {
        const Candidate candidate{cell, opponent, {static_cast<double>(figures)...}};
        if (!m_best || isBetter(candidate, *m_best))
            m_best = candidate;
        if (m_trial != nullptr)
            m_trial->candidates.push_back(candidate);
    }

    /// Whether a candidate with this first figure matters: it could still win, or the trial lists the losers too.
    bool isWorthOffering(double figure) const
    {
        constexpr std::array criteria{Criteria...};
        if (m_trial != nullptr || !m_best)
            return true;
        return higherIsBetter(criteria[0]) ? figure >= m_best->figures[0] : figure <= m_best->figures[0];
    }

    std::optional<Candidate> close()
    {
        // Every contest ends in reach order or scan order, so no two candidates tie.
        if (m_trial != nullptr)
            std::ranges::sort(m_trial->candidates, isBetter);
        return m_best;
    }

private:
    static bool isBetter(const Candidate& one, const Candidate& other)
    {
        constexpr std::array criteria{Criteria...};
        for (std::size_t i = 0; i < criteria.size(); ++i)
            if (one.figures[i] != other.figures[i])
                return (one.figures[i] > other.figures[i]) == higherIsBetter(criteria[i]);
        return false;
    }

    Trial* m_trial;
    std::optional<Candidate> m_best;
};

} // namespace sandtable
