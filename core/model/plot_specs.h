#pragma once

#include "core/base/described.h"
#include "core/grid/lattice.h"
#include "core/grid/terrain.h"
#include "core/model/trait_specs.h"

#include <string>
#include <vector>

// The named entries of an encounter or a rulebook, with their defaults. catalog_fields.cpp describes each value.

namespace sandtable {

struct TerrainSpec : BorneSpec {
    std::string glyph;
    std::string art;
    int moveCost = 1;
    bool blocksMovement = false;
    bool blocksSight = false;
    double cover = 0;
    int damage = 0;
    Cover shields = Cover::None;
    int tall = 0;
    NamedValues costs;
};

struct ZoneSpec {
    std::string name;
    std::vector<Tile> tiles;
    /// The side that may deploy in it; empty for none.
    std::string startFor;
};

SANDTABLE_ENUM(Goal, DefeatAll, Defeat, Protect, Survive, Reach, Hold, All, Any)

struct ObjectiveSpec {
    std::string name;
    Goal kind = Goal::DefeatAll;
    std::string unit;
    std::string zone;
    int rounds = 5;
    int seconds = 15;
    /// An All or Any objective; empty at the top.
    std::string partOf;
};

SANDTABLE_ENUM(WaveCue, Start, KnockedOut, ZoneEntered, SideDown)

struct WaveSpec {
    std::string name;
    WaveCue after = WaveCue::Start;
    std::string unit;
    std::string zone;
    /// The wait after the trigger.
    int rounds = 0;
    int seconds = 0;
};

/// An attack whose figures are known from the user's own game. Only the figures that are written are checked.
struct KnownAttackSpec {
    std::string name;
    std::string attacker;
    std::string target;
    int distance = 1;
    std::string attackerTerrain = "floor";
    std::string targetTerrain = "floor";
    int attackerWounds = 0;
    int targetWounds = 0;
    int above = 0;
    Cover shield = Cover::None;
    Quarter from = Quarter::Front;
    double hitChance = -1;
    double trueChance = -1;
    double criticalChance = -1;
    int minDamage = -1;
    int maxDamage = -1;
};

} // namespace sandtable
