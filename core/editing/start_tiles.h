#pragma once

#include "core/model/encounter.h"

namespace sandtable {

struct StartTile {
    Tile at;
    std::string side;
};

/// The tiles of start zones that a unit could be put on, zone by zone and in reading order.
std::vector<StartTile> freeStartTiles(const Encounter& encounter);
/// Whether a side has free start tiles and no unit.
bool hasUnfilledStart(const Encounter& encounter);

/// Puts a unit of the type on the tile, for its side. The encounter must have the type. False if there is no room.
bool fillStartTile(Encounter& encounter, const StartTile& tile, const std::string& type);

} // namespace sandtable
