#pragma once

#include "core/battle/battle.h"

namespace sandtable::test {

/// Throws unless the rule held.
void insist(bool held, const char* rule);
/// Throws, naming the rule, unless the state is one that a battle could be in between two commands.
void insistOnConsistency(const Battle& battle);

} // namespace sandtable::test
