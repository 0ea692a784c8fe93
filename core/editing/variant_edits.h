#pragma once

#include "core/editing/changes.h"
#include "core/model/variant_fields.h"

#include <functional>

// Variants: named versions of an encounter, which it keeps as their differences from it.
namespace sandtable {

std::vector<std::string> variantNames(const Encounter& encounter);
/// The first of that name. The failure suggests the nearest.
Result<std::size_t> findVariant(const Encounter& encounter, std::string_view name);

struct AppliedVariant {
    /// With those of the changes that fit, and with no variants. It has yet to be validated.
    Encounter encounter;
    /// Why each of the others does not.
    std::vector<std::string> misfits;
};
AppliedVariant applyVariant(const Encounter& base, std::size_t variant);

/// Why a new variant cannot be called that.
Result<void> checkVariantName(const Encounter& base, const std::string& name);
/// Keeps how `wanted` differs from the base, in place of any variant of that name. A refusal changes nothing.
Result<void> keepVariant(Encounter& base, const std::string& name, const Encounter& wanted);
void renameVariant(Encounter& base, std::size_t variant, const std::string& name);
void removeVariant(Encounter& base, std::size_t variant);

/// Makes the encounter `wanted`, but leaves it its own variants, which follow the change as they do any other.
void adoptKeepingVariants(Encounter& encounter, Encounter wanted);
/// The same, but each variant that fits is written anew, so that it stays the encounter that it was.
void adoptHoldingVariants(Encounter& encounter, Encounter wanted);
/// The same for one of its variants. What that changes in the rulebook becomes the encounter's own.
void adoptVariant(Encounter& encounter, std::size_t variant);
/// For an edit that changes what things are called or where they are, which each variant that fits must have too.
void editWithVariants(Encounter& encounter, const std::function<void(Encounter&)>& edit);

} // namespace sandtable
