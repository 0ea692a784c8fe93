#include "widgets/models/playback/aiming.h"

#include "core/model/limits.h"
#include "core/rules/actions/strikes.h"
#include "core/wording/ability_text.h"
#include "core/wording/refusal_text.h"
#include "widgets/art/conversions.h"

namespace sandtable {
namespace {

QString useText(const World& world, const Cast& cast)
{
    const Action& action = world.arsenal()[cast.ability];
    const QString name = toQt(action.spec.name);
    QStringList subjects;
    for (const UnitId subject : subjectsOf(world, cast))
        subjects << toQt(world.scenario().label(subject));
    if (subjects.isEmpty() || action.delay > 0)
        return Aiming::tr("%1 at %2: %3")
            .arg(name, toQt(toText(world.grid().tileAt(cast.aim))),
                 toQt(abilitySummary(world.scenario(), cast.ability)));
    // One figure for each unit would leave out what the further effects do, which the charts show.
    if (!action.spec.effects.empty() || !action.onMiss.isEmpty() || action.sharedRoll)
        return Aiming::tr("Use %1 on %2").arg(name, subjects.join(", "));
    return Aiming::tr("%1: %2").arg(name, toQt(castText(world, cast)));
}

std::vector<Cell> ownCells(const World& world, UnitId unit)
{
    std::vector<Cell> cells;
    world.grid().forEachCellOf(world.footprintOf(unit), [&](Cell cell) { cells.push_back(cell); });
    return cells;
}

} // namespace

Aiming::Aiming(Playback& playback, Hand& hand, Pilot& pilot)
    : m_playback(playback)
    , m_hand(hand)
    , m_pilot(pilot)
{
    connect(&playback, &Playback::timelineChanged, this, &Aiming::follow);
    connect(&hand, &Hand::changed, this, &Aiming::follow);
}

std::optional<UnitId> Aiming::user() const
{
    if (m_playback.battle() == nullptr)
        return std::nullopt;
    return m_playback.battle()->scenario().isRealTime() ? m_pilot.heroWithin(m_playback.isPlaying() ? 1 : 0)
                                                        : m_hand.actor();
}

std::vector<ActionId> Aiming::choices() const
{
    const std::optional<UnitId> unit = user();
    if (!unit)
        return {};
    std::vector<ActionId> actions = abilitiesOf(world(), *unit);
    if (const std::vector<ActionId>& weapons = world().scenario().unit(*unit).weapons; weapons.size() > 1)
        actions.insert(actions.begin(), weapons.begin(), weapons.end());
    return actions;
}

QString Aiming::obstacleTo(ActionId action) const
{
    const UnitId unit = *user();
    const Action& wanted = world().arsenal()[action];
    const std::optional<Refusal> refusal = wanted.weapon ? std::nullopt : checkReady(world(), unit, action);
    return toQt(refusal && refusal != Refusal::CannotPay ? readinessText(world(), unit, action)
                                                         : shortfallText(world(), unit, wanted.costs));
}

bool Aiming::canPick(ActionId action) const
{
    return std::ranges::count(choices(), action) > 0 && obstacleTo(action).isEmpty();
}

void Aiming::pick(std::optional<ActionId> action)
{
    if (action)
        m_hand.withdrawOffer();
    m_pickedFor = user();
    if (std::exchange(m_picked, action && canPick(*action) ? action : std::nullopt) != m_picked)
        emit changed();
}

void Aiming::toggle(ActionId action)
{
    const bool wasInHand = m_picked == action;
    pick(action);
    const std::optional<Tile> own = m_picked ? fixedAim() : std::nullopt;
    const bool isUsed = own && (wasInHand || m_playback.isPlaying()) && useAt(*own);
    if (wasInHand && !isUsed)
        putAway();
}

std::optional<Tile> Aiming::fixedAim() const
{
    const Action& action = world().arsenal()[*m_picked];
    return !action.weapon && action.spec.maxRange == 0 ? std::optional(world().tileOf(*m_pickedFor)) : std::nullopt;
}

Cast Aiming::castAt(Tile tile) const
{
    const Cast wanted = castOf(world(), UseAt{*m_pickedFor, *m_picked, tile});
    if (world().arsenal()[*m_picked].spec.shape == AreaShape::Circle || !checkAim(world(), wanted))
        return wanted;
    const auto aimedAt = [&](Cell aim) { return Cast{wanted.unit, wanted.ability, wanted.from, aim}; };
    std::vector<Cell> aims = cellsInRange();
    std::erase_if(aims, [&](Cell aim) { return !covers(world().grid(), areaOf(world(), aimedAt(aim)), wanted.aim); });
    const auto offset = [&](Cell aim) {
        return world().grid().lattice().squaredLength(world().grid().wayBetween(aim, wanted.aim));
    };
    return aims.empty() ? wanted : aimedAt(std::ranges::min(aims, {}, offset));
}

std::optional<Command> Aiming::orderAt(Tile tile) const
{
    const Action& action = world().arsenal()[*m_picked];
    if (!world().grid().contains(tile))
        return action.weapon ? std::nullopt : std::optional<Command>(UseAt{*m_pickedFor, *m_picked, tile});
    const std::optional<UnitId> target = world().unitOn(world().grid().cellAt(tile));
    if (action.weapon) {
        const std::vector<ActionId>& weapons = world().scenario().unit(*m_pickedFor).weapons;
        const auto weapon = static_cast<WeaponId>(std::ranges::find(weapons, *m_picked) - weapons.begin());
        return target ? std::optional<Command>(Attack{*m_pickedFor, *target, weapon}) : std::nullopt;
    }
    // A hero may have walked on by the time that the order is given.
    if (target && (!action.hasArea() || fixedAim() == tile))
        return Use{*m_pickedFor, *m_picked, *target};
    return UseAt{*m_pickedFor, *m_picked, world().grid().tileAt(castAt(tile).aim)};
}

Hand::Intent Aiming::intentAt(Tile tile) const
{
    const Battle& battle = *m_playback.battle();
    const std::optional<Command> order = orderAt(tile);
    if (!order)
        return {};
    if (const std::optional<Refusal> refusal = battle.check(*order))
        return {std::nullopt, toQt(describe(battle, *order, *refusal))};
    if (const auto* attack = std::get_if<Attack>(&*order))
        return {order, attackText(world(), *attack)};
    return {order, useText(world(), castAt(tile))};
}

std::vector<Cell> Aiming::cellsInRange() const
{
    const Grid& grid = world().grid();
    const Action& action = world().arsenal()[*m_picked];
    const UnitId unit = *m_pickedFor;
    const Cell from = world().cellOf(unit);
    if (fixedAim())
        return ownCells(world(), unit);
    const auto isInRange = [&](Tile tile) {
        const Cell cell = grid.cellAt(tile);
        // Only what acts on the ground itself is worth aiming where nobody can stand.
        if (grid.blocksMovement(cell) && action.atAim.isEmpty())
            return false;
        if (!action.weapon)
            return !checkAim(world(), Cast{unit, *m_picked, from, cell});
        return !grid.isUnder(world().footprintOf(unit), cell)
            && !(world().scenario().isRealTime()
                     ? checkLunge(world(), unit, *action.weapon, Point::of(tile, grid.lattice()), cell)
                     : checkAim(world(), unit, *action.weapon, from, cell));
    };
    const int radius = action.spec.maxRange + static_cast<int>(world().spec(unit).pace.lunge) + 1
        + (world().scenario().hasLargeUnits() ? 2 * limits::unitSize : 0);
    const Tile centre = grid.tileAt(from);
    std::vector<Cell> cells;
    for (int y = std::max(0, centre.y - radius); y <= std::min(grid.height() - 1, centre.y + radius); ++y)
        for (int x = std::max(0, centre.x - radius); x <= std::min(grid.width() - 1, centre.x + radius); ++x)
            if (isInRange({x, y}))
                cells.push_back(grid.cellAt({x, y}));
    return cells;
}

std::vector<Tile> Aiming::targetTiles() const
{
    const bool isWeapon = world().arsenal()[*m_picked].weapon.has_value();
    std::vector<Tile> tiles;
    for (const UnitId unit : world().scenario().unitIds()) {
        const bool isFit = isWeapon ? world().isStanding(unit) && world().sideOf(unit) != world().sideOf(*m_pickedFor)
                                    : !checkSubject(world(), *m_pickedFor, *m_picked, unit);
        if (const auto order = isFit ? orderAt(world().tileOf(unit)) : std::nullopt;
            order && !m_playback.battle()->check(*order))
            tiles.push_back(world().tileOf(unit));
    }
    return tiles;
}

bool Aiming::useAt(Tile tile)
{
    const std::optional<Command> order = intentAt(tile).command;
    if (!order)
        return false;
    putAway();
    if (m_playback.battle()->scenario().isRealTime())
        m_pilot.order(*order);
    else
        m_hand.give(*order);
    return true;
}

void Aiming::follow()
{
    if (m_picked && (user() != m_pickedFor || m_hand.offeredHeading() || !canPick(*m_picked)))
        putAway();
}

} // namespace sandtable
