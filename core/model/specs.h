#pragma once

#include "core/base/described.h"
#include "core/base/dice_term.h"
#include "core/base/named_values.h"
#include "core/grid/grid.h"
#include "core/grid/tile.h"
#include "core/model/ai_spec.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

// Every value an author can set, with its default. fields.cpp describes each.
namespace sandtable {

struct Stats {
    int health = 10;
    int speed = 10;
    int movement = 3;
    int physicalPower = 0;
    int magicPower = 0;
    int physicalEvade = 0;
    int magicEvade = 0;
    int courage = 0;
    int attunement = 0;
};

SANDTABLE_ENUM(DamageType, Physical, Magical)

struct Weapon {
    std::string name;
    int minRange = 1;
    int maxRange = 1;
    int power = 0;
    double multiplier = 1;
    int hits = 1;
    DamageType damageType = DamageType::Physical;
    /// Such as `1d8`; empty for none.
    std::string dice;
    /// The same, read as it is set.
    DiceTerm diceTerm;
    /// The trait that is its type of damage; empty for none.
    std::string deals;
    std::vector<Record> traits;
    NamedValues costs;
    /// After each hit that lands.
    std::vector<Record> effects;
    bool needsSight = true;

    bool operator==(const Weapon&) const = default;
};

/// How a unit moves and attacks in real time. These are the defaults of every side but the party.
struct Pace {
    int windUpMs = 500;
    int swingMs = 500;
    int cooldownMs = 2000;
    double lunge = 0.5625;
    double chaseStop = 0.45;
    double tilesPerSecond = 3.75;
    double patrolTilesPerSecond = 3.1;
    int repathMs = 500;
    double dodgeChance = 0;
    int reactionMs = 300;
    int reactionSpreadMs = 100;
};

inline constexpr Pace partyPace{
    .windUpMs = 0, .cooldownMs = 1000, .lunge = 0.875, .tilesPerSecond = 4.7, .dodgeChance = 50};

SANDTABLE_ENUM(Awareness, Auto, Sight, All)

struct Senses {
    Awareness awareness = Awareness::Auto;
    double sightRange = 6.25;
    double sightAngle = 120;
    double chaseSightRange = 12.5;
    double chaseSightAngle = 360;
};

/// Release 0.1 has the first four.
SANDTABLE_ENUM(Facing, Down, Left, Up, Right, DownLeft, UpLeft, UpRight, DownRight)

/// A heading, on any lattice.
constexpr Tile directionOf(Facing facing)
{
    constexpr auto headings =
        std::to_array<Tile>({{0, 1}, {-1, 0}, {0, -1}, {1, 0}, {-1, 1}, {-1, -1}, {1, -1}, {1, 1}});
    return headings[static_cast<std::size_t>(facing)];
}

/// How a unit gets about the board.
struct Mobility {
    int size = 1;
    /// Empty for none.
    std::string type;
    /// By the name of a terrain.
    NamedValues terrainCosts;
    bool flies = false;
    int climb = Gait().climb;
    int jump = Gait().jump;
    bool holdsZone = true;
    bool ignoresZones = false;
};

using ExtraStats = std::map<std::string, double, std::less<>>;

struct StorySpec {
    /// Empty for a unit with nothing to say.
    std::string file;
    std::string knot;
    NamedValues values;
    /// What the hero's AI answers. With none, it does not talk.
    std::vector<int> choices;
};

/// A unit with its type and its overrides applied.
struct UnitSpec {
    std::string id;
    std::string type;
    std::string name;
    std::string side;
    Tile at;
    std::string sprite;
    AiSpec ai;
    /// Its part in a kept plan, as `roleIn` reads it.
    NamedValues plan;
    double mistakeChance = 50;
    int guardRadius = 3;
    double fleeBelow = 30;
    std::vector<Record> abilities;
    int wounds = 0;
    int actionTimer = 0;
    bool faceDown = false;
    double boldness = 40;
    Stats stats;
    Weapon weapon;
    Pace pace;
    Mobility mobility;
    bool hostile = true;
    bool hostileOnSight = false;
    bool staysInRoom = false;
    Facing facing = Facing::Down;
    std::vector<Tile> patrol;
    Senses senses;
    StorySpec story;
    /// Empty for a unit that is there from the start.
    std::string wave;
    bool counters = true;
    std::vector<Record> weapons;
    std::vector<Record> traits;
    std::vector<Record> items;
    /// Maxima, over those of the resources themselves.
    NamedValues resources;
    NamedValues statFormulas;
    bool isProp = false;
    /// The id of its object in the linked map; empty for none.
    std::string mapObject;
    /// What its source gives it and these rules do not, in words.
    std::string notModelled;
    /// Every one of the user's own stats.
    ExtraStats extraStats;
    /// Every stat again, by Stat. A scenario adds each resource's maximum, and works out `statFormulas`.
    std::vector<double> flatStats;
};

/// The one definition of a knock-out. It is never stored.
inline bool isKnockedOut(const UnitSpec& unit, std::int64_t wounds)
{
    return wounds >= unit.stats.health;
}

inline int healthLeft(const UnitSpec& unit, std::int64_t wounds)
{
    return static_cast<int>(std::max<std::int64_t>(0, unit.stats.health - wounds));
}

inline constexpr int realTimeTicksPerSecond = 20;

SANDTABLE_ENUM(ClockKind, Turns, RealTime)
SANDTABLE_ENUM(Objective, DefeatAll, ReachExit)
SANDTABLE_ENUM(HitRoll, Auto, Single, Always, AverageOfTwo)
SANDTABLE_ENUM(ReadyTies, Name, HighestTimer)
SANDTABLE_ENUM(SightRule, OneWay, Mutual)

SANDTABLE_ENUM(TurnOrder, Timer, Sides, Initiative)
SANDTABLE_ENUM(Combination, All, Any)

/// Each is empty for the default.
struct Formulas {
    std::string hitChance;
    std::string damage;
    std::string criticalChance;
    std::string initiative;
};

struct KnockRule {
    bool enabled = false;
    int penalty = 0;
    int bonus = 0;
};

SANDTABLE_ENUM(SightBlockers, Everyone, Opponents, Nobody)
SANDTABLE_ENUM(BodyRule, Passable, Solid, Ignored)
/// Each does what the one before does, too.
SANDTABLE_ENUM(FacingRule, ByStep, ByAction, Chosen)

/// The rules of position.
struct BoardRules {
    bool needsSight = true;
    SightBlockers sightBlockers = SightBlockers::Everyone;
    bool solidDiagonals = false;
    bool zonesOfControl = false;
    bool splitMoves = false;
    bool alliesBlock = false;
    BodyRule bodies = BodyRule::Passable;
    FacingRule facing = FacingRule::ByStep;
    double halfCover = 20;
    double fullCover = 40;
    bool coverFromWalls = false;
    bool leanOut = false;
    int vaultCost = GridRules().vaultCost;
    int climbCost = GridRules().climbCost;
    int wallHeight = GridRules().wallHeight;
    int meleeHeight = 2;
    int fallDamage = 2;
};

struct Rules {
    ClockKind clock = ClockKind::Turns;
    ReadyTies readyTies = ReadyTies::Name;
    SightRule sight = SightRule::OneWay;
    int turnLimit = 1000;
    int readyTimer = 100;
    int delayTimer = 50;
    double baseHitChance = 100;
    double minHitChance = 3;
    double maxHitChance = 97;
    int mindDivisor = 4;
    double criticalChance = 0;
    double criticalMultiplier = 1.5;
    HitRoll hitRoll = HitRoll::Auto;
    Objective objective = Objective::DefeatAll;
    int timeLimitSeconds = 600;
    int hearts = 5;
    int searchSeconds = 30;
    int watchSeconds = 30;
    int calmSeconds = 60;
    int searchTurns = 3;
    int watchTurns = 3;
    int calmTurns = 6;
    double talkRange = 2;
    int choiceMs = 1500;
    KnockRule knockEarly;
    /// The user's own stats, with their defaults.
    NamedValues stats;
    Formulas formulas;
    TurnOrder turnOrder = TurnOrder::Timer;
    int ticksPerRound = 10;
    bool counterAttacks = false;
    bool diagonals = false;
    Metric distance = Metric::Manhattan;
    Combination objectivesNeeded = Combination::All;
    /// Of every unit.
    std::vector<Record> traits;
    NamedValues statFormulas;
    /// Empty for 1 move.
    NamedValues moveCosts;
    BoardRules board;
};

SANDTABLE_ENUM(MapTheme, Dungeon, Forest, Ruins)

/// What its author means a batch to give. Percentages are the party's; a length is in turns, or seconds in real time.
struct Expectations {
    double minWinPercent = 0;
    double maxWinPercent = 100;
    double maxDrawPercent = 100;
    double minLength = 0;
    /// 0 for no limit.
    double maxLength = 0;
    /// Further criteria, for any measure and any player: see brief.h.
    std::vector<Record> brief = {};

