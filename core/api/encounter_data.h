#pragma once

#include "core/scenario/scenario.h"

#include <sandtable/sandtable.h>

namespace sandtable::api {

struct Encounter::Data {
    ScenarioPtr scenario;
    Diagnostics warnings;
};

Error errorOf(const Diagnostics& diagnostics);

} // namespace sandtable::api
