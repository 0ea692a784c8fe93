#pragma once

#include <QDoubleSpinBox>
#include <QSpinBox>

#include <algorithm>
#include <optional>

namespace sandtable {

/// What a sum such as `8+2*3` comes to, as a formula without names or dice. It takes the locale's decimal mark.
std::optional<double> resultOfSum(QString text);

/// A spin box that takes a sum, and works it out on Enter or on losing the focus.
template <typename SpinBox>
class Summing final : public SpinBox {
public:
    QValidator::State validate(QString& text, int& caret) const override
    {
        QString checked = text;
        int movedCaret = caret;
        if (SpinBox::validate(checked, movedCaret) != QValidator::Invalid)
            return SpinBox::validate(text, caret);
        const bool mayBeASum = std::ranges::all_of(
            bare(text), [](QChar letter) { return letter.isDigit() || QStringView(u"+-*/^()., ").contains(letter); });
        return mayBeASum ? QValidator::Intermediate : QValidator::Invalid;
    }

    void fixup(QString& text) const override
    {
        using Number = decltype(this->value());
        const std::optional<double> result = resultOfSum(bare(text));
        if (!result) {
            SpinBox::fixup(text);
            return;
        }
        const double held = std::clamp<double>(*result, this->minimum(), this->maximum());
        const double rounded = std::is_integral_v<Number> ? qRound(held) : held;
        text = this->prefix() + this->textFromValue(static_cast<Number>(rounded)) + this->suffix();
    }

private:
    QString bare(QString text) const { return text.remove(this->prefix()).remove(this->suffix()); }
};

} // namespace sandtable
