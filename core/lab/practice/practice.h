#pragma once

#include "core/lab/practice/ideas.h"
#include "core/lab/practice/labour.h"

namespace sandtable {

struct Session {
    enum class Length : std::uint8_t { Full, Short };

    Length length = Length::Full;
    /// Each has other ideas.
    std::uint64_t attempt = 0;
};

GamePlan withoutRoles(GamePlan plan, const Scenario& scenario, SideId side);
/// Whether the side has a plan to learn: it has a practised unit or, for the party, an expert.
bool practises(const Scenario& scenario, SideId side);
/// With the party played by `player`, or as it is.
bool anyonePractises(const Scenario& scenario, std::optional<AiProfile> player = {});
/// Betters the side's part of the first plan, or of any other, on seeds that no batch uses, and knowing nothing of
/// face-down opponents. Empty if it is stopped.
std::optional<GamePlan> practise(const Scenario& scenario, SideId side, std::vector<GamePlan> starts, Session session,
                                 const Labour& labour);
/// The same for every side that practises.
std::optional<GamePlan> practiseAll(const Scenario& scenario, std::vector<GamePlan> starts, Session session,
                                    const Labour& labour);
/// The party's, from 0 to 1, on training seeds.
double oddsInTraining(const Scenario& scenario, const Labour& labour);

} // namespace sandtable
