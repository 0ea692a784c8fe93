#pragma once

#include "core/base/diagnostic.h"
#include "core/model/owner.h"

#include <span>

// A preset is a small rulebook that holds one mechanic: the entries and rules that it needs and, as a type called
// `bearer`, what a unit must have to get it.
namespace sandtable {

inline constexpr std::string_view presetBearer = "bearer";

/// The preset as an encounter with no map and no units, so that it has owners as any other does.
Encounter modelOf(const Rulebook& preset);
/// Its entries, and then its types but for the bearer.
std::vector<Owner> contentsOfPreset(const Encounter& model);

struct MergedEntry {
    enum class Fate : std::uint8_t {
        Added,
        /// An equal one was there.
        Shared,
        /// A different one was there, and stands in for it, since the name is built in.
        Yielded
    };

    std::string nameInPreset;
    Owner owner;
    Fate fate = Fate::Added;
};

/// Adds the preset, and gives it to these units and types. Nothing that is there is replaced but the bearers' plain
/// values: an entry whose name a different one has gets a numbered name, lists grow and tables are merged.
/// The result is in the order of `contentsOfPreset`. A refusal changes nothing.
Result<std::vector<MergedEntry>> mergePreset(Encounter& encounter, const Rulebook& preset,
                                             std::span<const Owner> bearers, bool intoRulebook);

} // namespace sandtable
