#include "core/lab/batches/recorder.h"

namespace sandtable {
namespace {

void countAt(std::vector<std::uint64_t>& counts, std::size_t place, std::uint64_t more)
{
    counts.resize(std::max(counts.size(), place + 1));
    counts[place] += more;
}

} // namespace

std::size_t lengthOf(const Scenario& scenario, int turns, Tick ticks)
{
    return static_cast<std::size_t>(
        scenario.isRealTime() ? (countOf(ticks) + realTimeTicksPerSecond - 1) / realTimeTicksPerSecond : turns);
}

std::int64_t healthOfParty(const World& world)
{
    const SideId party = world.scenario().party();
    std::int64_t health = 0;
    for (const UnitId unit : world.scenario().unitIds())
        health += world.sideOf(unit) == party && !world.isSpare(unit) && !world.spec(unit).isProp
            ? world.healthLeft(unit)
            : 0;
    return health;
}

void Recorder::begin(const World& world, std::span<const Event> events)
{
    m_chronicler.begin(world, events);
    m_fighters.clear();
    for (const UnitId unit : world.scenario().unitIds())
        m_fighters.push_back({world.healthLeft(unit), false});
    m_hasAnyFallen = false;
    m_hasActed = false;
}

void Recorder::save(Course& course)
{
    std::tie(course.fighters, course.hasAnyFallen, course.hasActed) = std::tie(m_fighters, m_hasAnyFallen, m_hasActed);
    m_chronicler.save(course.chronicled);
}

void Recorder::resume(const Course& course)
{
    std::tie(m_fighters, m_hasAnyFallen, m_hasActed) = std::tie(course.fighters, course.hasAnyFallen, course.hasActed);
    m_chronicler.resume(course.chronicled);
}

void Recorder::note(const World& world, const Command& command, const Origin& origin, std::span<const Event> events)
{
    const auto noteOrder = [&]<typename Kind>([[maybe_unused]] const Kind& order) {
        if constexpr (Order<Kind>) {
            m_hasActed = m_hasActed
                || (!std::is_same_v<Kind, Move> && !std::is_same_v<Kind, EndTurn> && !std::is_same_v<Kind, Face>);
            m_details.behaviors[Details::placeOf(world.sideOf(order.unit), *origin.behavior)] +=
                origin.continuesDecision ? 0 : m_weight;
        }
    };
    if (origin.behavior)
        std::visit(noteOrder, command);
    m_chronicler.note(world, events);
    for (const Event& event : events) {
        if (const auto* ending = std::get_if<TurnEnded>(&event.what)) {
            noteTurn(world, ending->unit, !std::exchange(m_hasActed, false));
        } else if (const auto* hit = std::get_if<Hit>(&event.what)) {
            noteHarm(world, hit->unit, hit->target, hit->amount, hit->healthLeft);
        } else if (const auto* start = std::get_if<TurnStarted>(&event.what)) {
            add(start->unit, UnitFigure::Turns);
        } else if (const auto* fall = std::get_if<KnockedOut>(&event.what)) {
            noteFall(world, fall->unit);
        } else if (const auto* harm = std::get_if<Damaged>(&event.what)) {
            noteHarm(world, harm->by, harm->unit, harm->amount, harm->healthLeft);
        } else if (const auto* cure = std::get_if<Healed>(&event.what)) {
            m_fighters[indexOf(cure->unit)].health = cure->healthLeft;
            add(cure->by.value_or(cure->unit), UnitFigure::Healing, cure->amount);
        }
    }
    if (world.scenario().isRealTime() && std::holds_alternative<NextTurn>(command)
        && countOf(world.state().tick) % realTimeTicksPerSecond == 0)
        noteSecond(world);
}

void Recorder::noteHeat(const World& world, Heat kind, UnitId unit)
{
    const std::size_t cell = indexOf(world.cellOf(unit));
    m_details.heat[indexOf(kind)][cell] += m_weight;
    const std::uint64_t place = Chronicle::heatPlace(world.sideOf(unit), indexOf(kind), cell);
    const auto known = m_heat.find(place);
    *(known != m_heat.end() ? known : m_heat.emplace(place, &m_details.chronicle.value().heat[place]).first)->second +=
        m_weight;
}

void Recorder::noteHarm(const World& world, std::optional<UnitId> by, UnitId victim, int amount, int healthLeft)
{
    const int taken = std::exchange(m_fighters[indexOf(victim)].health, healthLeft) - healthLeft;
    add(victim, UnitFigure::DamageTaken, taken);
    noteHeat(world, Heat::Hits, victim);
    if (!by)
        return;
    add(*by, UnitFigure::Damage, taken);
    add(*by, UnitFigure::Overkill, amount - taken);
}

void Recorder::noteFall(const World& world, UnitId unit)
{
    noteHeat(world, Heat::Falls, unit);
    if (!std::exchange(m_fighters[indexOf(unit)].hasFallen, true))
        add(unit, UnitFigure::KnockedOut);
    if (!std::exchange(m_hasAnyFallen, true))
        add(unit, UnitFigure::FellFirst);
}

void Recorder::noteTurn(const World& world, UnitId unit, bool wasIdle)
{
    add(unit, UnitFigure::IdleTurns, wasIdle ? 1 : 0);
    noteHeat(world, Heat::Stands, unit);
}

void Recorder::noteSecond(const World& world)
{
    for (const UnitId unit : world.scenario().unitIds()) {
        if (!world.isFighter(unit))
            continue;
        const Blow& blow = world.blow(unit);
        add(unit, UnitFigure::Turns);
        noteTurn(world, unit, !blow.target && blow.readyAt < world.state().tick);
    }
}

void Recorder::finish(const World& world, std::uint64_t run)
{
    m_chronicler.finish(world);
    const State& end = world.state();
    const std::optional<SideId> winner = end.outcome.value().winner;
    if (!winner) {
        keepBest(m_details.firstDraw, BestRun{0, run});
        return;
    }
    const std::size_t length = lengthOf(world.scenario(), end.turnsBegun, end.tick);
    keepBest(m_details.longest, BestRun{static_cast<std::int64_t>(length), run});
    if (winner == world.scenario().party()) {
        countAt(m_details.winsByLength, length, m_weight);
        keepBest(m_details.closestWin, BestRun{-healthOfParty(world), run});
        return;
    }
    countAt(m_details.lossesByLength, length, m_weight);
    m_details.firstLossByLength.resize(m_details.lossesByLength.size(), Details::noRun);
    m_details.firstLossByLength[length] = std::min(m_details.firstLossByLength[length], run);
}

} // namespace sandtable
