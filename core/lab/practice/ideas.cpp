#include "core/lab/practice/ideas.h"

#include "core/players/conduct.h"

namespace sandtable {
namespace {

constexpr std::array marks{&Role::first, &Role::second, &Role::last};
constexpr std::size_t postCount = std::tuple_size_v<decltype(Role::posts)>;
// A role's parts are numbered: its habits, its marks, and then these.
constexpr std::size_t deploymentPart = habitCount + marks.size();
constexpr std::size_t stridePart = deploymentPart + 1;
constexpr std::size_t shunPart = stridePart + 1;
constexpr std::size_t firstPostPart = shunPart + 1;
constexpr std::size_t firstOpeningPart = firstPostPart + postCount;
constexpr std::size_t partCount = firstOpeningPart + openingLength;

void copyPart(const Role& from, Role& to, std::size_t part)
{
    if (part < habitCount)
        to.levels[part] = from.levels[part];
    else if (part < deploymentPart)
        to.*marks[part - habitCount] = from.*marks[part - habitCount];
    else if (part == deploymentPart)
        to.deploysAt = from.deploysAt;
    else if (part == stridePart)
        to.stride = from.stride;
    else if (part == shunPart)
        to.shuns = from.shuns;
    else if (part < firstOpeningPart)
        to.posts[part - firstPostPart] = from.posts[part - firstPostPart];
    else
        to.opening[part - firstOpeningPart] = from.opening[part - firstOpeningPart];
}

// The same for parts that make sense only together.
std::size_t themeOf(std::size_t part)
{
    if (part >= firstOpeningPart)
        return firstOpeningPart;
    if (part >= firstPostPart || part == indexOf(Habit::Lure))
        return firstPostPart;
    return part >= habitCount && part < deploymentPart ? habitCount : part;
}

bool hasPart(const Role& role, std::size_t part)
{
    Role only;
    copyPart(role, only, part);
    return only != plainRole;
}

} // namespace

void setMark(Role& role, std::optional<UnitId> Role::* mark, UnitId opponent)
{
    for (const auto any : marks)
        role.*any = role.*any == opponent ? std::nullopt : role.*any;
    role.*mark = opponent;
}

int departuresIn(const GamePlan& plan)
{
    int count = 0;
    for (const Role& role : plan)
        for (std::size_t part = 0; part < partCount && role != plainRole; ++part)
            count += hasPart(role, part) ? 1 : 0;
    return count;
}

std::vector<std::function<void(GamePlan&)>> simplificationsOf(const GamePlan& plan)
{
    std::vector<std::function<void(GamePlan&)>> all;
    for (std::size_t part = 0; part < partCount; ++part)
        if (std::ranges::any_of(plan, [&](const Role& role) { return hasPart(role, part); }))
            all.emplace_back([part](GamePlan& changed) {
                for (Role& role : changed)
                    copyPart(plainRole, role, part);
            });
    for (std::size_t part = 0; part < partCount; ++part)
        for (std::size_t unit = 0; unit < plan.size(); ++unit)
            if (hasPart(plan[unit], part)
                && std::ranges::count_if(plan, [&](const Role& role) { return hasPart(role, part); }) > 1)
                all.emplace_back([part, unit](GamePlan& changed) { copyPart(plainRole, changed[unit], part); });
    return all;
}

std::vector<Theme> themesOf(const GamePlan& plan, const Scenario& scenario, SideId side)
{
    std::vector<Theme> themes(partCount, {GamePlan(plan.size()), plan});
    for (const UnitId unit : scenario.unitIds()) {
        for (std::size_t part = 0; part < partCount && scenario.unit(unit).side == side; ++part) {
            Theme& theme = themes[themeOf(part)];
            copyPart(plan[indexOf(unit)], theme.alone[indexOf(unit)], part);
            copyPart(plainRole, theme.rest[indexOf(unit)], part);
        }
    }
    std::erase_if(themes, [&](const Theme& theme) { return theme.rest == plan; });
    return themes;
}

Ideas::Ideas(const Scenario& scenario, SideId side, int length, std::uint64_t attempt)
    : m_scenario(scenario)
    , m_stock(repertoireOf(scenario, side, length))
    , m_dice({.run = attempt}, Dice::streamFor("ideas"))
{
}

std::vector<UnitId> Ideas::someUnits()
{
    const int kind = below(5);
    const UnitId one = anyOf(m_stock.units);
    const auto shoots = [&](UnitId unit) { return m_scenario.unit(unit).longestRange > 2; };
    std::vector<UnitId> units = m_stock.units;
    std::erase_if(units,
                  [&](UnitId unit) { return kind < 2 ? unit != one : kind == 2 && shoots(unit) != shoots(one); });
    return units;
}

GamePlan Ideas::varied(GamePlan plan, int changes)
{
    for (int change = 0; change < changes; ++change) {
        const std::vector<UnitId> units = someUnits();
        const int kind = below(20);
        if (kind < 3 && m_stock.opponents.size() > 1) {
            changeMark(plan, oneIn(4) ? units : m_stock.units);
        } else if (kind == 13 && m_stock.opponents.size() > 1 && !m_scenario.isRealTime()) {
            changeShunned(plan, units);
        } else if (kind < 8) {
            changePost(plan, units);
        } else if (kind < 10 && !m_stock.startCells.empty()) {
            changeDeployment(plan, units);
        } else if (kind >= 10 && kind < 12 && departuresIn(plan) > 0) {
            anyOf(simplificationsOf(plan))(plan);
        } else if (kind == 12 && !m_scenario.isRealTime()) {
            plan = slowed(std::move(plan), units.front(), 1 + below(2));
        } else {
            changeHabit(plan, units);
        }
    }
    return plan;
}

GamePlan Ideas::slowed(GamePlan plan, UnitId unit, int steps) const
{
    plan[indexOf(unit)].stride = std::max(0, m_scenario.unit(unit).spec.stats.movement - steps);
    return plan;
}

std::vector<GamePlan> Ideas::slowerTakesOn(const GamePlan& plan) const
{
    std::vector<GamePlan> plans;
    for (const UnitId unit : m_scenario.isRealTime()
             ? std::span<const UnitId>()
             : std::span(m_stock.units).first(std::min<std::size_t>(m_stock.units.size(), 12)))
        if (plan[indexOf(unit)].stride == 0)
            plans.push_back(slowed(plan, unit, 1));
    return plans;
}

GamePlan Ideas::crossed(GamePlan one, const GamePlan& other)
{
    if (m_stock.units.size() > 1 && oneIn(3)) {
        for (const UnitId unit : m_stock.units)
            one[indexOf(unit)] = oneIn(2) ? other[indexOf(unit)] : one[indexOf(unit)];
        return one;
    }
    for (std::size_t part = 0; part < partCount; ++part)
        for (const UnitId unit : oneIn(2) ? std::span<const UnitId>(m_stock.units) : std::span<const UnitId>())
            copyPart(other[indexOf(unit)], one[indexOf(unit)], part);
    return one;
}

void Ideas::changeHabit(GamePlan& plan, std::span<const UnitId> units)
{
    const HabitInfo& info = allHabits()[indexOf(anyOf(m_stock.habits))];
    const int other = info.least + m_dice.below(info.most - info.least);
    const int level = other + (other >= plan[indexOf(units.front())][info.habit] ? 1 : 0);
    for (const UnitId unit : units)
        if (canMatterTo(m_scenario, unit, info.habit))
            plan[indexOf(unit)].levels[indexOf(info.habit)] = static_cast<std::int8_t>(level);
}

void Ideas::changeMark(GamePlan& plan, std::span<const UnitId> units)
{
    const auto mark = oneIn(3) ? &Role::first : anyOf(marks);
    const UnitId opponent = anyOf(m_stock.opponents);
    for (const UnitId unit : units)
        setMark(plan[indexOf(unit)], mark, opponent);
}

void Ideas::changeShunned(GamePlan& plan, std::span<const UnitId> units)
{
    const UnitId opponent = anyOf(m_stock.opponents);
    for (const UnitId unit : units)
        plan[indexOf(unit)].shuns = opponent;
}

void Ideas::changePost(GamePlan& plan, std::span<const UnitId> units)
{
    const Role& like = plan[indexOf(units.front())];
    const std::size_t stage = like.posts.front() && oneIn(m_scenario.isRealTime() ? 2 : 4) ? 1 : 0;
    if (like.posts[stage] && !oneIn(3)) {
        shiftPost(plan, units, stage);
        return;
    }
    // Most good places to wait are near at hand.
    const std::size_t within =
        oneIn(3) ? m_stock.cells.size() : std::min(m_stock.cells.size(), 12 * m_stock.units.size() + 12);
    const int from = stage > 0 ? like.posts.front().value().until : 0;
    const Post post{m_stock.cells[static_cast<std::size_t>(below(within))],
                    from + 1 + m_dice.below(oneIn(2) ? m_stock.length : (m_stock.length + 2) / 3), below(4)};
    const bool staysPut = stage == 0 && oneIn(5);
    for (const UnitId unit : units) {
        Role& role = plan[indexOf(unit)];
        const Cell start = role.deploysAt.value_or(m_scenario.grid().cellAt(m_scenario.unit(unit).spec.at));
        role.posts[stage] = {staysPut ? start : post.cell, post.until, post.leash};
    }
}

void Ideas::shiftPost(GamePlan& plan, std::span<const UnitId> units, std::size_t stage)
{
    const Grid& grid = m_scenario.grid();
    const int kind = below(5);
    const Tile shift{below(3) - 1, below(3) - 1};
    const int by = 1 + m_dice.below(oneIn(2) ? 1 : m_stock.length / 2);
    const int later = oneIn(2) ? by : -by;
    const int leash = below(5);
    for (const UnitId unit : units) {
        std::optional<Post>& post = plan[indexOf(unit)].posts[stage];
        if (!post)
            continue;
        if (const Cell cell = grid.cellAt(grid.tileAt(post->cell) + shift); kind < 2)
            post->cell = grid.blocksMovement(cell) ? post->cell : cell;
        else if (kind < 4)
            post->until = std::clamp(post->until + later, 1, 2 * m_stock.length);
        else
            post->leash = leash;
    }
}

void Ideas::changeDeployment(GamePlan& plan, std::span<const UnitId> units)
{
    for (const UnitId unit : units)
        if (const Cell cell = anyOf(m_stock.startCells); std::ranges::count(plan, cell, &Role::deploysAt) == 0)
            plan[indexOf(unit)].deploysAt = cell;
}

} // namespace sandtable
