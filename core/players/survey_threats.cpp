// The part of Survey that finds what opponents could do to the unit on each tile.
#include "core/base/few_values.h"
#include "core/base/vectorised.h"
#include "core/players/might.h"
#include "core/players/survey.h"
#include "core/players/vantage.h"
#include "core/rules/actions/strikes.h"

namespace sandtable {

namespace {

// The share of an opponent's blow that counts against a tile. One that has another target will strike somebody anyway,
// nobody can hide for long from one that outranges it, and to back away from one that is already at hand
// only puts the fight off, unless the unit can shoot as it goes.
constexpr double ofAFreeThreat = 0.6;
constexpr double ofABusyThreat = 0.2;
constexpr double ofAnOutranger = 0.4;
constexpr double ofOneAtHand = 0.3;
// Added for the opponent that its plan has it shun.
constexpr double ofAShunnedThreat = 1.2;
// Once blows are falling, a unit that fights hand to hand leaves its allies outnumbered by hanging back.
constexpr double onceJoined = 0.3;
constexpr double ofAHiddenShot = 0.3;
// Where position counts: the least share of a blow that choosing the wrong tile in its range counts for, since to step
// behind cover is no retreat.
constexpr double ofABlowInTheOpen = 0.5;
// The share of its damage that the unit should expect from an opponent that has others to strike.
constexpr double ofBusyExposure = 0.5;

// Whether a count of steps would misjudge where opponents can strike, or how hard.
bool needsMenaces(const World& world)
{
    return world.scenario().isPositional() || !world.scenario().hasPlainMoves() || !world.grid().isFlatAndSquare()
        || !world.rules().board.needsSight;
}

// Before the unit's next.
double turnsOf(const World& world, UnitId opponent, UnitId unit)
{
    if (world.isStunned(opponent) || !world.isHostile(opponent) || world.spec(opponent).ai.profile == AiProfile::Idle)
        return 0;
    const double ready = world.rules().readyTimer;
    if (world.scenario().hasRounds() || world.speedOf(unit) == 0)
        return 1;
    const double timer = world.unit(opponent).timer + ready * world.speedOf(opponent) / world.speedOf(unit);
    return std::min(2.0, std::floor(timer / ready));
}

// `walks` and `distances` are by spot, to one opponent.
SANDTABLE_VECTORISED void noteNearness(Spots& spots, const int* walks, const int* distances)
{
    const std::size_t padded = spots.padded();
#pragma omp simd
    for (std::size_t spot = 0; spot < padded; ++spot) {
        const int walk = walks[spot];
        const int distance = distances[spot];
        spots.steps[spot] = lesserOf(spots.steps[spot], walk == noRoute ? beyondAnyRoute + distance : walk);
        spots.distance[spot] = lesserOf(spots.distance[spot], distance);
    }
}

// Marks those within a walk of `range`, and gives whether any other is within `shot`.
SANDTABLE_VECTORISED bool markWithin(const Spots& spots, const int* walks, const int* distances, int range, int shot,
                                     int* marks)
{
    const std::size_t padded = spots.padded();
    int others = 0;
#pragma omp simd reduction(| : others)
    for (std::size_t spot = 0; spot < padded; ++spot) {
        const int isNear = walks[spot] <= range ? 1 : 0;
        marks[spot] = isNear;
        others |= (distances[spot] <= shot ? 1 : 0) & (1 - isNear);
    }
    return others != 0;
}

SANDTABLE_VECTORISED void addToMarked(Spots& spots, const int* marks, double danger, double exposure)
{
    const std::size_t padded = spots.padded();
#pragma omp simd
    for (std::size_t spot = 0; spot < padded; ++spot) {
        spots.danger[spot] += marks[spot] * danger;
        spots.exposure[spot] += marks[spot] * exposure;
    }
}

} // namespace

// Gives the nearest opponent.
std::optional<UnitId> Survey::addThreats(const Judge& judge, Atlas& walk, const Reach& reach)
{
    const World& world = judge.world;
    if (judge.opponents.empty())
        return std::nullopt;
    // Whoever is farther than this beyond the nearest can be the nearest from no spot.
    const int stride = world.movementOf(judge.unit) * world.grid().spanOfAStep();
    std::vector<int>& steps = m_stepsToOpponents;
    steps.clear();
    for (const UnitId opponent : judge.opponents)
        steps.push_back(walk.stepsTo(world, judge.unit, opponent));
    const auto nearest = std::ranges::min_element(steps);
    const UnitId first = judge.opponents[static_cast<std::size_t>(nearest - steps.begin())];
    for (std::size_t spot = 0; world.arsenal().readsFacing && spot < m_spots.count; ++spot)
        m_spots.facing[spot] = likelyFacing(world, judge.unit, reach, m_spots.cell[spot], first);
    if (m_walks.size() < m_spots.padded()) {
        m_walks.resize(m_spots.padded());
        m_isExposed.resize(m_spots.padded());
        m_sheltered.resize(m_spots.padded());
    }
    // So that the padding asks for no line of sight.
    std::fill_n(&m_walks[m_spots.padded() - Spots::block], Spots::block, 0);
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const UnitId opponent = judge.opponents[index];
        if (steps[index] <= *nearest + 2 * stride
            || world.distance(judge.unit, opponent) <= stride + threatRange(world, opponent))
            addThreat(judge, opponent, walk.towards(world, judge.unit, opponent));
    }
    return first;
}

