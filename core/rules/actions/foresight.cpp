#include "core/rules/actions/foresight.h"

#include "core/rules/actions/performance.h"
#include "core/rules/perception/hostility.h"

#include <cmath>
#include <unordered_map>

namespace sandtable {

namespace {

struct StateHash {
    std::size_t operator()(const State& state) const
    {
        std::uint64_t hash = state.afflictions.size();
        const auto mix = [&](auto part) { hash = scramble(hash + static_cast<std::uint64_t>(part)); };
        for (const UnitState& unit : state.units)
            mix(unit.wounds * 1'000'003 + static_cast<std::int64_t>(unit.at) * 131 + unit.timer);
        for (const int stock : state.resources)
            hash = hash * 31 + static_cast<std::uint64_t>(stock);
        for (const Affliction& affliction : state.afflictions)
            mix(indexOf(affliction.unit) * 1024 + indexOf(affliction.status));
        for (const Task& task : state.agenda) {
            if (const auto* reaction = std::get_if<Reaction>(&task))
                mix(std::int64_t{reaction->scene.amount} * 65'537 + reaction->scene.rolled * std::int64_t{257}
                    + reaction->rest.first);
            else if (const auto* performance = std::get_if<Performance>(&task))
                mix(performance->rolled);
        }
        return static_cast<std::size_t>(hash);
    }
};

class Seer {
public:
    Seer(World& trial, const std::function<void(Events&)>& start, const Effort& effort)
        : m_trial(trial)
        , m_start(start)
        , m_effort(effort)
        , m_first(trial.state())
    {
    }

    // The states that are deepest in their agendas go on first, so that the others wait for them to catch up.
    std::optional<Foresight> count()
    {
        m_trial.pause(true);
        bool isWithinLimits = branch(m_first, 1, true);
        while (isWithinLimits && !m_levels.empty()) {
            Level level = std::move(m_levels.extract(std::prev(m_levels.end())).mapped());
            m_waiting -= level.order.size();
            for (const auto* node : level.order)
                isWithinLimits = isWithinLimits && branch(node->first, node->second, false);
        }
        m_levels.clear();
        m_trial.pause(false);
        m_trial.follow(nullptr);
        return isWithinLimits || m_seen.fault ? std::optional(m_seen) : std::nullopt;
    }

    std::optional<Foresight> sample()
    {
        m_seen = {false, std::vector<Outlook>(m_first.units.size()), m_seen.parts};
        int runs = 0;
        // A long chain takes fewer samples, but never too few to mean anything.
        for (std::int64_t work = 0; runs < m_effort.samples && (work < m_effort.steps * 4 || runs < 200)
             && !m_seen.fault && !m_effort.stop.stop_requested();
             ++runs) {
            m_trial.restore(m_first);
            m_trial.reseed({1, static_cast<std::uint64_t>(runs)});
            m_events.clear();
            m_start(m_events);
            settleSightings(m_trial, m_events);
            noteEvents();
            noteEnding(1);
            work += std::ssize(m_events);
        }
        for (Outlook& outlook : m_seen.units) {
            for (auto& [health, chance] : outlook.health)
                chance /= runs;
            for (auto& [status, chance] : outlook.statuses)
                chance /= runs;
        }
        return runs == 0 || m_effort.stop.stop_requested() ? std::nullopt : std::optional(m_seen);
    }

private:
    // In the order found, so that sums are the same with any library's hash table.
    struct Level {
        std::unordered_map<State, double, StateHash> chances;
        std::vector<const std::pair<const State, double>*> order;
    };

