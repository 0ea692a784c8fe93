#include "core/formula/formula.h"

#include "core/base/portable_math.h"
#include "core/base/strings.h"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <ranges>

namespace sandtable {
namespace {

constexpr double tolerance = 1e-9;
constexpr std::size_t mostDiceTerms = 8;
constexpr std::string_view wordLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789.";
constexpr std::string_view signs = "+-*/%^<>=!&|?:(), \t\r\n";

// muparser gives 1/0 as infinity, which min or a comparison would turn back into a number. So every operator is ours:
// a bad result is NaN, and this counts those that nothing has rightly discarded, even one that a condition swallowed.
thread_local int faultsAtLarge = 0;

double checked(double result, std::initializer_list<double> operands)
{
    const auto faulty =
        static_cast<int>(std::ranges::count_if(operands, [](double value) { return std::isnan(value); }));
    if (faulty == 0 && std::isfinite(result))
        return result;
    faultsAtLarge += 1 - faulty;
    return std::numeric_limits<double>::quiet_NaN();
}

// The left side has settled it, so `x != 0 && 1 / x > 2` is no fault.
double settledBy(double answer, double unused)
{
    faultsAtLarge -= std::isnan(unused) ? 1 : 0;
    return answer;
}

double truth(bool isSo)
{
    return isSo ? 1 : 0;
}

bool areEqual(double one, double other)
{
    return std::abs(one - other) <= tolerance;
}

template <bool IsLeast>
double extreme(const double* values, int count)
{
    double best = values[0];
    for (const double value : std::span(values, static_cast<std::size_t>(count)).subspan(1))
        best = checked(IsLeast ? std::min(best, value) : std::max(best, value), {best, value});
    return best;
}

void defineOperators(mu::Parser& parser)
{
    const auto define = [&](const char* sign, unsigned priority, mu::fun_type2 work) {
        parser.DefineOprt(sign, work, priority);
    };
    // This also takes away assignment, so that `a = 9` is refused.
    parser.EnableBuiltInOprt(false);
    define("||", mu::prLOR, [](double a, double b) {
        return a != 0 && !std::isnan(a) ? settledBy(1, b) : checked(truth(b != 0), {a, b});
    });
    define("&&", mu::prLAND,
           [](double a, double b) { return a == 0 ? settledBy(0, b) : checked(truth(b != 0), {a, b}); });
    define("==", mu::prCMP, [](double a, double b) { return checked(truth(areEqual(a, b)), {a, b}); });
    define("!=", mu::prCMP, [](double a, double b) { return checked(truth(!areEqual(a, b)), {a, b}); });
    define("<", mu::prCMP, [](double a, double b) { return checked(truth(a < b && !areEqual(a, b)), {a, b}); });
    define(">", mu::prCMP, [](double a, double b) { return checked(truth(a > b && !areEqual(a, b)), {a, b}); });
    define("<=", mu::prCMP, [](double a, double b) { return checked(truth(a < b || areEqual(a, b)), {a, b}); });
    define(">=", mu::prCMP, [](double a, double b) { return checked(truth(a > b || areEqual(a, b)), {a, b}); });
    define("+", mu::prADD_SUB, [](double a, double b) { return checked(a + b, {a, b}); });
    define("-", mu::prADD_SUB, [](double a, double b) { return checked(a - b, {a, b}); });
    define("*", mu::prMUL_DIV, [](double a, double b) { return checked(a * b, {a, b}); });
    define("/", mu::prMUL_DIV, [](double a, double b) { return checked(a / b, {a, b}); });
    define("%", mu::prMUL_DIV, [](double a, double b) { return checked(std::fmod(a, b), {a, b}); });
    parser.DefineOprt(
        "^", [](double a, double b) { return checked(portable::power(a, b), {a, b}); }, mu::prPOW, mu::oaRIGHT);
    parser.DefineInfixOprt("!", [](double a) { return checked(truth(a == 0), {a}); });
}

void defineFunctions(mu::Parser& parser)
{
    parser.ClearFun();
    parser.ClearConst();
    parser.DefineFun("min", extreme<true>);
    parser.DefineFun("max", extreme<false>);
    parser.DefineFun("floor", tolerantFloor);
    parser.DefineFun("ceil", +[](double a) { return -tolerantFloor(-a); });
    parser.DefineFun("round", +[](double a) { return std::copysign(tolerantFloor(std::abs(a) + 0.5), a); });
    parser.DefineFun("abs", +[](double a) { return std::abs(a); });
    parser.DefineFun("sqrt", +[](double a) { return checked(std::sqrt(a), {a}); });
    parser.DefineFun(
        "clamp",
        +[](double a, double low, double high) { return checked(std::min(std::max(a, low), high), {a, low, high}); });
}

tl::unexpected<Diagnostic> failureAt(std::size_t offset, const std::string& reason)
{
    return failure(fmt::format("at position {}: {}", offset + 1, reason));
}

// As long as `1d6`'s shortest spelling, so that positions stay true.
std::string diceName(std::size_t index)
{
    return {'@', static_cast<char>('a' + index)};
}

tl::unexpected<Diagnostic> reworded(const mu::ParserError& error, std::string_view text)
{
    const std::size_t at = std::min(text.size(), static_cast<std::size_t>(std::max(0, error.GetPos())));
    const std::size_t call = std::min(text.rfind(error.GetToken(), at), at);
    switch (error.GetCode()) {
    case mu::ecEMPTY_EXPRESSION:
    case mu::ecUNEXPECTED_EOF:
        return failureAt(text.size(), "the formula ends too soon");
    case mu::ecMISSING_PARENS:
        return failureAt(text.size(), "a bracket is never closed");
    case mu::ecMISSING_ELSE_CLAUSE:
        return failureAt(std::min(text.rfind('?'), text.size()), "a ? needs its colon, as in distance > 1 ? 5 : 8");
    case mu::ecTOO_MANY_PARAMS:
    case mu::ecTOO_FEW_PARAMS:
        return failureAt(call,
                         fmt::format("{} has too {} values", inQuotes(error.GetToken()),
                                     error.GetCode() == mu::ecTOO_FEW_PARAMS ? "few" : "many"));
    default:
        break;
    }
    const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t\r\n", at), text.size()));
    if (rest.empty())
        return failureAt(text.size(), "the formula ends too soon");
    return failureAt(text.size() - rest.size(),
                     fmt::format("{} was not expected here{}", inQuotes(rest.substr(0, 12)),
                                 rest.starts_with('=') ? "; to compare, write ==" : ""));
}

// muparser reads `a * 1,5` as two results, and gives the last.
std::optional<std::size_t> findStrayComma(std::string_view text)
{
    std::vector<bool> isCall;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '(')
            isCall.push_back(at > 0 && wordLetters.find(text[at - 1]) != std::string_view::npos);
        else if (text[at] == ')' && !isCall.empty())
            isCall.pop_back();
        else if (text[at] == ',' && (isCall.empty() || !isCall.back()))
            return at;
    }
    return std::nullopt;
}

} // namespace

