#pragma once

#include "core/model/encounter.h"

// What every reader's result must keep. A broken promise throws.
namespace sandtable::fuzz {

void require(bool holds, const std::string& promise);
Encounter reopened(const std::string& saved);
void requireSaveKeepsIt(const Encounter& encounter);

} // namespace sandtable::fuzz
