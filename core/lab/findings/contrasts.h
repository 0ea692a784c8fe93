#pragma once

#include "core/lab/findings/troops.h"

namespace sandtable {

/// Something that happens more often in the party's wins than in its other battles, or less. It may be a cause of the
/// result, an effect of it, or neither.
struct Contrast {
    /// As it reads after "battles in which".
    std::string what;
    /// No battle has more than one of them.
    std::vector<Fact> facts;
    double inWins = 0;
    double inOthers = 0;
};

/// Only those that chance could not explain, even among so many, and the widest first. The tally must have a chronicle.
std::vector<Contrast> contrastsOf(const Scenario& scenario, const Tally& tally);
/// Empty when there are too few wins or too few others to compare.
std::optional<Section> contrastSection(const Scenario& scenario, const Tally& tally);

} // namespace sandtable
