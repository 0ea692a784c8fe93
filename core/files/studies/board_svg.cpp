#include "core/files/studies/board_svg.h"

#include "core/grid/shapes.h"
#include "core/grid/tiling.h"
#include "core/lab/findings/batch_findings.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

std::string_view colorOf(const Terrain& terrain)
{
    if (terrain.blocksMovement)
        return terrain.blocksSight ? "#4a4858" : (terrain.shields != Cover::None ? "#a98f6b" : "#8fb8de");
    if (terrain.damage > 0)
        return "#f0b49a";
    if (terrain.blocksSight)
        return "#c4c2cf";
    if (terrain.cover != 0 || terrain.moveCost > 1)
        return "#b5cfa0";
    return terrain.glyph == floorGlyph ? "#f1efe9" : "#e3cf9d";
}

std::string svgPoint(PlaneVector point)
{
    return fmt::format("{:g} {:g}", std::round(point.x * 100) / 100, std::round(point.y * 100) / 100);
}

// One unit of the picture is the distance from a tile's centre to the next.
class BoardSvg {
public:
    explicit BoardSvg(const Scenario& scenario)
        : m_scenario(scenario)
        , m_map(scenario.source().map)
        , m_tiling(Tiling::regular(scenario.grid().lattice()))
    {
    }

    std::string figure(std::string_view title, std::string_view content, std::string_view key = {}) const
    {
        return fmt::format(R"(<figure><svg role="img" aria-label="{}" viewBox="0 0 {}">{}</svg>)"
                           "<figcaption>{}{}</figcaption></figure>\n",
                           title, svgPoint(m_tiling.extentOf(m_map.width(), m_map.height())), content, title, key);
    }

    std::string terrain() const
    {
        std::string svg =
            fmt::format(R"(<g id="terrain" class="{}">)", m_tiling.lattice().isHex() ? "hexes" : "squares");
        for (const auto& [glyph, path] : pathsBy([&](Tile tile) { return m_map.glyphAt(tile); })) {
            const Terrain& terrain = m_scenario.grid().legend().of(static_cast<char>(glyph));
            svg += fmt::format(R"(<path d="{}" fill="{}"><title>{}</title></path>)", path, colorOf(terrain),
                               escapedForHtml(terrain.name));
        }
        return svg + "</g>";
    }

    std::string heightTints() const
    {
        if (m_map.heights.empty())
            return {};
        const std::map<int, std::string> paths = pathsBy([&](Tile tile) { return m_map.levelAt(tile); });
        std::string svg;
        for (const auto& [level, path] : paths)
            if (level > 0)
                svg += fmt::format(R"(<path d="{}" class="tint" opacity="{:.2f}"/>)", path,
                                   0.5 * level / std::max(3, paths.rbegin()->first));
        return svg;
    }

    std::string levels() const
    {
        constexpr int widestLegible = 40;
        std::string svg;
        for (const Tile tile : std::max(m_map.width(), m_map.height()) <= widestLegible ? tiles() : std::vector<Tile>())
            if (const PlaneVector centre = m_tiling.centreOf(tile); m_map.levelAt(tile) > 0)
                svg += fmt::format(R"(<text x="{:.2f}" y="{:.2f}" class="level">{}</text>)", centre.x, centre.y + 0.13,
                                   m_map.levelAt(tile));
        return svg;
    }

    // What is drawn over a heat map, where a shade or a number would be taken for a count.
    std::string relief() const
    {
        std::map<EdgeKind, std::string> edges;
        for (const auto& [edge, kind] : m_map.edges)
            if (m_tiling.lattice().sideBetween(edge.first, edge.second))
                edges[kind] += pathAlong(edge);
        std::string svg = R"(<g id="relief">)" + (m_map.heights.empty() ? "" : contours());
        for (const auto& [kind, path] : edges)
            svg += fmt::format(R"(<path d="{}" class="edge {}"/>)", path, nameOf(kind));
        return svg + "</g>";
    }

    std::string units() const
    {
        std::string svg;
        for (const UnitId unit : m_scenario.unitIds().first(m_scenario.source().units.size())) {
            const UnitSpec& spec = m_scenario.unit(unit).spec;
            const int size = spec.mobility.size;
            const bool isParty = m_scenario.unit(unit).side == m_scenario.party();
            svg += fmt::format(
                R"svg(<g transform="translate({}) scale({})"><title>{}</title>{}<text y="0.17">{}</text></g>)svg",
                svgPoint(m_tiling.centreOf(spec.at) + PlaneVector{0.5, 0.5} * (size - 1)), size,
                escapedForHtml(m_scenario.label(unit)),
                isParty ? R"(<circle r="0.44" class="party"/>)"
                        : R"(<path d="M0-.54.54 0 0 .54-.54 0z" class="foes"/>)",
                indexOf(unit) + 1);
        }
        return svg;
    }

