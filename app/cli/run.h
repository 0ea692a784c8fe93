#pragma once

#include "app/cli/commands.h"
#include "core/wording/console.h"

namespace sandtable::cli {

struct Played {
    Timeline timeline;
    std::vector<SideId> agentSides;
    /// Of the script. An agent's fault is a refusal too.
    Reply::Status status = Reply::Status::Done;
    /// A formula ended it.
    bool isFaulty = false;
};

/// The one battle that the arguments describe, as far as it gets. It complains of whatever stops it, and is empty if
/// the script cannot be read.
std::optional<Played> playOne(const Arguments& arguments, const ScenarioPtr& scenario);

} // namespace sandtable::cli
