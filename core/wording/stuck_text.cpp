#include "core/wording/stuck_text.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/grid/walk_distances.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/movement/movement.h"
#include "core/rules/objectives/objectives.h"
#include "core/rules/perception/hostility.h"
#include "core/wording/obstacles.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// Each `why` gives nothing unless it has found the reason.
class StuckUnit {
public:
    StuckUnit(const World& world, UnitId unit, Lull lull)
        : m_world(world)
        , m_scenario(world.scenario())
        , m_unit(unit)
        , m_lull(lull)
    {
        for (const UnitId other : m_scenario.rivalsOf(world.sideOf(unit)))
            if (world.isFighter(other))
                m_opponents.push_back(other);
        std::ranges::sort(m_opponents, {}, [&](UnitId other) {
            return std::pair(world.grid().distance(world.cellOf(unit), world.cellOf(other)), other);
        });
    }

    std::string reason() const
    {
        for (const auto why : {&StuckUnit::whyPassive, &StuckUnit::whyNotAtItsGoal, &StuckUnit::whyNotFighting,
                               &StuckUnit::whyNotStriking, &StuckUnit::whyRooted, &StuckUnit::whyNoApproach})
            if (std::string text = (this->*why)(); !text.empty())
                return text;
        return isOnItsWay() ? "" : whyAloof();
    }

private:
    const UnitSpec& spec() const { return m_world.spec(m_unit); }
    const std::string& nearestName() const { return m_scenario.label(m_opponents.front()); }

    bool lists(Behavior behavior) const
    {
        return std::ranges::count(m_scenario.unit(m_unit).behaviors, behavior, &BehaviorEntry::behavior) > 0;
    }

    std::string whyPassive() const
    {
        if (spec().ai.profile == AiProfile::Idle)
            return "is idle";
        if (m_world.isStunned(m_unit))
            return "is stunned";
        if (!m_scenario.isRealTime() && !m_scenario.hasRounds() && m_world.speedOf(m_unit) == 0)
            return "has speed 0, and never gets a turn";
        return m_world.isHostile(m_unit) ? "" : "is calm";
    }

    std::string whyNotAt(std::vector<Cell> cells, const std::string& place) const
    {
        const Cell here = m_world.cellOf(m_unit);
        if (std::ranges::count(cells, here) > 0)
            return {};
        const std::vector<std::int64_t> harms = leastHarmFrom(m_world, m_unit);
        std::erase_if(cells,
                      [&](Cell cell) { return harms[indexOf(cell)] == std::numeric_limits<std::int64_t>::max(); });
        if (cells.empty())
            return "has no route to " + place;
        std::vector<UnitId> occupants;
        std::erase_if(cells, [&](Cell cell) {
            if (const std::optional<UnitId> occupant = m_world.occupant(cell))
                occupants.push_back(*occupant);
            return !m_world.isFree(cell);
        });
        if (cells.empty())
            return fmt::format("is kept from {} by {}", place, blockersText(m_world, occupants));
        const std::int64_t harm = std::ranges::min(collected(cells, [&](Cell cell) { return harms[indexOf(cell)]; }));
        if (harm == 0)
            return {};
        return fmt::format("could reach {} only over {} ground ({} damage, with {} health left)", place,
                           harm >= m_world.healthLeft(m_unit) ? "deadly" : "harmful", harm, m_world.healthLeft(m_unit));
    }

    std::string whyNotAtItsGoal() const
    {
        if (m_scenario.seeksExit(m_world.sideOf(m_unit)))
            return whyNotAt({m_scenario.exits().begin(), m_scenario.exits().end()}, "the exit");
        const Plot& plot = m_scenario.plot();
        for (std::size_t index = 0; index < plot.aims.size() && m_world.sideOf(m_unit) == m_scenario.party(); ++index) {
            const Aim& aim = plot.aims[index];
            if ((aim.spec.kind != Goal::Reach && aim.spec.kind != Goal::Hold) || aim.unit.value_or(m_unit) != m_unit
                || standingOf(m_world, index) != Standing::Pending
                || isEntered(m_world, plot.zones[aim.zone], aim.unit))
                continue;
            std::vector<Cell> cells = m_world.grid().openCells();
            std::erase_if(cells, [&](Cell cell) { return !plot.zones[aim.zone].contains(cell); });
            if (std::string text = whyNotAt(cells, "the zone " + inQuotes(aim.spec.zone)); !text.empty())
                return text;
        }
        return {};
    }

