#pragma once

#include "core/base/ids.h"

#include <array>
#include <compare>
#include <limits>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

namespace sandtable {

/// What a thing was done with.
struct Means {
    /// The id of each is an ActionId, a TriggerId, a StatusId, a terrain's TraitId, or a place in the plot's aims.
    enum class Kind : std::uint8_t { None, Action, Trigger, Status, Terrain, Objective };

    Kind kind = Kind::None;
    std::uint32_t id = 0;

    auto operator<=>(const Means&) const = default;
};

enum class Topic : std::uint8_t {
    /// `subject` is the side that wins, `detail` the EndReason, and `means` any objective that decided it.
    Ending,
    /// `subject` knocks out `other`, by `means`.
    Felling,
    /// `subject` uses `means`. A status is used when it is given, and terrain when it wounds or heals.
    Use,
    /// `subject` is first knocked out in round `detail`.
    Fall,
    /// `subject` is the first of its side to fall.
    FirstFall,
    /// `detail` of the party have fallen.
    Toll,
    /// Wave number `subject` arrives.
    Wave,
    /// `subject` is the first to notice the party, in the person of `other`. `detail` is the Cause.
    Detection,
    /// `subject` takes up the chase.
    Rousing,
    /// `subject` is standing at the turn or time limit.
    Standoff
};
inline constexpr std::size_t topicCount = 10;

/// Something that can happen in a battle. Its topic says what the other members are.
struct Fact {
    static constexpr std::uint32_t nobody = std::numeric_limits<std::uint32_t>::max();

    Topic topic = Topic::Ending;
    std::uint32_t subject = nobody;
    std::uint32_t other = nobody;
    std::uint32_t detail = 0;
    Means means = {};

    auto operator<=>(const Fact&) const = default;
};

/// How often a fact came about, and what came of it.
struct Occurrences {
    std::uint64_t times = 0;
    std::uint64_t battles = 0;
    /// Those of the battles that the party won.
    std::uint64_t wins = 0;
    /// The sum, over the battles, of the round in which it first did.
    std::uint64_t firstRounds = 0;
    /// The rest are for a use. Damage leaves out overkill, and what is done to the user's own side.
    std::uint64_t damage = 0;
    std::uint64_t ownDamage = 0;
    std::uint64_t healing = 0;
    std::uint64_t knockOuts = 0;
    std::uint64_t statuses = 0;
    std::uint64_t hits = 0;
    std::uint64_t misses = 0;

    void add(const Occurrences& other);
    bool operator==(const Occurrences&) const = default;
};

inline constexpr std::array occurrenceSums{&Occurrences::times,       &Occurrences::battles,   &Occurrences::wins,
                                           &Occurrences::firstRounds, &Occurrences::damage,    &Occurrences::ownDamage,
                                           &Occurrences::healing,     &Occurrences::knockOuts, &Occurrences::statuses,
                                           &Occurrences::hits,        &Occurrences::misses};

/// What a batch keeps for its post-mortem. All are whole sums, and their number depends on the encounter alone. In real
/// time a round is a second.
struct Chronicle {
    /// All later rounds count as this one.
    static constexpr std::size_t lastRound = 600;

    std::map<Fact, Occurrences> facts;
    /// By `heatPlace`. It is sparse, since each unit may be a side of its own.
    std::unordered_map<std::uint64_t, std::uint64_t> heat;
    /// By `coursePlace`, and then by round: the change in the health that the side has on the board. Round 0 has what
    /// it begins with.
    std::vector<std::vector<std::int64_t>> healthChanges;

    static std::uint64_t heatPlace(SideId side, std::size_t kind, std::size_t cell)
    {
        return (std::uint64_t{indexOf(side)} << 40U) + (std::uint64_t{kind} << 32U) + cell;
    }
    static std::size_t coursePlace(SideId side, bool isWon) { return 2 * indexOf(side) + (isWon ? 0 : 1); }

    void add(const Chronicle& other);
    /// All 0 for one that never came about.
    Occurrences of(const Fact& fact) const;
    /// Summed, so a battle that has several of them counts several times.
    Occurrences of(std::span<const Fact> some) const;
    /// Those that came about, in order.
    std::vector<Fact> about(Topic topic) const;

    bool operator==(const Chronicle&) const = default;
};

} // namespace sandtable
