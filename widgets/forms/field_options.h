#pragma once

#include "widgets/forms/form_target.h"

namespace sandtable {

/// What a text field may be set to, from what the document has. Empty for free text, and only then.
std::vector<FieldOption> suggestionsFor(Document& document, const std::optional<Owner>& owner, std::string_view key);
/// The names that a field which refers to something may hold. Never empty.
std::vector<FieldOption> namesReferredTo(const Encounter& encounter, const FieldInfo& field);

} // namespace sandtable
