#include "widgets/battle/view/real_time_marks.h"

#include "widgets/battle/view/cast_marks.h"

#include <cmath>

namespace sandtable {
namespace {

// In pixels of art.
constexpr qreal lungePixels = 5;

QPointF middleOf(const World& world, UnitId unit)
{
    return BoardGeometry(world.grid().lattice()).centreOf(world.pointOf(unit));
}

void drawTelegraph(const Workspace& workspace, UnitId unit, MarksItem& under, MarksItem& over)
{
    const World& world = workspace.playback.battle()->world();
    const bool pulses = !workspace.preferences.isOn(Setting::ReduceMotion);
    const qreal pulse = pulses ? std::sin(static_cast<qreal>(countOf(world.state().tick))) : 0;
    if (const Blow& blow = world.blow(unit); blow.ability)
        for (const Tile tile : tilesCovered(world, {unit, *blow.ability, world.cellOf(unit), blow.aim}))
            under.addFrame(tile, ink::ability);
    else
        under.addCircle(middleOf(world, unit),
                        (world.arsenal()[blow.weapon].spec.maxRange + world.spec(unit).pace.lunge)
                            * under.geometry().stepLength(),
                        ink::blocked);
    over.addBang(middleOf(world, unit) - QPointF(0, tilePixels * 0.9), 1 + 0.15 * pulse);
}

void drawPath(const World& world, UnitId unit, MarksItem& marks)
{
    const Stride& stride = world.stride(unit);
    std::vector<Tile> path = tilesOf(world.grid(), stride.route);
    std::ranges::reverse(path);
    marks.addArrow(path, ink::choice);
}

} // namespace

void poseInRealTime(const Workspace& workspace, UnitId unit, UnitLook& look)
{
    const World& world = workspace.playback.battle()->world();
    const UnitState& state = world.unit(unit);
    if (state.facing.x != 0)
        look.facesLeft = state.facing.x < 0;
    if (!world.blow(unit).target)
        return;
    const QLineF way(middleOf(world, unit), middleOf(world, *world.blow(unit).target));
    look.facesLeft = way.dx() < 0;
    const realtime::AttackProgress progress = realtime::progressOf(world, unit);
    if (progress.phase != realtime::Phase::Swing)
        return;
    if (workspace.preferences.moves(Setting::Swings) && way.length() > 0)
        look.at += QPointF(way.dx(), way.dy()) / way.length() * lungePixels * progress.done * progress.done;
    if (workspace.preferences.isOn(Setting::Flashes)) {
        look.flash = 0.45;
        look.flashColor = Qt::red;
    }
}

void drawRealTimeMarks(const Workspace& workspace, MarksItem& under, MarksItem& over)
{
    const Battle& battle = *workspace.playback.battle();
    const World& world = battle.world();
    if (battle.isOver())
        return;
    for (const UnitId unit : world.scenario().unitIds())
        if (world.blow(unit).target && world.spec(unit).pace.windUpMs > 0
            && workspace.preferences.isOn(Setting::Telegraphs))
            drawTelegraph(workspace, unit, under, over);
    if (const std::optional<UnitId> unit = workspace.focusUnit();
        unit && workspace.preferences.isOn(Setting::ShowDecision))
        drawPath(world, *unit, under);
    const std::optional<UnitId> hero = workspace.branches.current().players.hero;
    if (const std::optional<UnitId> marked =
            hero && !world.state().conversation ? realtime::markedTarget(world, *hero) : std::nullopt)
        over.addCrosshair(middleOf(world, *marked), ink::choice);
}

} // namespace sandtable
