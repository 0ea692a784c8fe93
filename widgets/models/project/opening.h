#pragma once

#include "core/files/battles/replay_file.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// An encounter on its way into a tab.
struct Opening {
    Encounter encounter;
    /// Empty for one that has no file.
    QString path = {};
    std::optional<Origins> origins = {};
    std::optional<Replay> replay = {};
};

/// Reads an encounter or a replay, or gives a blank encounter on a rulebook. Empty, with errors, if it cannot.
std::optional<Opening> readOpening(const QString& path, Diagnostics& diagnostics);
/// In place of what the workspace holds.
void openIn(Workspace& workspace, Opening opening);

} // namespace sandtable
