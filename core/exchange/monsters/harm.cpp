#include "core/exchange/monsters/harm.h"

#include <fmt/format.h>

#include <array>

namespace sandtable::d20 {
namespace {

// Sentences about what comes after the battle, or about things that a board does not have.
constexpr std::array asides{
    R"(if the (?:poison )?damage reduces the target to 0 hit points, the target is stable[^.]*)",
    R"(a creature reduced to 0 hit points by [^.]* is stable[^.]*)",
    R"(if (?:the target is a flammable object|a (?:non-evil )?humanoid dies from)[^.]*)",
    R"((?:a humanoid slain|every 24 hours|being underwater|after 1 minute, the diseased|when the creature is outside a body)[^.]*)",
    R"((?:the|this) (?:magical )?(?:curse|disease|aging effect) (?:lasts|has no effect|takes effect|can be)[^.]*)",
    R"((?:this reduction lasts until the disease|the creature dies if the disease|the cursed target gains no benefit)[^.]*)",
    R"(if the save fails by 5 or more, the target also ages[^.]*)",
    R"((?:the effect (?:also )?ends if the web|the web(?:bing)? (?:has|can also be))[^.]*)",
    R"((?:this effect ends for a creature if the creature takes damage|another creature can use an action to shake)[^.]*)",
    R"(the target wakes up if it takes damage[^.]*)",
    R"((?:ignites flammable|flammable objects|the fire (?:spreads|ignites))[^.]*)"};

// Small things that the rules here pass over, as the manual says.
constexpr std::array simplified{
    R"(THE (?:can't \w+ (?:its \w+ on )?(?:another target|other targets)|can't make \w+ attacks against other targets)[^.,]*)",
    R"(THE has \w+ \w+, each of which can grapple[^.]*)",
    R"(if THE (?:isn't already \w+ (?:a|another) creature|doesn't have two other creatures grappled))",
    R"(THE can then fly up to half[^.]*)", R"(at risk of suffocating)"};

constexpr auto victim = "(?:(?:the|a|that) (?:target|creature)|it) ";

class HarmReader {
public:
    explicit HarmReader(Prose prose)
        : m_prose(std::move(prose))
    {
        m_harm.thins = m_prose.find("if the swarm has half of its hit points").has_value();
        // Of a choice of grips or forms, the first is the one that needs nothing.
        m_prose.removeAll(
            R"(,? (?:or )?AMOUNT \w+ damage (?:if (?:used|wielded) with two hands(?: to make a melee attack)?|while enlarged|with shillelagh|if the swarm has half of its hit points or fewer))");
    }

    Harm read()
    {
        constexpr int mostPieces = 40;
        for (int piece = 0; m_harm.isWhole; ++piece) {
            const Groups gap = m_prose.take(R"((?:[ ,.;]|and\b|plus\b|in addition\b)*)").value_or(Groups(1));
            if (m_prose.isEmpty())
                break;
            m_beginsSentence = m_beginsSentence || gap.front().find('.') != std::string::npos;
            m_harm.isWhole =
                piece < mostPieces && (takeAside() || takeSequel() || takeGuard() || takeSave() || takeConsequence());
        }
        m_harm.isWhole = m_harm.isWhole && !m_losesDetail;
        return std::move(m_harm);
    }

private:
    std::optional<Groups> take(const std::string& pattern) { return m_prose.take(pattern); }
    Clause& clause() { return m_harm.clauses.back(); }
    Consequences& consequences() { return clause().margin > 0 ? clause().worse : clause().follows; }

    void beginClause(std::string onlyIf)
    {
        m_harm.clauses.push_back({std::move(onlyIf)});
        m_beginsSentence = false;
    }

    Ailment* lastAilment()
    {
        Ailment* last = nullptr;
        for (Clause& any : m_harm.clauses)
            if (!any.follows.ailments.empty())
                last = &any.follows.ailments.back();
        return last;
    }

    bool takeAside()
    {
        const auto isTaken = [this](const char* pattern) { return m_prose.take(pattern).has_value(); };
        return std::ranges::any_of(asides, isTaken) || std::ranges::any_of(simplified, isTaken);
    }

