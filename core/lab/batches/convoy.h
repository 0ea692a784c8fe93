#pragma once

#include "core/rules/world.h"

namespace sandtable {

/// Runs of one batch whose battles have been the same so far. One battle is played for all of them, on the dice of the
/// first. Each draw is then made again with the others' dice, and those for which it falls otherwise part from the
/// rest, to go on from there later.
class Convoy {
public:
    struct Member {
        /// From the first run of the convoy.
        std::uint32_t place = 0;
        /// Equal for those that parted in the same way.
        std::uint64_t parting = 0;
    };

    /// So that their dice take a few megabytes.
    static std::size_t mostRunsOf(const Scenario& scenario);

    /// Unless `mayShare`, each run is to be played alone.
    void gather(const Scenario& scenario, BattleSeed first, std::size_t runs, bool mayShare);
    /// Goes on to the next group, from the latest parting. False when all have been played.
    bool takeNext();

    /// Of the present group, in order.
    std::span<const Member> members() const
    {
        return std::span(m_members).subspan(m_group.first, m_group.end - m_group.first);
    }
    std::uint64_t runOf(const Member& member) const { return m_first.run + member.place; }
    BattleSeed leader() const { return {m_first.seed, runOf(members().front())}; }
    /// How many partings are waiting, and which of them the present group came from. Number 0 is the start.
    std::size_t partingCount() const { return m_waiting.size(); }
    std::size_t origin() const { return m_origin; }

    /// Each says whether any have parted.
    bool keepThoseAlike(std::span<const Draw> draws);
    bool scatter();
    /// Gives the units the leader's dice, as they were at its parting.
    void deal(World& world) const;

private:
    /// Places among the members.
    struct Range {
        std::size_t first = 0;
        std::size_t end = 0;
    };

    Dice& diceOf(std::size_t stream, const Member& member) { return m_dice[stream * m_members.size() + member.place]; }
    /// 0 if all fall as they did. Otherwise its dice are left as they were.
    std::uint64_t partingOf(const Member& member, std::span<const Draw> draws);
    bool partFrom(std::size_t first);

    BattleSeed m_first;
    std::vector<Member> m_members;
    Range m_group;
    std::size_t m_origin = 0;
    /// Latest last.
    std::vector<Range> m_waiting;
    /// By stream, and then by place.
    std::vector<Dice> m_dice;
    std::vector<Dice> m_undone;
    std::vector<Member> m_parted;
};

} // namespace sandtable
