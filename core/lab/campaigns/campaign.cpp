#include "core/lab/campaigns/campaign.h"

namespace sandtable {

std::optional<int> Campaign::levelAt(std::size_t stage) const
{
    for (std::size_t count = stage + 1; count > 0; --count)
        if (stages[count - 1].level)
            return stages[count - 1].level;
    return std::nullopt;
}

} // namespace sandtable
