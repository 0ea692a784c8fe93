#pragma once

#include "core/editing/variant_edits.h"

namespace sandtable {

/// The first reason that it cannot be played; empty if it can.
std::string whyUnfit(const AppliedVariant& variant);
/// One for each variant that no longer fits its encounter, or has the name of another.
Diagnostics variantWarnings(const Encounter& encounter);
/// Makes the encounter its variant of that name, if that can be played.
Result<void> turnIntoVariant(Encounter& encounter, std::string_view name);

} // namespace sandtable