    std::string whyNotFighting() const
    {
        if (m_opponents.empty())
            return "has no opponent on the board";
        const bool isHarmless = m_scenario.hasOddsTable() && m_scenario.unit(m_unit).abilities.empty()
            && std::ranges::none_of(m_opponents, [&](UnitId other) {
                                    const Forecast& odds = forecast(m_world, m_unit, other);
                                    return odds.maxDamage > 0 && odds.hitChance.percent > 0;
                                });
        if (isHarmless)
            return "cannot hurt anybody";
        if (m_lull.hasStruck)
            return "strikes, but misses or does no damage";
        const bool isLost = !nearestQuarry(m_world, m_unit) && !m_scenario.seeksExit(m_world.sideOf(m_unit));
        return isLost ? "never finds an opponent to fight" : "";
    }

    std::string whyNotStriking() const
    {
        const auto refusalFor = [&](UnitId other) {
            const ActionId weapon = weaponFor(m_world, {m_unit, other});
            return checkReach(m_world, m_unit, m_world.arsenal()[weapon].weapon.value(), other);
        };
        for (const UnitId other : m_opponents) {
            if (refusalFor(other))
                continue;
            if (checkAttackOrder(m_world, {m_unit, other}) == Refusal::CannotPay)
                return "cannot pay for an attack";
            if (m_lull.rounds > 1)
                return fmt::format("could strike {}, but holds back", m_scenario.label(other));
        }
        return refusalFor(m_opponents.front()) == Refusal::TooNear
            ? fmt::format("has {} inside its shortest range", nearestName())
            : "";
    }

    std::string whyRooted() const
    {
        if (m_scenario.isRealTime() ? m_world.paceOf(m_unit) <= 0 : m_world.movementOf(m_unit) == 0)
            return "cannot move";
        if (lists(Behavior::Guard))
            return "guards its post";
        const auto isHeld = [&](const std::optional<Post>& post) { return post && post->until > m_world.round(); };
        if (followsAPlan(spec().ai.profile) && std::ranges::any_of(m_scenario.roles()[indexOf(m_unit)].posts, isHeld))
            return "holds the post that its plan gives it";
        const bool isShutIn = std::ranges::none_of(
            m_opponents, [&](UnitId other) { return m_world.mayEnter(m_unit, m_world.cellOf(other)); });
        return isShutIn ? "stays in its room" : "";
    }

    std::string whyNoApproach() const
    {
        constexpr std::size_t enoughPosts = 4096;
        const std::vector<Cell> targets = collected(m_opponents, [&](UnitId other) { return m_world.cellOf(other); });
        if (const auto posts = strikePosts(m_world, m_unit, targets, enoughPosts))
            if (std::string text = whyNotAt(*posts, "a tile to strike from"); !text.empty())
                return text;
        const std::vector<UnitId> blockers = unitsInTheWay(m_world, m_unit);
        return blockers.empty() ? "" : fmt::format("has {} in its way", blockersText(m_world, blockers));
    }

    // One that paces to and fro has not gained a tile for each quiet round.
    bool isOnItsWay() const
    {
        WalkDistances distances(m_world.gridFor(m_unit));
        const bool seeksExit = m_scenario.seeksExit(m_world.sideOf(m_unit));
        const Cell opponent = m_world.cellOf(m_opponents.front());
        const WalkDistances::Table walk =
            distances.from(seeksExit ? errandOf(m_world, m_unit).value_or(opponent) : opponent);
        return walk.to(m_world.grid().cellAt(spec().at)) - walk.to(m_world.cellOf(m_unit)) >= m_lull.rounds - 1;
    }

    std::string whyAloof() const
    {
        if (lists(Behavior::Flee) && 100.0 * m_world.healthLeft(m_unit) < spec().fleeBelow * m_world.healthOf(m_unit))
            return "flees from " + nearestName();
        for (const Aim& aim : m_scenario.plot().aims)
            if (aim.spec.kind == Goal::Hold && m_scenario.plot().zones[aim.zone].contains(m_world.cellOf(m_unit)))
                return fmt::format("stays in the zone {}, and does not go for {}", inQuotes(aim.spec.zone),
                                   nearestName());
        if (!lists(Behavior::Advance) && !lists(Behavior::MoveTowardNearestOpponent) && !m_scenario.isRealTime())
            return "has no behaviour that advances";
        return "keeps away from " + nearestName();
    }

    const World& m_world;
    const Scenario& m_scenario;
    UnitId m_unit;
    Lull m_lull;
    /// Nearest first.
    std::vector<UnitId> m_opponents;
};

} // namespace

std::string whyStuck(const World& world, UnitId unit, Lull lull)
{
    return StuckUnit(world, unit, lull).reason();
}

} // namespace sandtable
