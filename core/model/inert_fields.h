#pragma once

#include "core/base/diagnostic.h"
#include "core/model/owner.h"

// Fields that look like dials, and cannot move the odds as the encounter stands.
namespace sandtable {

/// Empty for a field that can.
std::string_view whyInert(const Encounter& encounter, const Owner& owner, std::string_view key);
/// A warning if the path names such a field.
Diagnostics inertPathWarnings(const Encounter& encounter, const std::string& path);
/// For each such value that a terrain has been given. A penalty is not among them, since it still shows in the scores.
Diagnostics inertTerrainWarnings(const Encounter& encounter);

} // namespace sandtable
