#pragma once

#include "core/lab/variants/variant_study.h"
#include "core/lab/variants/what_if.h"

// Variants, and what if a unit stood elsewhere, for scripts and spreadsheets.
namespace sandtable {

std::string toJson(const VariantStudy& study);
/// A row for each that was played, with every measure's mean.
std::string toCsv(const VariantStudy& study);
/// What `variants --keep` prints.
std::string keptVariantJson(const std::string& name, const std::string& file, const std::vector<std::string>& changes);

std::string toJson(const WhatIf& found);
/// A row for each tile.
std::string toCsv(const WhatIf& found);

} // namespace sandtable