    // False past a limit, or at a fault.
    bool branch(const State& state, double chance, bool isStart)
    {
        // A few hundred megabytes of waiting states.
        constexpr std::size_t mostUnitsHeld = 2'000'000;
        const std::size_t weight = state.units.size() + 6;
        m_trial.follow(&m_ways);
        do {
            m_trial.restore(state);
            m_events.clear();
            if (isStart) {
                m_start(m_events);
                orderAgenda(m_trial);
            } else {
                advanceAgenda(m_trial, m_events);
            }
            if (m_trial.state().agenda.empty()) {
                noteSightings(m_trial);
                orderAgenda(m_trial);
            }
            noteEvents();
            keep(chance * m_ways.chance());
            m_work += static_cast<std::int64_t>(weight);
            if (m_seen.fault || m_work > 8 * m_effort.steps || m_waiting * weight > mostUnitsHeld
                || m_effort.stop.stop_requested())
                return false;
        } while (m_ways.advance());
        return true;
    }

    void keep(double chance)
    {
        const State& state = m_trial.state();
        if (state.agenda.empty()) {
            noteEnding(chance);
            return;
        }
        Level& level = m_levels[state.agenda.size()];
        const auto [node, isNew] = level.chances.try_emplace(state, 0);
        node->second += chance;
        if (isNew) {
            level.order.push_back(&*node);
            ++m_waiting;
        }
    }

    void noteEvents()
    {
        // More than anybody would read.
        constexpr std::size_t mostParts = 100;
        for (const Event& event : m_events) {
            const bool isPart = std::holds_alternative<Modified>(event.what)
                || std::holds_alternative<Triggered>(event.what) || std::holds_alternative<Countered>(event.what);
            if (isPart && m_seen.parts.size() < mostParts
                && std::ranges::find(m_seen.parts, event.what) == m_seen.parts.end())
                m_seen.parts.push_back(event.what);
        }
        if (m_trial.state().fault)
            m_seen.fault = m_trial.state().fault;
    }

    void noteEnding(double chance)
    {
        for (const UnitId unit : m_trial.scenario().unitIds())
            m_seen.units[indexOf(unit)].health[m_trial.healthLeft(unit)] += chance;
        const std::vector<Affliction>& borne = m_trial.state().afflictions;
        for (auto next = borne.begin(); next != borne.end(); ++next)
            if (std::none_of(borne.begin(), next, [&](const Affliction& any) {
                    return any.unit == next->unit && any.status == next->status;
                }))
                m_seen.units[indexOf(next->unit)].statuses[next->status] += chance;
    }

    World& m_trial;
    const std::function<void(Events&)>& m_start;
    const Effort& m_effort;
    State m_first;
    Foresight m_seen{true, std::vector<Outlook>(m_first.units.size())};
    Events m_events;
    Ways m_ways;
    /// By the length of the agenda.
    std::map<std::size_t, Level> m_levels;
    std::size_t m_waiting = 0;
    std::int64_t m_work = 0;
};

} // namespace

std::optional<Foresight> foresee(World& trial, const std::function<void(Events&)>& start, const Effort& effort)
{
    Seer seer(trial, start, effort);
    std::optional<Foresight> seen = seer.count();
    if (!seen)
        seen = seer.sample();
    // Rounding must not make a sure thing unsure.
    for (Outlook& outlook : seen ? std::span(seen->units) : std::span<Outlook>())
        if (outlook.health.size() == 1)
            outlook.health.begin()->second = 1;
    return seen;
}

std::optional<Chance> chanceToKnockOut(const World& world, UnitId attacker, UnitId target,
                                       std::optional<ActionId> weapon)
{
    World trial = world.twin();
    trial.mutableState().forcedRolls.clear();
    const ActionId used = weapon.value_or(weaponAt(world, attacker, world.distance(attacker, target)));
    const auto attack = [&](Events& events) { perform(trial, attackBy(trial, attacker, used, target), events); };
    // About a tenth of a second, since the window asks as the pointer moves.
    const std::optional<Foresight> seen = foresee(trial, attack, {.steps = 110'000, .samples = 0});
    if (!seen || seen->fault)
        return std::nullopt;
    const std::map<int, double>& health = seen->units[indexOf(target)].health;
    const double chance = health.contains(0) ? 100 * health.at(0) : 0;
    return Chance{health.size() > 1 ? std::min(chance, std::nextafter(100.0, 0.0)) : chance};
}

} // namespace sandtable
