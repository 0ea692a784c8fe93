#pragma once

#include "core/model/brief.h"

namespace sandtable {

/// Of an encounter that may be invalid: every line that can be read, though another cannot.
std::vector<Criterion> writtenCriteria(const Encounter& encounter);
/// Replaces the expected ranges and the brief. If they say the same already, they stay as they are written.
void setBrief(Encounter& encounter, const std::vector<Criterion>& criteria);

} // namespace sandtable
