#pragma once

#include "core/model/encounter.h"

// What the author of a project file writes: encounters in order, and what links them.
namespace sandtable {

namespace limits {
inline constexpr std::size_t campaignStages = 500;
inline constexpr std::size_t partyMembers = 64;
inline constexpr int level = 1000;
inline constexpr std::size_t campaignBytes = std::size_t{1} << 20U;
} // namespace limits

using UnknownKeys = std::vector<UnknownKey>;

struct PartyMember {
    std::string id;
    /// Empty to be whatever the encounter has in its place.
    std::string type = {};
    /// Empty for its type's.
    std::string name = {};
    UnknownKeys unknownKeys = {};

    bool operator==(const PartyMember&) const = default;
};

/// What one battle leaves for the next.
struct Carry {
    bool wounds = false;
    bool resources = false;
    bool fallen = false;

    bool isAnything() const { return wounds || resources || fallen; }
    bool operator==(const Carry&) const = default;
};

struct Rest {
    /// Of each member's whole health.
    int healPercent = 0;
    bool restoresResources = false;
    bool raisesFallen = false;

    bool operator==(const Rest&) const = default;
};

struct CampaignStage {
    /// Relative to the project file.
    std::string file;
    /// Empty for that of the stage before or, with none yet, for what the encounter says.
    std::optional<int> level = {};
    /// Taken after the battle.
    Rest rest = {};
    /// The ids of the encounter's units that fight beside the party as they are written.
    std::vector<std::string> guests = {};
    UnknownKeys unknownKeys = {};

    bool operator==(const CampaignStage&) const = default;
};

inline constexpr std::string_view usualLevelStat = "level";

struct Campaign {
    std::string name;
    std::string description = {};
    /// Which of the game's own stats a stage's level sets.
    std::string levelStat{usualLevelStat};
    /// Empty for each encounter's own, matched from one to the next by id.
    std::vector<PartyMember> party = {};
    Carry carry = {};
    std::vector<CampaignStage> stages = {};
    UnknownKeys unknownKeys = {};

    /// The last that was given, up to that stage.
    std::optional<int> levelAt(std::size_t stage) const;
    bool operator==(const Campaign&) const = default;
};

} // namespace sandtable
