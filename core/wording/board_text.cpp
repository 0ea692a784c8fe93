#include "core/wording/board_text.h"

#include "core/grid/shapes.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// Where a board's tiles and edges go among lines of text.
class CharacterBoard {
public:
    // Its open cells are blank.
    explicit CharacterBoard(const World& world)
        : m_grid(world.grid())
        , m_map(world.scenario().source().map)
    {
        for (const Cell cell : m_grid.openCells())
            mark(cell, isSpaced() ? ',' : ' ');
    }

    // A blank could not then be told from a gap.
    bool isSpaced() const { return m_grid.lattice().isHex() || !m_map.edges.empty(); }
    void mark(Cell cell, char glyph) { m_map.glyphAt(m_grid.tileAt(cell)) = glyph; }
    void mark(Footprint print, char glyph)
    {
        m_grid.forEachCellOf(print, [&](Cell cell) { mark(cell, glyph); });
    }

    std::string text() const
    {
        return fmt::format("  {}\n", fmt::join(isSpaced() ? spacedLines() : m_map.rows, "\n  "));
    }

private:
    static constexpr int rowNumberWidth = 4;

    // Even on both axes where there are edges, which go half way between.
    Tile placeOf(Tile tile) const
    {
        const Lattice lattice = m_grid.lattice();
        const Tile centre = lattice.centreOf(tile);
        const bool hasEdges = !m_map.edges.empty();
        return {rowNumberWidth + 2 + centre.x * (lattice.shiftsRows() ? 2 : 4), 1 + centre.y * (hasEdges ? 2 : 1)};
    }

    char glyphOf(Edge edge, EdgeKind kind) const
    {
        // In the order of the EdgeKind enumerators, after the wall.
        constexpr std::string_view others = ":\"+";
        if (kind != EdgeKind::Wall)
            return others[indexOf(kind) - 1];
        const Tile way = m_grid.lattice().wayBetween(edge.first, edge.second);
        if (way.x == 0 || way.y == 0)
            return way.x == 0 ? '-' : '|';
        return way.x * way.y > 0 ? '/' : '\\';
    }

    std::vector<std::string> spacedLines() const
    {
        std::vector<std::string> lines;
        const auto write = [&](Tile at, const std::string& text) {
            lines.resize(std::max(lines.size(), static_cast<std::size_t>(at.y) + 1));
            std::string& line = lines[static_cast<std::size_t>(at.y)];
            line.resize(std::max(line.size(), static_cast<std::size_t>(at.x) + text.size()), ' ');
            line.replace(static_cast<std::size_t>(at.x), text.size(), text);
        };
        const bool isFirstShifted = m_grid.lattice().isShifted({});
        for (int x = 0; x < m_map.width(); ++x)
            write({placeOf({x, isFirstShifted ? 1 : 0}).x, 0}, std::to_string(x));
        for (int y = 0; y < m_map.height(); ++y)
            write({0, placeOf({isFirstShifted ? 1 : 0, y}).y}, fmt::format("{:>3}", y));
        for (const Tile tile : filledTiles({{}, {m_map.width() - 1, m_map.height() - 1}}))
            write(placeOf(tile), {m_map.glyphAt(tile)});
        for (const auto& [edge, kind] : m_map.edges)
            if (const Tile sum = placeOf(edge.first) + placeOf(edge.second);
                m_grid.lattice().sideBetween(edge.first, edge.second))
                write({sum.x / 2, sum.y / 2}, {glyphOf(edge, kind)});
        return lines;
    }

    const Grid& m_grid;
    TileMap m_map;
};

std::string heightsText(const World& world)
{
    CharacterBoard board(world);
    for (const Cell cell : world.grid().openCells())
        board.mark(cell, heightGlyphs[static_cast<std::size_t>(world.grid().heightAt(cell))]);
    return "\nHeights, with a for 10:\n" + board.text();
}

} // namespace

std::string boardText(const World& world, const Inspection& inspection)
{
    CharacterBoard board(world);
    for (const Cell cell : inspection.sight)
        board.mark(cell, '.');
    for (const Cell cell : inspection.reach)
        board.mark(cell, '*');
    // Bodies first, since the rules may let a unit stand on one.
    for (const bool isBody : {true, false}) {
        for (const UnitId unit : world.scenario().unitIds()) {
            const char standing = world.sideOf(unit) == world.sideOf(inspection.unit) ? 'A' : 'O';
            if (!world.isAway(unit) && world.isKnockedOut(unit) == isBody)
                board.mark(world.footprintOf(unit), isBody ? 'x' : (world.isFaceDown(unit) ? '?' : standing));
        }
    }
    board.mark(world.footprintOf(inspection.unit), '@');
    const TileMap& map = world.scenario().source().map;
    return fmt::format("{}  @ itself  A ally  O opponent  x knocked out  {}* in reach  . in sight{}\n{}{}",
                       board.text(), world.scenario().reserves().empty() ? "" : "? face down  ",
                       board.isSpaced() ? "  , neither" : "",
                       map.edges.empty() ? "" : "  Between tiles:  | - / \\ wall  : low wall  \" window  + door\n",
                       map.heights.empty() ? "" : heightsText(world));
}

std::string movesLeftText(const World& world, const Inspection& inspection)
{
    if (inspection.reach.empty())
        return {};
    CharacterBoard board(world);
    board.mark(world.footprintOf(inspection.unit), '@');
    for (std::size_t place = 0; const int left : inspection.movesLeft)
        board.mark(inspection.reach[place++], left > 9 ? '*' : static_cast<char>('0' + left));
    return fmt::format("Moves left on reaching each tile{}{}:\n{}",
                       world.sizeOf(inspection.unit) > 1 ? " with its top left" : "",
                       std::ranges::max(inspection.movesLeft) > 9 ? ", and * for 10 or more" : "", board.text());
}

} // namespace sandtable
