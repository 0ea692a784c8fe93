#pragma once

#include "core/exchange/tiled/mapping.h"

namespace sandtable::tiled {

/// The encounter's unit types, its rulebook's, and those of `stock` that neither has.
Entries typesOnOffer(const Encounter& encounter, const Entries& stock = {});

/// Makes sure that the encounter has the type: it is copied from `stock`, or else given a stand-in, which `notes` then
/// says.
Result<void> provideType(Encounter& encounter, const std::string& name, const Entries& stock,
                         std::vector<std::string>& notes);

/// A tile or a route moves, and any other value stays as it is.
Value shifted(Value value, Tile by);

/// What it is about an object that says which type its unit has.
enum class TypeSource : std::uint8_t { Mapping, Property, Name, Class };

/// An object, and the unit that was made of it. The map must outlive it.
struct ObjectUnit {
    const Layer* layer = nullptr;
    const Object* object = nullptr;
    /// Among all the map's objects, in the order of the file.
    std::size_t place = 0;
    /// Its id or, if it has none of its own, `#` and its place.
    std::string key = {};
    UnitEntry unit = {};
    TypeSource typeSource = TypeSource::Mapping;
    /// With the tile and the side, and any value that its type has anyway.
    FieldValues stated = {};
    /// By a field's key, the property that gives it.
    std::map<std::string, std::string, std::less<>> propertyOf = {};
};

/// Adds a unit for each object that the mapping makes one. A unit on a wall or on another is added all the same, for
/// validation to flag. A number that sets no field becomes a stat of the user's own.
Result<std::vector<ObjectUnit>> importUnits(const Map& map, const Link& link, const Entries& stock,
                                            Encounter& encounter, std::vector<std::string>& notes);

} // namespace sandtable::tiled
