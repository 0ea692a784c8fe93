#include "core/play/report.h"

#include "core/base/lists.h"
#include "core/base/overloaded.h"
#include "core/rules/knock/scores.h"

#include <utility>

namespace sandtable {

BattleReport reportOf(const Timeline& timeline)
{
    const World& world = timeline.head().world();
    BattleReport report{.seed = timeline.seed(),
                        .outcome = world.state().outcome,
                        .turns = world.state().turnsBegun,
                        .ticks = world.state().tick,
                        .units = {},
                        .events = {timeline.events().begin(), timeline.events().end()}};
    for (const UnitId id : world.scenario().unitIds())
        report.units.push_back({world.unit(id).wounds, world.healthLeft(id), world.isKnockedOut(id), world.tileOf(id),
                                world.unit(id).timer, world.isHostile(id), world.isFaceDown(id), world.isAway(id)});
    if (world.state().finale)
        for (const Score& score : scoresOf(Observation(world)))
            report.scores.push_back(score.total());
    return report;
}

std::vector<UnitRecord> unitRecords(const Timeline& timeline)
{
    const World start(timeline.scenario(), timeline.seed());
    auto health = collected(timeline.scenario().unitIds(), [&](const UnitId unit) { return start.healthLeft(unit); });

    std::vector<UnitRecord> records(health.size());
    const auto noteHarm = [&](std::optional<UnitId> by, UnitId victim, int healthLeft) {
        const int taken = std::exchange(health[indexOf(victim)], healthLeft) - healthLeft;
        if (!by)
            return;
        records[indexOf(*by)].damageDealt += taken;
        if (taken > 0 && healthLeft == 0) {
            ++records[indexOf(*by)].knockOuts;
            records[indexOf(victim)].felledBy = by;
        }
    };
    const Overloaded tally{
        [&](const Hit& hit) {
            ++records[indexOf(hit.unit)].hits;
            noteHarm(hit.unit, hit.target, hit.healthLeft);
        },
        [&](const Missed& miss) { ++records[indexOf(miss.unit)].misses; },
        [&](const Damaged& harm) {
            noteHarm(harm.by == harm.unit ? std::nullopt : harm.by, harm.unit, harm.healthLeft);
        },
        [&](const Healed& change) { health[indexOf(change.unit)] = change.healthLeft; },
        [](const auto&) {},
    };
    for (const Event& event : timeline.events())
        std::visit(tally, event.what);
    return records;
}

} // namespace sandtable
