#include "core/base/percent.h"

#include <fmt/format.h>

namespace sandtable {

std::string percentFigure(double percent, int decimals)
{
    constexpr int mostDecimals = 6;
    for (; decimals <= mostDecimals; ++decimals) {
        std::string figure = fmt::format("{:.{}f}", percent, decimals);
        const bool readsAsSure =
            figure == fmt::format("{:.{}f}", 0.0, decimals) || figure == fmt::format("{:.{}f}", 100.0, decimals);
        if (!readsAsSure || percent <= 0 || percent >= 100)
            return figure;
    }
    return percent < 1 ? "<0.000001" : ">99.999999";
}

std::string percentText(double share, int decimals)
{
    return percentFigure(100 * share, decimals) + '%';
}

} // namespace sandtable
