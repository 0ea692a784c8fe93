#pragma once

#include "core/base/diagnostic.h"
#include "core/base/ids.h"
#include "core/grid/lattice.h"
#include "core/grid/terrain.h"
#include "core/model/stats.h"
#include "core/model/trait_specs.h"

#include <limits>
#include <memory>
#include <span>

// All that a formula can know: two units at one moment, and what passes between them.
namespace sandtable {

/// A trait on a unit.
struct Bearing {
    TraitId trait{};
    /// Of a status or an aura, with its stats.
    std::optional<UnitId> giver = {};
    std::span<const double> giverStats = {};
    /// That brought it.
    std::optional<StatusId> status = {};
};

/// The other fighters, as to one unit.
struct Company {
    int allies = 0;
    int opponents = 0;
    int alliesBeside = 0;
    int opponentsBeside = 0;
};

/// What traits add to one party.
struct Stance : Company {
    std::vector<Bearing> traits;
    /// By Stat, once a modifier has changed any.
    std::vector<double> stats;
    /// By ResourceId; empty outside a battle, where all count as full.
    std::span<const int> resources;
    UnitId unit{};
    int x = 0;
    int y = 0;
    int steps = 0;
    bool isHostile = true;
    bool isAttacking = false;
    /// It began the attack, even if this strike is the other's answer.
    bool hasOpened = false;
};

/// Where one party is, as to the other.
struct Position {
    /// In levels.
    int height = 0;
    /// Of the other, as that is facing.
    Quarter quarter = Quarter::Front;
    /// From the other.
    Cover shield = Cover::None;
    /// It has cover on some side, and none from the other.
    bool isFlanked = false;

    bool operator==(const Position&) const = default;
};

/// In 11 bits.
constexpr std::uint64_t codeOf(const Position& position)
{
    return static_cast<std::uint64_t>(position.height) << 5U | indexOf(position.quarter) << 3U
        | indexOf(position.shield) << 1U | (position.isFlanked ? 1U : 0U);
}

/// One party to a strike, as it is at that moment.
struct Combatant {
    const UnitSpec* spec = nullptr;
    std::int64_t wounds = 0;
    const Terrain* terrain = nullptr;
    /// By Stat.
    std::span<const double> stats = spec != nullptr ? spec->flatStats : std::span<const double>();
    /// Within the strike's particulars.
    Stance* stance = nullptr;
    Position position = {};
};

/// All the modifiers of one number.
struct Adjustment {
    std::optional<double> set;
    double add = 0;
    double factor = 1;
    double least = std::numeric_limits<double>::lowest();
    double most = std::numeric_limits<double>::max();

    double appliedTo(double value) const
    {
        return std::min(most, std::max(least, (set.value_or(value) + add) * factor));
    }
};

/// A modifier whose condition holds.
struct Contribution {
    /// A place in the arsenal's modifiers.
    std::size_t modifier = 0;
    double amount = 0;
    bool isBorneByTarget = false;
    /// Whose stat or figure it changes.
    bool changesTarget = false;
};

/// What traits add to a strike.
struct Particulars {
    /// The attacker's, and the target's.
    std::array<Stance, 2> stances;
    /// With the type of damage.
    std::vector<TraitId> actionTraits;
    /// Without one, the target is the attacker again.
    bool hasOther = true;
    /// The two are one unit, as when it heals itself.
    bool isOwnTarget = false;
    bool areAllies = false;
    bool isAction = false;
    bool isWeapon = false;
    bool isAnswer = false;
    bool isCritical = false;
    int round = 1;
    int distanceAfter = 0;
    int amount = 0;
    int rolled = 0;
    /// Of the trait whose formula is being worked out.
    Bearing bearing;

    /// Whether the attacker's own modifiers of figures count, which they do not for a trigger's damage.
    bool isOwnDoing = true;
    /// Damage or Healing.
    StrikeFigure amountFigure = StrikeFigure::Damage;
    std::array<Adjustment, strikeFigureCount> figures;
    std::vector<Contribution> contributions;
    /// Of a modifier's formula that gives no number.
    std::optional<Diagnostic> fault;
};

struct Strike {
    Combatant attacker;
    Combatant target;
    int distance = 1;
    const Weapon* weapon = attacker.spec != nullptr ? &attacker.spec->weapon : nullptr;
    /// Null where the rules have no traits.
    std::shared_ptr<Particulars> more = {};

    /// As the target's formulas see it.
    Strike turned() const { return {target, attacker, distance, weapon, more}; }
    double adjusted(StrikeFigure figure, double value) const
    {
        return more ? more->figures[indexOf(figure)].appliedTo(value) : value;
    }
    Particulars& addParticulars()
    {
        more = std::make_shared<Particulars>();
        attacker.stance = &more->stances.front();
        target.stance = &more->stances.back();
        return *more;
    }
};

} // namespace sandtable
