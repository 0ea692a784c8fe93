#pragma once

#include "core/exchange/tiled/unit_facts.h"

namespace sandtable::tiled {

/// What a fresh import of a map would give, in an encounter's rules.
struct MapUnits {
    Map map;
    /// With any types and stats that the units need.
    Encounter encounter;
    std::vector<ObjectUnit> units;
    FactsByItem facts;
    std::vector<std::string> notes = {};

    /// It cannot be moved, since its units point into its map.
    static Result<std::shared_ptr<const MapUnits>> read(Map map, const Encounter& rules, const Entries& stock);
    /// Null if there is none.
    const ObjectUnit* find(std::string_view key) const;
};

/// An encounter's units as a ledger knows them. All that it is given must outlive it.
class OurUnits {
public:
    OurUnits(const Encounter& encounter, const std::string& encounterPath, const MapUnits& theirs);

    /// Its own, its type's or the default.
    std::string factOf(const UnitEntry& unit, const std::string& key) const;
    /// What it sets itself, and whatever its object stated when they last agreed.
    Facts factsOf(const UnitEntry& unit, const Facts& stated = {}) const;

private:
    const Encounter& m_encounter;
    const std::string& m_encounterPath;
    const MapUnits& m_theirs;
    Link m_link;
};

/// Empty for none.
std::string objectOf(const UnitEntry& unit);
UnitEntry* unitOfObject(Encounter& encounter, std::string_view key);

/// Only what is the same in both. Whatever else the object states is then news to the unit, or a conflict.
Agreed agreedOnAdoption(const OurUnits& ours, const UnitEntry& unit, const Facts& there);

/// Leaves each object with one unit at most, and gives a unit with none the new object that is clearly its own.
void pairUnits(Encounter& encounter, const std::string& encounterPath, const MapUnits& theirs, Ledger& ledger);

} // namespace sandtable::tiled
