#pragma once

#include "core/base/named_values.h"

#include <cstdint>
#include <string>

namespace sandtable {

// Abilities and statuses, with their defaults. catalog_fields.cpp describes each value; enumerators are in the order
// of the choices listed there.

enum class Effect : std::uint8_t { Damage, Heal, Revive, Status };
enum class Affects : std::uint8_t { Automatic, Opponents, Allies, Everyone };

struct AbilitySpec {
    std::string name;
    Effect effect = Effect::Damage;
    std::string amount = "5";
    /// Empty for an ability that cannot miss.
    std::string hitChance;
    /// Empty for none.
    std::string status;
    Affects affects = Affects::Automatic;
    int minRange = 0;
    int maxRange = 3;
    /// The radius round the tile aimed at.
    int area = 0;
    bool needsSight = true;
    int cooldown = 0;
    int cooldownMs = 0;
    /// 0 for no limit.
    int uses = 0;
};

enum class StatusIcon : std::uint8_t { Automatic, Poison, Fire, Heart, Stars, Up, Down, Shield };

struct StatusSpec {
    std::string name;
    StatusIcon icon = StatusIcon::Automatic;
    int turns = 2;
    int seconds = 4;
    bool stacks = false;
    bool stuns = false;
    /// Each turn, or each second.
    int damage = 0;
    int healing = 0;
    /// What is added to each stat.
    NamedValues changes;
};

} // namespace sandtable
