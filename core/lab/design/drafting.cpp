#include "core/lab/design/drafting.h"

#include "core/grid/shapes.h"

#include <bit>
#include <cmath>

namespace sandtable {
namespace {

Tile partWay(Tile from, Tile to, double share)
{
    const auto along = [share](int first, int last) {
        return first + static_cast<int>(std::lround(share * (last - first)));
    };
    return {along(from.x, to.x), along(from.y, to.y)};
}

int nearestStep(const Knob& number)
{
    const Dial& dial = number.dial;
    const double steps = (dial.current - dial.from) / std::copysign(dial.step, dial.to - dial.from);
    return static_cast<int>(std::lround(std::clamp(steps, 0.0, static_cast<double>(dial.steps()))));
}

} // namespace

Drafter::Drafter(const DesignSpace& space, Draft draft, Dice& dice)
    : m_space(space)
    , m_draft(std::move(draft))
    , m_dice(dice)
{
}

template <typename Test>
std::vector<std::size_t> Drafter::knobsThat(Test passes) const
{
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < m_space.knobs().size(); ++place)
        if (passes(place))
            places.push_back(place);
    return places;
}

bool Drafter::isOnTheMap(std::size_t place) const
{
    return knob(place).kind == Knob::Kind::Piece && settingOf(place) != Knob::none;
}

int Drafter::anyStride(int most)
{
    const int least = 1 << m_dice.below(static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(most, 1)))));
    return std::min(std::max(most, 1), least + m_dice.below(least));
}

Draft Drafter::finished()
{
    for (std::size_t count = 0; count < m_space.counts().size(); ++count) {
        const FreeCount& range = m_space.counts()[count];
        const int heads = m_space.headcount(m_draft, count);
        for (int more = std::abs(std::clamp(heads, range.least, range.most) - heads); more > 0; --more)
            recount(count, heads < range.least);
    }
    for (const std::size_t number :
         knobsThat([this](std::size_t place) { return knob(place).kind == Knob::Kind::Number; }))
        if (const Dial& dial = knob(number).dial;
            dial.current != std::clamp(dial.current, std::min(dial.from, dial.to), std::max(dial.from, dial.to)))
            m_draft.try_emplace(number, nearestStep(knob(number)));
    return m_space.tidied(m_draft);
}

void Drafter::changeOne()
{
    const auto ofKind = [this](Knob::Kind kind) {
        return knobsThat([&](std::size_t place) { return knob(place).kind == kind; });
    };
    const auto movers =
        knobsThat([this](std::size_t place) { return isOnTheMap(place) && !knob(place).choices->empty(); });
    const std::vector<std::size_t> numbers = ofKind(Knob::Kind::Number);
    const std::vector<std::size_t> grounds = ofKind(Knob::Kind::Ground);
    std::vector<std::function<void()>> ways;
    if (!movers.empty())
        ways.emplace_back([&] { move(anyOf(movers)); });
    if (!m_space.counts().empty())
        ways.emplace_back([&] {
            const std::size_t count = below(m_space.counts().size());
            recount(count, isLucky(50));
        });
    if (!numbers.empty())
        ways.emplace_back([&] {
            const std::size_t number = anyOf(numbers);
            if (isLucky(60))
                m_space.set(m_draft, number, anyOf(*knob(number).choices));
            else
                turn(number, knob(number).choices->back());
        });
    if (!grounds.empty())
        ways.emplace_back([&] { paint(anyOf(grounds)); });
    if (!ways.empty())
        anyOf(ways)();
}

void Drafter::adjustOne()
{
    const std::size_t place = m_draft.empty() ? 0 : anyOf(m_draft).first;
    if (!m_draft.empty() && isOnTheMap(place))
        placeNear(place, m_space.tileOf(settingOf(place)), anyStride(3));
    else if (!m_draft.empty() && knob(place).kind == Knob::Kind::Number)
        turn(place, knob(place).choices->back() / 8);
    else
        changeOne();
}

void Drafter::lessenOne()
{
    if (m_draft.empty())
        return;
    const std::size_t place = anyOf(m_draft).first;
    if (m_draft.size() > 1 && isLucky(70))
        m_draft.erase(place);
    else
        slide(place, knob(place).home, (1 + m_dice.below(6)) / 8.0);
}

void Drafter::march()
{
    const auto movers =
        knobsThat([this](std::size_t place) { return isOnTheMap(place) && !knob(place).choices->empty(); });
    if (movers.empty()) {
        changeOne();
        return;
    }
    const std::size_t leader = anyOf(movers);
    const Tile from = m_space.tileOf(settingOf(leader));
    move(leader);
    const Tile to = m_space.tileOf(settingOf(leader));
    const bool gathers = isLucky(50);
    const int following = 30 + m_dice.below(71);
    for (const std::size_t piece : movers)
        if (piece != leader && knob(piece).side == knob(leader).side && isLucky(following))
            placeNear(piece, gathers ? to : m_space.tileOf(settingOf(piece)) + (to - from), gathers ? 2 : 0);
}

void Drafter::takeFrom(const Draft& other)
{
    m_draft.insert(other.begin(), other.end());
}

