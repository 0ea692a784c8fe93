#pragma once

#include "core/lab/batches/statistics.h"
#include "core/lab/studies/variation.h"
#include "core/model/brief.h"

namespace sandtable {

/// A result with the wrong sign: a change that plainly favours one side, and yet makes it fare worse.
struct Quirk {
    /// "Wren", its field's key and label, and "from 3 to 4".
    std::string unit;
    std::string_view key = {};
    std::string_view label = {};
    std::string change = {};
    bool shouldHelpTheParty = true;
    /// Whether the changed units are all the party's.
    bool isOfTheParty = true;
    Measure measure = Measure::Wins;
};

/// Empty unless all that differs between the two favours one side, and the measure went the other way. A length,
/// or a share of draws, has no right way.
std::optional<Quirk> quirkBetween(const Scenario& first, const Scenario& second, bool hasRisen,
                                  Measure measure = Measure::Wins);

struct RatedVariant {
    Assignments assignments;
    Rate estimate;
};

/// Among variants in the order of one dial. Only a difference beyond both intervals counts, since a long line has many
/// pairs.
std::optional<Quirk> quirkAlong(const Scenario& scenario, std::span<const RatedVariant> line, Measure measure);

} // namespace sandtable
