#include "widgets/common/arithmetic.h"

#include "core/formula/formula.h"

#include <QLocale>

namespace sandtable {

std::optional<double> resultOfSum(QString text)
{
    Result<Formula> sum =
        Formula::compile(text.replace(QLocale().decimalPoint(), ".").toStdString(), {}, Formula::DiceUse::Refused);
    const std::optional<double> result = sum ? sum->evaluate() : std::nullopt;
    // So that 0.1 + 0.2 is 0.3, and 100 * 1.15 is whole.
    constexpr int digitsKept = 14;
    return result ? std::optional(QString::number(*result, 'g', digitsKept).toDouble()) : std::nullopt;
}

} // namespace sandtable
