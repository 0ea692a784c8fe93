#include "core/base/dice_term.h"

#include "core/base/strings.h"

namespace sandtable {

std::vector<double> DiceTerm::chances() const
{
    const auto faces = static_cast<std::size_t>(sides);
    std::vector<double> sums{1};
    for (int die = 0; die < count; ++die) {
        std::vector<double> next(sums.size() + faces - 1);
        // A running sum keeps its precision only while it grows, so the upper half mirrors the lower.
        double window = 0;
        for (std::size_t total = 0; 2 * total < next.size(); ++total) {
            window += (total < sums.size() ? sums[total] : 0) - (total >= faces ? sums[total - faces] : 0);
            next[total] = next[next.size() - 1 - total] = window / sides;
        }
        sums = std::move(next);
    }
    return sums;
}

std::optional<DiceTerm> parseDice(std::string_view text)
{
    const std::size_t d = text.find_first_of("dD");
    if (d == std::string_view::npos)
        return std::nullopt;
    const int count = d == 0 ? 1 : parseWhole<int>(text.substr(0, d)).value_or(0);
    const int sides = parseWhole<int>(text.substr(d + 1)).value_or(0);
    const bool isAllowed = count >= 1 && count <= DiceTerm::mostDice && sides >= 1 && sides <= DiceTerm::mostSides;
    return isAllowed ? std::optional(DiceTerm{count, sides}) : std::nullopt;
}

} // namespace sandtable
