#pragma once

#include "core/lab/studies/variation.h"

namespace sandtable {

struct FreeSide {
    std::string side;
    /// Where a unit that is moved may land. Empty for anywhere.
    std::vector<Tile> tiles = {};
};

struct FreeCount {
    std::string type;
    int least = 0;
    int most = 0;
};

struct FreeGround {
    std::vector<Tile> tiles;
    /// What each of them may become.
    std::string glyphs;
};

/// What a design may change. When a wave comes is a dial.
struct Freedoms {
    std::vector<FreeSide> sides = {};
    std::vector<FreeCount> counts = {};
    std::vector<Dial> dials = {};
    std::vector<FreeGround> grounds = {};
};

// A place is a zone's name, a tile such as `3,4`, or a rectangle such as `3,4:6,9`. Several are joined by `+`.

/// With no places, anywhere.
Result<FreeSide> freeSide(const Scenario& scenario, const std::string& side, std::string_view places);
Result<FreeCount> freeCount(const Scenario& scenario, const std::string& type, std::string_view range);
/// The wait in rounds or, in real time, seconds.
Result<Dial> freeWave(const Scenario& scenario, const std::string& wave, std::string_view range);
/// The terrains are names, joined by commas. With none: floor, wall, and each of the user's own that gives cover.
Result<FreeGround> freeGround(const Scenario& scenario, std::string_view places, std::string_view terrains);

/// Those that a count is of: the file's units of that type, but not the party's if another side has any.
std::vector<UnitId> unitsCountedAs(const Scenario& scenario, std::string_view type);
/// To those on it, or beside it.
bool givesCover(const Terrain& terrain);

} // namespace sandtable
