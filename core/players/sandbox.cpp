#include "core/players/sandbox.h"

#include "core/rules/actions/tasks.h"
#include "core/rules/resources.h"

namespace sandtable {

namespace {

constexpr int mostWays = 12;
constexpr std::uint64_t spreadSamples = 8;

int meanThrow(DiceTerm term)
{
    return (term.totals() - 1) / 2;
}

struct CoarseWays final : Ways {
    int throwOf(DiceTerm term) override { return meanThrow(term); }
};

// Over all its samples, each draw falls once in every eighth of its range, in an order of its own.
struct EvenSpread final : Fate {
    std::uint64_t sample = 0;
    std::uint64_t draws = 0;

    std::size_t choose(std::span<const double> chances) override
    {
        const std::uint64_t order = scramble(++draws);
        const std::uint64_t part = (sample * (order | 1U) + (order >> 8U)) % spreadSamples;
        return optionAt(chances,
                        (static_cast<double>(part) + static_cast<double>(order >> 48U) * 0x1p-16) / spreadSamples);
    }

    int throwOf(DiceTerm term) override { return meanThrow(term); }
};

} // namespace

State stateInTurnOf(const World& world, UnitId unit)
{
    State state = world.state();
    state.forcedRolls.clear();
    if (world.scenario().isRealTime() || (state.turn && state.turn->unit == unit))
        return state;
    state.turn = Turn{unit, world.cellOf(unit)};
    const std::size_t count = world.resources(unit).size();
    for (std::size_t resource = 0; resource < count; ++resource)
        state.resources[indexOf(unit) * count + resource] = stockInTurn(world, unit, static_cast<ResourceId>(resource));
    return state;
}

Parts Sandbox::run(const State& from, const Start& start, const Judging& judge, Fate& fate)
{
    m_world.restore(from);
    m_events.clear();
    m_world.follow(&fate);
    start(m_world, m_events);
    runAgenda(m_world, m_events);
    m_world.follow(nullptr);
    return judge(m_world);
}

Parts Sandbox::average(const State& from, const Start& start, const Judging& judge)
{
    Parts mean;
    CoarseWays ways;
    for (int count = 0; count < 2 * mostWays; ++count) {
        const Parts parts = run(from, start, judge, ways);
        mean.add(parts, ways.chance());
        if (count == 0 && ways.breadth() > mostWays)
            break;
        if (!ways.advance())
            return mean;
    }
    mean = {};
    EvenSpread spread;
    for (; spread.sample < spreadSamples; ++spread.sample, spread.draws = 0)
        mean.add(run(from, start, judge, spread), 1.0 / spreadSamples);
    return mean;
}

} // namespace sandtable
