#pragma once

#include "core/lab/findings/findings.h"

#include <functional>

namespace sandtable {

/// From Wave on, each is of whole units.
SANDTABLE_ENUM(SuspectKind, Status, Trait, Terrain, Ability, Weapon, Rule, Limit, Objective, Frailty, Detection, Wounds,
               Wave, Type, Unit)

/// One way to take a suspect out of an encounter, and nothing else.
struct Removal {
    /// "without Grum".
    std::string text;
    std::function<void(Encounter&)> edit;
};

/// Something in an encounter that may be why the party loses.
struct Suspect {
    SuspectKind kind = SuspectKind::Unit;
    /// As the encounter names it; a unit's is its id.
    std::string key;
    /// As the subject of a sentence: "the status poison (from Viper)".
    std::string name;
    /// The first that leaves the encounter valid is tried.
    std::vector<Removal> removals = {};
    /// The opponents that it is, or belongs to, in list order.
    std::vector<UnitId> units = {};
    /// Its traces in the battles, if it leaves any.
    std::optional<Link> traces = {};
    /// How strongly the counts point to it, among those of its family. Only the strongest are tried.
    double lead = 0;
    /// What its gain is multiplied by. The more that a removal takes away, the less it explains.
    double precision = 1;
};

// Each family of suspects. The tally must have a chronicle.

/// Statuses, traits, terrain, abilities and weapons.
std::vector<Suspect> suspectedMechanics(const Scenario& scenario, const Tally& tally);
/// The limit, objectives, being noticed, and the like.
std::vector<Suspect> suspectedTerms(const Scenario& scenario, const Tally& tally);
/// Waves, all the opponents of one type, and all that fight alike.
std::vector<Suspect> suspectedGroups(const Scenario& scenario, const Tally& tally);
std::vector<Suspect> suspectedUnits(const Scenario& scenario, const Tally& tally);

/// Whether two units of one side differ in nothing that they fight with.
bool fightAlike(const Scenario& scenario, UnitId one, UnitId other);
/// "Ada, Bo and 3 more".
std::string namesOf(const Scenario& scenario, std::span<const UnitId> units);
/// Gives each of the file's units among them that value, as it would be typed.
void setOnUnits(Encounter& encounter, std::span<const UnitId> units, std::string_view key, std::string_view text);

} // namespace sandtable
