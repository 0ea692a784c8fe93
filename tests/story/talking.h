#pragma once

#include "tests/support/fight.h"

namespace sandtable::test {

/// A drawn board under the test's global `clock`. The unit b is calm and has the story `ink`, as `b.ink`; any other
/// file holds `otherInk`. All share one shelf, as a window's edits do.
struct Staging {
    Diagnostics diagnostics;
    ScenarioPtr scenario;

    Staging(std::string_view picture, Overrides overrides, const std::string& ink, const std::string& otherInk = {});
};

/// Carries out lines between semicolons, and gives the first refusal.
std::string enter(Timeline& timeline, std::string_view lines);
std::string wordsIn(const Timeline& timeline);
std::string logOf(const Timeline& timeline);
bool isTalking(const Timeline& timeline);

} // namespace sandtable::test