double Survey::shareOfThreat(const Judge& judge, UnitId opponent, WalkDistances::Table walk, bool isBusy) const
{
    const World& world = judge.world;
    const UnitSpec& spec = world.spec(opponent);
    const int range = threatRange(world, opponent);
    double share = judge.caution * (isBusy ? ofABusyThreat : ofAFreeThreat)
        * (range > threatRange(world, judge.unit) ? ofAnOutranger : 1);
    if (walk.to(m_spots.cell.front()) <= range && m_range <= spec.weapon.maxRange)
        share *= ofOneAtHand;
    if (m_isProtected)
        return share * (1 + 2 * judge.weights[Behavior::PursueObjective]);
    return m_isNeededInFront ? share * onceJoined : share;
}

inline Survey::Heed Survey::heedFor(const Judge& judge, UnitId opponent, WalkDistances::Table walk) const
{
    const World& world = judge.world;
    const int range = threatRange(world, opponent);
    const bool isHeeded = judge.weights[Behavior::AvoidDanger] + judge.weights[Behavior::TakeCover] > 0
        && world.distance(judge.unit, opponent) <= world.movementOf(judge.unit) * world.grid().spanOfAStep() + range;
    const double turns = isHeeded ? turnsOf(world, opponent, judge.unit) : 0;
    if (turns <= 0 || m_discipline <= 0)
        return {};
    const bool isBusy = std::ranges::any_of(world.scenario().rivalsOf(world.sideOf(opponent)), [&](UnitId other) {
        return other != judge.unit && world.isStanding(other) && walk.to(world.cellOf(other)) <= range;
    });
    return {turns,
            turns * shareOfThreat(judge, opponent, walk, isBusy)
                + (judge.role->shuns == opponent ? turns * judge.caution * ofAShunnedThreat : 0),
            isBusy && !m_isProtected ? ofBusyExposure : 1};
}

void Survey::addThreat(const Judge& judge, UnitId opponent, WalkDistances::Table walk)
{
    const World& world = judge.world;
    for (std::size_t spot = 0; spot < m_spots.count; ++spot)
        m_walks[spot] = walk.to(m_spots.cell[spot]);
    m_spots.measure(world.grid(), world.sizeOf(judge.unit), world.footprintOf(opponent), m_distances);
    noteNearness(m_spots, m_walks.data(), m_distances.data());
    const Heed heed = heedFor(judge, opponent, walk);
    if (heed.turns <= 0)
        return;
    if (needsMenaces(world))
        addMenace(judge, opponent, heed);
    else
        addBlow(judge, opponent, heed);
}

