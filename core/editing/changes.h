#pragma once

#include "core/base/diagnostic.h"
#include "core/model/owner.h"

// The differences between two encounters. Units are matched by id, and types and entries by name.
namespace sandtable {

/// The one that stands in `to` for an owner of `from`.
std::optional<Owner> counterpartOf(const Encounter& from, const Owner& owner, const Encounter& to);
/// The units, types and entries of `one` that `other` lacks.
std::vector<Owner> ownersOnlyIn(const Encounter& one, const Encounter& other);

/// Of the values that only one has, or that differ.
std::vector<std::string> keysThatDiffer(const FieldValues& one, const FieldValues& other);

/// A field of something that both encounters have, which is written differently in them.
struct FieldChange {
    Owner before;
    Owner after;
    /// Also `type`, of a unit.
    std::string key;
};
/// It passes over the name of the rulebook's file, the variants, and what `after` replaces in its rulebook.
std::vector<FieldChange> fieldChangesBetween(const Encounter& before, const Encounter& after);

/// Differences that can be made again, also in an encounter that has been edited since. Paths are those of `--set`,
/// with units named by id.
struct Changes {
    /// Units, types and entries, such as `units.goblin-3`. Each begins empty.
    std::vector<std::string> added = {};
    /// The same, or a field, which then inherits its value again.
    std::vector<std::string> removed = {};
    NamedValues values = {};
    /// The ids of the units, where that is not the order which adding and removing leaves.
    std::vector<std::string> order = {};
    /// The map's width and height. It is cut, or filled out with floor, at the right and the bottom.
    std::optional<Tile> size = {};
    /// By a terrain's name, or else its glyph.
    std::map<Tile, std::string> tiles = {};
    std::map<Tile, int> heights = {};
    /// Empty for an edge that is taken away.
    std::map<Edge, std::optional<EdgeKind>> edges = {};

    bool operator==(const Changes&) const = default;
};

Changes changesBetween(const Encounter& before, const Encounter& after);
/// Makes those that fit, and says why each of the others does not. The result has yet to be validated. A unit that
/// is added under an id which the encounter has gets a free one.
std::vector<std::string> applyChanges(Encounter& encounter, Changes changes);

} // namespace sandtable
