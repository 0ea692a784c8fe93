#pragma once

#include "core/exchange/monsters/prose.h"

// What a hit or a failed save does, as read from its prose.
namespace sandtable::d20 {

struct Hurt {
    /// `2d6+3`, or a number.
    std::string amount;
    std::string kind;
};

struct Save {
    std::string score;
    int difficulty = 0;
};

/// Some conditions that begin and end together.
struct Ailment {
    /// As the rulebook spells them. Immunity goes by the first.
    std::vector<std::string> names;
    /// Of its bearer's; 0 for the whole battle.
    int turns = 0;
    /// Made again as each of its bearer's turns ends.
    std::optional<Save> repeated = {};
    /// Of a grapple or a web.
    int escape = 0;
    /// As each of its bearer's turns begins.
    std::optional<Hurt> ongoing = {};
    /// The repeated save is made once, and failing it petrifies.
    bool hardens = false;
};

struct Consequences {
    std::vector<Hurt> hurts;
    std::vector<Ailment> ailments;
    /// In tiles; below 0 for a pull.
    int push = 0;
    bool kills = false;
};

/// What follows in one case.
struct Clause {
    /// A formula; empty for always.
    std::string onlyIf = {};
    std::optional<Save> save = {};
    /// Of failing it.
    Consequences follows = {};
    bool halvesOnSave = false;
    /// Whoever has once saved, or been through it, need never save again.
    bool isOnce = false;
    /// Of failing by so much or more.
    int margin = 0;
    Consequences worse = {};
    /// A weapon that it may then use on a prone target.
    std::string followUp = {};
};

struct Harm {
    std::vector<Clause> clauses;
    /// A swarm's, which is halved with the swarm.
    bool thins = false;
    /// False if it had to stop at something that it does not know.
    bool isWhole = true;
};

Harm harmIn(Prose prose);
/// In tiles across.
int widthOfSize(std::string_view size);
/// The rulebook's spelling.
std::string conditionCalled(const std::string& name);

} // namespace sandtable::d20