void Survey::addBlow(const Judge& judge, UnitId opponent, const Heed& heed)
{
    const World& world = judge.world;
    const double damage =
        expectedDamage(forecastOnFloor(world, opponent, judge.unit), world.spec(opponent).weapon.hits);
    const double exposure = heed.turns * damage * heed.ofExposure;
    if (exposure <= 0)
        return;
    const int longest = world.scenario().unit(opponent).longestRange;
    const int shot = longest > 1 ? longest : -1;
    if (markWithin(m_spots, m_walks.data(), m_distances.data(), threatRange(world, opponent), shot, m_isExposed.data()))
        for (std::size_t spot = 0; spot < m_spots.count; ++spot)
            if (m_isExposed[spot] == 0 && m_distances[spot] <= shot
                && canSee(world, world.cellOf(opponent), m_spots.cell[spot]))
                m_isExposed[spot] = 1;
    const double inTheOpen = heed.share * worthOfHarm(world, judge.unit, damage);
    addToMarked(m_spots, m_isExposed.data(), inTheOpen, exposure);
    if (longest > 1 || world.grid().hasOwnTerrain())
        addShelter(judge, opponent, heed, inTheOpen);
}

inline void Survey::addShelter(const Judge& judge, UnitId opponent, const Heed& heed, double inTheOpen)
{
    const World& world = judge.world;
    const Grid& grid = world.grid();
    const Cell at = world.cellOf(opponent);
    const bool shoots = world.scenario().unit(opponent).longestRange > 1;
    const std::size_t hasOwnTerrain = grid.hasOwnTerrain() ? 1 : 0;
    // Which spots matter is as good as random, so they are written first and counted afterwards, without a branch.
    std::size_t count = 0;
    for (std::size_t spot = 0; spot < m_spots.count; ++spot) {
        const int matters = m_isExposed[spot] & (shoots || m_spots.terrain[spot] != 0 ? 1 : 0);
        m_sheltered[count] = spot;
        count += static_cast<std::size_t>(matters);
    }
    if (count == 0)
        return;
    const bool goesByTerrain = variesOnlyByTerrain(world, world.scenario().unit(opponent).weapons.front());
    FewValues<double> byTerrain;
    for (const std::size_t spot : std::span(m_sheltered).first(count)) {
        const Cell cell = m_spots.cell[spot];
        const auto terrain = static_cast<std::size_t>(m_spots.terrain[spot]) * hasOwnTerrain;
        const auto takenThere = [&] {
            return heed.share
                * worthOfHarm(world, judge.unit,
                              expectedDamage(forecast(world, opponent, at, judge.unit, cell),
                                             world.spec(opponent).weapon.hits));
        };
        const auto isHidden = [&] {
            return grid.findOnLine(at, cell, [&](Cell between) { return grid.blocksSight(between); }) ? 1U : 0U;
        };
        double taken = inTheOpen;
        if (terrain != 0)
            taken = goesByTerrain ? byTerrain.recall(terrain, takenThere) : takenThere();
        if (shoots)
            taken *= 1 - ofAHiddenShot * m_hidden.recall(world, at, cell, isHidden);
        m_spots.shelter[spot] += inTheOpen - taken;
    }
}

// The worst tile in its reach stands for the open.
void Survey::addMenace(const Judge& judge, UnitId opponent, const Heed& heed)
{
    const World& world = judge.world;
    Menace menace(world, opponent, judge.unit, loreOf(world).reachOfOthers(world));
    m_menaces.clear();
    double worst = 0;
    double mildest = std::numeric_limits<double>::max();
    for (std::size_t spot = 0; spot < m_spots.count; ++spot) {
        const double damage = m_menaces.emplace_back(menace.at(m_spots.cell[spot], m_spots.facing[spot]));
        worst = std::max(worst, damage);
        mildest = damage > 0 ? std::min(mildest, damage) : mildest;
    }
    if (worst <= 0)
        return;
    const double ofWorst = worthOfHarm(world, judge.unit, worst);
    const double ofMildest = worthOfHarm(world, judge.unit, mildest);
    const double ofTheWrongTile = std::max(0.0, heed.turns * judge.caution * ofABlowInTheOpen - heed.share);
    for (std::size_t spot = 0; spot < m_spots.count; ++spot) {
        const double damage = m_menaces[spot];
        if (damage <= 0)
            continue;
        const double harm = worthOfHarm(world, judge.unit, damage);
        m_spots.danger[spot] += heed.share * ofWorst;
        m_spots.exposure[spot] += heed.turns * damage * heed.ofExposure;
        m_spots.shelter[spot] += heed.share * (ofWorst - harm) - ofTheWrongTile * (harm - ofMildest);
    }
}

} // namespace sandtable
