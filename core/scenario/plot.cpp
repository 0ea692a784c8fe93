#include "core/scenario/plot.h"

#include "core/model/owner.h"

#include <algorithm>

namespace sandtable {
namespace {

template <typename Resolved, typename Spec>
Resolved withNamesResolved(const Encounter& encounter, const Rules& rules, const std::vector<Zone>& zones,
                           const Spec& spec)
{
    const std::optional<std::size_t> unit = findUnit(encounter, spec.unit);
    const auto zone = std::ranges::find(zones, spec.zone, [](const Zone& one) { return one.spec.name; });
    const std::int64_t ticks = rules.clock == ClockKind::RealTime ? std::int64_t{spec.seconds} * realTimeTicksPerSecond
                                                                  : std::int64_t{spec.rounds} * rules.ticksPerRound;
    return {spec, unit ? std::optional(static_cast<UnitId>(*unit)) : std::nullopt,
            static_cast<std::size_t>(zone - zones.begin()), ticks};
}

} // namespace

Plot::Plot(const Encounter& encounter, const Rules& rules, const Grid& grid)
{
    for (const ZoneSpec& spec : resolveEntries(encounter, Catalog::Zones, zoneFields())) {
        Zone& zone = zones.emplace_back(Zone{spec, std::vector<bool>(grid.cellCount())});
        for (const Tile tile : spec.tiles)
            zone.covers[indexOf(grid.cellAt(tile))] = true;
    }
    for (const ObjectiveSpec& spec : resolveEntries(encounter, Catalog::Objectives, objectiveFields()))
        aims.push_back(withNamesResolved<Aim>(encounter, rules, zones, spec));
    for (std::size_t index = 0; index < aims.size(); ++index) {
        if (aims[index].spec.kind == Goal::Survive && rules.clock == ClockKind::Turns
            && rules.turnOrder == TurnOrder::Timer)
            aims[index].ticks += aims[index].graceTicks = 1;

        const auto parent =
            std::ranges::find(aims, aims[index].spec.partOf, [](const Aim& aim) { return aim.spec.name; });
        (parent != aims.end() ? parent->parts : topAims).push_back(index);
    }
    for (const WaveSpec& spec : resolveEntries(encounter, Catalog::Waves, waveFields())) {
        Wave& wave = waves.emplace_back(withNamesResolved<Wave>(encounter, rules, zones, spec));
        for (std::size_t index = 0; index < encounter.units.size(); ++index)
            if (const Value* name = writtenValue(encounter, encounter.units[index], "wave");
                name != nullptr && toText(*name) == spec.name)
                wave.members.push_back(static_cast<UnitId>(index));
    }
}

bool Plot::isStartFor(std::string_view side, Cell cell) const
{
    return std::ranges::any_of(zones,
                               [&](const Zone& zone) { return zone.spec.startFor == side && zone.contains(cell); });
}

bool Plot::hasStartZone(std::string_view side) const
{
    return std::ranges::any_of(zones, [&](const Zone& zone) { return zone.spec.startFor == side; });
}

} // namespace sandtable