    std::string heat(const Details& details, Heat kind) const
    {
        const std::vector<double> shares = heatLevels(details, kind);
        std::string svg;
        for (const Cell cell : m_scenario.grid().openCells())
            if (const Tile tile = m_scenario.grid().tileAt(cell); shares[indexOf(cell)] > 0)
                svg += fmt::format(R"(<path d="{}" class="heat" opacity="{:.2f}"><title>{}: {}</title></path>)",
                                   pathRound(tile, 1), shares[indexOf(cell)], toText(tile),
                                   details.heat[indexOf(kind)][indexOf(cell)]);
        return svg;
    }

    std::string key() const
    {
        // In the order of the EdgeKind enumerators.
        constexpr std::array names{"wall", "low wall", "window", "door"};
        std::set<EdgeKind> kinds;
        for (const auto& [edge, kind] : m_map.edges)
            kinds.insert(kind);
        std::string html = m_map.heights.empty() ? "" : ". Higher ground is browner";
        for (const EdgeKind kind : kinds)
            html += fmt::format(R"( <span class="key"><svg viewBox="0 0 1 .4" aria-hidden="true"><path d="M.1 .2H.9" )"
                                R"(class="edge {}"/></svg>{}</span>)",
                                nameOf(kind), names[indexOf(kind)]);
        return html;
    }

private:
    std::vector<Tile> tiles() const { return filledTiles({{}, {m_map.width() - 1, m_map.height() - 1}}); }

    // Only squares can be a run of more than one.
    std::string pathRound(Tile first, int run) const
    {
        if (!m_tiling.lattice().isHex())
            return fmt::format("M{} {}h{}v1h-{}z", first.x, first.y, run, run);
        std::string path;
        for (const PlaneVector corner : m_tiling.cornersOf(first))
            path += (path.empty() ? 'M' : ' ') + svgPoint(corner);
        return path + 'z';
    }

    std::string pathAlong(Edge edge) const
    {
        const auto [from, to] = m_tiling.endsOf(edge);
        return fmt::format("M{} {}", svgPoint(from), svgPoint(to));
    }

    // A path round the tiles of each sort.
    template <typename SortOf>
    std::map<int, std::string> pathsBy(SortOf sortOf) const
    {
        std::map<int, std::string> paths;
        for (int y = 0; y < m_map.height(); ++y) {
            for (int x = 0, end = 1; x < m_map.width(); x = end++) {
                while (!m_tiling.lattice().isHex() && end < m_map.width() && sortOf({end, y}) == sortOf({x, y}))
                    ++end;
                paths[sortOf({x, y})] += pathRound({x, y}, end - x);
            }
        }
        return paths;
    }

    std::string contours() const
    {
        std::string path;
        for (const Tile tile : tiles())
            for (const Tile side : m_tiling.lattice().sides())
                if (const Tile next = m_tiling.lattice().moved(tile, side);
                    m_map.contains(next) && m_map.levelAt(next) < m_map.levelAt(tile))
                    path += pathAlong(Edge::between(tile, next));
        return fmt::format(R"(<path d="{}" class="contour"/>)", path);
    }

    const Scenario& m_scenario;
    const TileMap& m_map;
    Tiling m_tiling;
};

} // namespace

std::string escapedForHtml(std::string_view text)
{
    std::string html;
    for (const char letter : text)
        html += std::string_view("<>&\"'").find(letter) != std::string_view::npos
            ? fmt::format("&#{};", static_cast<int>(letter))
            : std::string(1, letter);
    return html;
}

std::string startFigure(const Scenario& scenario)
{
    const BoardSvg board(scenario);
    return board.figure("The start, with the party as circles",
                        board.terrain() + board.heightTints() + board.levels() + board.relief() + board.units(),
                        board.key());
}

std::string heatFigure(const Scenario& scenario, const Details& details, Heat kind)
{
    const BoardSvg board(scenario);
    return board.figure(titleOf(kind),
                        R"(<use href="#terrain"/>)" + board.heat(details, kind) + R"(<use href="#relief"/>)");
}

} // namespace sandtable
