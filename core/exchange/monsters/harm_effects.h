#pragma once

#include "core/exchange/monsters/harm.h"
#include "core/exchange/monsters/rule_store.h"

namespace sandtable::d20 {

/// Both, either of which may be empty.
std::string bothOf(const std::string& one, const std::string& other);
/// The percent chance that `other` fails it.
std::string chanceToFail(const Save& save);

/// Writes harm as the rulebook's effects, for one monster, and adds the statuses that this needs.
class HarmEffects {
public:
    /// `usualDifficulty` is the monster's `saveDC`, which the rulebook's own conditions go by.
    HarmEffects(RuleStore& rules, int usualDifficulty);

    /// On `other`, with its save and its condition. After a weapon's hit, a critical one doubles the dice that need no
    /// save.
    Json effectsOf(const Clause& clause, bool followsHit);
    /// Of failing its save, and of making it. With `sharesRoll`, its first damage is `rolled`.
    Json onFailure(const Clause& clause, bool sharesRoll);
    Json onSuccess(const Clause& clause, bool sharesRoll);
    /// Empty, or a formula that passes over those who need not save again.
    std::string guardOf(const Clause& clause);

    /// A formula: `other` has that condition, in any form that has been given so far. Empty if none has.
    std::string bears(const std::string& condition) const;
    /// Whether the rules lacked something since this was last asked.
    bool hasLacked() { return std::exchange(m_hasLacked, false); }

private:
    void addHurt(const Hurt& hurt, const std::string& amount, const std::string& onlyIf, Json& effects);
    void addConsequences(const Consequences& follows, bool sharesRoll, bool doubles, Json& effects);
    void addAilment(const Ailment& ailment, Json& effects);
    void addGiving(const Ailment& ailment, std::string onlyIf, Json& effects);
    std::string statusFor(const Ailment& ailment);
    Json variantOf(const Ailment& ailment, const std::string& name);

    RuleStore& m_rules;
    int m_usualDifficulty;
    /// By condition.
    std::multimap<std::string, std::string> m_given;
    bool m_hasLacked = false;
};

} // namespace sandtable::d20
