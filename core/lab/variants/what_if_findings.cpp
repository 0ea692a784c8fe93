#include "core/lab/variants/what_if_findings.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/editing/unit_edits.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/measure_findings.h"
#include "core/wording/measure_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Readout readoutOf(const WhatIf& found)
{
    return {found.measure, found.scenario->isRealTime()};
}

std::string battlesText(std::uint64_t count)
{
    return counted(static_cast<std::int64_t>(count), "battle");
}

std::array<std::string, 2> namesOfTheEnds(Measure measure)
{
    if (goodnessOf(measure) == 0)
        return {"Highest", "Lowest"};
    return {"Best for the party", "Worst for the party"};
}

std::optional<Rate> freshEstimateOf(const TileOdds& odds)
{
    return odds.secondLook ? odds.secondLook->estimate : std::nullopt;
}

std::optional<Rate> freshChangeOf(const TileOdds& odds)
{
    return odds.secondLook ? odds.secondLook->change : std::nullopt;
}

bool isClearlyOther(const TileOdds& odds)
{
    const std::optional<Rate> change = freshChangeOf(odds);
    return change && (change->low > 0 || change->high < 0);
}

// By the second looks alone, so that no lucky tile is quoted.
Section headlineOfTiles(const WhatIf& found)
{
    const Readout readout = readoutOf(found);
    const std::string& unit = found.scenario->label(found.unit);
    std::vector<const TileOdds*> others = collected(found.tiles, [](const TileOdds& odds) { return &odds; });
    std::erase_if(others, [](const TileOdds* odds) { return !isClearlyOther(*odds) || !freshEstimateOf(*odds); });
    const TileOdds& present = found.present();
    Section section{.title = {},
                    .note = fmt::format("Where it stands, on {}, that is {}.", toText(present.tile),
                                        readout.text(freshEstimateOf(present))),
                    .isMainFinding = true};
    if (others.empty()) {
        section.title = found.tiles.size() == 1
            ? fmt::format("No other tile was tried for {}", unit)
            : fmt::format("No tile was found on which {} clearly changes {}", unit, readout.noun());
        return section;
    }
    others.insert(others.begin(), &present);
    const auto valueOf = [](const TileOdds* odds) { return freshEstimateOf(*odds).value_or(Rate{}).rate; };
    const TileOdds& lowest = *std::ranges::min(others, {}, valueOf);
    const TileOdds& highest = *std::ranges::max(others, {}, valueOf);
    section.title = fmt::format("With {} on {}, {} is {}; on {} it is {}", unit, toText(lowest.tile), readout.noun(),
                                readout.meanText(freshEstimateOf(lowest)), toText(highest.tile),
                                readout.meanText(freshEstimateOf(highest)));
    return section;
}

std::vector<TableCell> rowOfTile(const WhatIf& found, const std::string& title, const TileOdds& odds)
{
    const Readout readout = readoutOf(found);
    std::optional<Link> link;
    // The plan that was played on that tile is not kept.
    if (found.measure == Measure::Wins && !found.carriesAPlan)
        link = Link{.title = fmt::format("Wins with {} on {}", found.scenario->label(found.unit), toText(odds.tile)),
                    .which = OutcomeCount{found.scenario->party()},
                    .assignments = {fmt::format("units[{}].at={}", indexOf(found.unit), toText(odds.tile))}};
    const std::optional<Rate> change = freshChangeOf(odds);
    return {{title},
            {toText(odds.tile)},
            {readout.meanText(odds.estimate), link},
            {readout.text(freshEstimateOf(odds))},
            {change ? readout.differenceText(*change) : ""}};
}

Section endsOfTiles(const WhatIf& found)
{
    Table table{{"", "Tile", "On the map", "On fresh seeds", "Change, " + readoutOf(found).unitOfChange()},
                {rowOfTile(found, "Where it stands", found.present())}};
    const std::array ends{found.best(), found.worst()};
    for (std::size_t end = 0; end < ends.size(); ++end)
        for (const TileOdds* odds : ends[end])
            table.rows.push_back(
                rowOfTile(found, odds == ends[end].front() ? namesOfTheEnds(found.measure)[end] : "", *odds));
    std::string note = fmt::format("{} on each of {}, all on the same dice. {}", battlesText(found.runs),
                                   counted(std::ssize(found.tiles), "tile"), lineupSentence(found.lineup));
    note += fmt::format(" The extremes of many tiles are partly luck, so these were played again, {} each: trust those "
                        "figures.",
                        battlesText(found.runs * WhatIf::secondLookFactor));
    if (found.carriesAPlan)
        note +=
            " The map keeps the plan that was practised for the present tile; the tiles below have practised again.";
    return {.title = titleOf(found), .note = note, .table = table};
}

void addStalls(const WhatIf& found, Findings& findings)
{
    constexpr std::size_t mostNamed = 8;
    std::vector<std::string> tiles;
    for (const TileOdds& odds : found.tiles)
        if (found.stalls(odds))
            tiles.push_back(toText(odds.tile));
    if (tiles.empty())
        return;
    const std::string title = "Battles stall on " + counted(std::ssize(tiles), "tile");
    if (const std::size_t count = tiles.size(); count > mostNamed) {
        tiles.resize(mostNamed);
        tiles.back() = fmt::format("{} more", count - mostNamed + 1);
    }
    findings.push_back({.title = title,
                        .note = fmt::format("A tenth or more of the battles reach the limit with {} on {}. Such a tile "
                                            "is marked, and is never counted among the best or the worst.",
                                            found.scenario->label(found.unit), listed(tiles)),
                        .isWarning = true});
}

