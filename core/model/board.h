#pragma once

#include "core/model/encounter.h"

// The board that an encounter describes, valid or not.
namespace sandtable {

Lattice latticeOf(const Encounter& encounter);
GridRules gridRulesOf(const EncounterSpec& spec);
/// For the usual gait.
Grid gridOf(const Encounter& encounter);

/// Its own cost for a terrain comes first, then its type's, then flight, then the terrain's.
Gait gaitOf(const Mobility& mobility, const Legend& legend);
/// The same, without the limits that a map with no heights makes nothing of, so that fewer gaits differ.
Gait gaitOn(const TileMap& map, const Mobility& mobility, const Legend& legend);
/// The side of the square that the unit fills.
int sizeOf(const Encounter& encounter, const UnitEntry& unit);

} // namespace sandtable
