#pragma once

#include "core/players/decision.h"

#include <algorithm>

namespace sandtable {

/// Finds the best of the candidates offered, by the criteria in order, and writes them into the trial if there is one.
/// A later candidate wins only when strictly better.
template <Merit... Criteria>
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
        const Figured given{static_cast<double>(figures)...};
        if (!m_hasBest || isBetter(given, m_best.figures)) {
            m_hasBest = true;
            m_best.cell = cell;
            m_best.opponent = opponent;
            m_best.figures = {static_cast<double>(figures)...};
        }
        if (m_trial != nullptr)
            m_trial->candidates.push_back({cell, opponent, {static_cast<double>(figures)...}});
    }

    /// Whether a candidate with this first figure matters: it could still win, or the trial lists the losers too.
    bool isWorthOffering(double figure) const
    {
        constexpr std::array criteria{Criteria...};
        if (m_trial != nullptr || !m_hasBest)
            return true;
        return higherIsBetter(criteria[0]) ? figure >= m_best.figures[0] : figure <= m_best.figures[0];
    }

    /// Null if nothing was offered. It lives as long as the contest.
    const Candidate* close()
    {
        // Every contest ends in reach order or scan order, so no two candidates tie.
        if (m_trial != nullptr)
            std::ranges::sort(m_trial->candidates, isBetter, &Candidate::figures);
        return m_hasBest ? &m_best : nullptr;
    }

private:
    using Figured = decltype(Candidate::figures);

    static bool isBetter(const Figured& one, const Figured& other)
    {
        constexpr std::array criteria{Criteria...};
        for (std::size_t i = 0; i < criteria.size(); ++i)
            if (one[i] != other[i])
                return (one[i] > other[i]) == higherIsBetter(criteria[i]);
        return false;
    }

    Trial* m_trial;
    Candidate m_best;
    bool m_hasBest = false;
};

} // namespace sandtable
