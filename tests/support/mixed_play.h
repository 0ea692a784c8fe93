#pragma once

#include "core/play/timeline.h"

namespace sandtable::test {

using Watcher = std::function<void(const Timeline&, const State& before, const Command&, std::optional<Refusal>)>;

/// The AI plays a Mixer's encounter while a meddler gives random commands. The watcher sees each, refused or not.
Timeline playMixed(std::uint64_t seed, const Watcher& watch);

/// What the check threw for the first seed that fails; empty if none does. That many are tried without traits, as
/// many with, and half as many with the rules of position. SANDTABLE_MIXED_SEEDS overrides the count.
std::string firstFailure(int seeds, const std::function<void(std::uint64_t)>& check);

} // namespace sandtable::test
