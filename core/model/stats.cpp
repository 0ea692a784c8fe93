#include "core/model/stats.h"

namespace sandtable {

std::vector<double> flatStatsOf(const UnitSpec& unit)
{
    const Stats& stats = unit.stats;
    const std::array whole{stats.health,        stats.speed,      stats.movement, stats.physicalPower, stats.magicPower,
                           stats.physicalEvade, stats.magicEvade, stats.courage,  stats.attunement};
    std::vector<double> flat(whole.begin(), whole.end());
    flat.push_back(unit.pace.tilesPerSecond);
    for (const auto& [name, amount] : unit.extraStats)
        flat.push_back(amount);
    return flat;
}

std::optional<Stat> findStat(const ExtraStats& own, std::string_view name)
{
    if (const auto builtIn = std::ranges::find(builtInStatNames, name); builtIn != builtInStatNames.end())
        return static_cast<Stat>(builtIn - builtInStatNames.begin());
    if (const auto found = own.find(name); found != own.end())
        return static_cast<Stat>(std::ssize(builtInStatNames) + std::distance(own.begin(), found));
    return std::nullopt;
}

} // namespace sandtable
