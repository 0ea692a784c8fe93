#include "core/lab/practice/ideas.h"

#include "core/grid/walk_distances.h"
#include "core/players/stealth.h"
#include "core/players/worth.h"

namespace sandtable {
namespace {

constexpr std::array marks{&Role::first, &Role::second, &Role::last};
constexpr std::size_t partCount = habitCount + marks.size() + 1 + std::tuple_size_v<decltype(Role::posts)>;

// A role's parts are numbered: its habits, its marks, its deployment and its posts.
void copyPart(const Role& from, Role& to, std::size_t part)
{
    constexpr std::size_t deployment = habitCount + marks.size();
    if (part < habitCount)
        to.levels[part] = from.levels[part];
    else if (part < deployment)
        to.*marks[part - habitCount] = from.*marks[part - habitCount];
    else if (part == deployment)
        to.deploysAt = from.deploysAt;
    else
        to.posts[part - deployment - 1] = from.posts[part - deployment - 1];
}

bool hasPart(const Role& role, std::size_t part)
{
    Role only;
    copyPart(role, only, part);
    return only != plainRole;
}

} // namespace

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

Ideas::Ideas(const Scenario& scenario, SideId side, int length)
    : m_scenario(scenario)
    , m_side(side)
    , m_length(std::max(2, length))
    , m_dice({}, Dice::streamFor("ideas"))
{
    for (const UnitId id : scenario.unitIds()) {
        const ScenarioUnit& unit = scenario.unit(id);
        if (unit.summonedBy || unit.spec.isProp)
            continue;
        if (unit.side != side)
            m_opponents.push_back(id);
        else if (followsAPlan(unit.spec.ai.profile))
            m_units.push_back(id);
    }
    listHabits();
    listCells();
}

void Ideas::listHabits()
{
    using enum Habit;
    const auto add = [&](bool matters, std::initializer_list<Habit> habits) {
        if (matters)
            m_habits.insert(m_habits.end(), habits);
    };
    const auto anyHas = [&](auto test) {
        return std::ranges::any_of(m_units, [&](UnitId unit) { return test(m_scenario.unit(unit)); });
    };
    const auto isHelp = [&](ActionId id) { return behaviorFor(m_scenario.arsenal()[id]) != Behavior::UseAbility; };
    const bool inTurns = !m_scenario.isRealTime();
    const bool hasCards = inTurns && anyHas([](const ScenarioUnit& unit) { return unit.spec.faceDown; });
    add(true, {Focus, Retreat});
    add(inTurns, {Advance, Advance, Caution, Caution, Reach, Reach, Range, Cover, Patience, Delay});
    add(inTurns && m_units.size() > 1, {Company});
    add(inTurns && m_units.size() > 1 && m_scenario.rules().turnOrder == TurnOrder::Sides, {Order, Order});
    add(anyHas([&](const ScenarioUnit& unit) { return !std::ranges::all_of(unit.abilities, isHelp); }), {Abilities});
    add(anyHas([&](const ScenarioUnit& unit) { return std::ranges::any_of(unit.abilities, isHelp); }), {Healing});
    add(!m_scenario.plot().aims.empty(), {Objective, Objective});
    add(!m_scenario.plot().aims.empty() && !inTurns, {Advance});
    add(hasCards, {Reserves, Reserves});
    add(hasCards && m_scenario.playsKnockEarly(), {Boldness, Boldness});
    add(maySneak(m_scenario, m_units.front()), {Sneak, Sneak});
    add(std::ranges::any_of(m_opponents, [&](UnitId unit) { return m_scenario.unit(unit).keepsWatch; }), {Lure});
    add(!inTurns, {Dodge, HitAndRun});
    add(m_scenario.seeksExit(m_side), {Run});
}

void Ideas::listCells()
{
    const Grid& grid = m_scenario.grid();
    WalkDistances walk(grid, 0);
    std::vector<int> steps(grid.cellCount(), noRoute);
    for (const UnitId unit : m_units) {
        const WalkDistances::Table table = walk.from(grid.cellAt(m_scenario.unit(unit).spec.at));
        for (std::size_t cell = 0; cell < steps.size(); ++cell)
            steps[cell] = std::min(steps[cell], table.to(static_cast<Cell>(cell)));
    }
    for (const Cell cell : grid.openCells()) {
        if (steps[indexOf(cell)] != noRoute)
            m_cells.push_back(cell);
        if (m_scenario.plot().isStartFor(m_scenario.sideName(m_side), cell))
            m_startCells.push_back(cell);
    }
    std::ranges::sort(m_cells, {}, [&](Cell cell) { return std::pair(steps[indexOf(cell)], cell); });
}

std::vector<UnitId> Ideas::someUnits()
{
    const int kind = below(5);
    const UnitId one = anyOf(m_units);
    const auto shoots = [&](UnitId unit) { return m_scenario.unit(unit).longestRange > 2; };
    std::vector<UnitId> units = m_units;
    std::erase_if(units,
                  [&](UnitId unit) { return kind < 2 ? unit != one : kind == 2 && shoots(unit) != shoots(one); });
    return units;
}

GamePlan Ideas::varied(GamePlan plan, int changes)
{
    for (int change = 0; change < changes; ++change) {
        const std::vector<UnitId> units = someUnits();
        const int kind = below(20);
        if (kind < 3 && m_opponents.size() > 1) {
            changeMark(plan, oneIn(4) ? units : m_units);
        } else if (kind < 8) {
            changePost(plan, units);
        } else if (kind < 10 && !m_startCells.empty()) {
            changeDeployment(plan, units);
        } else if (const auto simplifications =
                       kind == 10 || kind == 11 ? simplificationsOf(plan) : decltype(simplificationsOf(plan))();
                   !simplifications.empty()) {
            anyOf(simplifications)(plan);
        } else {
            changeHabit(plan, units);
        }
    }
    return plan;
}

GamePlan Ideas::crossed(GamePlan one, const GamePlan& other)
{
    if (m_units.size() > 1 && oneIn(3)) {
        for (const UnitId unit : m_units)
            one[indexOf(unit)] = oneIn(2) ? other[indexOf(unit)] : one[indexOf(unit)];
        return one;
    }
    for (std::size_t part = 0; part < partCount; ++part)
        for (const UnitId unit : oneIn(2) ? std::span<const UnitId>(m_units) : std::span<const UnitId>())
            copyPart(other[indexOf(unit)], one[indexOf(unit)], part);
    return one;
}

void Ideas::changeHabit(GamePlan& plan, std::span<const UnitId> units)
{
    const HabitInfo& info = allHabits()[indexOf(anyOf(m_habits))];
    const int other = info.least + m_dice.below(info.most - info.least);
    const int level = other + (other >= plan[indexOf(units.front())][info.habit] ? 1 : 0);
    for (const UnitId unit : units)
        plan[indexOf(unit)].levels[indexOf(info.habit)] = static_cast<std::int8_t>(level);
}

void Ideas::changeMark(GamePlan& plan, std::span<const UnitId> units)
{
    const auto mark = oneIn(3) ? &Role::first : anyOf(marks);
    const UnitId opponent = anyOf(m_opponents);
    for (const UnitId unit : units) {
        Role& role = plan[indexOf(unit)];
        for (const auto any : marks)
            role.*any = role.*any == opponent ? std::nullopt : role.*any;
        role.*mark = opponent;
    }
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
    const std::size_t within = oneIn(3) ? m_cells.size() : std::min(m_cells.size(), 12 * m_units.size() + 12);
    const int from = stage > 0 ? like.posts.front().value().until : 0;
    const Post post{m_cells[static_cast<std::size_t>(below(within))],
                    from + 1 + m_dice.below(oneIn(2) ? m_length : (m_length + 2) / 3), below(4)};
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
    const int later = (oneIn(2) ? 1 : -1) * (1 + m_dice.below(oneIn(2) ? 1 : m_length / 2));
    const int leash = below(5);
    for (const UnitId unit : units) {
        std::optional<Post>& post = plan[indexOf(unit)].posts[stage];
        if (!post)
            continue;
        if (const Cell cell = grid.cellAt(grid.tileAt(post->cell) + shift); kind < 2)
            post->cell = grid.blocksMovement(cell) ? post->cell : cell;
        else if (kind < 4)
            post->until = std::clamp(post->until + later, 1, 2 * m_length);
        else
            post->leash = leash;
    }
}

void Ideas::changeDeployment(GamePlan& plan, std::span<const UnitId> units)
{
    for (const UnitId unit : units)
        if (const Cell cell = anyOf(m_startCells); std::ranges::count(plan, cell, &Role::deploysAt) == 0)
            plan[indexOf(unit)].deploysAt = cell;
}

} // namespace sandtable
