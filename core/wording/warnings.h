#pragma once

#include "core/base/diagnostic.h"
#include "core/scenario/scenario.h"

namespace sandtable {

/// What is legal but probably not meant: sides that cannot act, meet or hurt each other.
Diagnostics playWarnings(const Scenario& scenario);

} // namespace sandtable
