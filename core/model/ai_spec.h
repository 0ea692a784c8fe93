#pragma once

#include "core/model/records.h"

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable {

enum class Behavior : std::uint8_t {
    // Weighed together: each gives one part of a plan's score.
    Attack,
    FocusFire,
    UseAbility,
    Heal,
    Revive,
    Advance,
    KeepRange,
    AvoidDanger,
    TakeCover,
    Guard,
    Flee,
    PursueObjective,
    // Each of these answers by itself.
    DefeatNearbyOpponent,
    AttackNearestOpponent,
    MoveTowardNearestOpponent,
    DefaultBehavior,
    // Errands, under either clock. From here on they come with the moment, and are in no list.
    Patrol,
    Search,
    WatchDoor,
    SeekExit,
    Converse,
    // For face-down units.
    KnockEarly,
    FlipReserve,
    // Real time only.
    Dodge,
    Strike,
    Chase,
    BackOff,
    // The careless profile's.
    Mistake,
};

inline constexpr std::size_t behaviorCount = static_cast<std::size_t>(Behavior::Mistake) + 1;
inline constexpr std::size_t weighedCount = static_cast<std::size_t>(Behavior::DefeatNearbyOpponent);

constexpr bool isWeighed(Behavior behavior)
{
    return behavior < Behavior::DefeatNearbyOpponent;
}

constexpr bool canBeListed(Behavior behavior)
{
    return behavior < Behavior::DefaultBehavior;
}

struct BehaviorInfo {
    Behavior behavior;
    /// As files and JSON spell it.
    std::string_view name;
    std::string_view label;
    /// Where a list gives none.
    int priority;
    std::string_view help = {};
};

/// In the order of the Behavior enumerators.
std::span<const BehaviorInfo> allBehaviors();
const BehaviorInfo& infoOf(Behavior behavior);

struct BehaviorEntry {
    Behavior behavior = Behavior::DefaultBehavior;
    int priority = 0;
    double weight = 1;

    bool operator==(const BehaviorEntry&) const = default;
};

inline BehaviorEntry entryFor(Behavior behavior)
{
    return {behavior, infoOf(behavior).priority};
}

/// All but the last are in the order of `profileNames`.
enum class AiProfile : std::uint8_t { Classic, Idle, Careless, Tactician, Practised, Expert, OwnList };

std::span<const std::string> profileNames();

/// Those that can be asked to play the party, weakest first.
inline constexpr std::array ladder{AiProfile::Careless, AiProfile::Classic, AiProfile::Tactician, AiProfile::Practised,
                                   AiProfile::Expert};

constexpr bool followsAPlan(AiProfile profile)
{
    return profile == AiProfile::Practised || profile == AiProfile::Expert;
}

struct AiSpec {
    AiProfile profile = AiProfile::Classic;
    /// Of an OwnList, as written.
    std::vector<BehaviorEntry> list = {};

    /// The profile's or its own, highest priority first.
    std::vector<BehaviorEntry> behaviors() const;
};

const RecordShape& behaviorShape();
/// Of a value that is allowed: a profile's name, or a list.
AiSpec aiOf(const Value& value);
Value valueOf(const AiSpec& ai);

inline std::string toText(const AiSpec& ai)
{
    return toText(valueOf(ai));
}

} // namespace sandtable
