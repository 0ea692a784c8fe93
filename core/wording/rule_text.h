#pragma once

#include "core/model/ability_specs.h"
#include "core/model/specs.h"

// Rules as sentences. They are made from what is written, so a form can show one for a part that is not valid yet.
// `numbers` are the named numbers of the part's owner, which are shown as their values.
namespace sandtable {

/// "deal 2 fire damage to the attacker". `other` is what the other unit is called; empty where there is none.
std::string effectText(const Record& effect, std::string_view other, const NamedValues& numbers = {});
/// "+1 armour, if beside an ally".
std::string modifierText(const Record& modifier, const NamedValues& numbers = {});
/// "When hit in melee: deal 2 fire damage to the attacker".
std::string triggerText(const Record& trigger, const NamedValues& numbers = {});
/// "Bow: power 5 x 3, range 2-4, pierce, costs 1 ammo".
std::string weaponText(const Weapon& weapon, const NamedValues& numbers = {});

/// What the effects of a trigger for that moment call the other unit.
std::string_view otherIn(const Record& trigger);
/// "damage x 2", for what a modifier changes, how, and by what.
std::string changeText(std::string_view change, Operation how, const std::string& amount);
/// "1 action and 3 mana"; empty for nothing. `usual` is what is paid unless the table says otherwise.
std::string costText(NamedValues costs, std::string_view usual = {});

/// A sentence for each thing that it does.
std::vector<std::string> sentencesOf(const TraitSpec& trait);
std::vector<std::string> sentencesOf(const StatusSpec& status);
std::vector<std::string> sentencesOf(const AbilitySpec& ability);
std::vector<std::string> sentencesOf(const ResourceSpec& resource);
std::vector<std::string> sentencesOfBorne(const BorneSpec& borne);

} // namespace sandtable
