#pragma once

#include <QByteArray>

namespace sandtable::test {

/// Ada fells Bat and then Cob, one blow each, and never misses. The foes are idle. A wall hides Dog from her.
///
///     A . . B . .
///     . # . C . .
///     . . D . . .
inline QByteArray yard()
{
    return R"({"format": "sandtable-encounter", "version": 1, "name": "Yard",
      "rules": {"maxHitChance": 100},
      "map": {"rows": ["......", ".#....", "......"]},
      "unitTypes": {"pest": {"side": "foes", "ai": "idle", "sprite": "goblin", "stats": {"health": 5, "speed": 4}}},
      "units": [
        {"id": "ada", "name": "Ada", "side": "party", "at": [0, 0], "sprite": "knight", "stats": {"physicalPower": 5}},
        {"id": "cob", "name": "Cob", "type": "pest", "at": [3, 1]},
        {"id": "bat", "name": "Bat", "type": "pest", "at": [3, 0]},
        {"id": "dog", "name": "Dog", "type": "pest", "at": [2, 2], "stats": {"health": 12}}]})";
}

/// Ada must fell a frail archer who hits hard and a sturdy brute who does not. Any blow may miss.
inline QByteArray skirmish()
{
    return R"({"format": "sandtable-encounter", "version": 2, "name": "Skirmish", "rules": {"baseHitChance": 70},
      "map": {"rows": [".....", "....."]},
      "units": [
        {"id": "ada", "name": "<b>Ada", "side": "party", "ai": "tactician", "at": [0, 0],
         "stats": {"health": 24}, "weapon": {"power": 5}},
        {"id": "brute", "name": "Brute", "side": "foes", "ai": "classic", "at": [3, 0],
         "stats": {"health": 15}, "weapon": {"power": 3}},
        {"id": "archer", "name": "Archer", "side": "foes", "ai": "classic", "at": [4, 1],
         "stats": {"health": 5}, "weapon": {"power": 6, "maxRange": 3}}]})";
}

/// A calm guard faces the hero from the only door. The exit is behind him.
inline QByteArray gate()
{
    return R"({"format": "sandtable-encounter", "version": 1, "name": "Gate",
      "rules": {"clock": "realTime", "objective": "reachExit"},
      "map": {"rows": ["......#..", "......#..", "......+.>", "......#..", "......#.."]},
      "units": [
        {"id": "hero", "name": "Hero", "side": "party", "at": [1, 2], "stats": {"health": 100}, "weapon": {"power": 20}},
        {"id": "guard", "name": "Guard", "side": "foes", "at": [6, 2], "hostile": false, "facing": "left",
         "stats": {"health": 100}, "weapon": {"power": 10}}]})";
}

} // namespace sandtable::test
