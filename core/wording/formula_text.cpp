#include "core/wording/formula_text.h"

#include "core/base/strings.h"
#include "core/formula/formula.h"
#include "core/model/trait_specs.h"

#include <fmt/format.h>

#include <map>

namespace sandtable {

namespace {

bool isWordLetter(char letter)
{
    return letter == '.' || isPlainName(std::string{'_', letter});
}

std::string spacedOut(std::string_view name)
{
    std::string words;
    for (const char letter : name)
        words += letter >= 'A' && letter <= 'Z' ? ' ' + asciiLower(std::string(1, letter))
                                                : std::string(1, letter == '.' ? ' ' : letter);
    return std::string(trimmed(words));
}

std::string wordInWords(std::string_view word, std::string_view other, const NamedValues& numbers)
{
    if (const auto number = numbers.find(word);
        number != numbers.end() && std::holds_alternative<double>(number->second))
        return toText(Value(std::get<double>(number->second)));
    const std::string_view owner = word.substr(0, word.find('.'));
    static const std::map<std::string_view, std::string_view> phrases{{"byWeapon", "a weapon does it"},
                                                                      {"byAction", "an action does it"},
                                                                      {"rolled", "the roll"},
                                                                      {"amount", "that amount"},
                                                                      {"distanceAfter", "distance after it"}};
    if (owner == word || parseNumber(word))
        return std::string(phrases.contains(word) ? phrases.at(word) : word);
    const bool isOwn = owner == "self" || owner == "user";
    const std::string who = owner == "other" || owner == "target" ? std::string(other.empty() ? "the other" : other)
                                                                  : "the " + std::string(owner);
    const std::string_view rest = word.substr(owner.size() + 1);
    if (rest.starts_with("has.") || rest.starts_with("on."))
        return fmt::format("{} {} {}", isOwn ? "it" : who,
                           rest.starts_with("on.") ? "is on" : (owner == "action" ? "is" : "has"),
                           rest.substr(rest.find('.') + 1));
    return (isOwn ? "its " : who + "'s ") + (rest == "above" ? "levels of advantage in height" : spacedOut(rest));
}

constexpr auto comparisons = std::to_array<std::pair<std::string_view, std::string_view>>({{"&&", "and"},
                                                                                           {"||", "or"},
                                                                                           {"==", "is"},
                                                                                           {"!=", "is not"},
                                                                                           {"<=", "is at most"},
                                                                                           {">=", "is at least"},
                                                                                           {"<", "is under"},
                                                                                           {">", "is over"}});

std::string inWords(std::string_view formula, std::string_view other, const NamedValues& numbers)
{
    std::string text;
    for (formula = trimmed(formula); !formula.empty();) {
        const auto length = static_cast<std::size_t>(std::ranges::find_if_not(formula, isWordLetter) - formula.begin());
        const std::string_view sign = formula.substr(0, 2);
        const auto* const word =
            std::ranges::find_if(comparisons, [&](const auto& any) { return formula.starts_with(any.first); });
        if (length > 0)
            text += wordInWords(formula.substr(0, length), other, numbers);
        else if (word != comparisons.end())
            text = fmt::format("{} {} ", trimmed(text), word->second);
        else if (sign.front() == '!')
            text += "not: ";
        else if (static_cast<unsigned char>(sign.front()) > ' ' || !text.ends_with(' '))
            text += static_cast<unsigned char>(sign.front()) > ' ' ? sign.front() : ' ';
        formula.remove_prefix(std::max<std::size_t>(length, word != comparisons.end() ? word->first.size() : 1));
    }
    return text;
}

// Each as it is without its spaces, then in words, and then denied.
constexpr auto idioms = std::to_array<std::array<std::string_view, 3>>(
    {{"distance<=1", inMelee, {}},
     {"distance==1", inMelee, {}},
     {"distance>1", "at range", {}},
     {"other.isGiver", "the other gave it this", "the other did not give it this"},
     {"distanceAfter>1", "that takes it out of reach", {}},
     {"self.alliesBeside>0", "it is beside an ally", {}},
     {"self.opponentsBeside>0", "it is beside an opponent", {}},
     {"self.healthLeft<=self.health/2", "it is at half health or less", {}},
     {"self.attacking", "it is the one striking", "it is the one struck"},
     {"self.opened", "it began the attack", "it did not begin the attack"},
     {"self.hostile", "it is hostile", "it is calm"},
     {"self.above>0", "it is on higher ground", {}},
     {"self.above<0", "it is on lower ground", {}},
     {"self.above!=0", "they are at different heights", {}},
     {"self.inFront", "it is in front of the other", "it is not in front of the other"},
     {"self.atSide", "it is at the other's side", "it is not at the other's side"},
     {"self.behind", "it is behind the other", "it is not behind the other"},
     {"other.behind", "the other is behind it", "the other is not behind it"},
     {"self.flanked", "it is flanked", "it is not flanked"},
     {"other.flanked", "the other is flanked", "the other is not flanked"},
     {"self.coverLevel>0", "it is behind cover", {}},
     {"other.coverLevel>0", "the other is behind cover", {}},
     {"other.coverLevel==0", "the other has no cover on that side", {}},
     {"other.size>1", "the other is large", {}},
     {"self.flies", "it flies", "it does not fly"},
     {"other.flies", "the other flies", "the other does not fly"},
     {"answering", "that is an answer", "that is no answer"},
     {"critical", "the hit is critical", "the hit is not critical"},
     {"allied", "they are allies", "they are opponents"},
     {"byWeapon", "a weapon does it", "no weapon does it"},
     {"byAction", "an action does it", "no action does it"}});

std::string clauseText(std::string_view clause, std::string_view other, const NamedValues& numbers)
{
    std::string bare(clause);
    std::erase(bare, ' ');
    for (const auto& [written, words, denied] : idioms)
        if (bare == written || (!denied.empty() && bare == '!' + std::string(written)))
            return std::string(bare == written ? words : denied);
    if (!bare.starts_with('!') || !std::ranges::all_of(bare.substr(1), isWordLetter))
        return inWords(clause, other, numbers);
    std::string words = inWords(bare.substr(1), other, numbers);
    for (const auto& [verb, denied] : {std::pair(" has ", " lacks "), std::pair(" is ", " is not ")})
        if (const std::size_t at = words.find(verb); at != std::string::npos)
            return words.replace(at, std::string_view(verb).size(), denied);
    return words + " is 0";
}

} // namespace

std::string nameInWords(std::string_view name)
{
    if (name == "bouts" || name == "hits")
        return "the number of " + std::string(name);
    return excerpt(name.starts_with(otherPrefix) ? wordInWords(name, {}, {}) : spacedOut(name));
}

std::string amountText(std::string_view formula, const NamedValues& numbers)
{
    const std::string text = inWords(formula, {}, numbers);
    const bool isSimple = std::ranges::all_of(trimmed(formula), isWordLetter)
        || text.find_first_not_of("0123456789.d+- ") == std::string::npos;
    return isSimple ? text : '(' + text + ')';
}

std::string conditionText(std::string_view formula, std::string_view other, const NamedValues& numbers)
{
    if (formula.find_first_of("(|?") != std::string_view::npos)
        return inWords(formula, other, numbers);
    std::string text;
    for (const std::string& clause : splitAt(formula, '&'))
        text += (text.empty() ? "" : " and ") + clauseText(clause, other, numbers);
    return text;
}

} // namespace sandtable
