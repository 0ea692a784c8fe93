#pragma once

#include "core/base/diagnostic.h"
#include "core/base/dice_term.h"

#include <functional>
#include <memory>
#include <span>

namespace sandtable {

/// Rounds down, except that a value within 1e-9 of a whole number is that number: 100 x 1.15 is 114.99999999999999 in
/// binary, and the designer means 115.
double tolerantFloor(double value);

std::span<const std::string> formulaFunctionNames();

/// Letters, digits and underscores, not beginning with a digit.
bool isPlainName(std::string_view name);

/// One arithmetic expression over named values and dice. Evaluating changes it, so each thread needs its own.
class Formula {
public:
    enum class DiceUse : std::uint8_t { Refused, Allowed };

    /// A refusal gives the position, counted from 1.
    static Result<Formula> compile(std::string_view text, std::span<const std::string> vocabulary, DiceUse dice);

    Formula(Formula&&) noexcept;
    Formula& operator=(Formula&&) noexcept;
    ~Formula();

    /// The names that it uses, as places in the vocabulary.
    std::span<const std::size_t> names() const { return m_names; }
    /// Each is rolled on its own, even where two are written alike.
    std::span<const DiceTerm> dice() const { return m_dice; }
    /// One for each name, and then one for each term of dice.
    std::span<double> inputs() { return m_inputs; }

    /// Empty if anything that the result rests on divides by zero or is not finite.
    std::optional<double> evaluate();
    /// The text with each name replaced, given its place among `names()`.
    std::string filledIn(const std::function<std::string(std::size_t)>& valueOf) const;

private:
    struct Parser;
    struct Mention {
        std::size_t at;
        std::size_t length;
        std::size_t name;
    };

    explicit Formula(std::string_view text);
    Result<std::string> readWords(std::span<const std::string> vocabulary, DiceUse dice);
    Result<void> readWord(std::size_t at, std::string_view word, std::span<const std::string> vocabulary, DiceUse dice,
                          std::string& plain);

    std::string m_text;
    std::vector<Mention> m_mentions;
    std::vector<std::size_t> m_names;
    std::vector<DiceTerm> m_dice;
    std::vector<double> m_inputs;
    /// One of these two is set.
    std::optional<double> m_constant;
    std::unique_ptr<Parser> m_parser;
};

} // namespace sandtable
