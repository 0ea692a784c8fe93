#pragma once

#include "core/base/described.h"
#include "core/base/named_values.h"

#include <string>

namespace sandtable {

// Abilities and statuses, with their defaults. catalog_fields.cpp describes each value.

SANDTABLE_ENUM(Effect, Damage, Heal, Revive, Status)
SANDTABLE_ENUM(Affects, Auto, Opponents, Allies, Everyone)

struct AbilitySpec {
    std::string name;
    Effect effect = Effect::Damage;
    std::string amount = "5";
    /// Empty for an ability that cannot miss.
    std::string hitChance;
    /// Empty for none.
    std::string status;
    Affects affects = Affects::Auto;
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

SANDTABLE_ENUM(StatusIcon, Auto, Poison, Fire, Heart, Stars, Up, Down, Shield)

struct StatusSpec {
    std::string name;
    StatusIcon icon = StatusIcon::Auto;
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
