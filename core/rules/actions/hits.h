#pragma once

#include "core/rules/actions/strikes.h"

namespace sandtable {

/// The modifiers that have a part in a strike: those of its figures, and of any stats that `calculator` reads.
std::vector<Modified> modifiersIn(const World& world, const Scene& scene, const Strike& strike,
                                  const StrikeCalculator* calculator);

/// Rolls one hit of the scene's action and does its lead, and puts its further effects on the agenda. The modifiers are
/// reported unless they are those that `reported` stands for.
void resolveHit(World& world, const Scene& scene, std::uint64_t& reported, Events& events);

} // namespace sandtable
