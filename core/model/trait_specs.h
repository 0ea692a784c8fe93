#pragma once

#include "core/base/described.h"
#include "core/model/value.h"

// Traits and their parts, with their defaults. trait_fields.cpp describes each value. Lists of parts stay records here,
// and an empty formula is one that is left out.
namespace sandtable {

SANDTABLE_ENUM(Affects, Auto, Opponents, Allies, Everyone)

SANDTABLE_ENUM(EffectKind, Damage, Heal, Revive, Give, Take, Resource, Roll, Push, Pull, Swap, Teleport, Summon,
               Terrain, Use, Answer, Stop, Timer, Rouse, Calm, Story)
SANDTABLE_ENUM(Recipients, Other, Self, Allies, Opponents, Everyone)
SANDTABLE_ENUM(Centre, Self, Other)
SANDTABLE_ENUM(AnswerOrder, After, Alternating)

struct EffectSpec {
    std::string amount = "1";
    std::string deals;
    std::string status;
    std::string resource;
    std::string chance = "50";
    std::string type;
    int most = 0;
    std::string terrain;
    int radius = 0;
    std::string action;
    std::string with;
    AnswerOrder order = AnswerOrder::After;
    std::string knot;
    std::vector<int> choices;
    Recipients to = Recipients::Other;
    int within = 1;
    int nearest = 0;
    Centre around = Centre::Self;
    std::string condition;
    std::vector<Record> then;
    std::vector<Record> otherwise;
};

/// In the order in which they are applied.
SANDTABLE_ENUM(Operation, Set, Add, Multiply, AtLeast, AtMost)
/// What a modifier can change besides a stat. The first five have twins, for what is done to its bearer.
SANDTABLE_ENUM(StrikeFigure, HitChance, Damage, CriticalChance, Healing, ExtraRolls, Hits, Precedence, Bouts)
inline constexpr std::size_t strikeFigureCount = 8;
inline constexpr auto takenFigureNames = std::to_array<std::string_view>(
    {"chanceToBeHit", "damageTaken", "criticalChanceTaken", "healingTaken", "extraRollsAgainst"});
/// Before a stat of the other unit in a strike, and before a resource's name for its maximum.
inline constexpr std::string_view otherPrefix = "other.";
inline constexpr std::string_view maximumPrefix = "max.";

/// Its record's name is what it changes.
struct ModifierSpec {
    Operation how = Operation::Add;
    std::string amount = "1";
    std::string condition;
    std::string group;
};

SANDTABLE_ENUM(Moment, BattleStart, BattleEnd, RoundStart, RoundEnd, TurnStart, TurnEnd, BeforeStep, Step, BeforeAction,
               AfterAction, Attacked, BeforeStrike, Hits, Misses, IsHit, IsMissed, Damaged, Healed, KnockedOut,
               KnocksOut, Sees, Seen, Roused)
SANDTABLE_ENUM(Whose, Self, Ally, Opponent, Anyone)
SANDTABLE_ENUM(Period, Turn, Round, Battle)

/// Its record's name is its moment.
struct TriggerSpec {
    Whose of = Whose::Self;
    std::string condition;
    int limit = 0;
    Period per = Period::Battle;
    NamedValues costs;
    std::vector<Record> effects;
};

/// What a trait, a status and a terrain all give to their bearer.
struct BorneSpec {
    std::string name;
    std::vector<Record> traits = {};
    std::vector<Record> modifiers = {};
    std::vector<Record> triggers = {};
    NamedValues numbers = {};
};

struct TraitSpec : BorneSpec {
    std::string description;
    std::vector<Record> abilities;
    std::vector<Record> weapons;
    std::vector<Record> immuneTo;
    std::vector<Record> aura;
    int auraRange = 1;
    Affects auraAffects = Affects::Auto;
};

/// Those of every unit, in the order of the ResourceId enumerators. An entry of the same name replaces one.
inline constexpr auto builtInResourceNames = std::to_array<std::string_view>({"move", "action"});
/// As a cost: whatever is left, and at least 1.
inline constexpr std::string_view wholeStock = "all";

struct ResourceSpec {
    std::string name;
    int max = 1;
    /// -1 for full, in both.
    int start = -1;
    int refill = -1;
    Period per = Period::Turn;
    bool absorbs = false;
};

} // namespace sandtable
