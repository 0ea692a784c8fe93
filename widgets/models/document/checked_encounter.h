#pragma once

#include "core/scenario/scenario.h"

#include <QString>

#include <stop_token>

namespace sandtable {

struct CheckedEncounter {
    /// Null if it has errors.
    ScenarioPtr scenario;
    Dialogues dialogues;
    Diagnostics problems;
};

/// For an encounter that is at that path, or would be if it were saved. Its stories are read from the disk.
CheckedEncounter checkWithStories(const Encounter& encounter, const QString& path, const std::stop_token& stop);

/// Why the encounter lacks the rulebook that it names; empty if it has it, or names none.
Diagnostics whyRulebookIsMissing(const Encounter& encounter, const QString& path);

} // namespace sandtable
