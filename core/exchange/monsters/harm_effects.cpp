#include "core/exchange/monsters/harm_effects.h"

#include "core/base/lists.h"

#include <fmt/format.h>

#include <set>

namespace sandtable::d20 {
namespace {

constexpr int wholeBattle = 1000;

std::string spacedDice(const std::string& amount)
{
    const std::size_t sign = amount.find_first_of("+-");
    return sign == std::string::npos
        ? amount
        : fmt::format("{} {} {}", amount.substr(0, sign), amount[sign], amount.substr(sign + 1));
}

std::string withDiceTwice(const std::string& amount)
{
    const std::size_t mark = amount.find('d');
    return mark == std::string::npos
        ? amount
        : std::to_string(std::min(100, 2 * wholeIn(amount.substr(0, mark)))) + amount.substr(mark);
}

// One for each kind of save, so that withstanding a dragon is no help against a stench.
std::string provedStatus(const Clause& clause)
{
    const Save save = clause.save.value_or(Save());
    return camelCased(fmt::format("unshaken {}{}", save.score.substr(0, 3), save.difficulty));
}

Json endingOf(const std::string& status, const std::string& chance, const Json& otherwise = Json::array())
{
    Json roll{{"do", "roll"}, {"chance", chance}, {"then", {{{"do", "take"}, {"status", status}}}}};
    if (!otherwise.empty())
        roll["otherwise"] = otherwise;
    return {{"when", "turnEnd"}, {"effects", {roll}}};
}

} // namespace

std::string bothOf(const std::string& one, const std::string& other)
{
    return one.empty() || other.empty() ? one + other : one + " && " + other;
}

std::string chanceToFail(const Save& save)
{
    return fmt::format("5 * clamp({} - other.{}Save, 0, 20)", save.difficulty - 1, save.score);
}

HarmEffects::HarmEffects(RuleStore& rules, int usualDifficulty)
    : m_rules(rules)
    , m_usualDifficulty(usualDifficulty)
{
}

void HarmEffects::addHurt(const Hurt& hurt, const std::string& amount, const std::string& onlyIf, Json& effects)
{
    Json& effect = effects.emplace_back(Json{{"do", "damage"}, {"amount", amount}});
    if (m_rules.has(Catalog::Traits, hurt.kind))
        effect["deals"] = hurt.kind;
    else if (!hurt.kind.empty())
        m_hasLacked = true;
    if (!onlyIf.empty())
        effect["if"] = onlyIf;
}

Json HarmEffects::variantOf(const Ailment& ailment, const std::string& name)
{
    Json status{{"icon", m_rules.status(ailment.names.front()).value("icon", "auto")},
                {"turns", ailment.turns > 0 ? std::min(ailment.turns, wholeBattle) : wholeBattle}};
    for (const std::string& condition : ailment.names) {
        const Json& base = m_rules.status(condition);
        status["stuns"] = status.value("stuns", false) || base.value("stuns", false);
        for (const char* list : {"traits", "modifiers"})
            for (const Json& item : base.value(list, Json::array()))
                if (std::ranges::count(status[list], item) == 0)
                    status[list].push_back(item);
    }
    const Json ends{{"do", "take"}, {"status", name}, {"to", "self"}};
    if (isAmong(ailment.names, "unconscious"))
        status["triggers"].push_back({{"when", "damaged"}, {"effects", {ends}}});
    if (ailment.names.front() == "grappled")
        status["triggers"].push_back(
            {{"when", "knockedOut"}, {"of", "opponent"}, {"if", "other.isGiver"}, {"effects", {ends}}});
    if (ailment.ongoing) {
        Json hurts = Json::array();
        addHurt(*ailment.ongoing, spacedDice(ailment.ongoing->amount), {}, hurts);
        status["triggers"].push_back({{"when", "turnStart"}, {"effects", hurts}});
    }
    if (ailment.escape > 0)
        status["triggers"].push_back(endingOf(
            name,
            fmt::format("5 * clamp({} + max(self.strengthSave, self.dexteritySave), 0, 20)", 21 - ailment.escape)));
    if (const std::optional<Save>& save = ailment.repeated)
        status["triggers"].push_back(endingOf(
            name, fmt::format("5 * clamp({} + self.{}Save, 0, 20)", 21 - save->difficulty, save->score),
            ailment.hardens && !m_rules.status("petrified").is_null() ? Json{{{"do", "give"}, {"status", "petrified"}}}
                                                                      : Json::array()));
    return status;
}

// The rulebook's own, where that says the same.
std::string HarmEffects::statusFor(const Ailment& ailment)
{
    static const std::set<std::pair<std::string, std::string>> endedBy{{"blinded", "constitution"},
                                                                       {"frightened", "wisdom"},
                                                                       {"paralysed", "constitution"},
                                                                       {"poisoned", "constitution"}};
    const std::string& first = ailment.names.front();
    const bool isPlain = ailment.names.size() == 1 && !ailment.ongoing && ailment.escape == 0
        && ailment.turns == m_rules.status(first).value("turns", 0);
    const std::optional<Save>& save = ailment.repeated;
    const bool endsAlike = save ? save->difficulty == m_usualDifficulty && endedBy.contains({first, save->score})
                                : !m_rules.status(first).contains("triggers") || first == "unconscious";
    if (first == "prone" || (isPlain && endsAlike))
        return first;
    std::string words = ailment.hardens ? "turning to stone" : fmt::format("{}", fmt::join(ailment.names, " "));
    if (save)
        words += fmt::format(" {}{}", save->score.substr(0, 3), save->difficulty);
    if (ailment.escape > 0)
        words += fmt::format(" escape{}", ailment.escape);
    else if (!ailment.hardens && (!save || ailment.turns != 10))
        words += ailment.turns > 0 ? fmt::format(" for{}", ailment.turns) : " for good";
    if (ailment.ongoing)
        words += fmt::format(" {} {}", ailment.ongoing->kind, ailment.ongoing->amount);
    return m_rules.provide(Catalog::Statuses, camelCased(words), variantOf(ailment, camelCased(words)));
}

void HarmEffects::addConsequences(const Consequences& follows, bool sharesRoll, bool doubles, Json& effects)
{
    for (const Hurt& hurt : follows.hurts) {
        const bool rolls = doubles && withDiceTwice(hurt.amount) != hurt.amount;
        addHurt(hurt, sharesRoll && &hurt == follows.hurts.data() ? "rolled" : spacedDice(hurt.amount),
                rolls ? "!critical" : "", effects);
        if (rolls)
            addHurt(hurt, spacedDice(withDiceTwice(hurt.amount)), "critical", effects);
    }
    if (follows.kills)
        // Of a kind that nothing resists, and not the weapon's.
        effects.push_back({{"do", "damage"},
                           {"amount", "other.healthLeft"},
                           {"deals", m_rules.provide(Catalog::Traits, "slaying", Json::object())}});
    if (follows.push != 0)
        effects.push_back({{"do", follows.push > 0 ? "push" : "pull"}, {"amount", std::abs(follows.push)}});
    for (const Ailment& ailment : follows.ailments)
        addAilment(ailment, effects);
}

void HarmEffects::addAilment(const Ailment& ailment, Json& effects)
{
    if (std::ranges::any_of(ailment.names, [&](const std::string& name) { return m_rules.status(name).is_null(); })) {
        m_hasLacked = true;
        return;
    }
    std::vector<std::string> shields;
    for (const std::string& name : std::span(ailment.names).subspan(1))
        if (const std::string immunity = camelCased("immune " + name); m_rules.has(Catalog::Traits, immunity))
            shields.push_back("other.has." + immunity);
    if (shields.empty()) {
        addGiving(ailment, {}, effects);
        return;
    }
    // One who is immune to what comes with the first condition still gets that.
    const std::string isShielded = fmt::format("({})", fmt::join(shields, " || "));
    Ailment alone = ailment;
    alone.names.resize(1);
    addGiving(ailment, '!' + isShielded, effects);
    addGiving(alone, isShielded, effects);
}

void HarmEffects::addGiving(const Ailment& ailment, std::string onlyIf, Json& effects)
{
    const std::string status = statusFor(ailment);
    Json& effect = effects.emplace_back(Json{{"do", "give"}, {"status", status}});
    if (const std::string immunity = camelCased("immune " + (ailment.hardens ? "petrified" : ailment.names.front()));
        status != ailment.names.front() && m_rules.has(Catalog::Traits, immunity))
        onlyIf = bothOf("!other.has." + immunity, onlyIf);
    if (!onlyIf.empty())
        effect["if"] = onlyIf;
    for (const std::string& name : ailment.names)
        m_given.emplace(name, status);
}

std::string HarmEffects::guardOf(const Clause& clause)
{
    return clause.isOnce ? "!other.has."
            + m_rules.provide(Catalog::Statuses, provedStatus(clause), {{"icon", "shield"}, {"turns", wholeBattle}})
                         : "";
}

Json HarmEffects::onFailure(const Clause& clause, bool sharesRoll)
{
    Json effects = Json::array();
    addConsequences(clause.follows, sharesRoll, false, effects);
    Json worse = Json::array();
    addConsequences(clause.worse, false, false, worse);
    if (const std::optional<Save>& save = clause.save; save && !worse.empty())
        effects.push_back(
            {{"do", "roll"},
             {"then", worse},
             {"chance",
              fmt::format("100 * {} / max(1, {})", chanceToFail({save->score, save->difficulty - clause.margin + 1}),
                          chanceToFail(*save))}});
    // It is immune once this ends, which comes to the same.
    if (!guardOf(clause).empty() && !clause.follows.ailments.empty() && clause.follows.ailments.front().repeated)
        effects.push_back({{"do", "give"}, {"status", provedStatus(clause)}});
    return effects;
}

Json HarmEffects::onSuccess(const Clause& clause, bool sharesRoll)
{
    Json effects = Json::array();
    for (const Hurt& hurt : clause.halvesOnSave ? std::span(clause.follows.hurts) : std::span<const Hurt>())
        addHurt(hurt,
                sharesRoll && &hurt == clause.follows.hurts.data() ? "rolled / 2"
                                                                   : fmt::format("({}) / 2", spacedDice(hurt.amount)),
                {}, effects);
    if (!guardOf(clause).empty())
        effects.push_back({{"do", "give"}, {"status", provedStatus(clause)}});
    return effects;
}

Json HarmEffects::effectsOf(const Clause& clause, bool followsHit)
{
    Json effects = Json::array();
    if (!clause.save) {
        addConsequences(clause.follows, false, followsHit, effects);
        for (Json& effect : effects)
            if (!clause.onlyIf.empty())
                effect["if"] = bothOf(clause.onlyIf, effect.value("if", ""));
    } else if (const Json failure = onFailure(clause, false); !failure.empty()) {
        effects.push_back({{"do", "roll"},
                           {"chance", chanceToFail(*clause.save)},
                           {"then", failure},
                           {"otherwise", onSuccess(clause, false)},
                           {"if", bothOf("other.healthLeft > 0", bothOf(clause.onlyIf, guardOf(clause)))}});
    }
    return effects;
}

std::string HarmEffects::bears(const std::string& condition) const
{
    std::set<std::string> tests;
    for (auto [next, end] = m_given.equal_range(condition); next != end; ++next)
        tests.insert("other.has." + next->second);
    if (!m_rules.status(condition).is_null())
        tests.insert("other.has." + condition);
    return tests.empty() ? "" : fmt::format("({})", fmt::join(tests, " || "));
}

} // namespace sandtable::d20
