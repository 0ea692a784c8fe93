#pragma once

#include "core/base/described.h"
#include "core/base/named_values.h"
#include "core/grid/areas.h"
#include "core/model/trait_specs.h"

#include <string>

namespace sandtable {

// Abilities and statuses, with their defaults. catalog_fields.cpp describes each value.

SANDTABLE_ENUM(BasicEffect, Damage, Heal, Revive, Status)

struct AbilitySpec {
    std::string name;
    BasicEffect effect = BasicEffect::Damage;
    std::string amount = "5";
    /// Empty for an ability that cannot miss.
    std::string hitChance = {};
    /// Empty for none.
    std::string status = {};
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
    /// With any, `effect`, `amount` and `status` are not used.
    std::vector<Record> effects = {};
    std::vector<Record> onMiss = {};
    std::string sharedRoll = {};
    std::string condition = {};
    AreaShape shape = AreaShape::Circle;
    int delay = 0;
    int delayMs = 0;
    NamedValues costs = {};
    std::vector<Record> traits = {};
    NamedValues numbers = {};
};

SANDTABLE_ENUM(StatusIcon, Auto, Poison, Fire, Heart, Stars, Up, Down, Shield)

SANDTABLE_ENUM(StatusEnd, TurnEnd, TurnStart)

struct StatusSpec : BorneSpec {
    StatusIcon icon = StatusIcon::Auto;
    int turns = 2;
    int seconds = 4;
    StatusEnd endsAt = StatusEnd::TurnEnd;
    bool stacks = false;
    bool stuns = false;
    /// Each turn, or each second.
    int damage = 0;
    int healing = 0;
    /// What is added to each stat.
    NamedValues changes;
};

} // namespace sandtable
