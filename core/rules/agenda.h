#pragma once

#include "core/grid/grid.h"
#include "core/scenario/arsenal.h"

#include <variant>

// What a command has yet to do, as plain values. Each task goes on from where it stopped, so a forecast can halt
// between two hits, and treat as one all the ways that have come to the same state.
namespace sandtable {

/// What effects and formulas are about.
struct Scene {
    UnitId self{};
    std::optional<UnitId> other = {};
    /// Who acts or steps, which for a trigger need not be `self`.
    UnitId doer = self;
    std::optional<ActionId> action = {};
    /// The weapon that the doer's opponent holds against it.
    std::optional<ActionId> opposed = {};
    /// In place of the action's own type of damage.
    std::optional<TraitId> deals = {};
    /// The cell that the doer is passing over, and the one that it is about to step to.
    std::optional<Cell> passing = {};
    std::optional<Cell> next = {};
    std::optional<Cell> aim = {};
    std::optional<UnitId> giver = {};
    int amount = 0;
    int rolled = 0;
    bool isAnswer = false;
    bool doerOpened = true;
    bool isCritical = false;

    /// As the other unit's triggers see it.
    Scene turned() const
    {
        Scene seen = *this;
        seen.self = other.value_or(self);
        seen.other = self;
        return seen;
    }
    bool operator==(const Scene&) const = default;
};

/// Effects that are yet to be done.
struct Reaction {
    EffectRange rest;
    Scene scene;
    /// Empty for an action's own effects.
    std::optional<TriggerId> trigger = {};
    /// The one unit of a group that these are for.
    std::optional<UnitId> recipient = {};
    /// Its trigger's condition has yet to be asked.
    bool isDue = false;
    /// Its trigger has gone off, and so is a link in the chain of whatever follows.
    bool isLink = false;
    /// That brought its trigger.
    std::optional<StatusId> status = {};

    bool operator==(const Reaction&) const = default;
};

struct Duelist {
    UnitId unit{};
    ActionId action{};
    /// In each bout, and what is left of those in this one.
    int hits = 0;
    int left = 0;
    bool hasStruck = false;
    /// Stands for the modifiers last reported, so that the log names them once and not at every hit.
    std::uint64_t reported = 0;

    bool operator==(const Duelist&) const = default;
};

/// A weapon that joins in an attack.
struct Riposte {
    Duelist by;
    AnswerOrder order = AnswerOrder::After;

    bool operator==(const Riposte&) const = default;
};

/// One use of a weapon or an ability.
struct Performance {
    enum class Stage : std::uint8_t { Begin, Prepare, Choose, Strike, Finish, Over };

    Duelist doer;
    std::optional<UnitId> target = {};
    Cell aim{};
    /// A trigger made it, so nothing answers it.
    bool isAnswer = false;
    /// An ability's further subjects, next one last.
    std::vector<UnitId> waiting = {};
    std::optional<Riposte> riposte = {};
    Stage stage = Stage::Begin;
    int rolled = 0;
    int bouts = 1;
    /// Between the two as it began.
    int distance = 0;
    /// As it began. A delayed ability lands, and a barrel bursts, though its user is down by then.
    bool couldAct = true;
    bool answererLeads = false;
    bool isAnswerersGo = false;

    bool operator==(const Performance&) const = default;
};

/// A move that is taken step by step.
struct Walking {
    UnitId unit{};
    /// From its own cell.
    std::vector<Cell> path;
    /// Where it last stood. It cannot stop on a cell that another holds.
    Cell footing{};
    std::size_t next = 1;
    /// Triggers have had their chance before the next step.
    bool isAnnounced = false;

    bool operator==(const Walking&) const = default;
};

using Task = std::variant<Reaction, Performance, Walking>;

} // namespace sandtable