    bool operator==(const Expectations&) const = default;
};

/// The map that an encounter was imported from, and how to read it again.
struct TiledLink {
    /// Relative to the encounter; empty for none.
    std::string file;
    bool art = true;
    /// The cell of the Tiled map that is tile 0,0.
    Tile origin;
    NamedValues layers;
    NamedValues tiles;
    NamedValues objects;
    /// Of a file that holds several.
    std::string level;
    NamedValues synced;
};

/// The sheet that unit types were imported from, and how to read it again.
struct SheetLink {
    /// Relative to the file that holds the link; empty for none.
    std::string file;
    /// Of a workbook.
    std::string tab;
    int headerRow = 0;
    std::string encoding;
    std::string decimalMark;
    NamedValues columns;
    NamedValues synced;
};

/// Near enough that adding a tile cannot overflow.
constexpr Tile clampedOrigin(Tile origin)
{
    constexpr int far = 2'000'000;
    return {std::clamp(origin.x, -far, far), std::clamp(origin.y, -far, far)};
}

/// What belongs to the encounter as a whole.
struct EncounterSpec {
    std::string name;
    std::string description;
    /// A file, relative to the encounter; empty for none.
    std::string rulebook;
    MapTheme theme = MapTheme::Dungeon;
    GridKind grid = GridKind::Square;
    TiledLink tiled;
    SheetLink sheet;
    Rules rules;
    Expectations expected;
    /// Named versions of the encounter, each kept as its differences from it.
    std::vector<Record> variants;
};

} // namespace sandtable
