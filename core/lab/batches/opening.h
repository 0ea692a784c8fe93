#pragma once

#include "core/lab/batches/details.h"
#include "core/play/play.h"

#include <stop_token>

namespace sandtable {

/// The turns of walking with which every battle of an encounter begins. No luck has come into them, so a batch need
/// play them only once.
struct Opening {
    /// Between two turns.
    State end;
    /// Of those turns alone.
    Details details;
};

/// Empty if luck may come in from the start, or it was stopped.
std::optional<Opening> findOpening(Battle& battle, Controllers& controllers, const std::stop_token& stop);

} // namespace sandtable
