#pragma once

#include "core/base/diagnostic.h"
#include "core/grid/tile.h"
#include "core/model/specs.h"

#include <optional>

namespace sandtable {

/// One of the two in a logged strike. Whatever is empty was not logged.
struct LoggedUnit {
    /// A unit's id or name, or a unit type.
    std::string name;
    std::string weapon;
    std::optional<Tile> at;
    /// Before the strike, and after it.
    std::optional<int> health;
    std::optional<int> healthLeft;
    std::vector<std::string> statuses;
    std::optional<Facing> facing = {};
};

/// A line of a game's log. With neither `hits` nor `damage`, it stands for a whole attack.
struct LoggedStrike {
    /// From 1.
    int line = 0;
    LoggedUnit attacker;
    LoggedUnit target;
    std::optional<bool> hits;
    std::optional<bool> isCritical;
    std::optional<int> damage;
    bool isAnswer = false;
    std::optional<int> round;
    /// Lines that follow each other and have the same are all the strikes of one attack.
    std::string exchange;
    /// Whoever else was on the board.
    std::vector<std::pair<std::string, Tile>> others;
};

struct GameLog {
    std::vector<LoggedStrike> strikes;
    Diagnostics warnings;
};

} // namespace sandtable
