#pragma once

#include "core/lab/batches/agent.h"

#include <chrono>

namespace sandtable::cli {

/// An agent that asks a program, which it starts when the first battle begins.
std::shared_ptr<Agent> makeProgramAgent(SideId side, const std::string& command, std::chrono::milliseconds patience);

} // namespace sandtable::cli
