#pragma once

#include "core/dialogue/narrator.h"

namespace sandtable {

/// Real Ink: inkjs in a JavaScript engine on a thread of its own, which starts when it is first needed.
/// The program must have a QCoreApplication.
std::shared_ptr<Narrator> makeInkNarrator(const StorySource& source);

} // namespace sandtable
