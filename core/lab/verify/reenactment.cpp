#include "core/lab/verify/reenactment.h"

#include "core/rules/actions/hits.h"
#include "core/rules/actions/performance.h"

namespace sandtable {

// Those that have come to the same go on as one.
class Reenactment::Threads {
public:
    void add(Thread thread)
    {
        std::vector<Thread>& alike = m_byWay[thread.way];
        const auto same = std::ranges::find(alike, thread.state, &Thread::state);
        if (same != alike.end())
            same->chance += thread.chance;
        else
            alike.push_back(std::move(thread));
    }

    std::vector<Thread> take()
    {
        std::vector<Thread> all;
        for (auto& [way, alike] : std::exchange(m_byWay, {}))
            std::ranges::move(alike, std::back_inserter(all));
        return all;
    }

private:
    std::map<StrikeWay, std::vector<Thread>> m_byWay;
};

Reenactment::Reenactment(Staged& staged, std::optional<Scene> lone)
    : m_staged(staged)
    , m_lone(lone)
    , m_before(staged.world.state())
{
    World& world = staged.world;
    world.pause(true);
    const Cell aim = world.cellOf(staged.opposer);
    if (!lone) {
        Performance attack = attackBy(world, staged.opener, staged.action, staged.opposer);
        if (!world.arsenal()[staged.action].weapon)
            attack = {{staged.opener, staged.action}, staged.opposer, aim, false, {staged.opposer}};
        world.mutableState().agenda.emplace_back(std::move(attack));
        orderAgenda(world);
    }
    m_threads.push_back({world.state(), 1, {.healthLeft = healths()}});
}

std::array<int, 2> Reenactment::healths() const
{
    return {m_staged.world.healthLeft(m_staged.opener), m_staged.world.healthLeft(m_staged.opposer)};
}

void Reenactment::note(const Events& events, StrikeWay& way, bool& strikesAgain) const
{
    for (const Event& event : events) {
        const auto* hit = std::get_if<Hit>(&event.what);
        const auto* miss = std::get_if<Missed>(&event.what);
        const auto* harm = std::get_if<Damaged>(&event.what);
        if (hit != nullptr || miss != nullptr) {
            strikesAgain = std::exchange(way.isMade, true);
            way.isAnswer = (hit != nullptr ? hit->unit : miss->unit) != m_staged.opener;
            way.hits = hit != nullptr;
            way.isCritical = hit != nullptr && hit->critical;
            way.damage = hit != nullptr ? hit->amount : 0;
        } else if (harm != nullptr && harm->unit == (way.isAnswer ? m_staged.opener : m_staged.opposer)) {
            way.damage += harm->amount;
        }
    }
    way.healthLeft = healths();
}

bool Reenactment::step(const Thread& thread, Threads& going, Threads& done)
{
    // About a second's work.
    constexpr std::int64_t mostSteps = 300'000;
    World& world = m_staged.world;
    std::vector<Thread> ends;
    bool strikesAgain = false;
    Ways ways;
    world.follow(&ways);
    do {
        world.restore(thread.state);
        world.chainWork() = 0;
        Events events;
        if (std::uint64_t reported = 0; m_lone) {
            resolveHit(world, *m_lone, reported, events);
            orderAgenda(world);
        } else {
            advanceAgenda(world, events);
        }
        // Which weapon answers is the game's choice.
        if (std::optional<Riposte>& riposte = world.mutableState().riposte;
            riposte && m_staged.answer && world.arsenal()[*m_staged.answer].weapon)
            riposte->by.action = *m_staged.answer;
        note(events, ends.emplace_back(Thread{world.state(), thread.chance * ways.chance(), thread.way}).way,
             strikesAgain);
    } while (++m_steps < mostSteps && !world.state().fault && !strikesAgain && ways.advance());
    world.follow(nullptr);
    m_lone.reset();
    if (strikesAgain)
        done.add(thread);
    for (Thread& end : strikesAgain ? std::span<Thread>() : std::span(ends))
        going.add(std::move(end));
    return m_steps < mostSteps && !world.state().fault;
}

std::optional<StrikeWays> Reenactment::nextStrike()
{
    m_before = m_threads.front().state;
    // An ability that only leaves a status has no event for landing.
    const bool landsSilently = m_steps == 0 && !m_staged.world.arsenal()[m_staged.action].weapon && !m_lone;
    Threads going;
    Threads done;
    for (Thread& thread : m_threads) {
        thread.way = {.healthBefore = thread.way.healthLeft, .healthLeft = thread.way.healthLeft};
        going.add(std::move(thread));
    }
    for (m_threads = going.take(); !m_threads.empty(); m_threads = going.take()) {
        for (Thread& thread : m_threads) {
            if (thread.state.agenda.empty() && !m_lone)
                done.add(std::move(thread));
            else if (!step(thread, going, done))
                return std::nullopt;
        }
    }
    m_threads = done.take();
    double total = 0;
    for (const Thread& thread : m_threads)
        total += thread.chance;
    StrikeWays ways;
    for (Thread& thread : m_threads) {
        if (landsSilently && !thread.way.isMade)
            thread.way.isMade = thread.way.hits = true;
        ways[thread.way] += thread.chance /= total;
    }
    return ways;
}

std::optional<StrikeWays> Reenactment::toTheEnd()
{
    const State first = m_threads.front().state;
    const std::array<int, 2> before = m_threads.front().way.healthLeft;
    while (std::ranges::any_of(m_threads, [](const Thread& thread) { return !thread.state.agenda.empty(); }))
        if (!nextStrike())
            return std::nullopt;
    m_before = first;
    StrikeWays ways;
    for (const Thread& thread : m_threads)
        ways[{.isMade = true, .healthBefore = before, .healthLeft = thread.way.healthLeft}] += thread.chance;
    return ways;
}

void Reenactment::keepOnly(const std::function<bool(const StrikeWay&)>& isKept)
{
    std::erase_if(m_threads, [&](const Thread& thread) { return !isKept(thread.way); });
}

void Reenactment::rewind()
{
    m_staged.world.restore(m_before);
}

} // namespace sandtable
