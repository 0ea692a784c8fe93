#pragma once

#include "core/model/owner.h"

namespace sandtable {

/// In the order of a form. A unit's begin with Health and the game's own stats, and the rules with those that shape
/// every battle.
std::vector<const FieldInfo*> fieldsInFormOrder(const Encounter& encounter, const Owner& owner);

/// Whether it is one of the rules that say how the party wins.
bool isGoalField(std::string_view key);

} // namespace sandtable
