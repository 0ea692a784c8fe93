#include "core/base/strings.h"
#include "core/exchange/monsters/monster_draft.h"
#include "core/grid/tile_map.h"

#include <fmt/format.h>

namespace sandtable::d20 {
namespace {

// Senses, breath, speech and disguise.
constexpr auto withNoBearing =
    R"(^(?:keen .*|.* camouflage|(?:limited )?amphibious(?:ness)?|water breathing|hold breath|false appearance|echolocation|)"
    R"((?:variable )?illumination|.*'s sight|ethereal sight|.* senses?|sense .*|web walker|ice walk|.*telepath.*|mimicry|)"
    R"(.*rejuvenation|.* leap|beast of burden|.* recall|divine awareness|shielded mind|faultless tracker|siege monster|)"
    R"(immutable form|elemental demise|inscrutable|wakeful|speak with .*|antimagic susceptibility|turn (?:immunity|resistance|defiance)|ephemeral)$)";

// By a trait's name, the rulebook's that it is.
constexpr auto stockTraits =
    std::to_array<std::pair<std::string_view, const char*>>({{"pack tactics", "packTactics"},
                                                             {"nimble escape", "nimble"},
                                                             {"cunning action", "nimble"},
                                                             {"cunning action", "aggressive"},
                                                             {"aggressive", "aggressive"},
                                                             {"magic resistance", "magicResistance"},
                                                             {"blood frenzy", "bloodFrenzy"},
                                                             {"flyby", "flyby"},
                                                             {"reckless", "reckless"},
                                                             {"undead fortitude", "undeadFortitude"}});

class TraitReader {
public:
    TraitReader(MonsterDraft& draft, const Feature& trait)
        : m_draft(draft)
        , m_trait(trait)
        , m_name(asciiLower(trimmed(trait.name.substr(0, trait.name.find('(')))))
        , m_prose(trait.text)
    {
    }

    bool read()
    {
        if (Prose(m_name).find(withNoBearing) && !m_prose.find(R"(<\d+d|attack roll|dexterity save|critical|\bac\b)")) {
            m_draft.noEffect.push_back(m_trait.name);
            return true;
        }
        return takeStock() || takeWeaponry() || takeCharge() || takeRegeneration() || takeRetort() || takeAura()
            || takeLastStand() || takeSneakAttack();
    }

private:
    bool addTriggers(const Json& triggers, bool isWhole)
    {
        m_draft.addTrait(m_draft.rules.share(Catalog::Traits, camelCased(m_name).empty() ? "trait" : camelCased(m_name),
                                             {{"triggers", triggers}}));
        m_draft.finish(m_trait, isWhole);
        return true;
    }

    Json effectsOf(const Harm& harm, bool followsHit)
    {
        Json effects = Json::array();
        for (const Clause& clause : harm.clauses)
            for (const Json& effect : m_draft.harm.effectsOf(clause, followsHit))
                effects.push_back(effect);
        return effects;
    }

    bool takeStock()
    {
        if (m_name == "spider climb") {
            m_draft.type["climb"] = m_draft.type["jump"] = highestLevel;
            return true;
        }
        if (m_prose.find(R"(^THE is invisible\.?$)"))
            return m_draft.addTrait("advantage") && m_draft.addTrait("elusive");
        bool isAdded = false;
        for (const auto& [name, trait] : stockTraits)
            isAdded = (name == m_name && m_draft.addTrait(trait)) || isAdded;
        return isAdded;
    }

    bool takeWeaponry()
    {
        if (!m_prose.find("weapon attacks are magical"))
            return m_prose.find(R"(^[^.]*\(included in the attacks?\)\.?$)").has_value();
        if (!m_draft.rules.has(Catalog::Traits, "magical") || !m_draft.type.contains("weapons"))
            return false;
        for (Json& weapon : m_draft.type["weapons"])
            if (std::ranges::count(weapon["traits"], Json("magical")) == 0)
                weapon["traits"].push_back("magical");
        return true;
    }

    // Any move that is long enough counts as straight.
    bool takeCharge()
    {
        const auto run = m_prose.take(
            R"(if THE moves at least (\d+) ft straight toward a \w+ and then hits it with (?:an? |its )([\w ]+?)(?: attack)? on the same turn,)");
        if (!run)
            return false;
        const MonsterDraft::Move* move = m_draft.moveCalled((*run)[2]);
        // It belongs to another of its forms.
        if (move == nullptr || !move->isWeapon) {
            m_draft.leaveOut(m_trait.name);
            return true;
        }
        const std::string hasRun = fmt::format("self.steps >= {}", tilesOf((*run)[1]));
        m_prose.removeAll(" to the target(?=[.,])");
        Harm harm = harmIn(m_prose);
        Json& effects = m_draft.weaponOf(*move)["effects"];
        for (Clause& clause : harm.clauses) {
            clause.onlyIf = bothOf(hasRun, clause.onlyIf);
            for (const Json& effect : m_draft.harm.effectsOf(clause, true))
                effects.push_back(effect);
            if (const MonsterDraft::Move* next = m_draft.moveCalled(clause.followUp); next != nullptr && next != move)
                effects.push_back(
                    {{"do", "use"}, {"action", next->name}, {"if", bothOf(hasRun, m_draft.harm.bears("prone"))}});
            else if (!clause.followUp.empty())
                harm.isWhole = false;
        }
        m_draft.finish(m_trait, harm.isWhole);
        return true;
    }

