#pragma once

#include "core/play/expert.h"
#include "widgets/common/note_list.h"

namespace sandtable {

/// An expert's options, each with its win rate. With none yet, it says that they are coming.
std::vector<Note> optionNotes(const World& world, UnitId unit, std::span<const Option> options);
/// "Orc moves to 4,2 and attacks Ada", for any order that the AI gives.
QString decisionSentence(const World& world, UnitId unit, const Decision& decision);

} // namespace sandtable