    // What says more of the last save, or the last condition.
    bool takeSequel()
    {
        Ailment* ailment = lastAilment();
        if (clause().save && takeAboutSave(ailment))
            return true;
        if (ailment == nullptr)
            return false;
        if (const auto more = take(
                fmt::format(
                    R"((?:until (?:this|the) (?:grapple|poison) ends, )?{}is (?:also )?CONDITION(?:, CONDITION)?( until this grapple ends| while poisoned in this way)?)",
                    victim)
                + R"((?<=ends|way)|until (?:this|the) (?:grapple|poison) ends, (?:the \w+|it) is CONDITION(?:, CONDITION)?)")) {
            for (const std::size_t group : {1U, 2U, 4U, 5U})
                if (!(*more)[group].empty())
                    ailment->names.push_back(conditionCalled((*more)[group]));
            m_beginsSentence = false;
        } else if (
            const auto ongoing = take(
                R"(takes AMOUNT (\w+) damage at the start of each of its turns|at the start of each of the target's turns, the target takes AMOUNT (\w+) damage)")) {
            ailment->ongoing = Hurt{(*ongoing)[1] + (*ongoing)[3], (*ongoing)[2] + (*ongoing)[4]};
        } else if (const auto escape = take(R"(as an action, the restrained \w+ can make a DC check[^.]*)")) {
            ailment->escape = wholeIn((*escape)[1]);
        } else {
            return take(R"(until this grapple ends(?=, THE can't)|these effects last for 1 minute)").has_value();
        }
        return true;
    }

    bool takeAboutSave(Ailment* ailment)
    {
        if (take(
                R"((?:on a (?:failed save|failure)|if it fails)\b|against (?:this magic|disease|poison|being magically petrified)|or (?=takes?|be|fall|drop|die|have|become|its))")) {
            m_beginsSentence = false;
        } else if (take(R"((?:or )?half as much damage on a success(?:ful one|ful save)?)")) {
            clause().halvesOnSave = true;
        } else if (
            ailment != nullptr
            && take(
                R"((?:an?|the) (?:\w+ )?(?:target|creature) can repeat the save at the end of each of its turns,[^.]*)")) {
            ailment->repeated = clause().save;
        } else if (
            take(
                R"((?:if (?:a|the) \w+'s save is successful|a \w+ that succeeds on the save|on a success(?:ful save)?)[^.]* immune to [^.]* 24 hours)")) {
            clause().isOnce = true;
        } else if (
            take(
                R"([^.]*begins to turn to stone and is restrained\. [^.]* must repeat the save at the end of its next turn\. on a success[^.]*\. on a failure, [^.]* is petrified[^.]*)")) {
            clause().follows.ailments.push_back(
                {.names = {"restrained"}, .turns = 1, .repeated = clause().save, .hardens = true});
        } else if (take(R"(the creature can't use reactions, its speed is halved[^.]*\. in addition, [^.]*)")) {
            clause().follows.ailments.push_back({{"slowed"}, 10});
        } else if (
            const auto worse = take(
                R"(if (?:the target fails the save|the save fails) by (\d+) or more|if its save result is (\d+) or lower)")) {
            clause().margin = std::max(1,
                                       (*worse)[1].empty() ? clause().save.value().difficulty - wholeIn((*worse)[2])
                                                           : wholeIn((*worse)[1]));
            m_beginsSentence = false;
        } else {
            return false;
        }
        return true;
    }

    bool takeGuard()
    {
        if (take(
                R"(if the target (?:is a (?:creature|humanoid)(?: other than an elf or undead| or plant)?|can see THE)(?=,))"))
            beginClause({});
        else if (const auto size = take(R"(if the target is (?:a )?SIZE or smaller(?: creature)?(?=,))"))
            beginClause(fmt::format("other.size <= {}", widthOfSize((*size)[1])));
        else if (const auto health = take(R"(if the target is a creature that has (\d+) hit points or fewer)"))
            beginClause(fmt::format("other.healthLeft <= {}", wholeIn((*health)[1])));
        else if (
            const auto prone = take(
                R"(if the target is prone, THE can make one (?:attack with its (\w+)|(\w+) attack) against it as a bonus action)"))
            clause().followUp = (*prone)[1] + (*prone)[2];
        else
            return false;
        return true;
    }

