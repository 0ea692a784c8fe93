#pragma once

#include "core/rules/world.h"

#include <functional>
#include <stop_token>

namespace sandtable {

/// How one unit may be left. Chances are from 0 to 1.
struct Outlook {
    /// By health left.
    std::map<int, double> health;
    /// Of bearing each.
    std::map<StatusId, double> statuses;
};

/// Every way in which something can end.
struct Foresight {
    /// False if there were too many ways to count, and these are the shares of a sample.
    bool isExact = true;
    /// By unit.
    std::vector<Outlook> units;
    /// The Modified, Triggered and Countered events that any way has, each once.
    std::vector<Happening> parts = {};
    /// Of some way. The chances then mean nothing.
    std::optional<Diagnostic> fault = {};
};

struct Effort {
    /// Of two units; each further unit makes a step dearer, and so fewer are taken.
    std::int64_t steps = 2'000'000;
    /// With none, it gives up where it cannot be exact.
    int samples = 20'000;
    std::stop_token stop = {};
};

/// Runs the real rules over every outcome of what `start` does to `trial`, which is left in any state. Ways that have
/// come to the same state go on as one. Empty if it gives up, or is stopped.
std::optional<Foresight> foresee(World& trial, const std::function<void(Events&)>& start, const Effort& effort);

/// Of one whole attack, in range or not. Empty where there are too many outcomes to count, or a formula fails.
std::optional<Chance> chanceToKnockOut(const World& world, UnitId attacker, UnitId target,
                                       std::optional<ActionId> weapon = {});

} // namespace sandtable
