#pragma once

#include "core/base/diagnostic.h"

#include <array>
#include <map>
#include <string_view>

// A monster as the JSON of the d20 reference document has it.
namespace sandtable::d20 {

inline constexpr std::size_t mostMonsterBytes = std::size_t{16} << 20U;
inline constexpr std::array abilityScores{"strength",     "dexterity", "constitution",
                                          "intelligence", "wisdom",    "charisma"};

/// One attack, or several alike, within a multiattack.
struct Repeat {
    std::string action;
    /// 0 where it is rolled.
    int count = 1;
    bool isMelee = false;
};

/// An action, a trait or a reaction.
struct Feature {
    std::string name;
    std::string text;
    /// The least on a six-sided die that brings it back; 0 if nothing does.
    int recharge = 0;
    /// In a battle; 0 is no limit.
    int uses = 0;
    /// Of a multiattack: each way in which it can be made.
    std::vector<std::vector<Repeat>> routines = {};
    /// Of an attack: its figures as a melee attack's prose, for when its own cannot be read.
    std::string plainText = {};
};

struct StatBlock {
    std::string index;
    std::string name;
    std::string size;
    std::string kind;
    std::string challenge;
    int health = 1;
    int armourClass = 10;
    /// In feet, by `walk`, `fly` and so on.
    std::map<std::string, int> speeds;
    int dexterity = 0;
    /// In the order of `abilityScores`.
    std::array<int, 6> saves = {};
    /// By `resist`, `immune` and `vulnerable`.
    std::map<std::string, std::vector<std::string>> defences;
    std::vector<std::string> conditionImmunities;
    std::vector<Feature> traits;
    std::vector<Feature> actions;
    std::vector<Feature> legendaryActions;
    /// And bonus actions.
    std::vector<Feature> reactions;
};

struct Bestiary {
    std::vector<StatBlock> monsters;
    Diagnostics warnings;
};

/// Whether a file is to be read as monsters, and not as a sheet.
bool looksLikeJson(const std::string& path, std::string_view bytes);
/// A list of monsters, or one.
Result<Bestiary> readBestiary(std::string_view bytes);

} // namespace sandtable::d20
