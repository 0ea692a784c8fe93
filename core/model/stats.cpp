#include "core/model/stats.h"

#include "core/base/lists.h"

namespace sandtable {

namespace {

constexpr std::array wholeStats{&Stats::health,        &Stats::speed,      &Stats::movement,
                                &Stats::physicalPower, &Stats::magicPower, &Stats::physicalEvade,
                                &Stats::magicEvade,    &Stats::courage,    &Stats::attunement};

} // namespace

std::vector<double> flatStatsOf(const UnitSpec& unit)
{
    std::vector<double> flat = collected(wholeStats, [&](auto member) { return 1.0 * (unit.stats.*member); });
    flat.push_back(unit.pace.tilesPerSecond);
    for (const auto& [name, amount] : unit.extraStats)
        flat.push_back(amount);
    return flat;
}

void takeFlatStats(UnitSpec& unit)
{
    auto flat = unit.flatStats.begin();
    for (const auto member : wholeStats)
        unit.stats.*member = static_cast<int>(*flat++);
    unit.pace.tilesPerSecond = *flat++;
    for (auto& [name, amount] : unit.extraStats)
        amount = *flat++;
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
