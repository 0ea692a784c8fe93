#pragma once

#include "core/lab/practice/labour.h"
#include "core/scenario/scenario.h"

namespace sandtable {

/// Something in the party's plan that it cannot do without.
struct KeyPart {
    /// Sentences, which may hold users' names.
    std::string text;
    /// From 0 to 1, with the rest of the plan.
    double oddsWithout = 0;
};

/// Up to three, the most telling first, for a scenario that has practised. There are none where battles are too long to
/// tell, or once it is stopped.
std::vector<KeyPart> keyPartsOf(const Scenario& played, const Labour& labour = {});

} // namespace sandtable
