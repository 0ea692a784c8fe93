#pragma once

#include "core/lab/findings/troops.h"

// What each weapon, ability, trigger, status and terrain comes to. The tally must have a chronicle.
namespace sandtable {

/// Something that units have and never use.
struct Unused {
    Means means;
    std::vector<UnitId> holders = {};
};

/// Abilities, then triggers, then weapons. What another of a unit's troop uses is left out, and so is a trigger of the
/// rules that anybody sets off.
std::vector<Unused> neverUsed(const Scenario& scenario, const Chronicle& chronicle);
/// "Ada and Bo".
std::string holdersText(const Scenario& scenario, const Unused& unused);

/// One for the party, and one for its opponents.
Findings worthSections(const Scenario& scenario, const Tally& tally);
std::optional<Section> unusedSection(const Scenario& scenario, const Tally& tally);

} // namespace sandtable
