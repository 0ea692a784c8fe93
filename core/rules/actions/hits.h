#pragma once

#include "core/rules/actions/strikes.h"

namespace sandtable {

/// Rolls one hit of the scene's action and does its lead, and puts its further effects on the agenda. The modifiers are
/// reported unless they are those that `reported` stands for.
void resolveHit(World& world, const Scene& scene, std::uint64_t& reported, Events& events);

} // namespace sandtable
