#include "widgets/models/playback/hand.h"

#include "core/grid/shapes.h"
#include "core/play/landmarks.h"
#include "core/rules/actions/foresight.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/conversation/conversation.h"
#include "core/rules/knock/reserves.h"
#include "core/rules/position.h"
#include "core/wording/event_text.h"
#include "core/wording/refusal_text.h"
#include "core/wording/report_text.h"
#include "widgets/art/conversions.h"
#include "widgets/models/playback/moves.h"
#include "widgets/models/playback/position_text.h"

namespace sandtable {
namespace {

QString walkText(const Battle& battle, UnitId unit, Tile tile)
{
    const World& world = battle.world();
    const Grid& grid = world.gridFor(unit);
    const std::vector<Cell> path = battle.reach(unit).pathTo(grid.cellAt(tile));
    int steps = 0;
    std::int64_t harm = 0;
    for (std::size_t index = 1; index < path.size(); ++index) {
        steps += grid.stepCost(path[index - 1], path[index]);
        harm += grid.harmAt(path[index]);
    }
    QString text = (steps == 1 ? Hand::tr("Move to %1: %2 step") : Hand::tr("Move to %1: %2 steps"))
                       .arg(toQt(toText(tile)))
                       .arg(steps);
    if (harm > 0)
        text = Hand::tr("%1, and %2 damage on the way").arg(text).arg(harm);
    if (const std::optional<UnitId> holder = zoneHolderAt(world, unit, path.back()))
        return Hand::tr("%1. The zone of control of %2 ends the move").arg(text, toQt(world.scenario().label(*holder)));
    const std::optional<int> left = movesLeftAt(battle, unit, path.back());
    return left ? Hand::tr("%1, leaving %2").arg(text).arg(*left) : text;
}

bool choosesFacing(const World& world)
{
    return world.rules().board.facing == FacingRule::Chosen;
}

bool hasSpentItsTurn(const Battle& battle, UnitId unit)
{
    const turns::Allowance left = turns::allowanceOf(battle.world(), unit);
    return battle.activeUnit() == unit && !left.move && !left.action && !battle.state().conversation;
}

QString knockOutOutlook(const World& world, UnitId unit, UnitId target)
{
    const std::optional<int> hits = hitsToKnockOut(world, unit, target);
    QString outlook = !hits ? Hand::tr("it cannot be hurt")
                            : (*hits == 1 ? Hand::tr("one hit knocks it out") : Hand::tr("KO in %1 hits").arg(*hits));
    if (const std::optional<Chance> fatal = chanceToKnockOut(world, unit, target); fatal && fatal->percent > 0)
        outlook += Hand::tr(" (%1 to KO now)").arg(toQt(toText(*fatal)));
    return outlook;
}

} // namespace

QString attackText(const World& world, const Attack& order)
{
    const ActionId weapon = weaponFor(world, order);
    QString whom = toQt(world.scenario().label(order.target));
    if (world.scenario().unit(order.unit).weapons.size() > 1)
        whom = Hand::tr("%1 with %2").arg(whom, toQt(world.arsenal()[weapon].spec.name));
    QString text = Hand::tr("Attack %1: %2. It has %3 left")
                       .arg(whom, toQt(forecastText(world, strikeOf(world, order.unit, weapon, order.target))),
                            QString::number(world.healthLeft(order.target)));
    // Where triggers may take part, counting hits would mislead, and the whole forecast is left to the charts.
    if (!world.scenario().hasMechanics())
        text += "; " + knockOutOutlook(world, order.unit, order.target);
    if (const QString position = positionText(world, order.unit, order.target); !position.isEmpty())
        text += ". " + position;
    if (expectsCounter(world, order.target, order.unit, world.cellOf(order.unit))
        && !checkTarget(world, order.target, world.cellOf(order.target), order.unit))
        text += Hand::tr(". It strikes back: %1").arg(toQt(forecastText(world, order.target, order.unit)));
    return text;
}

Hand::Hand(Branches& branches, Playback& playback, Selection& selection)
    : m_branches(branches)
    , m_playback(playback)
    , m_selection(selection)
{
    connect(&playback, &Playback::moved, this, [this] {
        m_heading.reset();
        follow();
    });
    connect(&playback, &Playback::playingChanged, this, &Hand::follow);
    connect(&branches, &Branches::changed, this, &Hand::follow);
}

std::optional<UnitId> Hand::actor() const
{
    const Battle* battle = m_playback.battle();
    const Branch& branch = m_branches.current();
    if (battle == nullptr || !branch.isByHand || branch.isDeploying || m_playback.isPlaying())
        return std::nullopt;
    const std::optional<UnitId> unit = battle->activeUnit();
    // At the end of an unfinished branch the AI is waiting, whoever's side it is: the console has begun that turn.
    const bool isHeld = m_playback.isAtEnd() && isTurnTaken(*m_playback.timeline());
    return unit && (isHeld || branch.players.people.contains(battle->world().sideOf(*unit))) ? unit : std::nullopt;
}

Hand::Intent Hand::intentAt(Tile tile, bool mayStrikeAlly) const
{
    const Battle& battle = *m_playback.battle();
    const World& world = battle.world();
    const UnitId unit = *actor();
    const std::optional<UnitId> other =
        world.grid().contains(tile) ? world.occupant(world.grid().cellAt(tile)) : std::nullopt;
    if (other == unit || m_heading)
        return {};
    if (other && !mayStrikeAlly && !battle.check(Activate{*other}))
        return {Activate{*other}, tr("Click to give the turn to %1.").arg(toQt(world.scenario().label(*other)))};
    if (other && world.isFaceDown(*other) && world.sideOf(*other) == world.sideOf(unit)) {
        const Flip flip{unit, *other};
        if (const std::optional<Refusal> refusal = battle.check(flip))
            return {std::nullopt, toQt(describe(battle, flip, *refusal))};
        const bool endsIt = world.scenario().playsKnockEarly() && faceDownOf(world, world.sideOf(unit)).size() == 1;
        return {flip,
                endsIt ? tr("Turn up your last card. That begins the final turn.")
                       : tr("Turn this card up, which takes the action.")};
    }
    if (other && !mayStrikeAlly && !checkListener(world, unit, *other)) {
        const Talk talk{unit, *other};
        if (const std::optional<Refusal> refusal = battle.check(talk); refusal && refusal != Refusal::StoryNotReady)
            return {std::nullopt, toQt(describe(battle, talk, *refusal))};
        return {talk,
                tr("Talk to %1, which takes the action. Hold Shift to attack instead.")
                    .arg(toQt(world.scenario().label(*other)))};
    }
    if (other && world.isFighter(*other) && world.sideOf(*other) == world.sideOf(unit) && !mayStrikeAlly)
        return {
            std::nullopt,
            battle.check(Attack{unit, *other})
                ? QString()
                : tr("%1 is an ally. Hold Shift to strike all the same.").arg(toQt(world.scenario().label(*other)))};
    const Tile destination = destinationCovering(battle, unit, tile);
    const Command command = other ? Command(Attack{unit, *other}) : Command(Move{unit, destination});
    if (const std::optional<Refusal> refusal = battle.check(command))
        return {std::nullopt, toQt(describe(battle, command, *refusal))};
    return {command, other ? attackText(world, {unit, *other}) : walkText(battle, unit, destination)};
}

std::optional<UnitId> Hand::unitToDeploy() const
{
    const Branch& branch = m_branches.current();
    if (!branch.isDeploying || m_selection.units().empty())
        return std::nullopt;
    const World& world = m_playback.battle()->world();
    const Result<UnitId> unit = world.scenario().findUnit(m_selection.units().front());
    return unit && branch.players.people.contains(world.sideOf(*unit)) ? std::optional(*unit) : std::nullopt;
}

bool Hand::deployAt(Tile tile, bool meansToSwap)
{
    const Battle& battle = *m_playback.battle();
    const std::optional<UnitId> unit = unitToDeploy();
    if (!unit || !battle.world().grid().contains(tile)
        || (battle.world().occupant(battle.world().grid().cellAt(tile)) && !meansToSwap))
        return false;
    // A large unit is put wherever it covers the tile, and with its top left there if it can be.
    const int spare = battle.world().sizeOf(*unit) - 1;
    Command command = Deploy{*unit, tile};
    for (const Tile corner : filledTiles({tile - Tile{spare, spare}, tile}))
        if (!battle.check(Deploy{*unit, corner}))
            command = Deploy{*unit, corner};
    if (const std::optional<Refusal> refusal = battle.check(command))
        emit m_branches.refused(toQt(describe(battle, command, *refusal)));
    else
        m_branches.give({&command, 1});
    return true;
}

void Hand::give(const Command& command)
{
    if (std::holds_alternative<Talk>(command)) {
        m_branches.say(command);
        return;
    }
    const UnitId unit = *actor();
    // What is left is known only afterwards, since an effect may give or take anything. A copy has the same luck.
    Battle after(m_playback.battle()->scenario(), m_playback.battle()->state());
    Events events;
    after.submit(command, events);
    std::vector<Command> commands{command};
    if (hasSpentItsTurn(after, unit) && !choosesFacing(after.world()))
        commands.emplace_back(EndTurn{unit});
    m_branches.give(commands);
}

std::vector<Tile> Hand::targetTiles() const
{
    const std::optional<UnitId> unit = actor();
    if (!unit)
        return {};
    const World& world = m_playback.battle()->world();
    std::vector<Tile> tiles;
    for (const UnitId target : targetsOf(world, *unit))
        if (world.sideOf(target) != world.sideOf(*unit))
            tiles.push_back(world.tileOf(target));
    return tiles;
}

void Hand::endTurn()
{
    const std::optional<UnitId> unit = actor();
    if (unit && !m_heading && choosesFacing(m_playback.battle()->world()) && can<EndTurn>())
        offer(m_playback.battle()->world().unit(*unit).facing);
    else
        order<EndTurn>();
}

void Hand::turnTowards(std::optional<Tile> tile)
{
    const std::optional<UnitId> unit = actor();
    if (!unit || !m_heading)
        return;
    const World& world = m_playback.battle()->world();
    const int spare = world.sizeOf(*unit) - 1;
    const Region own{world.tileOf(*unit), world.tileOf(*unit) + Tile{spare, spare}};
    offer(tile && !own.contains(*tile) ? headingTo(world, *unit, *tile) : world.unit(*unit).facing);
}

void Hand::turnByKey(Tile way)
{
    const std::optional<UnitId> unit = actor();
    if (!unit || !m_heading)
        return;
    // The straight one comes first, where there is one.
    std::vector<Tile> headings;
    for (const auto& [heading, tile] : headingsFor(m_playback.battle()->world(), *unit))
        if (heading.x * way.x + heading.y * way.y > 0)
            headings.push_back(heading);
    const auto next = static_cast<std::size_t>(std::ranges::find(headings, *m_heading) - headings.begin()) + 1;
    offer(headings[next < headings.size() ? next : 0]);
}

void Hand::takeHeading()
{
    const std::optional<UnitId> unit = actor();
    if (!unit || !m_heading)
        return;
    const World& world = m_playback.battle()->world();
    const std::vector<std::pair<Tile, Tile>> headings = headingsFor(world, *unit);
    const auto chosen = std::ranges::find(headings, *m_heading, &std::pair<Tile, Tile>::first);
    if (chosen == headings.end() || chosen->first == world.unit(*unit).facing)
        give(EndTurn{*unit});
    else
        give(Face{*unit, chosen->second});
}

void Hand::withdrawOffer()
{
    if (!mustChooseFacing())
        offer({});
}

void Hand::offer(std::optional<Tile> heading)
{
    if (std::exchange(m_heading, heading) == heading)
        return;
    emit headingOffered();
    emit changed();
}

bool Hand::mustChooseFacing() const
{
    const std::optional<UnitId> unit = actor();
    return unit && choosesFacing(m_playback.battle()->world()) && hasSpentItsTurn(*m_playback.battle(), *unit);
}

void Hand::follow()
{
    const Battle* battle = m_playback.battle();
    const std::optional<UnitId> unit = actor();
    if (battle == nullptr || battle->activeUnit() != m_lastActor)
        m_lastActor.reset();
    if (!unit)
        m_heading.reset();
    if (unit && !m_heading && mustChooseFacing()) {
        m_heading = m_playback.battle()->world().unit(*unit).facing;
        emit headingOffered();
    }
    if (unit && std::exchange(m_lastActor, unit) != unit)
        emit turnCame(*unit);
    emit changed();
}

} // namespace sandtable
