#pragma once

#include "core/dialogue/dialogue.h"

namespace sandtable {

/// A line for each, numbered from 1.
std::string choicesText(const Passage& passage);

/// The whole path to an exchange, with its tags, and then the choices on offer.
std::string transcriptOf(const Exchange& last);

} // namespace sandtable
