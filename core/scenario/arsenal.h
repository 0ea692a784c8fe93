#pragma once

#include "core/base/diagnostic.h"
#include "core/model/ability_specs.h"
#include "core/scenario/concerns.h"
#include "core/scenario/strike_odds.h"

#include <bitset>
#include <set>

// An encounter's actions, traits, statuses and resources, with every name resolved to a place in a list.
namespace sandtable {

struct FormulaEntry {
    std::string text;
    /// Where it is written.
    std::string path;
    Naming naming = Naming::Trait;
    NamedValues numbers = {};
    bool mayRoll = false;
    std::optional<double> constant = {};
    /// It reads nothing of another unit or an action.
    bool isOfOneself = true;
    bool rolls = false;
    /// It reads what only a trigger's event has.
    bool readsEvent = false;
    std::vector<Stat> statsRead = {};
    Variables variables = {};
};

struct Cost {
    ResourceId resource{};
    /// The least that must be there.
    int amount = 1;
    bool takesAll = false;
};
using Costs = std::vector<Cost>;

/// Places in the arsenal's effects.
struct EffectRange {
    std::uint32_t first = 0;
    std::uint32_t end = 0;

    bool isEmpty() const { return first == end; }
    bool operator==(const EffectRange&) const = default;
};

struct Effect {
    EffectKind kind{};
    EffectSpec spec = {};
    std::string path = {};
    /// A roll's is its chance.
    FormulaId amount{};
    std::optional<FormulaId> condition = {};
    /// The type of damage, or what a weapon must have.
    std::optional<TraitId> trait = {};
    StatusId status{};
    ResourceId resource{};
    /// A place in the legend.
    std::size_t terrain = 0;
    /// What a use names, unless that is a weapon.
    std::optional<ActionId> ability = {};
    EffectRange then = {};
    EffectRange otherwise = {};

    bool movesUnits() const { return kind >= EffectKind::Push && kind <= EffectKind::Teleport; }
};

struct Modifier {
    TraitId trait{};
    /// As it is written.
    std::string change;
    /// Empty for a stat.
    std::optional<StrikeFigure> figure = {};
    Stat stat{};
    /// It changes the other party's stat, or a figure of what that does to the bearer.
    bool isOfOther = false;
    Operation how = Operation::Add;
    FormulaId amount{};
    std::optional<FormulaId> condition = {};
    std::string group = {};
    bool needsOther = false;
};

struct Trigger {
    TraitId trait{};
    Moment moment{};
    Whose of = Whose::Self;
    EffectRange effects = {};
    std::optional<FormulaId> condition = {};
    int limit = 0;
    Period per = Period::Battle;
    Costs costs = {};
    /// Empty for one that a plain field stands for, such as a terrain's damage. The log does not name those.
    std::string path = {};
};

/// Each status and each terrain is one too.
struct Trait {
    std::string name;
    std::string path = {};
    /// Itself, and all that it brings with it.
    std::vector<TraitId> closure = {};
    std::vector<std::size_t> modifiers = {};
    std::vector<TriggerId> triggers = {};
    std::vector<ActionId> abilities = {};
    std::vector<ActionId> weapons = {};
    std::vector<StatusId> immuneTo = {};
    std::vector<TraitId> aura = {};
    int auraRange = 0;
    Affects auraAffects = Affects::Allies;
    std::optional<StatusId> status = {};
    bool isTerrain = false;
    /// Of its closure.
    Concerns concerns = {};
};

/// A weapon or an ability. On each unit that it lands on it has its lead, and then its effects.
struct Action {
    /// A weapon's holds its name and ranges. `amount` is the lead's, and `effect` is Status if there is no lead.
    AbilitySpec spec;
    std::optional<Weapon> weapon = {};
    std::string path = {};
    std::string amountPath = {};
    /// Never Auto.
    Affects affects = Affects::Opponents;
    /// In the clock's own measure: ticks, or the ends of its user's turns, that of the use included.
    std::int64_t cooldown = 0;
    int delay = 0;
    Costs costs = {};
    std::vector<TraitId> traits = {};
    std::optional<TraitId> deals = {};
    EffectRange effects = {};
    EffectRange onMiss = {};
    /// Done once, on the tile aimed at.
    EffectRange atAim = {};
    std::optional<FormulaId> condition = {};
    std::optional<FormulaId> sharedRoll = {};
    /// The first that it gives.
    std::optional<StatusId> status = {};
    bool revives = false;
    /// Where it is done from can change where units end up.
    bool movesUnits = false;
    /// Of its traits and its type of damage.
    Concerns concerns = {};

