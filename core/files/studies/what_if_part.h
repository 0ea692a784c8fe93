#pragma once

#include "core/files/studies/part_file.h"
#include "core/lab/variants/what_if.h"

namespace sandtable {

/// One shard's tiles.
std::string writePart(const WhatIf& share, const Study& study);
bool isWhatIfPart(std::string_view text);
/// As mergeParts.
Result<WhatIf> mergeWhatIfParts(std::span<const PartText> parts);

} // namespace sandtable
