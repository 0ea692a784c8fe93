#pragma once

#include "core/players/detours.h"
#include "core/players/pulls.h"
#include "core/players/spots.h"
#include "core/rules/ground_memory.h"

namespace sandtable {

/// The longest range that counts as fighting hand to hand.
inline constexpr int handToHand = 2;
/// In points.
inline constexpr double retreatPerStep = 2;
/// In steps. An opponent that cannot be walked to still draws the unit, but less than any that can.
inline constexpr int beyondAnyRoute = 30'000;

/// From 1 down to 0, as a lull goes on.
double cautionOf(const Judge& judge);

/// Turn clock: scores the tiles in a unit's reach, leaving aside what it would do there. It keeps its buffers.
class Survey {
public:
    void take(const Battle& battle, const Judge& judge, Atlas& walk, bool mayMove);
    const Spots& spots() const { return m_spots; }
    Parts partsOf(std::size_t spot) const;
    void noteTheWay(const Judge& judge, std::span<const std::size_t> spots, Passing passing);

private:
    void listSpots(const Judge& judge, const Reach& reach, Atlas& walk);
    void takeStock(const Judge& judge);
    std::optional<UnitId> addThreats(const Judge& judge, Atlas& walk, const Reach& reach);
    double shareOfThreat(const Judge& judge, UnitId opponent, WalkDistances::Table walk, bool isBusy) const;
    /// How much an opponent's blow counts against a tile: in points for each point of its worth, and in health for
    /// each point of its damage.
    struct Heed {
        double turns = 0;
        double share = 0;
        double ofExposure = 0;
    };
    Heed heedFor(const Judge& judge, UnitId opponent, WalkDistances::Table walk) const;
    void addThreat(const Judge& judge, UnitId opponent, WalkDistances::Table walk);
    void addBlow(const Judge& judge, UnitId opponent, const Heed& heed);
    void addShelter(const Judge& judge, UnitId opponent, const Heed& heed, double inTheOpen);
    void addMenace(const Judge& judge, UnitId opponent, const Heed& heed);
    void addOutlook(const Judge& judge, UnitId opponent);
    void weighGrounds(const Judge& judge);
    bool mustGoRound(const Judge& judge, WalkDistances::Table toGoal) const;
    void addPull(const Judge& judge, const Pull& pull, WalkDistances::Table toGoal, const Watch& watch);
    void addPulls(const Judge& judge, Atlas& walk, std::optional<UnitId> nearestOpponent);
    std::span<double> nextPulled();
    void follow(const Judge& judge, const Way& way, double perStep);
    void findTheLine(const Judge& judge, Atlas& walk, UnitId nearestOpponent);
    void drawTheLine(const Judge& judge, int foremost, double life);
    void score(const Judge& judge);
    /// The part's list in `m_points`, which then counts; the second sets one that did not to 0.
    double* pointsFor(Behavior part);
    double* pointsToAddTo(Behavior part);
    void scoreNearness(const Judge& judge);
    void scoreRisk(const Judge& judge);
    void scoreDanger(const Judge& judge);
    void scoreGround(const Judge& judge);
    void scoreWhims(const Judge& judge);
    void addUp(const Judge& judge);

    Spots m_spots;
    /// By part, and then by spot, padded. There is a bit for each part that counts.
    std::vector<double> m_points;
    unsigned m_scoredParts = 0;
    std::vector<double> m_fears;
    /// By place in the legend, in points.
    std::vector<double> m_coverOfTerrain;
    std::vector<int> m_stepsToOpponents;
    /// By spot, for the unit in hand.
    std::vector<int> m_walks;
    std::vector<int> m_distances;
    std::vector<int> m_isExposed;
    std::vector<double> m_menaces;
    /// Those where its blow may count for less.
    std::vector<std::size_t> m_sheltered;
    std::vector<Pull> m_pulls;
    /// By pull, and then by spot, padded.
    std::vector<double> m_pulled;
    std::optional<Cell> m_openingMove;
    /// Whether walls hide one cell from another.
    GroundMemory m_hidden;
    /// In rounds.
    /// Like caution, but it lasts longer into a lull.
    double m_discipline = 1;
    /// In points.
    double m_wanderlust = 0;
    /// Nearer to the opponents than this, it is out ahead of its allies, at so many points a step.
    int m_line = 0;
    double m_perStepAhead = 0;
    /// The same for each tile that it strays from them.
    double m_perStepAstray = 0;
    /// In points, for or against each tile between it and its nearest ally.
    double m_perTileApart = 0;
    /// In points: what it makes of falling, and of each point of health that it stands to lose.
    double m_life = 0;
    double m_perExposure = 0;
    int m_range = 1;
    bool m_isInALapse = false;
    bool m_isNeededInFront = false;
    bool m_isProtected = false;
    /// It has an ally that belongs in front of it.
    bool m_hasVanguard = false;
    bool m_flees = false;
    /// False while a post or a way round says where to go.
    bool m_closesIn = true;
    bool m_hasHarmlessWay = false;
};

} // namespace sandtable
