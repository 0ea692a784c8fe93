#pragma once

#include "core/players/detours.h"
#include "core/players/tried_moves.h"

namespace sandtable {

/// A tile that a unit might end its turn on.
struct Spot {
    Cell cell{};
    /// To the nearest opponent.
    int steps = noRoute;
    int distance = noRoute;
    /// The distance to the nearest ally, for one that belongs behind them or minds its spacing.
    int toAlly = noRoute;
    /// In points, were there no cover, and how much of it cover takes away.
    double danger = 0;
    double shelter = 0;
    /// In health: what it should expect to lose there, if all who can come for it do.
    double exposure = 0;
    /// With a deed, and what is added to that without one.
    double score = 0;
    double ifIdle = 0;
    /// What triggers on the way are worth, once the move has been tried or guessed at.
    std::optional<Passing> onTheWay = {};
    /// What its ground's triggers would do while the unit waits there, and what height would add to its next blow,
    /// beyond what they would where it is.
    double ofGround = 0;
    bool isWatched = false;
    /// Where position counts: the way that it would be left facing.
    Tile facing = {};
};

/// From 1 down to 0, as a lull goes on.
double cautionOf(const Judge& judge);

/// Turn clock: scores the tiles in a unit's reach, leaving aside what it would do there. It keeps its buffers.
class Survey {
public:
    void take(const Battle& battle, const Judge& judge, Atlas& walk, bool mayMove);
    /// The first is the unit's own.
    std::span<const Spot> spots() const { return m_spots; }
    Parts partsOf(const Judge& judge, std::size_t index) const;
    void noteTheWay(const Judge& judge, std::size_t spot, Passing passing);

private:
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
    void addMenace(const Judge& judge, UnitId opponent, const Heed& heed);
    void addOutlook(const Judge& judge, UnitId opponent);
    void weighGrounds(const Judge& judge);
    bool mustGoRound(const Judge& judge, WalkDistances::Table toGoal) const;
    void addPull(const Judge& judge, const Pull& pull, WalkDistances::Table toGoal, const Watch& watch);
    void addPulls(const Judge& judge, Atlas& walk, std::optional<UnitId> nearestOpponent);
    void follow(const Judge& judge, const Way& way, double perStep);
    void findTheLine(const Judge& judge, Atlas& walk, UnitId nearestOpponent);
    void drawTheLine(const Judge& judge, int foremost, double life);
    double riskAt(const Judge& judge, const Spot& spot) const;
    void addGround(const Judge& judge, const Spot& spot, Parts& parts) const;

    std::vector<Spot> m_spots;
    std::vector<int> m_stepsToOpponents;
    /// By spot.
    std::vector<double> m_menaces;
    std::vector<Pull> m_pulls;
    /// By pull, and then by spot.
    std::vector<double> m_pulled;
    std::optional<Cell> m_openingMove;
    /// By Cell.
    std::vector<double> m_harmOnTheWay;
    std::uint64_t m_mood = 0;
    /// In rounds.
    double m_lull = 0;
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
