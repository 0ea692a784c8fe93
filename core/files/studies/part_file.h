#pragma once

#include "core/lab/studies/sweep.h"

namespace sandtable {

inline constexpr std::string_view partFormat = "sandtable-part";
inline constexpr int partVersion = 1;

/// What a batch or a sweep gave. A batch is a sweep of no dials, with one tally that has details.
struct Measured {
    ScenarioPtr scenario;
    std::uint64_t seed = 1;
    Sweep sweep;
};

/// One shard's share, with all that merging needs. Its scenario is the one that the study was given.
std::string writePart(const Measured& share, const Study& study);

struct PartText {
    std::string file;
    std::string text;
};

/// Gives what one unsharded study would have. A part that is missing, repeated or of another job is refused by name.
Result<Measured> mergeParts(std::span<const PartText> parts);

} // namespace sandtable
