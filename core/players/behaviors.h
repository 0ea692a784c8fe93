#pragma once

#include "core/battle/battle.h"
#include "core/players/atlas.h"
#include "core/players/decision.h"
#include "core/rules/actions/strikes.h"

#include <span>
#include <string_view>

namespace sandtable {

/// Buffers that behaviours reuse, so that a turn allocates nothing.
struct AiScratch {
    Atlas walk;
    std::vector<UnitId> opponents = {};
    std::vector<UnitId> shortlist = {};
    /// By tile in reach: the steps to its nearest opponent, above that opponent's id.
    std::vector<std::uint32_t> nearest = {};
    /// By Cell: one more than the id of the first opponent beside it; 0 between uses.
    std::vector<std::uint16_t> beside = {};
    std::vector<BehaviorEntry> profile = {};
    /// Places in a list of tiles.
    std::vector<std::uint32_t> places = {};
};

/// What a behaviour may know.
struct Situation {
    const Battle& battle;
    UnitId unit;
    turns::Allowance allowance;
    /// The other sides' standing units, in list order.
    std::span<const UnitId> opponents;
    AiScratch& scratch;
    const Role& role;
};

/// How a behaviour that answers by itself does so under the turn clock.
struct Method {
    /// What must be left of the turn for it to be tried.
    turns::Allowance needs;
    /// The trial is null unless an explanation is wanted.
    std::optional<Decision> (*consider)(const Situation&, Trial*);
};

const Method& methodOf(Behavior behavior);
/// What the unit goes through in a turn, given its AI and its state, highest priority first.
std::span<const BehaviorEntry> behaviorsOf(const World& world, UnitId unit);
/// The name of what `errandOf` sends the unit to do.
Behavior errandBehaviorOf(const World& world, UnitId unit);

/// Whether one hit would knock the target out.
inline bool isFinishable(const World& world, UnitId attacker, UnitId target)
{
    return forecast(world, attacker, target).damage >= world.healthLeft(target);
}

} // namespace sandtable