struct Formula::Parser : mu::Parser { };

double tolerantFloor(double value)
{
    return std::floor(value + tolerance);
}

std::span<const std::string> formulaFunctionNames()
{
    static const std::vector<std::string> names{"abs", "ceil", "clamp", "floor", "max", "min", "round", "sqrt"};
    return names;
}

bool isPlainName(std::string_view name)
{
    return !name.empty() && name.size() <= 40 && name.find_first_not_of(wordLetters) == std::string_view::npos
        && name.find('.') == std::string_view::npos && (name[0] < '0' || name[0] > '9');
}

Formula::Formula(std::string_view text)
    : m_text(text)
{
}

Formula::Formula(Formula&&) noexcept = default;
Formula& Formula::operator=(Formula&&) noexcept = default;
Formula::~Formula() = default;

Result<Formula> Formula::compile(std::string_view text, std::span<const std::string> vocabulary, DiceUse dice)
{
    Formula formula(text);
    const Result<std::string> plain = formula.readWords(vocabulary, dice);
    if (!plain)
        return tl::make_unexpected(plain.error());
    if (const std::optional<std::size_t> comma = findStrayComma(*plain))
        return failureAt(*comma, "a comma belongs only between a function's values; a decimal is written 1.5");

    // Most are plain numbers, and a parser is slow to make.
    formula.m_constant = parseNumber(trimmed(text));
    if (formula.m_constant)
        return formula;
    formula.m_inputs.resize(formula.m_names.size() + formula.m_dice.size());
    // Parsers share a locale and a table of messages, which making one writes to.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    try {
        mu::Parser& parser = *(formula.m_parser = std::make_unique<Parser>());
        parser.EnableOptimizer(false);
        parser.DefineNameChars((std::string(wordLetters) + '@').c_str());
        parser.DefineOprtChars("+-*/%^<>=!&|");
        defineOperators(parser);
        defineFunctions(parser);
        for (std::size_t index = 0; index < formula.m_inputs.size(); ++index)
            parser.DefineVar(index < formula.m_names.size() ? vocabulary[formula.m_names[index]]
                                                            : diceName(index - formula.m_names.size()),
                             &formula.m_inputs[index]);
        parser.SetExpr(*plain);
        parser.Eval();
    } catch (const mu::ParserError& error) {
        return reworded(error, text);
    }
    return formula;
}