Region regionTried(const WhatIf& found)
{
    Region region{found.present().tile, found.present().tile};
    for (const TileOdds& odds : found.tiles)
        region = {{std::min(region.first.x, odds.tile.x), std::min(region.first.y, odds.tile.y)},
                  {std::max(region.last.x, odds.tile.x), std::max(region.last.y, odds.tile.y)}};
    const TileMap& map = found.scenario->source().map;
    return {clampedTo(map, region.first - Tile{1, 1}), clampedTo(map, region.last + Tile{1, 1})};
}

std::map<Tile, std::string> marksOnTiles(const WhatIf& found)
{
    const Scenario& scenario = *found.scenario;
    const Encounter& encounter = scenario.source();
    std::map<Tile, std::string> marks;
    for (const UnitId unit : scenario.unitIds().first(encounter.units.size()))
        for (const Tile tile : filledTiles(footprintOf(encounter, encounter.units[indexOf(unit)]).value()))
            if (unit != found.unit)
                marks[tile] = scenario.unit(unit).side == scenario.unit(found.unit).side ? "A" : "O";
    for (const TileOdds& odds : found.tiles)
        marks[odds.tile] = fmt::format("{}{}{}", odds.rank == 0 ? "@" : "", found.stalls(odds) ? "!" : "",
                                       odds.estimate ? tileFigure(found.measure, odds.estimate->rate) : "-");
    return marks;
}

} // namespace

std::string titleOf(const WhatIf& found)
{
    return fmt::format("{} with {} on each tile", titleOf(found.measure), found.scenario->label(found.unit));
}

std::string tileFigure(Measure measure, double value)
{
    constexpr double leastWithNoDecimal = 9.95;
    return fmt::format("{:.{}f}", value * writtenScaleOf(measure),
                       isShare(measure) || value >= leastWithNoDecimal ? 0 : 1);
}

std::string describe(const WhatIf& found, const TileOdds& odds)
{
    const Readout readout = readoutOf(found);
    std::string text =
        fmt::format("{} on {}{}\n{}: {}, in {}", found.scenario->label(found.unit), toText(odds.tile),
                    odds.rank == 0 ? ", where it stands" : "", titleOf(found.measure), readout.text(odds.estimate),
                    battlesText(odds.roughRuns > 0 ? odds.roughRuns : found.runs));
    if (odds.secondLook)
        text += fmt::format("\nOn fresh seeds: {}, in {}", readout.text(odds.secondLook->estimate),
                            battlesText(found.runs * WhatIf::secondLookFactor));
    if (odds.stalemates > 0)
        text += fmt::format("\n{} reached the limit", battlesText(odds.stalemates));
    return text;
}

Findings findingsOf(const WhatIf& found)
{
    Findings findings{headlineOfTiles(found), endsOfTiles(found)};
    addStalls(found, findings);
    if (found.tilesLeftOut > 0)
        findings.push_back(
            {.title = fmt::format("Only the nearest {} of {} tiles were tried",
                                  found.tilesWithRoom - found.tilesLeftOut, found.tilesWithRoom),
             .note = fmt::format("The number of tiles can be raised to {}.", WhatIfQuestion::limitOfTiles),
             .isWarning = true});
    return findings;
}

std::string mapText(const WhatIf& found)
{
    constexpr int rowNumberWidth = 4;
    const Lattice lattice = found.scenario->grid().lattice();
    const Region region = regionTried(found);
    const std::map<Tile, std::string> marks = marksOnTiles(found);
    std::vector<std::string> lines;
    const auto writeUpTo = [&](Tile end, const std::string& text) {
        lines.resize(std::max(lines.size(), static_cast<std::size_t>(end.y) + 1));
        std::string& line = lines[static_cast<std::size_t>(end.y)];
        const std::size_t last = std::max(text.size(), static_cast<std::size_t>(end.x));
        line.resize(std::max(line.size(), last), ' ');
        line.replace(last - text.size(), text.size(), text);
    };
    // Shifted hexes have their centres half a step apart.
    const Tile halves{lattice.shiftsRows() ? 2 : 1, lattice.shiftsColumns() ? 2 : 1};
    const int width = lattice.shiftsRows() ? 6 : 5;
    const auto placeOf = [&](Tile tile, bool isShifted) {
        const Tile way = tile - region.first;
        return Tile{rowNumberWidth + (way.x + 1) * width + (isShifted && halves.x > 1 ? width / 2 : 0),
                    1 + way.y * halves.y + (isShifted && halves.y > 1 ? 1 : 0)};
    };
    for (const Tile tile : filledTiles(region)) {
        writeUpTo({placeOf(tile, false).x, 0}, std::to_string(tile.x));
        writeUpTo({rowNumberWidth, placeOf(tile, false).y}, std::to_string(tile.y));
        writeUpTo(placeOf(tile, lattice.isShifted(tile)),
                  marks.contains(tile) ? marks.at(tile) : std::string(1, found.scenario->source().map.glyphAt(tile)));
    }
    return fmt::format(
        "{}, by the tile that {} begins on\n{}\n  @ where it stands  ! battles stall  A ally  O opponent\n",
        readoutOf(found).axisTitle(), found.scenario->label(found.unit), fmt::join(lines, "\n"));
}

} // namespace sandtable
