#pragma once

#include "core/base/named_values.h"

// Formulas as they read within a sentence. What has no plain wording is shown as it is written.
namespace sandtable {

inline constexpr std::string_view inMelee = "in melee";

/// "armour class" for `armourClass`, and "the other's armour class" for `other.armourClass`.
std::string nameInWords(std::string_view name);
/// In brackets unless it is one number, one name or dice with a bonus.
std::string amountText(std::string_view formula, const NamedValues& numbers);
/// "it is beside an ally and the target has undead". `other` is what the other unit is called.
std::string conditionText(std::string_view formula, std::string_view other, const NamedValues& numbers);

} // namespace sandtable