// Gives the text as muparser is to read it, with every position unchanged.
Result<std::string> Formula::readWords(std::span<const std::string> vocabulary, DiceUse dice)
{
    const std::string_view text = m_text;
    std::string plain;
    while (plain.size() < text.size()) {
        const std::size_t at = plain.size();
        std::size_t end = std::min(text.find_first_not_of(wordLetters, at), text.size());
        // The sign of an exponent, as in 1e-9.
        if (end > at && end < text.size() && (text[end] == '-' || text[end] == '+')
            && parseNumber(std::string(text.substr(at, end - at)) + "-1"))
            end = std::min(text.find_first_not_of(wordLetters, end + 1), text.size());
        if (end > at) {
            if (const Result<void> read = readWord(at, text.substr(at, end - at), vocabulary, dice, plain); !read)
                return tl::make_unexpected(read.error());
        } else if (signs.find(text[at]) != std::string_view::npos) {
            plain += text[at] < ' ' ? ' ' : text[at];
        } else {
            const std::string sign(
                text.begin() + std::ssize(plain),
                std::find_if_not(text.begin() + std::ssize(plain) + 1, text.end(), isUtf8Continuation));
            return failureAt(
                at,
                fmt::format("{} has no meaning here; the signs are + - * / % ^ < <= > >= == != && || ! ? :",
                            inQuotes(sign)));
        }
    }
    return plain;
}

Result<void> Formula::readWord(std::size_t at, std::string_view word, std::span<const std::string> vocabulary,
                               DiceUse dice, std::string& plain)
{
    if (const auto known = std::ranges::find(vocabulary, word); known != vocabulary.end()) {
        const auto place = static_cast<std::size_t>(known - vocabulary.begin());
        if (std::ranges::find(m_names, place) == m_names.end())
            m_names.push_back(place);
        m_mentions.push_back(
            {at, word.size(), static_cast<std::size_t>(std::ranges::find(m_names, place) - m_names.begin())});
        plain += word;
    } else if (std::ranges::find(formulaFunctionNames(), word) != formulaFunctionNames().end()) {
        // muparser allows no space before the bracket, so any goes in front of the name.
        const std::size_t bracket = m_text.find_first_not_of(' ', at + word.size());
        if (bracket == std::string::npos || m_text[bracket] != '(')
            return failureAt(at, fmt::format("{} needs its values in brackets", word));
        plain += std::string(bracket - at - word.size(), ' ') + std::string(word);
    } else if (parseNumber(word)) {
        plain += word;
    } else if (const std::optional<DiceTerm> term = parseDice(word)) {
        if (dice == DiceUse::Refused)
            return failureAt(at, "a chance cannot roll dice; write the percentage that the roll gives");
        if (m_dice.size() == mostDiceTerms)
            return failureAt(at, fmt::format("the limit is {} terms of dice", mostDiceTerms));
        plain += fmt::format("{:<{}}", diceName(m_dice.size()), word.size());
        m_dice.push_back(*term);
    } else if (word[0] <= '9') {
        return failureAt(at,
                         fmt::format("{} is neither a number nor dice, which go up to {}d{}", inQuotes(word),
                                     DiceTerm::mostDice, DiceTerm::mostSides));
    } else {
        std::vector<std::string> names(vocabulary.begin(), vocabulary.end());
        names.insert(names.end(), formulaFunctionNames().begin(), formulaFunctionNames().end());
        // A name that lacks its owner, or has one that this kind of formula does not know.
        const std::string_view owner = word.substr(0, word.find('.') + 1);
        const bool isOwnerKnown = !owner.empty()
            && std::ranges::any_of(names, [&](const std::string& name) { return name.starts_with(owner); });
        const auto owned = std::ranges::find_if(names, [&](const std::string& name) {
            return !isOwnerKnown && name.ends_with('.' + std::string(word.substr(owner.size())));
        });
        return failureAt(at,
                         fmt::format("there is no name {}{}", inQuotes(word),
                                     suggestion(owned != names.end() ? *owned : word, names)));
    }
    return {};
}

std::optional<double> Formula::evaluate()
{
    if (m_constant)
        return m_constant;
    faultsAtLarge = 0;
    const double result = m_parser->Eval();
    return faultsAtLarge == 0 && std::isfinite(result) ? std::optional(result) : std::nullopt;
}

std::string Formula::filledIn(const std::function<std::string(std::size_t)>& valueOf) const
{
    std::string text = m_text;
    for (const auto& mention : std::views::reverse(m_mentions))
        text.replace(mention.at, mention.length, valueOf(mention.name));
    return text;
}

} // namespace sandtable
