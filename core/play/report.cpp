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
    const Overloaded tally{
        [&](const Hit& hit) {
            const int taken = std::exchange(health[indexOf(hit.target)], hit.healthLeft) - hit.healthLeft;
            UnitRecord& record = records[indexOf(hit.unit)];
            ++record.hits;
            record.damageDealt += taken;
            if (taken > 0 && hit.healthLeft == 0) {
                ++record.knockOuts;
                records[indexOf(hit.target)].felledBy = hit.unit;
            }
        },
        [&](const Missed& miss) { ++records[indexOf(miss.unit)].misses; },
        [&](const Damaged& change) { health[indexOf(change.unit)] = change.healthLeft; },
        [&](const Healed& change) { health[indexOf(change.unit)] = change.healthLeft; },
        [](const auto&) {},
    };
    for (const Event& event : timeline.events())
        std::visit(tally, event.what);
    return records;
}

} // namespace sandtable
