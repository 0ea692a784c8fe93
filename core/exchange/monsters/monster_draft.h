#pragma once

#include "core/exchange/monsters/harm_effects.h"
#include "core/exchange/monsters/stat_block.h"

namespace sandtable::d20 {

/// A unit type while it is being made of a stat block.
struct MonsterDraft {
    MonsterDraft(const StatBlock& source, RuleStore& store);

    const StatBlock& block;
    RuleStore& rules;
    HarmEffects harm;
    /// As a file has it.
    Json type;

    struct Move {
        /// Of its weapon or its ability.
        std::string name;
        bool isWeapon = false;
        /// In tiles. A weapon that cannot be used in melee has no reach, and what is aimed at oneself no range.
        int reach = 0;
        int range = 0;
    };
    /// By the action's name, in lower case.
    std::map<std::string, Move> moves;
    /// The names of what was left out, wholly or in part.
    std::vector<std::string> notModelled;
    /// And of what has no bearing on a battle.
    std::vector<std::string> noEffect;

    void leaveOut(const std::string& name);
    /// Names it unless it was read whole, and the rules had all that it needs.
    void finish(const Feature& feature, bool isWhole);
    /// False if the rules lack it.
    bool addTrait(const std::string& name);
    /// By what prose calls it, such as "tusk" for Tusks. Null if it has none.
    const Move* moveCalled(std::string_view name) const;
    Json& weaponOf(const Move& move);
};

/// Each is false if the feature is not of its kind.
bool addAttack(MonsterDraft& draft, const Feature& action);
bool addOtherAction(MonsterDraft& draft, const Feature& action);
bool addMultiattack(MonsterDraft& draft, const Feature& action);
bool addSpecialTrait(MonsterDraft& draft, const Feature& trait);
void addLegendaryActions(MonsterDraft& draft);

/// An ability that calls for a save, without its costs. Empty if the prose is not of one.
std::optional<Json> abilityWithSave(MonsterDraft& draft, Prose prose, bool& isWhole);
/// Of one of the block's actions, if it must recharge.
Json costsOf(MonsterDraft& draft, const Feature& action);

/// With all that the block has.
void fill(MonsterDraft& draft);

} // namespace sandtable::d20
