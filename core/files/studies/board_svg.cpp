#include "core/files/studies/board_svg.h"

#include "core/base/strings.h"
#include "core/grid/shapes.h"
#include "core/grid/tiling.h"
#include "core/lab/findings/batch_findings.h"
#include "core/wording/capitals.h"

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

struct TileCount {
    Tile tile;
    std::uint64_t count = 0;
};

// In at most four characters, to fit a tile.
std::string shortCount(std::uint64_t count)
{
    if (count < 1000)
        return std::to_string(count);
    const bool isMillions = count >= 999'500;
    const double scaled = static_cast<double>(count) / (isMillions ? 1e6 : 1e3);
    return fmt::format("{:.{}f}{}", scaled, scaled < 9.95 ? 1 : 0, isMillions ? 'M' : 'k');
}

// The tiles that have a count, the greatest first.
std::vector<TileCount> hottestTiles(const Scenario& scenario, const std::vector<std::uint64_t>& counts)
{
    std::vector<TileCount> tiles;
    for (const Cell cell : scenario.grid().openCells())
        if (counts[indexOf(cell)] > 0)
            tiles.push_back({scenario.grid().tileAt(cell), counts[indexOf(cell)]});
    std::ranges::sort(tiles, {}, [](const TileCount& one) { return std::tuple(~one.count, one.tile.y, one.tile.x); });
    return tiles;
}

std::string heatKey(const std::vector<TileCount>& hottest, Heat kind, bool isRealTime)
{
    // In the order of the Heat enumerators.
    const std::array nouns{"fall", "hit", isRealTime ? "second" : "turn"};
    constexpr std::uint64_t shades = 5;
    constexpr std::size_t mostNamed = 3;
    if (hottest.empty())
        return fmt::format(": no {}s", nouns[indexOf(kind)]);
    std::uint64_t total = 0;
    std::vector<std::string> named;
    for (const auto& [tile, count] : hottest) {
        total += count;
        if (named.size() < mostNamed)
            named.push_back(fmt::format("{} ({})", toText(tile), count));
    }
    const std::uint64_t most = hottest.front().count;
    std::set<std::uint64_t> steps;
    for (std::uint64_t shade = 1; shade <= shades; ++shade)
        steps.insert(std::max<std::uint64_t>(1, most * shade * shade / (shades * shades)));
    std::string scale;
    for (const std::uint64_t step : steps)
        scale += fmt::format(R"(<span><span class="swatch" style="opacity:{:.2f}"></span>{}</span>)",
                             heatLevel(step, most), step);
    return fmt::format(R"(: {}, the most at {}<span class="scale">{}</span>)",
                       counted(static_cast<std::int64_t>(total), nouns[indexOf(kind)]), listed(named), scale);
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
        std::string svg = fmt::format(R"(<g class="{}">)", m_tiling.lattice().isHex() ? "hexes" : "squares");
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
        std::string svg = m_map.heights.empty() ? "" : contours();
        for (const auto& [kind, path] : edges)
            svg += fmt::format(R"(<path d="{}" class="edge {}"/>)", path, nameOf(kind));
        return svg;
    }

    std::string units() const
    {
        std::string svg;
        for (const UnitId unit : m_scenario.unitIds().first(m_scenario.source().units.size())) {
            const UnitSpec& spec = m_scenario.unit(unit).spec;
            const bool isParty = m_scenario.unit(unit).side == m_scenario.party();
            svg += fmt::format(
                R"svg(<g transform="translate({}) scale({})"><title>{}</title>{}<text y="0.17">{}</text></g>)svg",
                svgPoint(centreOf(spec)), spec.mobility.size, escapedForHtml(m_scenario.label(unit)),
                isParty ? R"(<circle r="0.44" class="party"/>)"
                        : R"(<path d="M0-.54.54 0 0 .54-.54 0z" class="foes"/>)",
                indexOf(unit) + 1);
        }
        return svg;
    }

    std::string differencesFrom(const Scenario& other) const
    {
        const TileMap& map = other.source().map;
        const auto differs = [&](Tile tile) {
            return map.contains(tile)
                && (map.glyphAt(tile) != m_map.glyphAt(tile) || map.levelAt(tile) != m_map.levelAt(tile));
        };
        const std::string tiles = pathsBy(differs)[1];
        std::string svg = tiles.empty() ? "" : fmt::format(R"(<path d="{}" class="changed"/>)", tiles);
        for (const UnitId unit : m_scenario.unitIds().first(m_scenario.source().units.size())) {
            const UnitSpec& spec = m_scenario.unit(unit).spec;
            const Result<UnitId> same = other.findUnit(m_scenario.source().units[indexOf(unit)].id);
            if (const PlaneVector centre = centreOf(spec); !same || other.unit(*same).spec.at != spec.at)
                svg += fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}" class="changed"/>)", centre.x,
                                   centre.y, 0.62 * spec.mobility.size);
        }
        return svg;
    }

    // `hottest` begins with the greatest count.
    std::string heat(const std::vector<TileCount>& hottest) const
    {
        constexpr int widestLegible = 26;
        std::string svg;
        for (const auto& [tile, count] : hottest) {
            const double level = heatLevel(count, hottest.front().count);
            svg += fmt::format(R"(<path d="{}" class="heat" opacity="{:.2f}"><title>{}: {}</title></path>)",
                               pathRound(tile, 1), level, toText(tile), count);
            if (const PlaneVector centre = m_tiling.centreOf(tile);
                std::max(m_map.width(), m_map.height()) <= widestLegible)
                svg += fmt::format(R"(<text x="{:.2f}" y="{:.2f}" class="count{}">{}</text>)", centre.x,
                                   centre.y + 0.14, level > 0.62 ? " hot" : "", shortCount(count));
        }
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
    PlaneVector centreOf(const UnitSpec& spec) const
    {
        return m_tiling.centreOf(spec.at) + PlaneVector{0.5, 0.5} * (spec.mobility.size - 1);
    }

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

std::string startFigure(const Scenario& scenario, const Scenario* other)
{
    const BoardSvg board(scenario);
    const std::string rings = other != nullptr ? board.differencesFrom(*other) : "";
    return board.figure("The start, with the party as circles",
                        board.terrain() + board.heightTints() + board.levels() + board.relief() + rings + board.units(),
                        (rings.empty() ? "" : ". What differs is ringed") + board.key());
}

bool startAlike(const Scenario& one, const Scenario& other)
{
    return startFigure(one) == startFigure(other);
}

std::string heatGround(const Scenario& scenario)
{
    const BoardSvg board(scenario);
    return fmt::format("<svg class=\"ground\" aria-hidden=\"true\"><defs><g id=\"terrain\">{}</g><g "
                       "id=\"relief\">{}</g></defs></svg>\n",
                       board.terrain(), board.relief());
}

std::string heatFigure(const Scenario& scenario, const Details& details, Heat kind, SideId side)
{
    const BoardSvg board(scenario);
    const std::vector<TileCount> hottest = hottestTiles(scenario, heatCounts(details, kind, side));
    return fmt::format(R"(<div class="{}">{}</div>)", side == scenario.party() ? "ours" : "theirs",
                       board.figure(escapedForHtml(capitalised(scenario.sideName(side))),
                                    R"(<use href="#terrain"/>)" + board.heat(hottest) + R"(<use href="#relief"/>)",
                                    heatKey(hottest, kind, scenario.isRealTime())));
}

} // namespace sandtable
