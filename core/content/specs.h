#pragma once

#include "core/grid/tile.h"

#include <cstdint>
#include <string>

// Every value an author can set, with its default. fields.cpp describes each; enumerators are in the order of the
// choices listed there.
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

enum class DamageType : std::uint8_t { Physical, Magical };

struct Weapon {
    std::string name;
    int minRange = 1;
    int maxRange = 1;
    int power = 0;
    double multiplier = 1;
    int hits = 1;
    DamageType damageType = DamageType::Physical;
};

enum class AiProfile : std::uint8_t { Classic, Idle };

/// A unit with its type and its overrides applied.
struct UnitSpec {
    std::string id;
    std::string type;
    std::string name;
    std::string side;
    Tile at;
    std::string sprite;
    AiProfile ai = AiProfile::Classic;
    int wounds = 0;
    int actionTimer = 0;
    Stats stats;
    Weapon weapon;
};

enum class ClockKind : std::uint8_t { Turns };
enum class ReadyTies : std::uint8_t { Name, HighestTimer };
enum class SightRule : std::uint8_t { OneWay, Mutual };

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
};

enum class MapTheme : std::uint8_t { Dungeon, Forest, Ruins };

/// What belongs to the encounter as a whole.
struct EncounterSpec {
    std::string name;
    std::string description;
    MapTheme theme = MapTheme::Dungeon;
    Rules rules;
};

} // namespace sandtable