    bool hasArea() const { return spec.area > 0 || spec.shape != AreaShape::Circle; }
    bool hasLead() const { return spec.effect != BasicEffect::Status; }
    bool actsOnUnits() const { return hasLead() || !effects.isEmpty(); }
};

struct StatChange {
    Stat stat{};
    double amount = 0;
};

struct Status : StatusSpec {
    /// In its bearer's turns, or in ticks in real time.
    int duration = 0;
    /// Those of its `changes` that are valid.
    std::vector<StatChange> statChanges = {};
    TraitId trait{};
};

struct StatFormula {
    Stat stat{};
    FormulaId formula{};
};

/// All that a unit has from the start.
struct Kit {
    std::vector<TraitId> traits = {};
    /// Never empty.
    std::vector<ActionId> weapons = {};
    /// Its own, and then those that a status, an aura or a terrain may lend it.
    std::vector<ActionId> abilities = {};
    std::size_t ownAbilityCount = 0;
    /// Those worth showing on it.
    std::vector<ResourceId> resources = {};
    /// Each after those that it reads.
    std::vector<StatFormula> statFormulas = {};
    /// By Stat, before those.
    std::vector<double> writtenStats = {};
    /// Of its traits, and of any that an aura could lend it.
    Concerns concerns = {};
};

struct Recruit {
    UnitSpec spec;
    Kit kit;
    /// For a unit that is not in the file: the place of the effect that may summon it.
    std::optional<std::size_t> summonedBy = {};
};

/// Made by `compileArsenal`.
struct Arsenal {
    Lexicon lexicon;
    std::vector<Action> actions;
    std::size_t abilityCount = 0;
    std::vector<Status> statuses;
    std::vector<Trait> traits;
    std::vector<Modifier> modifiers;
    std::vector<Trigger> triggers;
    std::vector<Effect> effects;
    std::vector<FormulaEntry> formulas;
    std::vector<ResourceSpec> resources;
    /// By place in the legend.
    std::vector<std::vector<TraitId>> terrainTraits;
    std::vector<Concerns> terrainConcerns;
    Costs moveCosts;
    /// The places of the story effects that can come into play.
    std::set<std::size_t> storyEffects;
    /// The file's units, and then those that may be summoned. A scenario takes them out.
    std::vector<Recruit> recruits;

    /// False for rules that release 0.1 could play, which are played without looking for traits.
    bool hasMechanics = false;
    /// By Moment: whether any trigger waits for it, and whether one waits for it on another unit.
    std::bitset<32> awaited;
    std::bitset<32> awaitedOfOthers;
    bool hasAuras = false;
    bool modifiesPace = false;
    bool modifiesMaxima = false;
    bool rollsStats = false;
    /// Some formula reads how many allies or opponents a unit has, which is slow to count.
    bool countsUnits = false;
    /// Some formula asks which way a unit is facing.
    bool readsFacing = false;

    const Action& operator[](ActionId id) const { return actions[indexOf(id)]; }
    const Status& operator[](StatusId id) const { return statuses[indexOf(id)]; }
    const Trait& operator[](TraitId id) const { return traits[indexOf(id)]; }
    const Trigger& operator[](TriggerId id) const { return triggers[indexOf(id)]; }
    const FormulaEntry& operator[](FormulaId id) const { return formulas[indexOf(id)]; }
    const ResourceSpec& operator[](ResourceId id) const { return resources[indexOf(id)]; }
    std::span<const Action> abilities() const { return std::span(actions).first(abilityCount); }
    std::span<const Effect> effectsIn(EffectRange range) const
    {
        return std::span(effects).subspan(range.first, range.end - range.first);
    }
    bool awaits(Moment moment) const { return awaited[indexOf(moment)]; }
    Stat maximumOf(ResourceId resource) const
    {
        return static_cast<Stat>(indexOf(Stat::FirstOwn) + lexicon.rules.stats.size() + indexOf(resource));
    }

    /// Each failure suggests the nearest name.
    Result<ActionId> findAbility(std::string_view name) const;
    Result<StatusId> findStatus(std::string_view name) const;
    Result<TraitId> findTrait(std::string_view name) const;
    Result<ResourceId> findResource(std::string_view name) const;
    Result<WeaponId> findWeapon(const Kit& kit, std::string_view name) const;

    /// Shows `visit(effect)` those in the range, and all within them.
    template <typename Visit>
    void forEachEffect(EffectRange range, const Visit& visit) const
    {
        for (const Effect& effect : effectsIn(range)) {
            visit(effect);
            forEachEffect(effect.then, visit);
            forEachEffect(effect.otherwise, visit);
        }
    }

    template <typename Visit>
    void forEachEffect(const Action& action, const Visit& visit) const
    {
        for (const EffectRange range : {action.effects, action.onMiss, action.atAim})
            forEachEffect(range, visit);
    }
};

/// Whether its bearer is better off by its plain fields, taking a higher stat to be a better one.
bool isBoon(const StatusSpec& status);
StatusIcon iconOf(const StatusSpec& status);

/// Empty for a name that is no stat, and for health, so that a status ending can never knock its bearer out.
std::optional<Stat> changeableStat(const ExtraStats& own, std::string_view name);
/// A built-in stat stays within the limits of its field, and a whole one whole.
double heldWithinLimits(Stat stat, double value);
double changedBy(const StatChange& change, double value);

/// Works an ability out as a strike whose damage is its amount. A refusal's path is where the formula is written.
Result<StrikeCalculator> calculatorFor(const Action& ability, Lexicon lexicon);
std::string pathToFormula(const Action& ability, FormulaKind kind);

} // namespace sandtable
