#include "core/lab/batches/convoy.h"

namespace sandtable {

std::size_t Convoy::mostRunsOf(const Scenario& scenario)
{
    constexpr std::size_t mostUnits = std::size_t{1} << 17U;
    return mostUnits / std::max<std::size_t>(8, scenario.unitIds().size());
}

void Convoy::gather(const Scenario& scenario, BattleSeed first, std::size_t runs, bool mayShare)
{
    m_first = first;
    m_members.clear();
    for (std::uint32_t place = 0; place < runs; ++place)
        m_members.push_back({place, mayShare ? 0 : place});
    m_waiting.assign(1, {0, runs});
    m_dice.resize(mayShare ? World::streamsOfAUnit * scenario.unitIds().size() * runs : 0);
    for (const UnitId unit : mayShare ? scenario.unitIds() : std::span<const UnitId>())
        for (const Member& member : m_members)
            std::tie(diceOf(World::streamOf(unit, false), member), diceOf(World::streamOf(unit, true), member)) =
                World::diceFor(scenario.unit(unit), {first.seed, runOf(member)});
}

bool Convoy::takeNext()
{
    // The start keeps its place, so that no other parting is taken for it.
    while (m_waiting.size() > 1 && m_waiting.back().first == m_waiting.back().end)
        m_waiting.pop_back();
    Range& waiting = m_waiting.back();
    m_origin = m_waiting.size() - 1;
    m_group = {waiting.first, waiting.first};
    while (m_group.end < waiting.end && m_members[m_group.end].parting == m_members[m_group.first].parting)
        ++m_group.end;
    waiting.first = m_group.end;
    return m_group.end > m_group.first;
}

inline std::uint64_t Convoy::partingOf(const Member& member, std::span<const Draw> draws)
{
    for (std::size_t made = 0; made < draws.size(); ++made) {
        Dice& dice = diceOf(draws[made].stream, member);
        m_undone[made] = dice;
        const int result = draws[made].madeWith(dice);
        if (result == draws[made].result)
            continue;
        for (std::size_t undone = made + 1; undone-- > 0;)
            diceOf(draws[undone].stream, member) = m_undone[undone];
        return (std::uint64_t{made} + 1) << 32U | static_cast<std::uint32_t>(result);
    }
    return 0;
}

bool Convoy::keepThoseAlike(std::span<const Draw> draws)
{
    if (draws.empty())
        return false;
    m_undone.resize(draws.size());
    m_parted.clear();
    std::size_t kept = m_group.first + 1;
    for (const Member member : members().subspan(1)) {
        if (const std::uint64_t parting = partingOf(member, draws); parting != 0)
            m_parted.push_back({member.place, parting});
        else
            m_members[kept++] = member;
    }
    const auto rankOf = [](const Member& member) { return std::pair(member.parting, member.place); };
    if (!std::ranges::is_sorted(m_parted, {}, rankOf))
        std::ranges::sort(m_parted, {}, rankOf);
    std::ranges::copy(m_parted, m_members.begin() + static_cast<std::ptrdiff_t>(kept));
    return partFrom(kept);
}

bool Convoy::scatter()
{
    for (std::size_t place = m_group.first; place < m_group.end; ++place)
        m_members[place].parting = place;
    return partFrom(m_group.first + 1);
}

bool Convoy::partFrom(std::size_t first)
{
    if (first == m_group.end)
        return false;
    m_waiting.push_back({first, std::exchange(m_group.end, first)});
    return true;
}

void Convoy::deal(World& world) const
{
    const auto diceAt = [&](std::size_t stream) { return m_dice[stream * m_members.size() + members().front().place]; };
    for (const UnitId unit : world.scenario().unitIds()) {
        world.mutableUnit(unit).dice = diceAt(World::streamOf(unit, false));
        world.mutableUnit(unit).wits = diceAt(World::streamOf(unit, true));
    }
}

} // namespace sandtable
