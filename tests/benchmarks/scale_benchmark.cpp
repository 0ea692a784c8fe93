// How the engine scales with threads, size and runs, and its sight lines and flood fills beside libtcod's.
#include "core/files/encounters/encounter_file.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "core/grid/walk_distances.h"
#include "core/lab/batches/batch.h"
#include "core/rules/perception/sight.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>
#include <fmt/format.h>
#include <libtcod/libtcod.h>

#include <cstdio>
#include <list>

namespace {

using namespace sandtable;

constexpr int rounds = 5;

std::string battlePath(std::string_view name)
{
    return fmt::format("{}/{}.json", SANDTABLE_BATTLES, name);
}

ScenarioPtr load(const std::string& path)
{
    Diagnostics diagnostics;
    if (const ScenarioPtr scenario = loadScenario(path, {}, diagnostics))
        return scenario;
    throw std::runtime_error(toText(diagnostics.front()));
}

template <typename Work>
double bestSeconds(Work work, int times = rounds)
{
    double best = std::numeric_limits<double>::max();
    for (int round = 0; round < times; ++round) {
        QElapsedTimer timer;
        timer.start();
        work();
        best = std::min(best, static_cast<double>(timer.nsecsElapsed()) / 1e9);
    }
    return best;
}

// The most that any of them holds in memory, in MB, as GNU time reports it.
double runAtOnce(int processes, const std::string& path, std::uint64_t runs, int threads)
{
    std::list<QProcess> all(static_cast<std::size_t>(processes));
    for (QProcess& process : all)
        process.start("time",
                      {"-f", "%M", SANDTABLE_CLI, "batch", QString::fromStdString(path), "--runs",
                       QString::number(runs), "--threads", QString::number(threads)});
    double most = 0;
    for (QProcess& process : all) {
        if (!process.waitForFinished(-1) || process.exitCode() != 0)
            throw std::runtime_error("the batch failed on " + path);
        most = std::max(most, process.readAllStandardError().trimmed().split('\n').back().toDouble() / 1024);
    }
    return most;
}

// Copies of the field's map, with copies of its units as far apart as they are in it.
Encounter enlarged(int width, int height, std::size_t units)
{
    const Encounter field = load(battlePath("field-8v8"))->source();
    Encounter large = field;
    large.map.rows.assign(static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(width), floorGlyph));
    const Tile inside{field.map.width() - 2, field.map.height() - 2};
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            large.map.glyphAt({x, y}) = field.map.glyphAt({1 + x % inside.x, 1 + y % inside.y});
    large.units.clear();
    for (int copy = 0; large.units.size() < units; ++copy) {
        const Tile corner{copy % (width / inside.x) * inside.x - 1, copy / (width / inside.x) * inside.y - 1};
        for (UnitEntry unit : field.units) {
            Tile at = std::get<Tile>(unit.settings.values.at("at")) + corner;
            at.y = std::min(at.y, height - 1);
            // Where the last copy is cut off by the edge, it takes the next free floor.
            const auto isTaken = [&](const UnitEntry& other) { return other.settings.values.at("at") == Value(at); };
            while (large.map.glyphAt(at) != floorGlyph || std::ranges::any_of(large.units, isTaken))
                ++at.x;
            unit.id += fmt::format("-{}", copy);
            unit.settings.values["at"] = at;
            large.units.push_back(unit);
        }
    }
    large.settings.values["rules.turnLimit"] = std::int64_t{10'000};
    return large;
}

double nanosecondsPerTurn(const Scenario& scenario, std::uint64_t runs)
{
    Tally tally;
    const double seconds =
        bestSeconds([&] { tally = runBatch(scenario, {.runs = runs, .threads = 1, .withDetails = true}); }, 3);
    return seconds * 1e9
        / (static_cast<double>(tally.turnsInDecided) + static_cast<double>(tally.draws) * scenario.rules().turnLimit);
}

void printThreads()
{
    constexpr std::uint64_t runs = 100'000;
    double threads = std::numeric_limits<double>::max();
    double processes = threads;
    for (int round = 0; round < rounds; ++round) {
        threads = std::min(threads, bestSeconds([] { runAtOnce(1, battlePath("hall-4v4"), runs, 2); }, 1));
        processes = std::min(processes, bestSeconds([] { runAtOnce(2, battlePath("hall-4v4"), runs / 2, 1); }, 1));
    }
    fmt::print("Two threads give {:.0f}% of what two processes do on hall-4v4\n", 100 * processes / threads);
}

void printSizes()
{
    const double small = nanosecondsPerTurn(*load(battlePath("field-8v8")), 3000);
    const double large = nanosecondsPerTurn(*Scenario::compile(enlarged(100, 58, 160)).value(), 300);
    fmt::print("A turn takes {:.0f} ns on field-8v8, and {:.0f} ns with 160 units on 100 x 58: {:.1f}x\n", small, large,
               large / small);

    const QTemporaryDir folder;
    const std::string path = folder.filePath("largest.json").toStdString();
    if (const Result<void> written = writeTextFile(path, writeEncounter(enlarged(256, 256, 256))); !written)
        throw std::runtime_error(toText(written.error()));
    fmt::print("256 units on 256 x 256 take {:.0f} MB on two threads\n", runAtOnce(1, path, 8, 2));
    fmt::print("hall-4v4 takes {:.1f} MB for 20,000 runs and {:.1f} MB for 200,000\n",
               runAtOnce(1, battlePath("hall-4v4"), 20'000, 2), runAtOnce(1, battlePath("hall-4v4"), 200'000, 2));
}

bool isClearForLibtcod(TCOD_map_t map, Tile from, Tile to)
{
    TCOD_bresenham_data_t line;
    TCOD_line_init_mt(from.x, from.y, to.x, to.y, &line);
    for (Tile at; !TCOD_line_step_mt(&at.x, &at.y, &line);)
        if (at != to && !TCOD_map_is_transparent(map, at.x, at.y))
            return false;
    return true;
}

void printPeers()
{
    const ScenarioPtr scenario = load(battlePath("field-8v8"));
    const World world(*scenario, {});
    const Grid& grid = scenario->grid();
    const std::vector<Cell> cells = grid.openCells();
    TCOD_map_t map = TCOD_map_new(grid.width(), grid.height());
    for (const Cell cell : cells)
        TCOD_map_set_properties(map, grid.tileAt(cell).x, grid.tileAt(cell).y,
                                !grid.blocksSight(cell) && !world.occupant(cell), true);

    std::size_t clear = 0;
    const auto perLine = [&](auto isClear) {
        return 1e9 / static_cast<double>(cells.size() * cells.size()) * bestSeconds([&] {
                   for (const Cell from : cells)
                       for (const Cell to : cells)
                           clear += isClear(from, to) ? 1U : 0U;
               });
    };
    const double ourLine = perLine([&](Cell from, Cell to) { return canSee(world, from, to); });
    const double theirLine =
        perLine([&](Cell from, Cell to) { return isClearForLibtcod(map, grid.tileAt(from), grid.tileAt(to)); });
    fmt::print("A sight line on field-8v8 takes {:.0f} ns, and libtcod's {:.0f} ns\n", ourLine, theirLine);

    const auto perFill = [&](auto fill) {
        return 1e6 / static_cast<double>(cells.size()) * bestSeconds([&] { std::ranges::for_each(cells, fill); });
    };
    // With room for one table, each is built anew.
    WalkDistances distances(grid, 1);
    TCOD_dijkstra_t theirs = TCOD_dijkstra_new(map, 0);
    const double ourFill = perFill([&](Cell cell) { distances.from(cell); });
    const double theirFill =
        perFill([&](Cell cell) { TCOD_dijkstra_compute(theirs, grid.tileAt(cell).x, grid.tileAt(cell).y); });
    fmt::print("A flood fill of it takes {:.1f} us, and libtcod's {:.1f} us\n", ourFill, theirFill);
    TCOD_dijkstra_delete(theirs);
    TCOD_map_delete(map);
    if (clear == 0)
        throw std::runtime_error("no line was clear");
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    try {
        printThreads();
        printSizes();
        printPeers();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