void Drafter::approach(const Draft& other, double share)
{
    for (const std::size_t place :
         knobsThat([&](std::size_t one) { return settingOf(one) != m_space.settingOf(other, one); })) {
        const int goal = m_space.settingOf(other, place);
        if (knob(place).kind == Knob::Kind::Number || (isOnTheMap(place) && goal != Knob::none && isLucky(40)))
            slide(place, goal, share);
        else if (isLucky(static_cast<int>(100 * share)))
            m_space.set(m_draft, place, goal);
    }
}

void Drafter::slide(std::size_t place, int goal, double share)
{
    if (knob(place).kind == Knob::Kind::Number) {
        const auto stepOf = [&](int setting) { return setting != Knob::none ? setting : nearestStep(knob(place)); };
        m_space.set(m_draft, place, partWay({stepOf(settingOf(place)), 0}, {stepOf(goal), 0}, share).x);
    } else if (isOnTheMap(place) && goal != Knob::none) {
        placeNear(place, partWay(m_space.tileOf(settingOf(place)), m_space.tileOf(goal), share), m_dice.below(2));
    } else {
        m_space.set(m_draft, place, goal);
    }
}

Tile Drafter::anyTileOf(const std::string& side, bool isOfThatSide)
{
    const Scenario& scenario = m_space.scenario();
    std::vector<Tile> tiles;
    for (const UnitId id : scenario.unitIds().first(scenario.source().units.size()))
        if (const UnitSpec& unit = scenario.unit(id).spec; (unit.side == side) == isOfThatSide)
            tiles.push_back(unit.at);
    return tiles.empty() ? Tile{} : anyOf(tiles);
}

void Drafter::move(std::size_t piece)
{
    const Tile at = m_space.tileOf(settingOf(piece));
    const int way = m_dice.below(100);
    if (way < 35) {
        placeNear(piece, at, anyStride(m_space.span() / 4));
    } else if (way < 60) {
        // Towards an opponent, or away from it.
        const Tile opponent = anyTileOf(knob(piece).side, false);
        placeNear(piece, partWay(at, opponent, (m_dice.below(15) - 5) / 10.0), 1);
    } else if (way < 70) {
        placeNear(piece, anyTileOf(knob(piece).side, true), 2);
    } else {
        m_space.set(m_draft, piece, anyOf(*knob(piece).choices));
    }
}

void Drafter::placeNear(std::size_t piece, Tile tile, int radius)
{
    const std::vector<int>& places = *knob(piece).choices;
    const Grid& grid = m_space.scenario().grid();
    const auto isFree = [&](int place) {
        return std::ranges::binary_search(places, place) && std::ranges::none_of(m_draft, [&](const auto& change) {
                   return isOnTheMap(change.first) && change.second == place;
               });
    };
    // The search widens, since the tile may be a wall, or far from where the unit may stand.
    for (int attempt = 0; attempt < 24 && !places.empty(); ++attempt) {
        const int reach = radius + (attempt + 3) / 4;
        const int across = m_dice.below(2 * reach + 1) - reach;
        const Tile tried =
            clampedTo(m_space.scenario().source().map, tile) + Tile{across, m_dice.below(2 * reach + 1) - reach};
        if (const int place = grid.contains(tried) ? static_cast<int>(indexOf(grid.cellAt(tried))) : Knob::none;
            isFree(place)) {
            m_space.set(m_draft, piece, place);
            return;
        }
    }
    if (!places.empty())
        m_space.set(m_draft, piece, anyOf(places));
}

void Drafter::recount(std::size_t count, bool isMore)
{
    const auto pieces =
        knobsThat([&](std::size_t place) { return knob(place).count == count && isOnTheMap(place) != isMore; });
    if (pieces.empty())
        return;
    // What this draft has removed comes back before any is added, and its recruits leave first.
    std::vector<std::size_t> changed;
    std::ranges::copy_if(pieces, std::back_inserter(changed),
                         [&](std::size_t place) { return (knob(place).home == Knob::none) != isMore; });
    const std::size_t piece = anyOf(changed.empty() ? pieces : changed);
    if (!isMore || knob(piece).home != Knob::none)
        m_space.set(m_draft, piece, isMore ? knob(piece).home : Knob::none);
    else
        placeNear(piece, anyTileOf(knob(piece).side, true), isLucky(60) ? 2 : m_space.span() / 4);
}

void Drafter::turn(std::size_t number, int most)
{
    const int step = settingOf(number) != Knob::none ? settingOf(number) : nearestStep(knob(number));
    const int stride = anyStride(most);
    m_space.set(m_draft, number, std::clamp(step + (isLucky(50) ? stride : -stride), 0, knob(number).choices->back()));
}

void Drafter::paint(std::size_t ground)
{
    const int glyph = anyOf(*knob(ground).choices);
    const Lattice lattice = m_space.scenario().grid().lattice();
    const Tile way = anyOf(lattice.sides());
    // One tile seldom matters by itself, so it may be a short row.
    Tile tile = knob(ground).tile;
    for (int left = anyStride(4); left > 0; --left, tile = lattice.moved(tile, way))
        for (const std::size_t place :
             knobsThat([&](std::size_t one) { return knob(one).kind == Knob::Kind::Ground && knob(one).tile == tile; }))
            if (std::ranges::binary_search(*knob(place).choices, glyph))
                m_space.set(m_draft, place, glyph);
}

} // namespace sandtable
