#include "core/lab/practice/coach.h"

namespace sandtable {

Result<ScenarioPtr> Coach::ready(const Scenario& scenario, std::optional<AiProfile> player, const Labour& /*labour*/)
{
    return player ? scenario.playedBy(*player) : std::make_shared<const Scenario>(scenario);
}

Result<ScenarioPtr> Coach::readyLike(const Scenario& scenario, const Scenario& ready, const Labour& labour)
{
    return Coach().ready(scenario, ready.player(), labour);
}

} // namespace sandtable
