#include "core/players/recall.h"

#include <bit>
#include <cstring>

namespace sandtable {

namespace {

// Writes a state as words. Each part is taken apart whole, so one that gains a member does not compile until it is
// settled here whether the AI goes by that.
class PositionWriter {
public:
    PositionWriter(const World& world, std::vector<std::uint64_t>& words)
        : m_world(world)
        , m_words(words)
    {
    }

    std::span<const std::uint64_t> write()
    {
        // No dice are thrown in its trials, whims are counted, and between commands the last three are empty.
        [[maybe_unused]] const auto& [units, activities, tick, orderSeed, turnsBegun, turn, forcedRolls, outcome,
                                      storySeed, conversation, finale, progress, arrivals, fault, afflictions, charges,
                                      lastHarmTurn, lastHarmedSide, lastHarmTurnOfOthers, resources, rolledStats,
                                      repaints, firings, impending, agenda, riposte, interrupted] = m_world.state();
        constexpr std::size_t mostOfOne = 16;
        std::size_t most = mostOfOne
                * (2 + units.size() + progress.size() + arrivals.size() + afflictions.size() + firings.size()
                   + impending.size())
            + 2 * charges.size() + resources.size();
        for (const Activity& activity : activities)
            most += activity.stride.route.size();
        if (m_words.size() < most)
            m_words.resize(most);
        m_next = m_words.data();

        put(countOf(tick), turnsBegun);
        put(lastHarmTurn, lastHarmTurnOfOthers);
        put(indexOf(lastHarmedSide) << 16U | (finale ? indexOf(finale->finisher) : 0),
            withFlags(afflictions.size(), finale, finale && finale->knocked, turn, conversation, outcome, fault));
        if (turn)
            write(*turn);
        for (const UnitId unit : m_world.scenario().unitIds())
            write(units[indexOf(unit)], m_world.scenario().unit(unit), storySeed);
        if (conversation) {
            put(indexOf(conversation->talker) << 16U | indexOf(conversation->listener), codeOf(conversation->entrance));
            put(countOf(conversation->offeredAt));
        }
        for (const UnitId unit : activities.empty() ? std::span<const UnitId>() : m_world.scenario().unitIds())
            if (m_world.isStanding(unit))
                write(activities[indexOf(unit)], tick);
        for (const std::int64_t held : progress)
            put(held);
        for (const std::optional<Tick>& arrival : arrivals)
            put(codeOf(arrival));
        for (const auto& [unit, status, timeLeft, giver, isFresh] : afflictions) {
            put(indexOf(unit) << 20U | codeOf(giver) << 10U | (isFresh ? 1U : 0U), timeLeft);
            put(status);
        }
        for (const auto& [timesUsed, readyAt] : charges)
            put(timesUsed, readyAt);
        if (!repaints.empty())
            put(m_world.groundMark());
        // Without traits, a turn's move and its action are all that there is, and the turn tells of those.
        if (m_world.arsenal().hasMechanics) {
            putAll(resources);
            if (!rolledStats.empty())
                put(digestOf(std::as_bytes(std::span(rolledStats))).head);
            write(firings, impending);
        }
        return {m_words.data(), m_next};
    }

private:
    static std::uint64_t withFlags(std::uint64_t bits, const auto&... flags)
    {
        ((bits = 2 * bits + (flags ? 1 : 0)), ...);
        return bits;
    }

    void put(auto word) { *m_next++ = static_cast<std::uint64_t>(word); }
    // Each within 32 bits.
    void put(auto high, auto low) { put(static_cast<std::uint64_t>(high) << 32U | static_cast<std::uint32_t>(low)); }

    template <typename Half>
    void putAll(const std::vector<Half>& halves)
    {
        static_assert(2 * sizeof(Half) == sizeof(std::uint64_t));
        if (halves.empty())
            return;
        m_next[(halves.size() - 1) / 2] = 0;
        std::memcpy(m_next, halves.data(), halves.size() * sizeof(Half));
        m_next += (halves.size() + 1) / 2;
    }

