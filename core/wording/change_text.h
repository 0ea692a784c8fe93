#pragma once

#include "core/model/encounter.h"

namespace sandtable {

/// What a designer would do to make one encounter into the other, a line for each step: "Move Grum from 9,4 to 10,2",
/// "Add Goblin 3 at 8,1", "Grum: Health from 215 to 153", "Make 5,3 wall". Empty if they are alike.
std::vector<std::string> changesInWords(const Encounter& before, const Encounter& after);

} // namespace sandtable
