#pragma once

#include "core/base/diagnostic.h"
#include "core/players/controller.h"

#include <functional>

namespace sandtable {

/// A player from outside the engine. It plays one side in one battle after another, and throws an AgentFault when it
/// cannot go on.
class Agent : public Controller {
public:
    /// Before anything has happened. It may deploy its units through `submit`.
    virtual void begin(const Battle& battle, const std::function<void(const Command&)>& submit) = 0;
    virtual void finish(const Battle& battle) = 0;
};

struct AgentFault {
    Diagnostic reason;
};

/// A side that agents play. Each thread makes its own.
struct AgentSeat {
    SideId side{};
    /// Tells one agent from another, so that the parts of two are not merged.
    std::uint64_t fingerprint = 0;
    std::function<std::shared_ptr<Agent>()> make;
};

} // namespace sandtable
