#include "core/players/appraisal.h"

#include "core/players/might.h"
#include "core/rules/actions/statuses.h"

namespace sandtable {

namespace {

// What is gained later counts for less, since the fight may be over by then or have moved on.
constexpr double ofLaterTurns = 0.8;
// An opponent that strikes back would have struck on its own turn anyway.
constexpr double ofOwnWounds = 0.6;

// There may be a way round.
constexpr double ofACrossing = 0.4;

struct Appraiser {
    const Judge& judge;
    Behavior behavior;
    const World& after;
    const World& before = judge.world;
    bool isRepainted = after.groundMark() != before.groundMark();
    Parts parts = {};

    bool isAlly(UnitId unit) const { return before.sideOf(unit) == before.sideOf(judge.unit); }

    bool hurtsAnAlly() const
    {
        return std::ranges::any_of(before.scenario().unitIds(), [&](UnitId unit) {
            return unit != judge.unit && isAlly(unit) && before.isFighter(unit)
                && after.healthLeft(unit) < before.healthLeft(unit);
        });
    }

    // `worth` is to that unit.
    void credit(UnitId unit, double worth)
    {
        const double toJudge = isAlly(unit) ? worth : -worth;
        // In a lull it presses on, even against what brings more of them.
        const bool isSpite = toJudge < 0 && !isAlly(unit);
        if (!before.spec(unit).isProp)
            parts[behavior] += judge.weights[behavior] * toJudge * (isSpite ? judge.caution : 1);
    }

    double turnWorthOf(UnitId unit) const { return mightOf(before, unit) * pointsPerDamage(before); }

    void weighHealth(UnitId unit)
    {
        const int gained = after.healthLeft(unit) - before.healthLeft(unit);
        if (before.isAway(unit) && after.isStanding(unit))
            credit(unit, ofLaterTurns * worthOfHarm(before, unit, after.healthLeft(unit)));
        else if (gained > 0)
            credit(unit,
                   before.isKnockedOut(unit) ? worthOfRevival(before, unit, gained)
                                             : worthOfHealing(before, unit, gained));
        if (gained >= 0 || before.spec(unit).isProp)
            return;
        Parts harm;
        addHarm(judge, behavior, unit, -gained, after.isKnockedOut(unit) ? 1 : 0, harm);
        parts.add(harm, unit == judge.unit ? ofOwnWounds * (0.25 + 0.75 * judge.caution) : 1);
    }

    double worthOfBearing(UnitId unit, StatusId id, bool isGained) const
    {
        const Status& status = before.arsenal()[id];
        const std::optional<UnitId> partner = sparringPartnerOf(before, unit);
        if (isGained && status.traits.empty() && status.modifiers.empty() && status.triggers.empty())
            return worthOfStatus(judge, id, unit);
        if (!partner)
            return 0;
        const auto [eachTurn, isSpent] = loreOf(before).sparring->worthOfStatus(unit, *partner, id);
        const double turns = isSpent ? 1
                                     : std::min<double>(outlookOf(before, status, unit),
                                                        isGained ? status.duration : timeLeftOf(before, unit, id));
        const double worth = ofLaterTurns * eachTurn * turns * pointsPerDamage(before);
        const bool isOwnBoon = isGained && worth > 0 && isAlly(unit);
        // Two sides that only ever get ready would never fight.
        return isOwnBoon ? (isInTheThick(judge, unit) ? worth * judge.caution : 0) : worth;
    }

    void weighStatuses(const World& one, const World& other, bool isGained)
    {
        const std::vector<Affliction>& borne = one.state().afflictions;
        for (auto next = borne.begin(); next != borne.end(); ++next) {
            const auto isAlike = [&](const Affliction& any) {
                return any.unit == next->unit && any.status == next->status;
            };
            if (after.isStanding(next->unit)
                && std::count_if(borne.begin(), next, isAlike)
                    >= std::ranges::count_if(other.state().afflictions, isAlike))
                credit(next->unit, (isGained ? 1 : -1) * worthOfBearing(next->unit, next->status, isGained));
        }
    }

    void weighStocks(UnitId unit)
    {
        for (std::size_t place = indexOf(ResourceId::FirstOwn); place < after.resources(unit).size(); ++place) {
            const auto resource = static_cast<ResourceId>(place);
            const int had = unit == judge.unit ? stockInTurn(before, unit, resource) : before.resources(unit)[place];
            const int has = after.resources(unit)[place];
            if (const std::optional<UnitId> partner = had != has ? sparringPartnerOf(before, unit) : std::nullopt) {
                Sparring& sparring = *loreOf(before).sparring;
                credit(unit,
                       (sparring.worthOfStock(unit, *partner, resource, has)
                        - sparring.worthOfStock(unit, *partner, resource, had))
                           * pointsPerDamage(before));
            }
        }
    }

