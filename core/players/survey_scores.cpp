// The part of Survey that turns what it has found of each tile into points.
#include "core/base/vectorised.h"
#include "core/players/survey.h"

#include <bit>

namespace sandtable {

namespace {

// In points. A move must gain this much, so that a unit holds a good tile.
constexpr double restlessness = 0.05;
constexpr double advancePerStep = 1;
constexpr double idlePerStep = 0.3;
constexpr double rangePerTile = 0.3;
constexpr double insideShortestRange = 4;
constexpr double fleePerStep = 6;
constexpr double mistakeOfPlace = 4;
constexpr double ofAnOpeningMove = 30;
constexpr double fancyOfPlace = 0.3;

// As shares of a unit's health at stake: where fear for its life begins, with allies by it and without, and how much
// more makes it whole.
constexpr double perilFrom = 0.7;
constexpr double perilAloneFrom = 0.25;
constexpr double fearsFullyAfter = 0.5;
// For a plan that has it spread out or keep close: the tiles from an ally beyond which more count for nothing.
constexpr int wellApart = 4;

} // namespace

double* Survey::pointsFor(Behavior part)
{
    m_scoredParts |= 1U << Parts::placeOf(part);
    return &m_points[Parts::placeOf(part) * m_spots.padded()];
}

double* Survey::pointsToAddTo(Behavior part)
{
    if ((m_scoredParts >> Parts::placeOf(part) & 1U) == 0)
        std::fill_n(pointsFor(part), m_spots.padded(), 0.0);
    return pointsFor(part);
}

SANDTABLE_VECTORISED void Survey::scoreNearness(const Judge& judge)
{
    const std::size_t padded = m_spots.padded();
    const int* steps = m_spots.steps.data();
    const int* distance = m_spots.distance.data();
    double* advance = pointsFor(Behavior::Advance);
    double* keepRange = pointsFor(Behavior::KeepRange);
    const int range = m_range;
    const int closest = judge.world.spec(judge.unit).weapon.minRange;
    const int farHere = std::max(steps[0], range);
    const int apartHere = std::min(distance[0], range);
    const int closesIn = m_closesIn ? 1 : 0;
    const double ofAdvance = judge.weights[Behavior::Advance];
    const double ofRange = judge.weights[Behavior::KeepRange];
#pragma omp simd
    for (std::size_t spot = 0; spot < padded; ++spot) {
        const int gained = closesIn * (farHere - greaterOf(steps[spot], range));
        advance[spot] =
            ofAdvance * (advancePerStep + oneIfNegative(gained) * (retreatPerStep - advancePerStep)) * gained;
    }
#pragma omp simd
    for (std::size_t spot = 0; spot < padded; ++spot) {
        keepRange[spot] = ofRange
            * (rangePerTile * (lesserOf(distance[spot], range) - apartHere)
               - oneIfNegative(distance[spot] - closest) * insideShortestRange);
    }
    if (!m_flees)
        return;
    constexpr int farEnough = 12;
    double* flee = pointsFor(Behavior::Flee);
    for (std::size_t spot = 0; spot < padded; ++spot)
        flee[spot] = judge.weights[Behavior::Flee] * fleePerStep
            * (std::min(steps[spot], farEnough) - std::min(steps[0], farEnough));
}

// Beyond `danger`, which counts on opponents having others to strike. The fears are found first, since a loop that also
// chose between values would not be vectorised.
inline void Survey::scoreRisk(const Judge& judge)
{
    const Spots& spots = m_spots;
    const std::size_t padded = spots.padded();
    if (m_fears.size() < 4 * padded)
        m_fears.resize(4 * padded);
    double* const ofPeril = m_fears.data();
    double* const ofLeading = ofPeril + padded;
    double* const ofStraying = ofLeading + padded;
    double* const isExposed = ofStraying + padded;
    const double health = judge.world.healthLeft(judge.unit);
    const double leastOfLeading = m_isProtected ? 0 : 1;
#pragma omp simd
    for (std::size_t spot = 0; spot < padded; ++spot) {
        const double share = spots.exposure[spot] / health;
        ofPeril[spot] = greaterOf(0.0, lesserOf(1.0, (share - perilFrom) / fearsFullyAfter));
        ofLeading[spot] = greaterOf(leastOfLeading, lesserOf(1.0, share / fearsFullyAfter));
        ofStraying[spot] = greaterOf(0.0, lesserOf(1.0, (share - perilAloneFrom) / fearsFullyAfter));
        isExposed[spot] = share > 0 ? 1 : 0;
    }
    double* points = pointsFor(Behavior::AvoidDanger);
    const double life = m_life;
    const double perExposure = m_perExposure;
    const double perStepAhead = m_perStepAhead;
    const double perStepAstray = m_perStepAstray;
    const int line = m_line;
#pragma omp simd
    for (std::size_t spot = 0; spot < padded; ++spot) {
        const int ahead = oneIfNegative(spots.steps[spot] - line) * (1 + line - spots.steps[spot]);
        const int astray = oneIfNegative(2 - spots.toAlly[spot]) + oneIfNegative(3 - spots.toAlly[spot]);
        points[spot] -= isExposed[spot]
            * (life * ofPeril[spot] + perExposure * spots.exposure[spot] + perStepAhead * ahead * ofLeading[spot]
               + perStepAstray * astray * ofStraying[spot]);
    }
}

SANDTABLE_VECTORISED void Survey::scoreDanger(const Judge& judge)
{
    const Spots& spots = m_spots;
    const std::size_t padded = spots.padded();
    double* points = pointsFor(Behavior::AvoidDanger);
    double* cover = pointsFor(Behavior::TakeCover);
    const double ofDanger = judge.weights[Behavior::AvoidDanger];
    const double ofCover = judge.weights[Behavior::TakeCover];
#pragma omp simd
    for (std::size_t spot = 0; spot < padded; ++spot) {
        points[spot] = ofDanger * (0 - spots.danger[spot]);
        cover[spot] = ofCover * (spots.shelter[spot] + spots.ofGround[spot]);
    }
    for (std::size_t spot = 0; spot < spots.onTheWay.size(); ++spot)
        points[spot] = ofDanger * (spots.passingTo(spot).worth - spots.danger[spot]);
    if (m_life != 0 || m_perExposure != 0 || m_perStepAhead != 0 || m_perStepAstray != 0)
        scoreRisk(judge);
    const double perTileApart = m_perTileApart;
    const int apartHere = std::min(spots.toAlly.front(), wellApart);
#pragma omp simd
    for (std::size_t spot = 0; spot < padded; ++spot)
        points[spot] = points[spot] - spots.ofBeingSeen[spot]
            + perTileApart * (lesserOf(spots.toAlly[spot], wellApart) - apartHere);
}

inline void Survey::scoreGround(const Judge& judge)
{
    const World& world = judge.world;
    const int health = world.healthLeft(judge.unit);
    double* danger = pointsFor(Behavior::AvoidDanger);
    for (std::size_t spot = 0; m_spots.isAnyHarmful && spot < m_spots.count; ++spot) {
        const int harm = m_spots.harm[spot];
        // Even a careless unit does not walk to its death.
        if (harm >= health)
            danger[spot] -= 1000;
        else if (harm > 0 && !m_spots.hasBeenTried(spot))
            danger[spot] -= judge.weights[Behavior::AvoidDanger] * (m_hasHarmlessWay ? 1 : judge.caution)
                * worthOfHarm(world, judge.unit, harm);
    }
    if (m_coverOfTerrain.empty())
        for (const Terrain& terrain : world.grid().legend().all())
            m_coverOfTerrain.push_back(std::clamp(terrain.cover / 50, -0.6, 0.6));
    double* cover = pointsFor(Behavior::TakeCover);
    const double ofCover = judge.weights[Behavior::TakeCover] * judge.caution;
    for (std::size_t spot = 0; spot < m_spots.count; ++spot)
        cover[spot] += ofCover * m_coverOfTerrain[static_cast<std::size_t>(m_spots.terrain[spot])];
}

inline void Survey::scoreWhims(const Judge& judge)
{
    const bool hasOpponents = m_spots.steps.front() != noRoute;
    const bool wanders = hasOpponents && m_wanderlust > 0 && m_closesIn;
    const bool hasFancies = hasOpponents && judge.role != &plainRole;
    const bool errs = m_isInALapse && m_spots.count > 1;
    if (!wanders && !hasFancies && !errs)
        return;
    const std::uint64_t mood = moodOf(judge.world, judge.unit);
    const auto whimAt = [&](std::uint64_t about, std::size_t spot) {
        return whimOf(mood, about + indexOf(m_spots.cell[spot]));
    };
    const double ofAdvance = judge.weights[Behavior::Advance];
    double* advance = pointsToAddTo(Behavior::Advance);
    for (std::size_t spot = 0; wanders && spot < m_spots.count; ++spot)
        advance[spot] += ofAdvance * m_wanderlust * whimAt(1000, spot);
    for (std::size_t spot = 1; hasFancies && spot < m_spots.count; ++spot)
        advance[spot] -= std::min(1.0, ofAdvance) * fancyOfPlace * whimAt(2000, spot);
    for (std::size_t spot = 0; errs && spot < m_spots.count; ++spot)
        pointsToAddTo(Behavior::Mistake)[spot] = mistakeOfPlace * whimAt(1000, spot);
}

SANDTABLE_VECTORISED void Survey::addUp(const Judge& judge)
{
    const std::size_t padded = m_spots.padded();
    const auto add = [padded](const double* more, double* sums) {
#pragma omp simd
        for (std::size_t spot = 0; spot < padded; ++spot)
            sums[spot] += more[spot];
    };
    for (std::size_t pull = 0; pull < m_pulls.size(); ++pull)
        add(&m_pulled[pull * padded], pointsToAddTo(m_pulls[pull].behavior));
    if (const auto opening = m_openingMove ? std::ranges::find(m_spots.cells(), *m_openingMove) : m_spots.cells().end();
        opening != m_spots.cells().end())
        pointsToAddTo(Behavior::Guard)[opening - m_spots.cells().begin()] += ofAnOpeningMove;
    // In the order in which Parts adds them up.
    double* score = m_spots.score.data();
    for (unsigned parts = m_scoredParts; parts != 0; parts &= parts - 1)
        add(&m_points[static_cast<std::size_t>(std::countr_zero(parts)) * padded], score);
    const double here = score[0];
    // With nothing to strike though it is in range, something is in the way, and it had better get nearer.
    const bool isToGetNearer = turns::allowanceOf(judge.world, judge.unit).action && m_closesIn;
    const double perIdleStep = isToGetNearer ? judge.weights[Behavior::Advance] * (idlePerStep + rangePerTile) : 0;
    const int closest = judge.world.spec(judge.unit).weapon.minRange;
    const int farthest = isToGetNearer ? std::max(closest, m_range) : closest;
    const int* steps = m_spots.steps.data();
    double* ifIdle = m_spots.ifIdle.data();
#pragma omp simd
    for (std::size_t spot = 0; spot < padded; ++spot) {
        score[spot] -= restlessness;
        ifIdle[spot] = perIdleStep * (closest - lesserOf(farthest, greaterOf(closest, steps[spot])));
    }
    score[0] = here;
}

void Survey::score(const Judge& judge)
{
    if (const std::size_t room = Parts::behaviors().size() * m_spots.padded(); m_points.size() < room)
        m_points.resize(room);
    m_scoredParts = 0;
    if (m_spots.steps.front() != noRoute)
        scoreNearness(judge);
    scoreDanger(judge);
    if (judge.world.grid().hasOwnTerrain() && m_spots.count > 1)
        scoreGround(judge);
    scoreWhims(judge);
    addUp(judge);
}

void Survey::noteTheWay(const Judge& judge, std::span<const std::size_t> spots, Passing passing)
{
    m_spots.onTheWay.resize(m_spots.count);
    for (const std::size_t spot : spots)
        m_spots.onTheWay[spot] = passing;
    std::fill_n(m_spots.score.begin(), m_spots.padded(), 0.0);
    score(judge);
}

Parts Survey::partsOf(std::size_t spot) const
{
    Parts parts;
    for (unsigned left = m_scoredParts; left != 0; left &= left - 1) {
        const auto place = static_cast<std::size_t>(std::countr_zero(left));
        parts[Parts::behaviors()[place]] = m_points[place * m_spots.padded() + spot];
    }
    return parts;
}

} // namespace sandtable