    bool takeRegeneration()
    {
        const auto gain = m_prose.take(
            R"(THE regains (\d+) hit points at the start of its turn(?: if it has at least 1 hit\.? point)?\.?)");
        if (!gain)
            return false;
        Json heals{{"when", "turnStart"},
                   {"if", "self.wounds > 0"},
                   {"effects", {{{"do", "heal"}, {"amount", wholeIn((*gain)[1])}}}}};
        const bool isWhole = m_prose.isEmpty();
        const auto stopped = m_prose.find(R"(takes (\w+)(?: or (\w+))? damage[^.]*doesn't function)");
        std::vector<std::string> causes;
        for (std::size_t group = 1; stopped && group < stopped->size(); ++group)
            if (m_draft.rules.has(Catalog::Traits, (*stopped)[group]))
                causes.push_back("action.has." + (*stopped)[group]);
        if (causes.empty())
            return addTriggers({heals}, isWhole);
        const std::string seared = m_draft.rules.provide(Catalog::Statuses, "seared", {{"icon", "fire"}, {"turns", 1}});
        heals["if"] = "self.wounds > 0 && !self.has." + seared;
        const Json sears{{"when", "damaged"},
                         {"if", fmt::format("{}", fmt::join(causes, " || "))},
                         {"effects", {{{"do", "give"}, {"status", seared}, {"to", "self"}}}}};
        return addTriggers({heals, sears}, m_prose.take(R"(if [^.]*doesn't function[^.]*\.?$)").has_value());
    }

    bool takeRetort()
    {
        const auto hurt =
            m_prose.find(R"(hits it with a melee attack while within (\d+) ft(?: of it)? takes AMOUNT (\w+) damage)");
        if (!hurt)
            return false;
        const Json effects = m_draft.harm.effectsOf({.follows = {{{(*hurt)[2], (*hurt)[3]}}, {}}}, false);
        return addTriggers({{{"when", "isHit"},
                             {"if", fmt::format("action.has.melee && distance <= {}", tilesOf((*hurt)[1]))},
                             {"effects", effects}}},
                           m_prose.find(R"(^[^.]*\.?$)").has_value());
    }

    bool takeAura()
    {
        const auto burst =
            m_prose.take(R"(when THE dies, it explodes[^.]*\. each creature within (\d+) ft of (?:it|THE) (?=must ))");
        const auto near = burst
            ? burst
            : m_prose.take(
                  R"((?:any|each|a) (?:creature|humanoid) (?:other than [\w ]+ )?that starts its turn within (\d+) ft [^.]*?(?=must ))");
        const Harm harm = near ? harmIn(m_prose) : Harm();
        Json effects = effectsOf(harm, false);
        if (!near || effects.empty())
            return false;
        if (!burst)
            return addTriggers({{{"when", "turnStart"},
                                 {"of", "opponent"},
                                 {"if", fmt::format("distance <= {}", tilesOf((*near)[1]))},
                                 {"effects", effects}}},
                               harm.isWhole);
        for (Json& effect : effects)
            effect.update({{"to", "everyone"}, {"within", tilesOf((*near)[1])}});
        return addTriggers({{{"when", "knockedOut"}, {"effects", effects}}}, harm.isWhole);
    }

    bool takeLastStand()
    {
        const auto most = m_prose.take(
            R"(if THE takes (\d+) damage or less that would reduce it to 0 hit points, it is reduced to 1 hit point instead)");
        return most
            && addTriggers({{{"when", "knockedOut"},
                             {"limit", 1},
                             {"if", fmt::format("amount + self.wounds - self.health <= {}", wholeIn((*most)[1]))},
                             {"effects", {{{"do", "revive"}, {"to", "self"}}}}}},
                           true);
    }

    bool takeSneakAttack()
    {
        const auto extra = m_prose.find(R"(deals? an extra AMOUNT damage [^.]*within 5 ft of an ally)");
        if (!extra)
            return false;
        const std::string isFlanked = "other.opponentsBeside > (distance <= 1)";
        const std::string condition = m_prose.find("has advantage")
            ? fmt::format("(self.advantages > 0 || {}) && self.disadvantages == 0", isFlanked)
            : isFlanked;
        const Json weapons = m_draft.type.value("weapons", Json::array());
        const std::string kind = weapons.empty() ? "" : weapons.front().value("deals", "");
        const Json effects = m_draft.harm.effectsOf({.follows = {{{(*extra)[1], kind}}, {}}}, true);
        return addTriggers({{{"when", "hits"},
                             {"limit", 1},
                             {"per", "turn"},
                             {"if", "byWeapon && amount > 0 && " + condition},
                             {"effects", effects}}},
                           true);
    }

    MonsterDraft& m_draft;
    const Feature& m_trait;
    std::string m_name;
    Prose m_prose;
};

} // namespace

bool addSpecialTrait(MonsterDraft& draft, const Feature& trait)
{
    return TraitReader(draft, trait).read();
}

} // namespace sandtable::d20
