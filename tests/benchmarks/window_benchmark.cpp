// Times the real window: a live fight, how soon odds follow an edit, and how it paints, pans and seeks on the largest
// encounters. With --no-live-fight it leaves out the first, which takes a minute.
#include "app/gui/main_window.h"
#include "app/gui/opener.h"
#include "core/editing/field_edits.h"
#include "core/editing/map_edits.h"
#include "core/model/limits.h"
#include "tests/benchmarks/window_support.h"
#include "widgets/battle/view/battle_view.h"
#include "widgets/editor/map_view.h"
#include "widgets/models/support/bundled.h"

#include <QElapsedTimer>
#include <QMouseEvent>
#include <QRandomGenerator>
#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

constexpr int frames = 240;

// Each timing includes the repaint that the work asks for, and whatever else the window had queued.
template <typename Work>
void measure(const std::string& name, int count, int budgetMs, Work work)
{
    std::vector<double> ms;
    for (int index = 0; index < count; ++index) {
        QElapsedTimer timer;
        timer.start();
        work(index);
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents();
        ms.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(ms);
    fmt::print("{:<44} {:>7.1f} {:>7.1f} {:>7.1f} {:>7}\n", name, ms[ms.size() / 2], ms[ms.size() * 95 / 100],
               ms.back(), budgetMs);
}

Encounter largestEncounter()
{
    constexpr int side = limits::mapSide;
    QRandomGenerator random(1);
    Encounter encounter = blankEncounter(side, side, true);
    for (int walls = 0; walls < side * side / 50; ++walls)
        encounter.map.glyphAt({random.bounded(side), random.bounded(side)}) = wallGlyph;
    encounter.unitTypes = stock().unitTypes;
    while (encounter.units.size() < limits::units) {
        const auto type =
            std::next(encounter.unitTypes.begin(), random.bounded(static_cast<int>(encounter.unitTypes.size())));
        const std::string unitSide(encounter.units.size() % 2 == 0 ? partySide : foesSide);
        addUnit(encounter, unitOfType(type->first, type->second, unitSide),
                {random.bounded(side), random.bounded(side)});
    }
    return encounter;
}

Encounter largestOnHexes()
{
    Encounter encounter = largestEncounter();
    setField(encounter, {}, "map.grid", "hexOddColumns");
    return encounter;
}

// Rolling hills with a cliff here and there, and an edge on one tile in twenty.
Encounter largestWithRelief()
{
    Encounter encounter = largestOnHexes();
    TileMap& map = encounter.map;
    QRandomGenerator random(3);
    for (const Tile tile : filledTiles({{1, 1}, {map.width() - 2, map.height() - 2}})) {
        const double hill = 3 + 1.6 * std::sin(tile.x * 0.3) + 1.6 * std::sin(tile.y * 0.23 + tile.x * 0.1);
        map.setLevel(tile, static_cast<int>(hill) + (random.bounded(30) == 0 ? 2 : 0));
        if (random.bounded(20) == 0)
            map.edges[Edge::between(tile, tile + Tile{1, 0})] = static_cast<EdgeKind>(random.bounded(4));
    }
    return encounter;
}

void sendMouse(BoardView& view, QEvent::Type type, QPointF point, Qt::MouseButton button)
{
    QMouseEvent event(type, point, view.viewport()->mapToGlobal(point),
                      type == QEvent::MouseMove ? Qt::NoButton : button,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : button, {});
    QCoreApplication::sendEvent(view.viewport(), &event);
}

struct PaintCounter final : QObject {
    int paints = 0;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
};

void measureDrag(const std::string& name, BoardView& view, Qt::MouseButton button)
{
    const auto pointAt = [&](int frame) {
        const QRectF area = view.viewport()->rect();
        const double radius = std::min(area.width(), area.height()) * (0.1 + 0.35 * frame / frames);
        return area.center() + radius * QPointF(std::cos(frame * 0.21), std::sin(frame * 0.21));
    };
    PaintCounter counter;
    view.viewport()->installEventFilter(&counter);
    sendMouse(view, QEvent::MouseButtonPress, pointAt(0), button);
    measure(fmt::format("{}, {} px tiles", name, view.tileSize()), frames, 16,
            [&](int frame) { sendMouse(view, QEvent::MouseMove, pointAt(frame + 1), button); });
    sendMouse(view, QEvent::MouseButtonRelease, pointAt(frames), button);
    // A frame in which the pointer stays on its tile has nothing to paint, but most must.
    if (counter.paints < frames * 3 / 4)
        fmt::print("  Not to be trusted: only {} of these {} frames were painted.\n", counter.paints, frames);
}

void measureOdds(Workspace& workspace)
{
    Diagnostics unused;
    std::optional<Opening> field = readOpening(SANDTABLE_BATTLES "/field-8v8.json", unused);
    if (!field)
        qFatal("field-8v8.json cannot be read");
    openIn(workspace, std::move(*field));
    waitUntil([&] { return !workspace.odds.isRunning(); });
    measure("field-8v8: edit to odds of 1,000 battles", 20, 500, [&](int index) {
        workspace.document.edit("Edit", [&](Encounter& edited) {
            setField(edited, Owner::ofUnit(0), "stats.health", std::int64_t{41 + index});
        });
        waitUntil([&] { return !workspace.odds.isStale() && workspace.odds.figures()->tally.runs >= 1000; });
    });
}

void measurePractice(Workspace& workspace, const std::string& sample)
{
    Diagnostics unused;
    std::optional<Opening> opening =
        readOpening(SANDTABLE_SAMPLES "/" + QString::fromStdString(sample) + ".json", unused);
    if (!opening)
        qFatal("a sample cannot be read");
    openIn(workspace, std::move(*opening));
    const Odds& practised = workspace.odds.rung(AiProfile::Practised);
    waitUntil([&] { return !workspace.odds.isRunning(); });
    measure(sample + ": edit to practised odds", 7, 2000, [&](int index) {
        workspace.document.edit("Edit", [&](Encounter& edited) {
            setField(edited, Owner::ofUnit(0), "stats.health", std::int64_t{41 + index});
        });
        waitUntil([&] { return practised.freshFigures() != nullptr; });
    });
}

void measureLargest(Workspace& workspace, MainWindow& window, const std::string& name, const Encounter& encounter)
{
    const auto settle = [&] { waitUntil([&] { return !workspace.branches.isBusy(); }); };
    workspace.preferences.setMode(Mode::Test);
    workspace.document.reset(encounter, {});
    settle();
    QRandomGenerator random(2);
    const auto steps = static_cast<quint32>(workspace.playback.timeline()->lastStep() + 1);
    measure(fmt::format("{}: seek among {} steps", name, steps), 100, 100,
            [&](int) { workspace.playback.seek(random.bounded(steps)); });

    BattleView& battle = *window.findChild<BattleView*>();
    battle.fit();
    for (const int notches : {0, 5, 1, 2}) {
        battle.zoomBy(notches);
        measureDrag(name + ": pan the battle", battle, Qt::MiddleButton);
    }
    workspace.preferences.setMode(Mode::Design);
    QCoreApplication::processEvents();
    MapView& map = *window.findChild<MapView*>();
    workspace.editor.setTool(ToolKind::Brush);
    map.fit();
    for (const int notches : {0, 5, 3}) {
        map.zoomBy(notches);
        measureDrag(name + ": paint", map, Qt::LeftButton);
        settle();
        measureDrag(name + ": pan the map", map, Qt::MiddleButton);
    }
}

// A hero too tough to fall punches away among five guards, while a frame is asked for every 16 ms.
void measureLiveFight(Workspace& workspace, MainWindow& window)
{
    constexpr int seconds = 60;
    Encounter encounter = blankEncounter(16, 12, true);
    setField(encounter, {}, "rules.clock", "realTime");
    encounter.unitTypes = {{"hero", stock().unitTypes.at("knight")}, {"guard", stock().unitTypes.at("guard")}};
    for (const char* type : {"hero", "guard"})
        setField(encounter, Owner::ofType(type), "stats.health", std::int64_t{5000});
    setField(encounter, Owner::ofType("guard"), "awareness", "sight");
    addUnit(encounter, unitOfType("hero", encounter.unitTypes["hero"], "party"), {8, 6});
    for (int guard = 0; guard < 5; ++guard)
        addUnit(encounter, unitOfType("guard", encounter.unitTypes["guard"], "foes"), {2 + 2 * guard, 2});
    workspace.document.reset(encounter, {});
    waitUntil([&] { return !workspace.branches.isBusy(); });
    workspace.odds.clear();
    workspace.branches.takeOver({workspace.playback.battle()->scenario().party()});

    QWidget& viewport = *window.findChild<BattleView*>()->viewport();
    int asked = 0;
    qint64 last = 0;
    qint64 longestGap = 0;
    double memoryAtTen = 0;
    QElapsedTimer clock;
    QTimer frame;
    frame.setTimerType(Qt::PreciseTimer);
    QEventLoop loop;
    QObject::connect(&frame, &QTimer::timeout, [&] {
        workspace.pilot.punch();
        if (++asked % 120 == 0)
            workspace.pilot.click({3 + asked / 120 * 5 % 10, 3 + asked / 120 * 3 % 7}, false);
        viewport.repaint();
        const qint64 now = clock.elapsed();
        longestGap = std::max(longestGap, now - last);
        last = now;
        if (last < 10'000)
            memoryAtTen = residentMegabytes();
        if (last >= qint64{seconds} * 1000)
            loop.quit();
    });
    clock.start();
    frame.start(16);
    loop.exec();
    const auto hits = std::ranges::count_if(workspace.playback.timeline()->events(),
                                            [](const Event& event) { return std::holds_alternative<Hit>(event.what); });
    fmt::print("Live fight, five hostiles, every effect on, {} s: {:.1f} frames a second, longest gap {} ms\n"
               "  {:.1f} s played with {} hits; resident memory {:.1f} MB at 10 s and {:.1f} MB at the end\n\n",
               seconds, static_cast<double>(asked) / seconds, longestGap,
               realtime::secondsOf(workspace.playback.battle()->state().tick), hits, memoryAtTen, residentMegabytes());
}

} // namespace
} // namespace sandtable

int main(int argc, char** argv)
{
    using namespace sandtable;
    const BenchmarkApplication application(argc, argv);
    Workbench workbench;
    MainWindow window(workbench);
    Workspace& workspace = window.opener().openEncounter({samples().front()}).workspace();
    window.show();
    if (!QCoreApplication::arguments().contains("--no-live-fight"))
        measureLiveFight(workspace, window);
    fmt::print("The window at {} x {}, in milliseconds\n{:<44} {:>7} {:>7} {:>7} {:>7}\n", window.width(),
               window.height(), "", "median", "95%", "worst", "budget");
    measureOdds(workspace);
    for (const char* sample : {"forest-ambush", "ogre-bridge", "burning-shrine", "dragons-hoard", "hold-the-ford",
                               "border-fort", "five-guards"})
        measurePractice(workspace, sample);
    measureLargest(workspace, window, "squares", largestEncounter());
    measureLargest(workspace, window, "hexes", largestOnHexes());
    measureLargest(workspace, window, "hex hills", largestWithRelief());
    return 0;
}