    // The unit's own choice of ground is the planner's to weigh.
    void weighGround(UnitId unit)
    {
        const std::size_t ground = after.gridFor(unit).terrainIndexAt(after.cellOf(unit));
        const std::size_t former =
            before.gridFor(unit).terrainIndexAt(unit == judge.unit ? after.cellOf(unit) : before.cellOf(unit));
        if (const std::optional<UnitId> partner = ground != former ? sparringPartnerOf(before, unit) : std::nullopt) {
            Sparring& sparring = *loreOf(before).sparring;
            credit(
                unit,
                ofLaterTurns
                    * (sparring.worthOfGround(unit, *partner, ground) - sparring.worthOfGround(unit, *partner, former))
                    * pointsPerDamage(before));
        }
    }

    // Changed ground that nobody stands on matters to whoever must cross it to come to blows.
    void weighWay(UnitId unit)
    {
        const std::optional<UnitId> partner = sparringPartnerOf(before, unit);
        const Grid& grid = after.grid();
        double worst = 0;
        for (const auto& [cell, terrain] : after.state().repaints) {
            const Cell here = after.cellOf(unit);
            const Cell goal = after.cellOf(partner.value_or(unit));
            if (terrain != before.grid().terrainIndexAt(cell) && after.isFree(cell)
                && grid.distance(here, goal) > before.scenario().unit(unit).longestRange
                && grid.distance(here, cell) + grid.distance(cell, goal) == grid.distance(here, goal))
                worst = std::min(worst, loreOf(before).sparring->worthOfTreading(unit, partner.value(), terrain));
        }
        credit(unit, ofACrossing * worst * pointsPerDamage(before));
    }

    // Most trials leave most units as they were.
    bool isUntouched(UnitId unit) const
    {
        const UnitState& was = before.unit(unit);
        const UnitState& is = after.unit(unit);
        return was.wounds == is.wounds && was.at == is.at && was.timer == is.timer && was.presence == is.presence
            && was.mind.alert == is.mind.alert && unit != judge.unit && !isRepainted
            && std::ranges::equal(before.resources(unit).subspan(indexOf(ResourceId::FirstOwn)),
                                  after.resources(unit).subspan(indexOf(ResourceId::FirstOwn)), std::equal_to<>());
    }

    void weighUnit(UnitId unit)
    {
        weighHealth(unit);
        if (!after.isFighter(unit) || !before.isFighter(unit))
            return;
        weighStocks(unit);
        weighGround(unit);
        if (isRepainted)
            weighWay(unit);
        if (const int gained = after.unit(unit).timer - before.unit(unit).timer;
            gained != 0 && unit != judge.unit && !before.scenario().hasRounds())
            credit(unit, turnWorthOf(unit) * gained / before.rules().readyTimer);
        // That an attack rouses its target is no reason against it, and that it rouses an ally no reason for it.
        if (after.isHostile(unit) != before.isHostile(unit)
            && (after.isHostile(unit) ? isAlly(unit) && !hurtsAnAlly() : !isAlly(unit)))
            credit(unit, (after.isHostile(unit) ? 2 : -2) * turnWorthOf(unit));
    }
};

} // namespace

std::optional<UnitId> sparringPartnerOf(const World& world, UnitId unit)
{
    std::optional<UnitId> nearest;
    const auto distanceTo = [&](UnitId other) { return world.distance(unit, other); };
    for (const UnitId other : world.scenario().rivalsOf(world.sideOf(unit)))
        if (world.isFighter(other) && (!nearest || distanceTo(other) < distanceTo(*nearest)))
            nearest = other;
    return nearest;
}

Parts worthOfChange(const Judge& judge, Behavior behavior, const World& after)
{
    Appraiser appraiser{judge, behavior, after};
    // So that a rule which fails is met, and reported, instead of being steered round.
    if (after.state().fault) {
        appraiser.parts[behavior] = 1e6;
        return appraiser.parts;
    }
    for (const UnitId unit : after.scenario().unitIds())
        if (!appraiser.isUntouched(unit))
            appraiser.weighUnit(unit);
    if (after.state().afflictions == judge.world.state().afflictions)
        return appraiser.parts;
    appraiser.weighStatuses(after, judge.world, true);
    appraiser.weighStatuses(judge.world, after, false);
    return appraiser.parts;
}

} // namespace sandtable