    void write(const Turn& turn)
    {
        // What only a move that is taken back needs is left out.
        [[maybe_unused]] const auto& [unit, startedAt, moved, acted, facedAtFirst, isCommitted, steps, orders,
                                      storiesEntered, isHalted, spent] = turn;
        put(static_cast<std::uint64_t>(orders) << 24U | indexOf(unit) << 8U | (moved ? 4U : 0U) | (acted ? 2U : 0U)
                | (isHalted ? 1U : 0U),
            spent);
        if (m_world.arsenal().hasMechanics)
            put(steps, storiesEntered);
    }

    void write(const UnitState& unit, const ScenarioUnit& start, int storySeed)
    {
        // Initiative only says who is asked.
        [[maybe_unused]] const auto& [at, timer, wounds, presence, round, initiative, turnsEnded, dice, wits, facing,
                                      mind, story, hasLastTurn, hasSuffered, isRefilled, sees, isSeen] = unit;
        const std::uint64_t bits = withFlags(indexOf(at), hasLastTurn, hasSuffered, isRefilled, sees, isSeen) << 7U
            | indexOf(presence) << 5U | indexOf(round) << 3U | indexOf(mind.alert);
        const bool minds = start.keepsWatch || mind.alert != Alert::Chasing;
        put(timer, bits);
        put(wounds + (std::int64_t{turnsEnded} << 44U));
        if (minds || m_world.arsenal().readsFacing)
            write(mind, facing);
        if (start.dialogue) {
            put(std::bit_cast<std::uintptr_t>(story));
            put(storySeed);
        }
    }

    void write(const Mind& mind, Tile heading)
    {
        // Time changes the state of alert before the AI is asked.
        [[maybe_unused]] const auto& [alert, cause, lastSeen, timeInAlert, timeUnseen, searchLeg, waypoint,
                                      isAppeased] = mind;
        const std::size_t facing = 3 * static_cast<unsigned>(heading.x + 1) + static_cast<unsigned>(heading.y + 1);
        put(indexOf(lastSeen) << 5U | facing << 1U | (isAppeased ? 1U : 0U),
            waypoint << 12U | static_cast<std::size_t>(searchLeg));
    }

    void write(const Activity& activity, Tick now)
    {
        const auto& [from, progress, route, goal, replanAt, isOrdered, blockedBy, isAnnounced] = activity.stride;
        const auto& [target, swingsAt, landsAt, readyAt, noticedAt, ability, aim, weapon] = activity.blow;
        put(indexOf(from) << 12U | codeOf(blockedBy) << 2U | (isOrdered ? 2U : 0U) | (isAnnounced ? 1U : 0U), progress);
        put(indexOf(goal) << 12U | codeOf(target), route.size());
        put(replanAt, readyAt);
        putAll(route);
        if (!target)
            return;
        put(swingsAt, landsAt);
        put(codeOf(ability), weapon);
        put(aim, noticedAt && *noticedAt <= now);
    }

    void write(const std::vector<Firing>& firings, const std::vector<Impending>& impending)
    {
        put(firings.size(), impending.size());
        for (const auto& [unit, trigger, period, count] : firings) {
            put(unit, trigger);
            put(period, count);
        }
        for (const auto& [unit, ability, aim, target, landsAt] : impending) {
            put(indexOf(unit) << 16U | codeOf(target), ability);
            put(aim, landsAt);
        }
    }

    const World& m_world;
    std::vector<std::uint64_t>& m_words;
    std::uint64_t* m_next = nullptr;
};

} // namespace

std::optional<Digest> Recall::positionOf(const World& world)
{
    // Battles that have parted may meet again, as when two blows land in the other order, but seldom after this long.
    constexpr int mostMissesInTurns = 8;
    constexpr int mostMissesInTicks = 60;
    const std::int64_t moment = countOf(world.state().tick) + world.state().turnsBegun;
    if (std::exchange(m_moment, moment) > moment)
        m_misses = 0;
    if (m_misses >= (world.scenario().isRealTime() ? mostMissesInTicks : mostMissesInTurns))
        return std::nullopt;
    return digestOf(std::as_bytes(PositionWriter(world, m_words).write()));
}

} // namespace sandtable
