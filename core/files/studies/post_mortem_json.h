#pragma once

#include "core/lab/causes/post_mortem.h"

namespace sandtable {

/// What `post-mortem --json` prints: a batch's fields, with these main findings and the trials.
std::string toJson(const PostMortem& postMortem, const Findings& findings);

} // namespace sandtable
