#pragma once

#include "core/battle/battle.h"
#include "core/players/decision.h"
#include "core/players/survey.h"
#include "core/players/tried_deeds.h"

namespace sandtable {

/// Turn clock: scores each tile in reach together with each deed, and picks the best. It keeps its buffers.
class Planner {
public:
    /// Empty when nothing beats staying and doing nothing. If `plans` is given, it gets the best plan for each tile and
    /// for each deed, the chosen one first.
    std::optional<Decision> weigh(const Battle& battle, Judge judge, Atlas& walk, std::vector<Plan>* plans);

private:
    struct Choice {
        std::size_t spot = 0;
        const Prospect* prospect = nullptr;
        bool actsFirst = false;
        double score = 0;
    };

    const Spots& spots() const { return m_survey.spots(); }
    Decision decisionFor(const Judge& judge, const Choice& best) const;
    void listDeeds(const Judge& judge, bool mayMove);
    Choice chooseWarily(const Battle& battle, const Judge& judge, std::vector<Choice>* all);
    static Parts partsOf(const Judge& judge, const Prospect& prospect, Cell from);
    Choice choose(const Judge& judge, std::vector<Choice>* all);
    std::span<const std::size_t> standsFor(const Judge& judge, const Prospect& prospect);
    /// `safest` is the spot with the best score.
    void weighDeed(const Judge& judge, const Prospect& prospect, std::size_t safest, Choice& best,
                   std::vector<Choice>* all);
    /// Appends it, with the same deed before each other move if it leaves one.
    void list(const Choice& choice, double worth, bool movesAfter, std::vector<Choice>& all) const;
    Plan planOf(const Judge& judge, const Choice& choice) const;
    void list(const Judge& judge, const Choice& best, std::vector<Choice>& all, std::vector<Plan>& plans) const;

    Survey m_survey;
    std::vector<Prospect> m_prospects;
    /// For the deed in hand.
    std::vector<int> m_distances;
    std::vector<std::size_t> m_stands;
    bool m_isInALapse = false;
};

} // namespace sandtable
