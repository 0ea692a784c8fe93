#include "core/rules/actions/walking.h"

#include "core/rules/actions/board_effects.h"
#include "core/rules/actions/tasks.h"
#include "core/rules/perception/hostility.h"

namespace sandtable {

namespace {

inline void leapTo(World& world, const Reach& reach, UnitId unit, Cell to, Events& events)
{
    world.mutableUnit(unit).facing = signsOf(world.grid().wayBetween(reach.arrivalAt(to).from, to));
    world.report(events, Moved{unit, world.tileOf(unit), world.grid().tileAt(to)});
    world.place(unit, to);
}

bool mayGoOn(World& world, const Walking& walking, Events& events)
{
    const UnitId unit = walking.unit;
    if (walking.next == walking.path.size() || !world.isStanding(unit) || world.isStunned(unit)
        || world.cellOf(unit) != walking.footing || world.state().fault || heedsInterruption(world, unit, events))
        return false;
    if (const std::optional<Turn>& turn = world.state().turn; turn && turn->isHalted) {
        world.report(events, Interrupted{unit});
        return false;
    }
    const Cell cell = walking.path[walking.next];
    return !world.gridFor(unit).blocksMovement(cell) && !isBarredTo(world, unit, cell);
}

void takeStep(World& world, Walking& walking, Events& events)
{
    const UnitId unit = walking.unit;
    const Cell cell = walking.path[walking.next];
    const Tile tile = world.grid().tileAt(cell);
    world.mutableUnit(unit).facing = signsOf(world.grid().wayBetween(walking.path[walking.next - 1], cell));
    if (world.hasRoomFor(unit, cell)) {
        // Steps with nothing between them are reported as one move.
        auto* last = walking.footing != walking.path.front() && !events.empty()
            ? std::get_if<Moved>(&events.back().what)
            : nullptr;
        if (last != nullptr)
            last->to = tile;
        else
            world.report(events, Moved{unit, world.tileOf(unit), tile});
        world.place(unit, walking.footing = cell);
    }
    if (std::optional<Turn>& turn = world.mutableState().turn)
        ++turn->steps;
    ++walking.next;
    announce(world, Moment::Step, {.self = unit, .passing = cell});
    noteSightings(world);
}

} // namespace

bool advance(World& world, Walking& walking, Events& events)
{
    for (const std::size_t before = world.state().agenda.size(); world.state().agenda.size() == before;) {
        if (!mayGoOn(world, walking, events))
            return true;
        walking.isAnnounced = !walking.isAnnounced;
        if (walking.isAnnounced)
            announce(
                world, Moment::BeforeStep,
                {.self = walking.unit, .passing = walking.path[walking.next - 1], .next = walking.path[walking.next]});
        else
            takeStep(world, walking, events);
    }
    return false;
}

void walkTo(World& world, const Reach& reach, UnitId unit, Cell to, Events& events)
{
    if (!world.arsenal().hasMechanics && (world.gridFor(unit).isPlain() || reach.arrivalAt(to).harm == 0)) {
        leapTo(world, reach, unit, to, events);
        return;
    }
    std::vector<Cell> path = reach.pathTo(to);
    Turn& turn = world.mutableState().turn.value();
    turn.isCommitted = turn.isCommitted
        || std::any_of(path.begin() + 1, path.end(), [&](Cell cell) { return world.gridFor(unit).harmAt(cell) > 0; });
    if (walksStepByStep(world.arsenal())) {
        perform(world, Walking{unit, std::move(path), world.cellOf(unit)}, events);
        return;
    }
    // With nothing to stop it, it is at its end at once, and takes the harm of the way there.
    leapTo(world, reach, unit, to, events);
    turn.steps += static_cast<int>(path.size()) - 1;
    for (const Cell cell : std::span(path).subspan(1))
        treadOn(world, unit, cell);
    if (!world.isPaused())
        runAgenda(world, events);
}

} // namespace sandtable