    bool takeSave()
    {
        const auto save =
            take(fmt::format(R"((?:{}|that target )?must (?:also )?(?:succeed on|make) an? DC save)", victim));
        if (!save)
            return false;
        const Consequences& before = clause().follows;
        if (m_beginsSentence || clause().save || !before.hurts.empty() || !before.ailments.empty())
            beginClause(m_beginsSentence ? "" : clause().onlyIf);
        clause().save = Save{(*save)[2], wholeIn((*save)[1])};
        return true;
    }

    int takeDuration()
    {
        constexpr int turnsInAMinute = 10;
        if (take(R"(until the (?:start|end) of (?:its|the [\w' -]+'s) next turn)"))
            return 1;
        if (const auto time = take(R"(for (?:(\d+)|<\w+>) (round|minute|hour|day)s?)"))
            return (*time)[2] == "round" ? wholeIn((*time)[1]) : ((*time)[0] == "for 1 minute" ? turnsInAMinute : 0);
        if (take(R"((?:for the same duration|while poisoned in this way)(?:, or until it takes damage[^.]*)?)"))
            return clause().follows.ailments.empty() ? 0 : clause().follows.ailments.back().turns;
        take(R"(by webbing|until (?:the disease is cured|magic such as[^.]*))");
        return 0;
    }

    bool takeAilment()
    {
        const std::string lead = fmt::format(
            "(?:{}|the poisoned target )?(?:(?:is|be|becomes?|falls?) )?(?:also |instead |magically |knocked )*",
            victim);
        if (const auto held = take(
                lead
                + R"(grappled \(escape dc (\d+)\)(?: if it is (?:a )?SIZE or smaller(?: creature)?(?: and THE doesn't have two other creatures grappled)?)?)")) {
            if (!(*held)[2].empty())
                beginClause(fmt::format("other.size <= {}", widthOfSize((*held)[2])));
            consequences().ailments.push_back({.names = {"grappled"}, .escape = wholeIn((*held)[1])});
        } else if (const auto condition = take(lead + "CONDITION")) {
            const int turns = takeDuration();
            if ((*condition)[1] != "deafened")
                consequences().ailments.push_back({{conditionCalled((*condition)[1])}, turns});
        } else if (take(R"(have disadvantage on strength-based attack rolls[^.]*)")) {
            consequences().ailments.push_back({{"weakened"}, 10});
        } else {
            return take(lead + R"((?:diseased|cursed with \w+ lycanthropy|cursed if it is a creature))").has_value();
        }
        return true;
    }

    bool takeConsequence()
    {
        if (m_beginsSentence)
            beginClause({});
        if (const auto hurt = take(fmt::format(
                R"((?:{})?(?:takes? |taking )?(?:an (?:extra|additional) )?AMOUNT (?:(\w+) )?damage(?=[,.]|$| (?:plus|and|on a)\b))",
                victim)))
            consequences().hurts.push_back({(*hurt)[1], (*hurt)[2]});
        else if (
            const auto moved = take(fmt::format(
                R"((?:{})?(?:is |be )?(pushed|pulled) (?:up to )?(\d+) ft(?: (?:away from|toward) THE(?=[,.]| and\b|$)| away)?)",
                victim)))
            consequences().push = tilesOf((*moved)[2]) * ((*moved)[1] == "pushed" ? 1 : -1);
        else if (take(R"((?:die|drop to 0 hit points)\b)"))
            consequences().kills = true;
        else
            return takeAilment();
        return true;
    }

    Prose m_prose;
    bool m_losesDetail = m_prose.find("repeat the save[^.]* with disadvantage").has_value();
    Harm m_harm{std::vector<Clause>(1)};
    bool m_beginsSentence = false;
};

} // namespace

Harm harmIn(Prose prose)
{
    return HarmReader(std::move(prose)).read();
}

int widthOfSize(std::string_view size)
{
    constexpr std::array larger{"large", "huge", "gargantuan"};
    const auto found = std::ranges::find(larger, size);
    return found != larger.end() ? 2 + static_cast<int>(found - larger.begin()) : 1;
}

std::string conditionCalled(const std::string& name)
{
    return name == "paralyzed" ? "paralysed" : name;
}

} // namespace sandtable::d20
