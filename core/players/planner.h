#pragma once

#include "core/battle/battle.h"
#include "core/grid/walk_distances.h"
#include "core/players/decision.h"
#include "core/players/tried_deeds.h"

namespace sandtable {

/// Turn clock: scores each tile in reach together with each deed, and picks the best. It keeps its buffers.
class Planner {
public:
    /// Empty when nothing beats staying and doing nothing. If `plans` is given, it gets the best plan for each tile and
    /// for each deed, the chosen one first.
    std::optional<Decision> weigh(const Battle& battle, Judge judge, WalkDistances& walk, std::vector<Plan>* plans);

private:
    /// A tile that the unit might end its turn on. The first is its own.
    struct Spot {
        Cell cell{};
        /// To the nearest opponent.
        int steps = noRoute;
        int distance = noRoute;
        /// In points, were there no cover, and how much of it cover takes away.
        double danger = 0;
        double shelter = 0;
        /// With a deed, and what is added to that without one.
        double score = 0;
        double ifIdle = 0;
        /// What triggers on the way are worth, once the move has been tried or guessed at.
        std::optional<Passing> onTheWay = {};
    };

    struct Choice {
        std::size_t spot = 0;
        const Prospect* prospect = nullptr;
        bool actsFirst = false;
        double score = 0;
    };

    void listDeeds(const Judge& judge, bool mayMove);
    Choice chooseWarily(const Battle& battle, const Judge& judge, std::vector<Choice>* all);
    void noteTheWay(const Judge& judge, std::size_t spot, Passing passing);
    void survey(const Battle& battle, const Judge& judge, WalkDistances& walk, bool mayMove);
    double shareOfThreat(const Judge& judge, UnitId opponent, WalkDistances::Table walk) const;
    void addThreat(const Judge& judge, UnitId opponent, WalkDistances::Table walk);
    Parts partsOf(const Judge& judge, std::size_t index) const;
    static Parts partsOf(const Judge& judge, const Prospect& prospect, Cell from);
    Choice choose(const Judge& judge, std::vector<Choice>* all) const;
    void listMovesAfter(const Prospect& prospect, double worth, std::vector<Choice>& all) const;
    Plan planOf(const Judge& judge, const Choice& choice) const;
    void list(const Judge& judge, const Choice& best, std::vector<Choice>& all, std::vector<Plan>& plans) const;

    std::vector<Spot> m_spots;
    std::vector<Prospect> m_prospects;
    std::vector<int> m_stepsToOpponents;
    std::vector<Pull> m_pulls;
    /// By pull, and then by spot.
    std::vector<double> m_pulled;
    /// By Cell.
    std::vector<double> m_harmOnTheWay;
    /// From 1 down to 0, as a lull goes on.
    double m_caution = 1;
    /// In points.
    double m_wanderlust = 0;
    int m_range = 1;
    bool m_isInALapse = false;
    bool m_isNeededInFront = false;
};

} // namespace sandtable
